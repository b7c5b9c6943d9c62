"""GitHub Copilot CLI as a host: its settings, and how its payload becomes fields."""

from statusline_theme.hosts.base import Blocker, Host, Slot
from statusline_theme.hosts.fields.derive import percent_of
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

_SENDS_DISPLAYED_CONTEXT_SINCE = (1, 0, 35)
# Any of these keys shows that a payload is Copilot's.
_OWN_KEYS = (
    "cost.total_premium_requests",
    "context_window.last_call_input_tokens",
    "context_window.displayed_context_limit",
)


class Copilot(Host):
    """GitHub Copilot CLI, which charges in credits and premium requests."""

    name = "copilot"
    title = "Copilot CLI"
    programs = ("copilot",)
    folder = ".copilot"
    folder_variable = "COPILOT_HOME"
    allows_comments = True
    slots = {"line": Slot("statusLine", interval="refreshInterval")}
    process_variable = "COPILOT_LOADER_PID"
    restores_totals_late = True
    always_sends = (
        "session_id",
        "cwd",
        "workspace.current_dir",
        "model.display_name",
        "context_window.current_context_used_percentage",
        "context_window.current_context_tokens",
        "context_window.displayed_context_limit",
        "context_window.total_input_tokens",
        "context_window.total_output_tokens",
        "cost.total_premium_requests",
        "cost.total_duration_ms",
        "cost.total_lines_added",
        "cost.total_lines_removed",
        "ai_used.total_nano_aiu",
        "allow_all_enabled",
    )
    always_sends_since = (1, 0, 102)
    blockers = (Blocker("footer.showCustom", False, "set it to true"),)

    def recognizes(self, payload: Payload) -> int | None:
        """Claim a payload that has one of Copilot's own keys, by returning a rank."""
        return 70 if any(map(payload.has, _OWN_KEYS)) else None

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the width of the controlling terminal."""
        return environment.terminal_columns()

    def margin(self, entry: Payload) -> int:
        """Return the cells that the `padding` setting takes."""
        return entry.count("padding") or 0

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields that Copilot sends in its own way, such as its tokens, credits and mode."""
        context = payload.part("context_window")
        nano_credits = payload.number("ai_used.total_nano_aiu")
        inputs = context.count("total_input_tokens")
        cached = context.count("total_cache_read_tokens")
        allows_all = payload.flag("allow_all_enabled")
        return {
            "model.effort": _effort_in(payload.text("model.display_name") or ""),
            "session.mode": "allow-all" if allows_all else None,
            "session.permission_warning": "Allow All" if allows_all else None,
            "session.input_tokens": inputs,
            "session.output_tokens": context.count("total_output_tokens"),
            "session.cached_tokens": cached,
            "session.cache_write_tokens": context.count("total_cache_write_tokens"),
            "session.reasoning_tokens": context.count("total_reasoning_tokens"),
            "cost.credits": None if nano_credits is None else nano_credits / 1e9,
            "cost.premium_requests": payload.number("cost.total_premium_requests"),
            "cache.hit_percent": percent_of(cached, inputs),
            **_context_fields(context, payload.version()),
            **_remote_fields(payload.part("remote")),
        }

    def log_file(self, payload: Payload) -> str | None:
        """Return the path of `events.jsonl` in the session's folder, if the payload names that."""
        folder = payload.text("transcript_path")
        return f"{folder}/events.jsonl" if folder else None


def _effort_in(label: str) -> str | None:
    """Return the reasoning effort in a model's label, even one that is new to us: `high` from `gpt-5 · high`."""
    after_name = label.partition(" · ")[2]
    word = after_name.partition(" · ")[0]
    is_effort = word.isalpha() and word.islower() and word not in ("thinking", "fast")
    return word if is_effort else None


def _context_fields(context: Payload, version: tuple[int, ...]) -> Facts:
    """Return the context's fields as the host itself shows them, if this version sends those.

    `used_percentage` will not do, since it is the last call over the raw window.
    """
    if (
        version >= _SENDS_DISPLAYED_CONTEXT_SINCE
        or context.has("current_context_tokens")
        or context.has("displayed_context_limit")
    ):
        return {
            "context.percent": context.percent("current_context_used_percentage"),
            "context.tokens": context.count("current_context_tokens"),
            "context.limit": context.count("displayed_context_limit"),
        }
    return {"context.tokens": context.total("last_call_input_tokens", "last_call_output_tokens")}


def _remote_fields(remote: Payload) -> Facts:
    """Return the fields of a remote session, and of its pull request."""
    number = remote.count("pull_request_number")
    owner = remote.text("repository.owner")
    name = remote.text("repository.name")
    site = remote.text("context.repositoryHost") or "github.com"
    on_github = number and owner and name and remote.text("context.hostType") in (None, "github")
    return {
        "remote.connected": remote.flag("connected"),
        "remote.name": remote.text("task_name"),
        "remote.url": remote.text("task_url"),
        "remote.branch": remote.text("repository.branch", "context.branch"),
        "pr.number": number,
        "pr.url": f"https://{site}/{owner}/{name}/pull/{number}" if on_github else None,
    }


HOST = Copilot()
