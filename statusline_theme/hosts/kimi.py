"""Kimi Code."""

from __future__ import annotations

from statusline_theme.hosts.base import Host, Slot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.payload import Payload
    from statusline_theme.hosts.base import Read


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

    def claim(self, payload: Payload) -> int | None:
        return 20 if payload.has("maxContextTokens") else None

    def read(self, payload: Payload, now: float) -> Read:
        return {
            "session.id": payload.text("sessionId"),
            "session.mode": "plan" if payload.flag("planMode") else payload.text("permissionMode"),
            "context.percent": payload.fraction_as_percent("contextUsage", most=10),
            "context.tokens": payload.count("contextTokens"),
            "context.limit": payload.count("maxContextTokens"),
            "context.window": payload.count("maxContextTokens"),
            "git.branch": payload.text("gitBranch"),
        }


HOST = Kimi()
