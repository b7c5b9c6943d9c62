"""Finds out whether a host is too old for something. A version that cannot be learnt is taken to be the newest."""

import re

from statusline_theme.hosts.base import Host
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError

_TIMEOUT_SECONDS = 10


def older_version(environment: Environment, host: Host, least: tuple[int, ...]) -> str | None:
    """Return the version of the host's program on PATH if that is older than `least`, and else None."""
    if not least or not host.programs:
        return None
    try:
        output = environment.run([host.programs[0], "--version"], _TIMEOUT_SECONDS, folder=environment.home)
    except ProgramError:
        return None
    version = re.search(r"\d+(\.\d+)+", output.decode(errors="replace"))
    numbers = tuple(map(int, version[0].split("."))) if version else ()
    # A build from source calls itself 0.0.0.
    return version[0] if version and any(numbers) and numbers < least else None
