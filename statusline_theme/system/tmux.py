"""Reads which tmux server and pane a process is in, from the variables that tmux sets."""

import re

from statusline_theme.system.environment import Environment

_PANE_ID = re.compile("%[0-9]+")


def pane_of(environment: Environment) -> str | None:
    """Return the id of the pane, such as `%3`. Each server numbers its panes by itself."""
    pane = environment.variable("TMUX_PANE") or ""
    return pane if _PANE_ID.fullmatch(pane) else None


def server_of(environment: Environment) -> str | None:
    """Return the server as `SOCKET,PID`, which is the variable TMUX without the number of tmux's session."""
    return (environment.variable("TMUX") or "").rpartition(",")[0] or None


def pane_name(pane: str) -> str:
    """Return "pane 3" for the id `%3`."""
    return f"pane {pane.removeprefix('%')}"
