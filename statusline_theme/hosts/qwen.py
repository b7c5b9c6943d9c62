"""Qwen Code as a host: its settings, and how its payload becomes fields."""

import sys

from statusline_theme.hosts.base import Host, Slot, minus_margin
from statusline_theme.hosts.fields.derive import percent_of
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

# The host's own context indicator takes this many cells beside the line, unless it is hidden.
_INDICATOR_CELLS = 17
_SYSTEM_FOLDERS = {"darwin": "/Library/Application Support/QwenCode", "win32": "C:/ProgramData/qwen-code"}


class Qwen(Host):
    """Qwen Code, which sends its running totals for each model apart."""

    name = "qwen"
    title = "Qwen Code"
    programs = ("qwen",)
    folder = ".qwen"
    folder_variable = "QWEN_HOME"
    other_variables = ("QWEN_RUNTIME_DIR",)
    allows_comments = True
    slots = {
        "line": Slot(
            "ui",
            "statusLine",
            required={"type": "command", "respectUserColors": True},
            defaults={"hideContextIndicator": True},
            interval="refreshInterval",
        )
    }
    most_rows = 2
    always_sends = (
        "session_id",
        "workspace.current_dir",
        "model.display_name",
        "context_window.used_percentage",
        "context_window.context_window_size",
        "context_window.current_usage",
        "metrics.models",
        "metrics.files",
    )

    def recognizes(self, payload: Payload) -> int | None:
        """Claim a payload that has `metrics.models`, by returning a rank."""
        return 60 if payload.has("metrics.models") else None

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the width of the controlling terminal, less the five cells that the host takes."""
        return minus_margin(environment.terminal_columns(), 5)

    def margin(self, entry: Payload) -> int:
        """Return the cells of the host's context indicator, or 0 if the user hides it."""
        return 0 if entry.flag("hideContextIndicator") else _INDICATOR_CELLS

    def stronger_settings(self, environment: Environment, project: str | None) -> list[str]:
        """Return the project's settings file, if there is a project, and then the system's."""
        system_folder = _SYSTEM_FOLDERS.get(sys.platform, "/etc/qwen-code")
        system = environment.variable("QWEN_CODE_SYSTEM_SETTINGS_PATH") or f"{system_folder}/settings.json"
        return [f"{project}/.qwen/settings.json", system] if project else [system]

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields that Qwen Code sends in its own way, such as the totals over its models."""
        context = payload.part("context_window")
        models = [Payload(model) for model in payload.table("metrics.models").values()]
        latency = _sum_over(models, "api.total_latency_ms")
        cached = _sum_over(models, "tokens.cached")
        return {
            "session.api_duration": None if latency is None else latency / 1000,
            "session.lines_added": payload.count("metrics.files.total_lines_added"),
            "session.lines_removed": payload.count("metrics.files.total_lines_removed"),
            "session.input_tokens": context.count("total_input_tokens"),
            "session.output_tokens": context.count("total_output_tokens"),
            "session.cached_tokens": cached,
            "session.reasoning_tokens": _sum_over(models, "tokens.thoughts"),
            "context.tokens": context.count("current_usage"),
            "cache.hit_percent": percent_of(cached, _sum_over(models, "tokens.prompt")),
        }


def _sum_over(models: list[Payload], path: str) -> int | None:
    """Return the sum of one count over all models, or None if there is no model or one of them lacks the count."""
    counts = [model.count(path) for model in models]
    if not counts or None in counts:
        return None
    return sum(filter(None, counts))


HOST = Qwen()
