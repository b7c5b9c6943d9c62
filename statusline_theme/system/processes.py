"""Finds the host's process, and tells later whether it still runs."""

from __future__ import annotations

import sys

from statusline_theme.system import calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.system.environment import Environment

# Where its id has a meaning, the id, and a mark that a later process with that id would not have.
Process = tuple[str, int, str]

_SHELLS = ("sh", "bash", "dash", "ash", "zsh", "ksh", "fish", "csh", "tcsh", "nu", "cmd", "powershell", "pwsh")
# These only start the next program, and end with it.
_STARTERS = ("env", "timeout", "nice", "uv", "uvx", "pipx", "py", "statusline-theme")
# On Windows, the python.exe of a virtual environment starts the real one.
_HAS_REDIRECTOR = sys.platform == "win32" and sys.prefix != sys.base_prefix
_MOST_ANCESTORS = 8


def here() -> str:
    """A state folder can be shared with a container or another machine, whose processes we cannot see."""
    if sys.platform == "win32":
        return calls.environ.get("COMPUTERNAME", "")
    try:
        return f"{calls.uname().nodename} {calls.readlink('/proc/self/ns/pid')}"
    except OSError:
        return calls.uname().nodename


def is_running(process: Process) -> bool:
    """For one that is `here`."""
    return _mark(process[1]) == process[2]


def is_running_here(process: Process) -> bool:
    return process[0] == here() and is_running(process)


def of_host(environment: Environment, named: str | None) -> Process | None:
    """`named` is the id that the host gives, if it does."""
    return with_id(named) if named else caller(environment)


def with_id(text: str) -> Process | None:
    mark = text.isdecimal() and len(text) < 10 and int(text) and _mark(int(text))
    return (here(), int(text), mark) if mark else None


def caller(environment: Environment) -> Process | None:
    """Our nearest ancestor that is not a shell. None if a person typed the command, since then there is no host."""
    number = calls.getppid()
    for _ in range(_MOST_ANCESTORS):
        parent, words = _parent_and_words(environment, number)
        name = words[0].replace("\\", "/").rpartition("/")[2].lower().lstrip("-").removesuffix(".exe") if words else ""
        if not name or (name in _SHELLS and _is_interactive(words)):
            break
        if name not in _SHELLS + _STARTERS and not (_HAS_REDIRECTOR and words[0] == sys.executable):
            return with_id(str(number))
        number = parent
    return None


def _is_interactive(words: list[str]) -> bool:
    if sys.platform == "win32":  # which does not tell another process's arguments
        return False
    has_command = any(word[:1] == "-" and word[1:2] != "-" and "c" in word for word in words[1:])
    return not has_command and (len(words) == 1 or words[1].startswith("-"))


if sys.platform == "win32":

    def _mark(number: int) -> str | None:
        from statusline_theme.system import windows_processes

        return windows_processes.start_of(number)

    def _parent_and_words(environment: Environment, number: int) -> tuple[int, list[str]]:
        from statusline_theme.system import windows_processes

        return windows_processes.parent_and_program(number)

else:
    _HAS_PROC = sys.platform == "linux"

    def _mark(number: int) -> str | None:
        if _HAS_PROC:
            status = _status(number)
            return status[19].decode() if status and status[0] != b"Z" else None  # its start, unless it is a zombie
        try:  # only `ps` tells the start here, and that takes as long as a render
            return f"{calls.getsid(number)} {calls.getpgid(number)}"
        except OSError:
            return None

    def _parent_and_words(environment: Environment, number: int) -> tuple[int, list[str]]:
        if _HAS_PROC:
            status, words = _status(number), _proc_file(number, "cmdline").decode(errors="replace").split("\0")
            return (int(status[1]), [word for word in words if word]) if status else (0, [])
        from statusline_theme.system.programs import ProgramError

        try:
            output = environment.run(["ps", "-o", "ppid=", "-o", "args=", "-p", str(number)], 1)
            parent, *words = output.decode(errors="replace").split()
            return int(parent), words
        except (ProgramError, ValueError):
            return 0, []

    def _status(number: int) -> list[bytes]:
        """The columns that follow the process's name, which may itself hold spaces and brackets."""
        return _proc_file(number, "stat").rpartition(b")")[2].split(maxsplit=20)

    def _proc_file(number: int, name: str) -> bytes:
        try:
            descriptor = calls.open(f"/proc/{number}/{name}", calls.O_RDONLY)
            try:
                return calls.read(descriptor, 2048)
            finally:
                calls.close(descriptor)
        except OSError:
            return b""
