"""GitHub Copilot CLI."""

from statusline_theme.hosts.base import Blocker, Host, Slot
from statusline_theme.hosts.fields.derive import share
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

_SENDS_DISPLAYED_CONTEXT = (1, 0, 35)
_MARKS = (
    "cost.total_premium_requests",
    "context_window.last_call_input_tokens",
    "context_window.displayed_context_limit",
)


class Copilot(Host):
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
        return 70 if any(map(payload.has, _MARKS)) else None

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        return environment.terminal_columns()

    def margin(self, entry: Payload) -> int:
        return entry.count("padding") or 0

    def read(self, payload: Payload, now: float) -> Facts:
        context, nano_credits = payload.part("context_window"), payload.number("ai_used.total_nano_aiu")
        inputs, cached = context.count("total_input_tokens"), context.count("total_cache_read_tokens")
        return {
            "model.effort": _effort(payload.text("model.display_name") or ""),
            "session.mode": "allow-all" if payload.flag("allow_all_enabled") else None,
            "session.permission_warning": "Allow All" if payload.flag("allow_all_enabled") else None,
            "session.input_tokens": inputs,
            "session.output_tokens": context.count("total_output_tokens"),
            "session.cached_tokens": cached,
            "session.cache_write_tokens": context.count("total_cache_write_tokens"),
            "session.reasoning_tokens": context.count("total_reasoning_tokens"),
            "cost.credits": None if nano_credits is None else nano_credits / 1e9,
            "cost.premium_requests": payload.number("cost.total_premium_requests"),
            "cache.hit_percent": share(cached, inputs),
            **_context(context, payload.version()),
            **_remote(payload.part("remote")),
        }

    def log_file(self, payload: Payload) -> str | None:
        folder = payload.text("transcript_path")
        return folder and f"{folder}/events.jsonl"


def _effort(label: str) -> str | None:
    """In `gpt-5 · high` the second part is the effort, even one that is new to us."""
    word = label.partition(" · ")[2].partition(" · ")[0]
    return word if word.isalpha() and word.islower() and word not in ("thinking", "fast") else None


def _context(context: Payload, version: tuple[int, ...]) -> Facts:
    """`used_percentage` is the last call over the raw window, which is not what the host shows."""
    if (
        version >= _SENDS_DISPLAYED_CONTEXT
        or context.has("current_context_tokens")
        or context.has("displayed_context_limit")
    ):
        return {
            "context.percent": context.percent("current_context_used_percentage"),
            "context.tokens": context.count("current_context_tokens"),
            "context.limit": context.count("displayed_context_limit"),
        }
    return {"context.tokens": context.total("last_call_input_tokens", "last_call_output_tokens")}


def _remote(remote: Payload) -> Facts:
    number, owner, name = (
        remote.count("pull_request_number"),
        remote.text("repository.owner"),
        remote.text("repository.name"),
    )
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
