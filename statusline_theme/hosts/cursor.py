"""Cursor CLI."""

from __future__ import annotations

import sys

from statusline_theme.fields.models import split_label
from statusline_theme.hosts.base import Host, Slot
from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.payload import Payload
    from statusline_theme.system.environment import Environment
    from statusline_theme.values import Facts


class Cursor(Host):
    name = "cursor"
    title = "Cursor CLI"
    programs = ("cursor-agent",)
    folder = ".cursor"
    folder_variable = "CURSOR_CONFIG_DIR"
    settings_name = "cli-config.json"
    # The Cursor editor has a folder of the same name.
    folder_is_proof = False
    slots = {"line": Slot("statusLine")}
    posix_shell = False
    time_limit = 2.0

    def settings_file(self, environment: Environment) -> str:
        base = environment.variable("XDG_CONFIG_HOME") if sys.platform == "linux" else None
        if base and files.is_absolute(base) and not environment.variable("CURSOR_CONFIG_DIR"):
            return f"{base}/cursor/{self.settings_name}"
        return super().settings_file(environment)

    def recognizes(self, payload: Payload) -> int | None:
        return 30 if payload.has("render_width_chars") else None

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        return payload.count("render_width_chars") or None

    def read(self, payload: Payload, now: float) -> Facts:
        summary = (payload.text("model.param_summary") or "").strip("()")
        parameters = split_label(" · ".join(["model", *summary.replace(",", " ").split()]))[1]
        return {
            **{f"model.{key}": parameters.get(key) for key in ("effort", "thinking", "fast")},
            "session.mode": "autorun" if payload.flag("autorun") else None,
            "session.permission_warning": "Auto-run" if payload.flag("autorun") else None,
            "session.output_tokens": payload.count("context_window.total_output_tokens"),
            "context.tokens": payload.count("context_window.total_input_tokens"),
            "dir.project": None,  # workspace.project_dir is where it keeps transcripts
        }


HOST = Cursor()
