"""Kimi Code as a host: its settings, and how its payload becomes fields."""

import math

from statusline_theme.hosts.base import Host, Slot, minus_margin
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system import processes
from statusline_theme.system.environment import Environment, columns_of
from statusline_theme.values import Facts

# The host shows these warnings in the row that ours replaces. Despite the names, `auto` permits more than `yolo`.
_PERMISSION_BADGES = {"auto": "Never Ask", "yolo": "Ask When Needed"}


class Kimi(Host):
    """Kimi Code, whose one-row footer our line replaces."""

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
        """Claim a payload that has `maxContextTokens`, by returning a rank."""
        return 20 if payload.has("maxContextTokens") else None

    def names_session(self, payload: Payload) -> bool:
        """Whether the payload has the key `sessionId`."""
        return payload.has("sessionId")  # It is empty before the first prompt.

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the width of the host's terminal, less the two cells that the host takes."""
        return minus_margin(_terminal_columns(environment), 2)

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields that Kimi sends under its own keys, such as the session's mode and the context."""
        return {
            "session.id": payload.text("sessionId"),
            "session.mode": "plan" if payload.flag("planMode") else payload.text("permissionMode"),
            "session.permission_warning": _PERMISSION_BADGES.get(payload.text("permissionMode") or ""),
            "session.planning": payload.flag("planMode"),
            "context.percent": _context_percent(payload),
            "context.tokens": payload.count("contextTokens"),
            "context.limit": payload.count("maxContextTokens"),
            "context.window": payload.count("maxContextTokens"),
            "git.branch": payload.text("gitBranch"),
        }


def _context_percent(payload: Payload) -> int | None:
    """Return how full the context is, as the host works it out: from the tokens where it has them, and rounded up."""
    tokens = payload.count("contextTokens")
    size = payload.count("maxContextTokens")
    fraction = tokens / size if tokens is not None and size else payload.number("contextUsage", most=10)
    if fraction is None:
        return None
    return min(math.ceil(fraction * 100), 100)


def _terminal_columns(environment: Environment) -> int | None:
    """Measure the host's own terminal, since the host passes on neither the terminal nor its width."""
    terminal = processes.terminal_of_caller(environment)
    return columns_of(terminal) if terminal else None


HOST = Kimi()
