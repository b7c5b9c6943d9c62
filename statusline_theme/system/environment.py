"""Everything about this machine that a render depends on, in one object that a test or a preview can replace."""

from __future__ import annotations

import copy
import functools
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from statusline_theme.system import WINDOWS, background, files
from statusline_theme.system.programs import Program, ProgramError
from statusline_theme.system.store import Store, digest

if sys.platform == "win32":
    from statusline_theme.system import windows_console
else:
    import pwd

# Where its id has a meaning, the id, and a mark that a later process with that id would not have.
Process = tuple[str, int, str]

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_APPLES_GIT = "/usr/bin/git"
_XCODE_SELECT = "/usr/bin/xcode-select"
_TOOLS_CHECK_SECONDS = 300
_USUAL_PATH = [] if WINDOWS else ["/usr/local/bin", "/opt/homebrew/bin", "/usr/bin", "/bin"]
# Hosts and shells change these from call to call.
_PASSING_VARIABLES = ("COLUMNS", "LINES", "_", "SHLVL", "PWD", "OLDPWD", "TRACEPARENT", "TRACESTATE")


class Environment:
    """The variables, the folders, the clock, the terminal, and the means to run a program."""

    def __init__(
        self, variables: dict[str, str] | None = None, folder: str | None = None, resident_of: Process | None = None
    ) -> None:
        """The variables and the working folder are this process's own, unless a resident gives those of a call."""
        self.variables = dict(os.environ) if variables is None else variables
        self.folder = _own_folder() if folder is None else folder
        # In a resident, the process of the host that it serves.
        self.resident_of = resident_of
        # It is taken now, since a background process has another parent.
        self.parent_id = os.getppid()
        self.home = self._find_home()
        self.config_folder = self._our_folder("XDG_CONFIG_HOME", ".config", "APPDATA", "")
        self.config_file = f"{self.config_folder}/config.toml"
        self.state = Store(self._our_folder("XDG_STATE_HOME", ".local/state", "LOCALAPPDATA", "/state"))
        self.sessions = Store(f"{self.state.folder}/sessions")
        self.live = Store(f"{self.state.folder}/live", is_bounded=False)
        cache = self._our_folder("XDG_CACHE_HOME", ".cache", "LOCALAPPDATA", "/cache")
        # Background work has nowhere else to leave its answer, so the state folder stands in for an unwritable cache.
        self.cache = Store(cache if files.can_write_in(cache) else f"{self.state.folder}/cache")

    def clock(self) -> float:
        """Return the time, in seconds since 1970."""
        return time.time()

    def variable(self, name: str) -> str | None:
        """Return an environment variable, or None if it is unset or empty."""
        return self.variables.get(name.upper() if WINDOWS else name) or None

    def with_variables(self, changes: dict[str, str]) -> Environment:
        """Return a copy in which some variables are changed. An empty value takes one out."""
        other = copy.copy(self)
        merged = self.variables | changes
        other.variables = {name: value for name, value in merged.items() if value or name not in changes}
        return other

    def variables_digest(self) -> bytes:
        """Return a digest of the variables, which keeps one terminal's cached answer from being given to another."""
        return digest(sorted([item for item in self.variables.items() if item[0] not in _PASSING_VARIABLES]))

    def terminal_columns(self) -> int | None:
        """Return the width of the controlling terminal, which stays reachable when the host pipes our output."""
        if sys.platform == "win32":
            try:
                return windows_console.columns()
            except OSError:
                return None
        return columns_of("/dev/tty")

    def search_path(self) -> list[str]:
        """Return the folders of PATH without the relative ones, which would find programs in the project folder."""
        folders = (self.variable("PATH") or "").split(os.pathsep)
        return [folder for folder in folders if files.is_absolute(folder)] or _USUAL_PATH

    def safe_variables(self) -> dict[str, str]:
        """Return the variables for a program that we start, with no relative folder in PATH."""
        return self.variables | {"PATH": os.pathsep.join(self.search_path())}

    def find_program(self, name: str) -> str | None:
        """Return the path of a program on PATH, or None if there is none."""
        if files.is_absolute(name):
            return name
        for folder in self.search_path():
            for suffix in (".exe", ".cmd", ".bat", "") if WINDOWS else ("",):
                path = f"{folder}/{name}{suffix}"
                if os.access(path, os.X_OK) and not os.path.isdir(path) and not _is_apples_stub(path):
                    # cmd.exe would take the "/cmd.exe" in its own path for the option /c.
                    return path.replace("/", "\\") if WINDOWS else path
        return None

    def run(
        self,
        command: list[str] | str,
        seconds: float,
        *,
        variables: dict[str, str] | None = None,
        folder: str | None = None,
        stdin: bytes = b"",
        spare_children: bool = False,
    ) -> bytes:
        """Run a program and return its output. Raises ProgramError unless it succeeds in time.

        A `command` that is text is a line for the system's shell. On Unix, what the program leaves running is ended
        too, even if this process is killed, unless `spare_children` is set.
        """
        name = "the command" if isinstance(command, str) else command[0]
        if not isinstance(command, str):
            path = self.find_program(name)
            if path is None:
                raise ProgramError(f"{name} is not on PATH")
            command = [path, *command[1:]]
        variables = variables or self.safe_variables()
        # A resident is seldom killed, and outside Linux the guard against that costs a process for each run.
        needs_guard = sys.platform == "linux" or not self.resident_of
        program = Program(name, command, variables, folder, stdin, spare_children, may_be_orphaned=needs_guard)
        return program.run(seconds)

    def in_background(
        self, work: Callable[[*Arguments], T], *arguments: *Arguments, wait: float = 0, keep_terminal: bool = False
    ) -> T | None:
        """Call a module-level function in a process that outlives this one. Return its result if it comes in time."""
        # Some hosts end all that stays in our terminal session, so we leave it unless it has a terminal to offer.
        has_terminal = keep_terminal and self.terminal_columns() is not None
        return background.detach(work, arguments, wait=wait, keep_terminal=has_terminal)

    def _find_home(self) -> str:
        """Return the user's home folder from the environment, or else from the system."""
        if sys.platform == "win32":
            return self.variable("USERPROFILE") or os.path.expanduser("~")
        return self.variable("HOME") or _home_in_user_database()

    def _our_folder(self, variable: str, below_home: str, windows_variable: str, windows_suffix: str) -> str:
        """Return our config, state or cache folder, given the XDG variable and the defaults for its kind."""
        base = self.variable(variable)
        # A relative value would resolve inside the project folder; the XDG specification says to ignore it.
        if base and files.is_absolute(base):
            return files.with_slashes(f"{base}/statusline-theme")
        if WINDOWS and (base := self.variable(windows_variable)):
            return files.with_slashes(f"{base}/statusline-theme{windows_suffix}")
        return files.with_slashes(f"{self.home}/{below_home}/statusline-theme")


def columns_of(terminal: str) -> int | None:
    """Return the width of a terminal device, or None if it is unknown, as it always is on Windows."""
    if sys.platform == "win32":
        return None
    try:
        descriptor = os.open(terminal, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            return os.get_terminal_size(descriptor).columns or None
        finally:
            os.close(descriptor)
    except OSError:
        return None


def _home_in_user_database() -> str:
    """Return the home that the system lists for this user. A container's user may have none."""
    if sys.platform != "win32":
        with suppress(KeyError):
            return pwd.getpwuid(os.geteuid()).pw_dir
    return "/nonexistent"


def _is_apples_stub(path: str) -> bool:
    """Whether this is the `git` of a Mac without developer tools, which only opens a dialog that offers them."""
    if sys.platform != "darwin" or os.path.normpath(path) != _APPLES_GIT:
        return False
    return not _has_developer_tools(period=int(time.monotonic() // _TOOLS_CHECK_SECONDS))


@functools.lru_cache(maxsize=1)
def _has_developer_tools(period: int) -> bool:
    """Whether a Mac has them. The answer is kept for one `period`, since the user may install them meanwhile."""
    try:
        answer = Program("xcode-select", [_XCODE_SELECT, "--print-path"], dict(os.environ)).run(seconds=2)
    except ProgramError:
        return False
    # An upgrade of macOS can remove the tools and leave them selected.
    return os.path.isfile(f"{os.fsdecode(answer).strip()}{_APPLES_GIT}")


def _own_folder() -> str:
    """Return this process's working folder, or "" if it has been deleted."""
    try:
        return os.getcwd()
    except OSError:  # It has been deleted.
        return ""
