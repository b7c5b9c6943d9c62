"""Codex CLI as a host: its settings, and how the snapshot that it sends to a status line provider becomes fields."""

from statusline_theme.hosts.base import Blocker, columns_variable, minus_margin
from statusline_theme.hosts.fields.derive import quota_window
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.piped import PipedHost, token_fields
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

_SERVER = "statusline-theme"
# Codex gives an MCP server only a few variables, and those that its entry names.
_NEEDED_VARIABLES: list[Value] = ["CODEX_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "NO_COLOR", "TZ"]
# The quota that applies to every model has this id.
_GENERAL_LIMIT = "codex"
# Codex has reported five hours as 299 minutes, and a week as 10,079.
_SLACK_MINUTES = 3
_FIELD_OF_PERIOD = {"5h": "quota.five_hour", "7d": "quota.week"}
# Codex's `waiting` is for a terminal in the background, and not for the user.
_STATES = {"starting": "idle", "ready": "idle", "thinking": "working", "waiting": "working"}


class Codex(PipedHost):
    """Codex CLI, which reads its footer from an MCP server about once a second."""

    name = "codex"
    title = "Codex CLI"
    programs = ("codex",)
    folder = ".codex"
    folder_variable = "CODEX_HOME"
    settings_name = "config.toml"
    caution = "Codex CLI calls this way to its footer experimental, so an upgrade of Codex may change or remove it."
    # Providers are a little older, but could not draw several rows.
    oldest_version = (0, 174, 0)
    blockers = (Blocker(f"mcp_servers.{_SERVER}.enabled", False, "remove it, or set it to true"),)
    shared_settings = {
        ("features", "tui_extensions_statusline"): True,
        ("tui", "status_line_provider"): {"server": _SERVER, "tool": "statusline"},
    }
    own_table = ("mcp_servers", _SERVER)
    # The user names there the variables that a command or an alert needs.
    extensible_keys = (("mcp_servers", _SERVER, "env_vars"),)
    most_rows = 3
    pipe_format = "codex"
    aligns_rows = True
    always_sends = ("thread.id", "thread.agent.state", "thread.model.display_name", "thread.workspace.cwd")

    def settings_for(self, command: list[str]) -> dict[tuple[str, ...], Value]:
        """Return the settings that turn providers on, declare our server, and choose it."""
        return {
            **self.shared_settings,
            (*self.own_table, "command"): command[0],
            (*self.own_table, "args"): [*command[1:]],
            (*self.own_table, "env_vars"): _NEEDED_VARIABLES,
        }

    def command_in(self, settings: Payload) -> list[str] | None:
        """Return the command of our MCP server, if the settings declare it."""
        server = settings.part(f"mcp_servers.{_SERVER}")
        program = server.text("command")
        return [program, *map(str, server.items("args"))] if program else None

    def notes(self, project: str, environment: Environment) -> list[str]:
        """Return what to do after Codex has given up on the provider, which no file shows."""
        return ["if its footer says `Status line failed`, choose statusline-theme again in `/statusline`"]

    def recognizes(self, payload: Payload) -> int | None:
        """Claim a payload that has `thread` and `app`, by returning a rank."""
        return 5 if payload.has("thread") and payload.has("app") else None

    def names_session(self, payload: Payload) -> bool:
        """Whether the payload has a thread's id."""
        return bool(payload.text("thread.id"))

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return COLUMNS less the host's two cells. Our provider sets that variable where it is sure of the width."""
        return minus_margin(columns_variable(environment), 2)

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields of the thread that Codex shows, and the account's quotas."""
        thread = payload.part("thread")
        total = thread.part("usage.total")
        never_asks = thread.text("approval.policy") == "never"
        is_sandboxed = _is_sandboxed(thread.part("permissions"))
        has_full_access = never_asks and is_sandboxed is False
        return {
            "host.version": payload.text("app.cli_version"),
            "model.id": thread.text("model.id"),
            "model.label": thread.text("model.display_name"),
            "model.effort": _effort(thread.text("model.reasoning_level")),
            "model.fast": thread.text("model.service_tier") in ("fast", "priority") or None,
            "session.id": thread.text("id"),
            "session.name": thread.text("name"),
            "session.state": _state(thread.text("agent.state"), never_asks),
            "session.sandbox": is_sandboxed,
            "session.permission_warning": "Full Access" if has_full_access else None,
            "dir.path": thread.text("workspace.cwd"),
            "context.percent": thread.percent("usage.context.used_percentage"),
            "context.tokens": thread.count("usage.context.used_tokens"),
            # Its percentage leaves out a fixed part of the tokens and of the window, so that is a share of neither.
            "context.limit": None,
            "context.window": thread.count("usage.context.context_window_size"),
            "cost.usd": thread.number("usage.cost.total_cost_usd"),
            **token_fields(
                fresh=total.count("other_input_tokens"),
                cached=total.count("cache_read_input_tokens"),
                written=total.count("cache_write_input_tokens"),
                output=total.count("output_tokens"),
            ),
            **_quota_fields(payload, now),
        }


def _effort(level: str | None) -> str | None:
    """Return the reasoning effort, or None if the user has left it to the model."""
    return None if level == "default" else level


def _state(sent: str | None, never_asks: bool) -> str | None:
    """Return `session.state`. Codex also says `working` while it asks for approval, so that becomes `busy`."""
    if sent == "working" and not never_asks:
        return "busy"
    return _STATES.get(sent or "", sent)


def _is_sandboxed(permissions: Payload) -> bool | None:
    """Whether the agent's access to files is restricted. Return None if the payload does not tell."""
    if permissions.text("type") == "disabled":
        return False
    files = permissions.text("file_system.type")
    return None if files is None else files == "restricted"


def _quota_fields(payload: Payload, now: float) -> Facts:
    """Return every quota window, and the five-hour and weekly ones that apply to every model."""
    windows: list[Value] = []
    general: dict[str, Value] = {}
    for limit in map(Payload, payload.items("account.rate_limits")):
        is_general = limit.text("limit_id") == _GENERAL_LIMIT
        for sent in (limit.part("primary_limit"), limit.part("secondary_limit")):
            length = sent.number("window_minutes", scale=60)
            period = _period(length)
            label = period if is_general else f"{limit.text('limit_name', 'limit_id') or ''} {period}".strip()
            window = quota_window(label, sent.percent("used_percent"), sent.instant("resets_at"), length, now)
            if window is None:
                continue
            windows.append(window)
            if is_general and period in _FIELD_OF_PERIOD:
                general[_FIELD_OF_PERIOD[period]] = window
    return {"quota.all": windows, **general}


def _period(seconds: float | None) -> str:
    """Return a window's length as a label, such as `5h` or `7d`."""
    if not seconds:
        return "quota"
    minutes = round(seconds / 60)
    hours = round(minutes / 60)
    if not hours or abs(minutes - hours * 60) > _SLACK_MINUTES:
        return f"{minutes}m"
    return f"{hours}h" if hours % 24 else f"{hours // 24}d"


HOST = Codex()
