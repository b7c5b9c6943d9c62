"""What the rest of the program needs to know about a host, and the fields that most hosts send alike."""

from dataclasses import dataclass

from statusline_theme import limits
from statusline_theme.drawing import Format
from statusline_theme.hosts.fields.derive import derive_fields, percent_of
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
        # These keys lead from the top of the settings to the table that holds `command`.
        self.key = key
        # We always set the required values beside `command`, and the defaults only where the user has no value.
        self.required = {"type": "command"} if required is None else required
        self.defaults = defaults or {}
        # This key, beside `command`, holds the seconds between the host's calls on a timer.
        self.interval = interval


@dataclass(frozen=True)
class Plugin:
    """JavaScript of ours that a host loads from a folder."""

    # This is the installed folder's path from the one that holds the host's settings.
    folder: str
    # It is filled from these folders of `host_plugins/`.
    sources: tuple[str, ...]


class Host:
    """A CLI that shows our line: where its settings are, what it can draw, and how to read its payload."""

    name: str
    title: str
    # These executables show that the host is on this machine.
    programs: tuple[str, ...]
    # Its settings are the file `settings_name` in `folder`, below home. `folder_variable` can move that folder.
    folder: str
    folder_variable: str | None = None
    settings_name = "settings.json"
    allows_comments = False
    # Whether the folder alone shows that the host is on this machine.
    folder_is_proof = True
    slots: dict[Surface, Slot]
    plugin: Plugin | None = None
    # Versions before this one cannot load the plugin.
    plugin_since: tuple[int, ...] = ()
    # On Windows, the command is read by "cmd", by "git-bash", as "unquoted" (cmd, with quotes taken literally), or as
    # "program" (one path, no arguments).
    windows_shell = "cmd"
    # Whether, on Unix, a shell reads the command, so that "$HOME" can stand in it.
    posix_shell = True
    # Whether that shell is the host's child and the host closes our input, as the shell client needs.
    takes_shell_client = True
    # Whether the host takes up a changed refresh interval while it runs.
    rereads_interval = False
    blockers: tuple[Blocker, ...] = ()

    # From the given version on, every payload has these keys, if only as null. `doctor` looks for them.
    always_sends: tuple[str, ...] = ()
    always_sends_since: tuple[int, ...] = ()

    most_rows = limits.ROWS
    # A host that calls the resident over pipes gets its rows in this format.
    pipe_format: Format = "ansi"
    # Whether the host can put a row's right side at its edge, so that the width need not be known for that.
    aligns_rows = False
    # Whether the host draws text that has no colour in a grey of its own, and not in the terminal's normal colour.
    greys_text = False
    # The host cuts a row after this many characters, escape codes included.
    characters_per_row: int | None = None
    # The host ends the command after this many seconds. It is set only where that is sooner than our own deadline.
    time_limit: float | None = None
    # This variable holds the host's process id, which tells two terminals with one session apart.
    process_variable: str | None = None
    # Whether `state_file` gives a path for a running session.
    has_state_file = False
    # These further variables say where a session's files are.
    other_variables: tuple[str, ...] = ()
    # Whether a resumed session's first payload may have zeros, with its restored totals in the next.
    restores_totals_late = False
    # Whether its cost and duration begin at nothing in each process, and its timer repeats an old duration.
    counts_by_process = False
    # Whether one of its processes can have several sessions open, which its resident then closes one by one.
    has_parallel_sessions = False
    # These fields never return to an earlier value within one terminal.
    running_totals: tuple[str, ...] = (
        "session.api_duration",
        "session.input_tokens",
        "session.output_tokens",
        "session.lines_added",
        "session.lines_removed",
        "cost.usd",
        "cost.credits",
        "cost.premium_requests",
    )

    def recognizes(self, payload: Payload) -> int | None:
        """Return the rank of this host's claim to have sent a payload, or None if it did not send it.

        Ranks run from 1 to 99. Where several hosts claim a payload, the lowest wins.
        """
        raise NotImplementedError

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields that this host sends in its own way, by dotted name. They override `common_fields`.

        `context.limit` is the size that the host claims to measure against.
        """
        raise NotImplementedError

    def unshown_usd(self, payload: Payload) -> float:
        """Return the dollars that the host reports as spent, but leaves out of the session's cost."""
        return 0

    def names_session(self, payload: Payload) -> bool:
        """Whether the payload says which session it is of, as those that the host really sends do."""
        return bool(payload.text("session_id"))

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the cells that the host gives to the line before `margin` is taken off, or None if unknown."""
        return None

    def margin(self, entry: Payload) -> int:
        """Return the cells that are lost to the user's choices in the host's status line setting, such as padding."""
        return 0

    def color_depth(self, wanted: str, environment: Environment) -> str:
        """Return the colour depth to send: the wanted one, unless the host would draw that one badly."""
        return wanted

    def text_grey(self, environment: Environment) -> str | None:
        """Return the colour that a host with `greys_text` gives to plain text, for previews."""
        return None

    def surface_of(self, payload: Payload) -> Surface:
        """Return what the payload asks us to draw: the status line, the subagents' rows or the window's title."""
        return "line"

    def settings_file(self, environment: Environment) -> str:
        """Return the path of the user's settings file, following any variable that moves the host's folder."""
        moved_folder = self._moved_folder(environment)
        if moved_folder:
            return f"{moved_folder}/{self.settings_name}"
        return self.usual_settings_file(environment)

    def usual_settings_file(self, environment: Environment) -> str:
        """Return the path that the user's settings file has when no variable moves it."""
        return f"{environment.home}/{self.folder}/{self.settings_name}"

    def profile_folder(self, environment: Environment) -> str | None:
        """Return the config folder that the host's variable names, or None if the usual one is in use.

        Each such folder is an account of its own.
        """
        folder = self._moved_folder(environment)
        if not folder:
            return None
        folder = files.with_slashes(folder).rstrip("/")
        home = files.with_slashes(environment.home).rstrip("/")
        if folder.startswith("~/"):
            folder = home + folder[1:]
        return None if folder == f"{home}/{self.folder}" else folder

    def _moved_folder(self, environment: Environment) -> str | None:
        """Return the value of the variable that moves the host's folder, if it is set."""
        return environment.variable(self.folder_variable) if self.folder_variable else None

    def process_id(self, environment: Environment) -> str | None:
        """Return the host's process id, if the host puts it in a variable."""
        return environment.variable(self.process_variable) if self.process_variable else None

    def state_file(self, environment: Environment) -> str | None:
        """Return the path of the file in which the running host says whether it is busy or waiting, if it has one."""
        return None

    def log_file(self, payload: Payload) -> str | None:
        """Return the path of a log of the session that grows whenever a tool ends, if the host keeps one."""
        return None

    def session_variables(self, environment: Environment) -> dict[str, str]:
        """Return the environment variables that name the host's process and its files. None of them holds a secret."""
        variables = {}
        for name in self._variable_names():
            if value := environment.variable(name):
                variables[name] = value
        return variables

    def environment_with(self, environment: Environment, variables: dict[str, str]) -> Environment:
        """Return the environment as another session has it, given that session's `session_variables`."""
        cleared = dict.fromkeys(self._variable_names(), "")
        return environment.with_variables(cleared | variables)

    def _variable_names(self) -> list[str]:
        """Return the names of the variables that `session_variables` reads."""
        names = (self.process_variable, self.folder_variable, *self.other_variables)
        return [name for name in names if name]

    def stronger_settings(self, environment: Environment, project: str | None) -> list[str]:
        """Return the places of the settings that beat the user's, weakest first. They need not exist."""
        return []

    def notes(self, project: str, environment: Environment) -> list[str]:
        """Return messages for the user about anything else that may keep the line blank in a project's folder."""
        return []

    def fields(self, payload: Payload, now: float, home: str) -> Fields:
        """Return all the fields that a payload gives: the common ones, this host's own, and those derived from them."""
        facts = {"host.name": self.name, **common_fields(payload), **self.read(payload, now)}
        fields = derive_fields(facts, home)
        fields.data |= {"raw": payload.data, "now": now}
        return fields


def common_fields(payload: Payload) -> Facts:
    """Return the fields that most hosts send under the same keys, by dotted name."""
    model = payload.part("model")
    cost = payload.part("cost")
    repo = payload.part("workspace.repo")
    site = repo.text("host")
    owner = repo.text("owner")
    name = repo.text("name")
    return {
        "host.version": payload.text("version"),
        "model.id": model.text("id"),
        "model.label": model.text("display_name") or payload.text("model"),
        "model.effort": payload.text("effort.level"),
        "session.id": payload.text("session_id"),
        "session.name": payload.text("session_name"),
        "session.duration": cost.milliseconds_as_seconds("total_duration_ms"),
        "session.api_duration": cost.milliseconds_as_seconds("total_api_duration_ms"),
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
    """Return the total input tokens of a usage record in Anthropic's shape, which counts cached ones apart."""
    return usage.total("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def cache_hit_percent(usage: Payload) -> float | None:
    """Return the percentage of a usage record's input tokens that were read from the prompt cache."""
    return percent_of(usage.count("cache_read_input_tokens"), input_tokens(usage))


def columns_variable(environment: Environment) -> int | None:
    """Return the width in the variable COLUMNS, or None if it holds no plausible one."""
    value = (environment.variable("COLUMNS") or "").strip()
    if not value.isdecimal() or len(value) > 5:
        return None
    return int(value) or None


def minus_margin(columns: int | None, margin: int) -> int | None:
    """Return the columns that a margin leaves, at least 1, or None if the columns are unknown."""
    return max(columns - margin, 1) if columns else None
