"""What the rest of the program needs to know about a host, and the fields that most hosts send alike."""

from __future__ import annotations

from statusline_theme import limits
from statusline_theme.fields.normalize import normalize, share
from statusline_theme.system import folders, getenv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.fields.normalize import Fields
    from statusline_theme.fields.payload import Payload

    Read = dict[str, Any]
    # The setting that stops our line, and how to put it right.
    Blocker = tuple[str, str]


class Slot:
    """A place in a host's settings where a command goes."""

    def __init__(
        self, *key: str, required: dict[str, Any] | None = None, defaults: dict[str, Any] | None = None
    ) -> None:
        self.key = key
        # What we set beside `command`: always, and only where the user has no value.
        self.required = {"type": "command"} if required is None else required
        self.defaults = defaults or {}


class Host:
    name: str
    title: str
    # Its executables, to tell whether it is on this machine.
    programs: tuple[str, ...]
    # Its settings: a folder below home, the variable that moves that folder, and the file in it.
    folder: str
    folder_variable: str | None = None
    settings_name = "settings.json"
    allows_comments = False
    # Whether the folder alone shows that the host is on this machine.
    folder_is_proof = True
    # By surface: "line", "subagents" or "title".
    slots: dict[str, Slot]
    # "cmd", "git-bash", "unquoted" (cmd, with quotes taken literally) or "program" (one path, no arguments).
    windows_shell = "cmd"
    # Whether, on Unix, a shell reads the command, so that "$HOME" can stand in it.
    posix_shell = True

    most_rows = limits.ROWS
    # Escape codes included.
    characters_per_row: int | None = None
    # Seconds after which the host ends the command, where that is sooner than our own deadline.
    time_limit: float | None = None

    def claim(self, payload: Payload) -> int | None:
        """None if the payload is not this host's. Of several claims, the lowest wins."""
        raise NotImplementedError

    def read(self, payload: Payload, now: float) -> Read:
        """Fields by dotted name. `context.limit` is the size that the host claims to measure against."""
        raise NotImplementedError

    def columns(self, payload: Payload) -> int | None:
        """The usable cells before any margin."""
        return None

    def margin(self, entry: Payload) -> int:
        """Further cells lost to the user's choices in the host's status line setting."""
        return 0

    def surface_of(self, payload: Payload) -> str:
        return "line"

    def settings_file(self) -> str:
        moved = self.folder_variable and getenv(self.folder_variable)
        return f"{moved}/{self.settings_name}" if moved else self.usual_settings_file()

    def usual_settings_file(self) -> str:
        return f"{folders.home()}/{self.folder}/{self.settings_name}"

    def overriding_files(self, project: str | None) -> list[str]:
        """Settings files that beat the user's, weakest first."""
        return []

    def blockers(self, settings: Payload) -> list[Blocker]:
        """What in one of its settings files keeps a status line from showing."""
        return []

    def notes(self, project: str) -> list[str]:
        """What else a user should know if the line is blank."""
        return []

    def fields(self, payload: Payload, now: float, home: str) -> Fields:
        read = {"host.name": self.name, **common_fields(payload), **self.read(payload, now)}
        return normalize(read, home) | {"raw": payload.data, "now": now}


def common_fields(payload: Payload) -> Read:
    model, cost, repo = payload.part("model"), payload.part("cost"), payload.part("workspace.repo")
    site, owner, name = repo.text("host"), repo.text("owner"), repo.text("name")
    return {
        "host.version": payload.text("version"),
        "model.id": model.text("id"),
        "model.label": model.text("display_name") or payload.text("model"),
        "model.effort": payload.text("effort.level"),
        "session.id": payload.text("session_id"),
        "session.name": payload.text("session_name"),
        "session.duration": cost.milliseconds("total_duration_ms"),
        "session.api_duration": cost.milliseconds("total_api_duration_ms"),
        "session.lines_added": cost.count("total_lines_added"),
        "session.lines_removed": cost.count("total_lines_removed"),
        "session.output_style": payload.text("output_style.name"),
        "session.agent": payload.text("agent.name"),
        "session.vim": payload.text("vim.mode"),
        "dir.path": payload.text("workspace.current_dir", "cwd"),
        "dir.project": payload.text("workspace.project_dir"),
        "dir.added": [path for path in payload.items("workspace.added_dirs") if isinstance(path, str)],
        "context.percent": payload.percent("context_window.used_percentage"),
        "context.limit": payload.count("context_window.context_window_size"),
        "context.window": payload.count("context_window.context_window_size"),
        "context.over_200k": payload.flag("exceeds_200k_tokens"),
        "cost.usd": cost.number("total_cost_usd"),
        "git.branch": payload.text("workspace.branch", "git.branch", "worktree.branch"),
        "git.worktree": payload.text("workspace.git_worktree", "worktree.name"),
        "git.owner": owner,
        "git.repo": name,
        "git.url": f"https://{site}/{owner}/{name}" if site and owner and name else None,
    }


def input_tokens(usage: Payload) -> int | None:
    """All the input of a usage record in Anthropic's shape, where cached tokens are counted apart."""
    return usage.total("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def cache_hit_percent(usage: Payload) -> float | None:
    return share(usage.count("cache_read_input_tokens"), input_tokens(usage))


def columns_variable() -> int | None:
    value = (getenv("COLUMNS") or "").strip()
    return int(value) or None if value.isdecimal() and len(value) < 6 else None


def less(columns: int | None, margin: int) -> int | None:
    return max(columns - margin, 1) if columns else None
