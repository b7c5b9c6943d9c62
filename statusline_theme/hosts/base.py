"""What the rest of the program needs to know about a host, and the fields that most hosts send alike."""

from statusline_theme import limits
from statusline_theme.hosts.fields.derive import derive_fields, share
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.hosts.surface import Surface
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

SURFACES: tuple[Surface, ...] = ("line", "subagents", "title")


class Blocker:
    """A setting that keeps a status line from showing while it has this value, and how to put it right."""

    def __init__(self, key: str, value: bool, fix: str) -> None:
        self.key = key
        self.value = value
        self.fix = fix


class Slot:
    """A place in a host's settings where a command goes."""

    def __init__(
        self,
        *key: str,
        required: dict[str, Value] | None = None,
        defaults: dict[str, Value] | None = None,
        interval: str | None = None,
    ) -> None:
        self.key = key
        # What we set beside `command`: always, and only where the user has no value.
        self.required = {"type": "command"} if required is None else required
        self.defaults = defaults or {}
        # The name, beside `command`, of the seconds between the host's calls on a timer.
        self.interval = interval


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
    slots: dict[Surface, Slot]
    # "cmd", "git-bash", "unquoted" (cmd, with quotes taken literally) or "program" (one path, no arguments).
    windows_shell = "cmd"
    # Whether, on Unix, a shell reads the command, so that "$HOME" can stand in it.
    posix_shell = True
    # Whether that shell is its child and it closes our input, as the shell client needs.
    takes_shell_client = True
    # Whether it takes up a changed refresh interval while it runs.
    rereads_interval = False
    blockers: tuple[Blocker, ...] = ()

    # The keys that every payload has, if only as null, and the version from which that holds. `doctor` looks for them.
    always_sends: tuple[str, ...] = ()
    always_sends_since: tuple[int, ...] = ()

    most_rows = limits.ROWS
    # Escape codes included.
    characters_per_row: int | None = None
    # Seconds after which the host ends the command, where that is sooner than our own deadline.
    time_limit: float | None = None
    # The variable that holds the host's process id, which tells two terminals with one session apart.
    process_variable: str | None = None
    # Whether `state_file` gives one for a running session.
    has_state_file = False
    # Any others that say where a session's files are.
    other_variables: tuple[str, ...] = ()
    # Whether a resumed session's first payload may have zeros, with its restored totals in the next.
    restores_totals_late = False
    # Whether its cost and duration begin at nothing in each process, and its timer repeats an old duration.
    counts_by_process = False
    # Fields that never return to an earlier value within one terminal.
    running_totals: tuple[str, ...] = (
        *("session.api_duration", "session.input_tokens", "session.output_tokens"),
        *("session.lines_added", "session.lines_removed", "cost.usd", "cost.credits", "cost.premium_requests"),
    )

    def recognizes(self, payload: Payload) -> int | None:
        """None if the payload is not this host's. Where several hosts recognize it, the lowest number wins."""
        raise NotImplementedError

    def read(self, payload: Payload, now: float) -> Facts:
        """Fields by dotted name. `context.limit` is the size that the host claims to measure against."""
        raise NotImplementedError

    def names_session(self, payload: Payload) -> bool:
        """Whether the payload says which session it is of, as those that the host really sends do."""
        return bool(payload.text("session_id"))

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """The usable cells before any margin."""
        return None

    def margin(self, entry: Payload) -> int:
        """Further cells lost to the user's choices in the host's status line setting."""
        return 0

    def color_depth(self, wanted: str, environment: Environment) -> str:
        """Return the depth to send in place of the wanted one, where the host would draw that one badly."""
        return wanted

    def surface_of(self, payload: Payload) -> Surface:
        return "line"

    def settings_file(self, environment: Environment) -> str:
        moved = self.folder_variable and environment.variable(self.folder_variable)
        return f"{moved}/{self.settings_name}" if moved else self.usual_settings_file(environment)

    def usual_settings_file(self, environment: Environment) -> str:
        return f"{environment.home}/{self.folder}/{self.settings_name}"

    def profile_folder(self, environment: Environment) -> str | None:
        """The config folder that its variable names, unless that is the usual one. Each is an account of its own."""
        if not (folder := self.folder_variable and environment.variable(self.folder_variable)):
            return None
        folder, home = files.with_slashes(folder).rstrip("/"), files.with_slashes(environment.home).rstrip("/")
        folder = home + folder[1:] if folder.startswith("~/") else folder
        return None if folder == f"{home}/{self.folder}" else folder

    def process_id(self, environment: Environment) -> str | None:
        return environment.variable(self.process_variable) if self.process_variable else None

    def state_file(self, environment: Environment) -> str | None:
        """Where the running host says whether it is busy or waiting."""
        return None

    def log_file(self, payload: Payload) -> str | None:
        """One that grows whenever a tool ends."""
        return None

    def session_variables(self, environment: Environment) -> dict[str, str]:
        """Those that it sets for a call, or that say where its files are. None of them holds a secret."""
        return {name: value for name in self._variable_names() if (value := environment.variable(name))}

    def environment_with(self, environment: Environment, variables: dict[str, str]) -> Environment:
        """As it is for the session that has these `session_variables`."""
        return environment.with_variables(dict.fromkeys(self._variable_names(), "") | variables)

    def _variable_names(self) -> list[str]:
        return [*filter(None, (self.process_variable, self.folder_variable, *self.other_variables))]

    def stronger_settings(self, environment: Environment, project: str | None) -> list[str]:
        """Return the places of the settings that beat the user's, weakest first. They need not exist."""
        return []

    def notes(self, project: str, environment: Environment) -> list[str]:
        """What else a user should know if the line is blank."""
        return []

    def fields(self, payload: Payload, now: float, home: str) -> Fields:
        fields = derive_fields({"host.name": self.name, **common_fields(payload), **self.read(payload, now)}, home)
        fields.data |= {"raw": payload.data, "now": now}
        return fields


def common_fields(payload: Payload) -> Facts:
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


def columns_variable(environment: Environment) -> int | None:
    value = (environment.variable("COLUMNS") or "").strip()
    return int(value) or None if value.isdecimal() and len(value) < 6 else None


def less(columns: int | None, margin: int) -> int | None:
    return max(columns - margin, 1) if columns else None
