"""Finds the host's process, and tells later whether it still runs."""

import functools
import os
import sys
from contextlib import suppress
from itertools import pairwise
from pathlib import Path, PureWindowsPath

import psutil

from statusline_theme.system.environment import Environment, Process

_SHELLS = ("sh", "bash", "dash", "ash", "zsh", "ksh", "fish", "csh", "tcsh", "nu", "cmd", "powershell", "pwsh")
# These only start the next program, and end with it.
_STARTERS = ("env", "timeout", "nice", "busybox", "uv", "uvx", "pipx", "py", "statusline-theme")
# On Windows, the python.exe of a virtual environment starts the real one.
_HAS_REDIRECTOR = sys.platform == "win32" and sys.prefix != sys.base_prefix
_OPTIONS_WITH_VALUE = ("--rcfile", "--init-file", "--init-command", "-C", "-o", "-O")
_MOST_ANCESTORS = 8
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


@functools.cache
def here() -> str:
    """Return a name for the place in which our process ids have a meaning.

    A state folder can be shared with a container or another machine, whose processes we cannot see. The host name will
    not do, since a Mac takes its own from each network.
    """
    if sys.platform == "win32":
        return os.environ.get("COMPUTERNAME", "")
    with suppress(OSError):
        return f"{_BOOT_ID.read_text().strip()} {os.readlink('/proc/self/ns/pid')}"
    # On macOS, the first process has its start time to the microsecond.
    return _mark(1) or ""


def is_running(process: Process) -> bool:
    """Whether a process on this machine is alive."""
    return _mark(process[1]) == process[2]


def is_running_here(environment: Environment, process: Process) -> bool:
    """Whether a process is on this machine and alive."""
    return process == environment.resident_of or (process[0] == here() and is_running(process))


def of_host(environment: Environment, named: str | None) -> Process | None:
    """Find the host's process. `named` is the id that the host gives, if it does."""
    return with_id(named) if named else caller(environment)


def with_id(text: str) -> Process | None:
    mark = text.isdecimal() and len(text) < 10 and int(text) and _mark(int(text))
    return (here(), int(text), mark) if mark else None


def caller(environment: Environment) -> Process | None:
    """Find the host that has called. Return None if a person typed the command."""
    return environment.resident_of or host_above(environment.parent_id)


def host_above(process_id: int) -> Process | None:
    """Find the nearest of a process and its ancestors that is not a shell, unless an interactive one comes first."""
    with suppress(psutil.Error):
        for _ in range(_MOST_ANCESTORS):
            process = psutil.Process(process_id)
            words = process.cmdline()
            name = PureWindowsPath(words[0]).name.lower().lstrip("-").removesuffix(".exe") if words else ""
            if not name or (name in _SHELLS and _is_interactive(words)):
                break
            if name not in _SHELLS + _STARTERS and not (_HAS_REDIRECTOR and words[0] == sys.executable):
                return with_id(str(process_id))
            process_id = process.ppid()
    return None


def terminal_of_caller(environment: Environment) -> str | None:
    """Return the path of the calling host's terminal."""
    host = caller(environment)
    if sys.platform == "win32" or not host:
        return None
    try:
        return psutil.Process(host[1]).terminal()
    except psutil.Error:
        return None


def _is_interactive(words: list[str]) -> bool:
    if sys.platform == "win32":  # Its shells have other options.
        return False
    # An operand is a script, or the command that follows -c.
    operands = [word for before, word in pairwise(words) if word[:1] not in "-+" and before not in _OPTIONS_WITH_VALUE]
    return not operands


def _mark(process_id: int) -> str | None:
    """Return None unless the process runs. Its hash stands for its start, and no clock moves that."""
    try:
        process = psutil.Process(process_id)
        return None if process.status() == psutil.STATUS_ZOMBIE else str(hash(process))
    except psutil.Error:
        return None
