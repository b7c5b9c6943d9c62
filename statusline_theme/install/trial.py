"""Runs an installed command once, to see that it works."""

import time
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install.launcher import STAY_FLAG, is_batch_file
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError

_TIMEOUT_SECONDS = 10


def try_command(environment: Environment, host: Host, command: str | list[str]) -> tuple[str, float]:
    """Run a command as the host would, on its sample and changing no state. Return the output and the seconds taken.

    Raises UserError if the command fails, or prints one of our notices in place of a line.
    """
    flags = ["--read-only", "--now", str(scenario_named(host.name).now)]
    words = _with_flags(command, flags)
    sample = Path(hosts.sample_file(host.name)).read_bytes()
    started = time.perf_counter()
    try:
        output = environment.run(words, _TIMEOUT_SECONDS, stdin=sample).decode(errors="replace")
    except ProgramError as error:
        raise UserError(str(error)) from None
    if output.startswith("statusline-theme: "):
        raise UserError(f"the command printed {output.strip()!r}")
    return output.rstrip("\n"), time.perf_counter() - started


def _with_flags(command: str | list[str], flags: list[str]) -> str | list[str]:
    """Return what to run for one call of the command with more flags: a line for the shell, or a program's words."""
    if isinstance(command, list):
        return [word for word in command if word != STAY_FLAG] + flags
    if is_batch_file(command):
        return [str(Path(command)), *flags]
    line = " ".join([command, *flags])
    return ["powershell", "-NoProfile", "-Command", line] if line.startswith("& ") else line
