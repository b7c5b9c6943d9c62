"""Cursor CLI as a host: its settings, and how its payload becomes fields."""

import re

from statusline_theme.hosts.base import Host, Slot
from statusline_theme.hosts.fields.models import ModelSettings, settings_of
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

# This matches one parameter of a model, as in "272K Extra High" or "(Thinking, High)".
_PARAMETER = re.compile(r"extra high|[^\s,()]+", re.IGNORECASE)
_WINDOW_SIZE = re.compile(r"[\d.]+[KM]", re.IGNORECASE)


class Cursor(Host):
    """Cursor CLI, which starts the command without a shell."""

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
    takes_shell_client = False
    time_limit = 2.0
    always_sends = (
        "session_id",
        "cwd",
        "workspace.current_dir",
        "model.display_name",
        "context_window.used_percentage",
        "context_window.context_window_size",
        "context_window.total_input_tokens",
    )

    def settings_file(self, environment: Environment) -> str:
        """Return the path of Cursor's settings, which follows XDG_CONFIG_HOME unless CURSOR_CONFIG_DIR is set."""
        base = environment.variable("XDG_CONFIG_HOME")
        if base and files.is_absolute(base) and not environment.variable("CURSOR_CONFIG_DIR"):
            return f"{base}/cursor/{self.settings_name}"
        return super().settings_file(environment)

    def recognizes(self, payload: Payload) -> int | None:
        """Claim a payload that has `render_width_chars`, by returning a rank."""
        return 30 if payload.has("render_width_chars") else None

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the payload's `render_width_chars`, if it has one."""
        return payload.count("render_width_chars") or None

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields that Cursor sends in its own way, such as the model's parameters."""
        parameters = _PARAMETER.findall(payload.text("model.param_summary") or "")
        settings: ModelSettings = {}
        for parameter in parameters:
            settings |= settings_of(parameter)
        label = payload.text("model.display_name")
        return {
            "model.effort": settings.get("effort"),
            "model.thinking": settings.get("thinking"),
            "model.fast": settings.get("fast"),
            "model.name": _without_parameters(label, parameters) if label else None,
            "model.max_mode": payload.flag("model.max_mode"),
            "session.mode": "autorun" if payload.flag("autorun") else None,
            "session.permission_warning": "Auto-run" if payload.flag("autorun") else None,
            "session.output_tokens": payload.count("context_window.total_output_tokens"),
            "context.tokens": payload.count("context_window.total_input_tokens"),
            "dir.project": None,  # Its workspace.project_dir is only where it keeps transcripts.
        }


def _without_parameters(label: str, parameters: list[str]) -> str:
    """Return the label without the parameters that it repeats at its end. One that we have no field for stays."""
    for parameter in reversed(parameters):
        if settings_of(parameter) or _WINDOW_SIZE.fullmatch(parameter):
            label = label.removesuffix(f" {parameter}")
    return label


HOST = Cursor()
