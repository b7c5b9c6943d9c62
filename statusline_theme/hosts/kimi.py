"""Kimi Code."""

from __future__ import annotations

import sys

from statusline_theme.hosts.base import Host, Slot, less
from statusline_theme.system import calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.payload import Payload
    from statusline_theme.system.environment import Environment
    from statusline_theme.values import Facts

# The warnings in the row that ours replaces. Despite the names, `auto` permits more than `yolo`.
_PERMISSION_BADGES = {"auto": "Never Ask", "yolo": "Ask When Needed"}


class Kimi(Host):
    name = "kimi"
    title = "Kimi Code"
    programs = ("kimi",)
    folder = ".kimi-code"
    folder_variable = "KIMI_CODE_HOME"
    settings_name = "tui.toml"
    slots = {"line": Slot("status_line", required={})}
    most_rows = 1
    time_limit = 0.3
    # It sends no totals, but an exact token count hardly ever comes back either.
    running_totals = ("context.tokens",)
    always_sends = (
        "sessionId",
        "cwd",
        "model",
        "permissionMode",
        "planMode",
        "contextUsage",
        "contextTokens",
        "maxContextTokens",
    )

    def recognizes(self, payload: Payload) -> int | None:
        return 20 if payload.has("maxContextTokens") else None

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        return less(_parents_columns(environment), 2)

    def read(self, payload: Payload, now: float) -> Facts:
        return {
            "session.id": payload.text("sessionId"),
            "session.mode": "plan" if payload.flag("planMode") else payload.text("permissionMode"),
            "session.permission_warning": _PERMISSION_BADGES.get(payload.text("permissionMode") or ""),
            "session.planning": payload.flag("planMode"),
            "context.percent": _percent(payload),
            "context.tokens": payload.count("contextTokens"),
            "context.limit": payload.count("maxContextTokens"),
            "context.window": payload.count("maxContextTokens"),
            "git.branch": payload.text("gitBranch"),
        }


def _percent(payload: Payload) -> int | None:
    """As the host works it out: from the tokens where it has them, and rounded up."""
    tokens, size = payload.count("contextTokens"), payload.count("maxContextTokens")
    fraction = tokens / size if tokens is not None and size else payload.number("contextUsage", most=10)
    return None if fraction is None else min(-int(-(fraction * 100) // 1), 100)


def _parents_columns(environment: Environment) -> int | None:
    """The host passes on neither its width nor its terminal, but Linux shows which terminal it reads from."""
    if sys.platform != "linux":
        return None
    parent = calls.getppid()
    try:
        with open(f"/proc/{parent}/stat", "rb", 0) as file:
            name, _, rest = file.read().rpartition(b")")
        if name.endswith(b"sh"):  # the shell that runs our command
            parent = int(rest.split()[1])
        path = calls.readlink(f"/proc/{parent}/fd/0")
    except OSError:
        return None
    return environment.columns_of(path) if path.startswith(("/dev/pts/", "/dev/tty")) else None


HOST = Kimi()
