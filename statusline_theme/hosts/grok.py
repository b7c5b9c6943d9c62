"""Grok Build as a host: its settings, and how its payload becomes fields."""

from statusline_theme.hosts.base import Host, Slot, cache_hit_percent, columns_variable
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

_SYSTEM_FOLDER = "/etc/grok"


class Grok(Host):
    """Grok Build, whose totals start again in each process."""

    name = "grok"
    title = "Grok Build"
    programs = ("grok",)
    folder = ".grok"
    folder_variable = "GROK_HOME"
    settings_name = "config.toml"
    slots = {"line": Slot("ui", "status_line", interval="refresh_interval")}
    windows_shell = "program"
    most_rows = 5
    counts_by_process = True
    characters_per_row = 1024
    always_sends = (
        "cwd",
        "workspace.current_dir",
        "model",
        "context_window",
    )

    def recognizes(self, payload: Payload) -> int | None:
        """Claim a payload that has `schema_version`, by returning a rank."""
        return 40 if payload.has("schema_version") else None

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the width in the variable COLUMNS."""
        return columns_variable(environment)

    def stronger_settings(self, environment: Environment, project: str | None) -> list[str]:
        """Return the paths of the user's and the system's `requirements.toml`."""
        # A project's config cannot set a status line, and managed_config.toml is weaker than the user's.
        folders = [files.parent(self.settings_file(environment)), _SYSTEM_FOLDER]
        return [f"{folder}/requirements.toml" for folder in folders]

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the token counts and the cache's hit rate, which Grok Build sends in its own way."""
        context = payload.part("context_window")
        usage = context.part("session_usage")
        return {
            "session.input_tokens": context.count("session_input_tokens"),
            "session.output_tokens": context.count("session_output_tokens"),
            "session.cached_tokens": usage.count("cache_read_input_tokens"),
            "session.cache_write_tokens": usage.count("cache_creation_input_tokens"),
            "context.tokens": context.count("context_tokens"),
            "cache.hit_percent": cache_hit_percent(usage),
        }


HOST = Grok()
