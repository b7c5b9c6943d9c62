"""Finds out what can be known of the terminal that shows a Codex thread, since Codex tells a provider nothing of it.

One background server runs the threads of all terminals, and its variables are those of the first. Any of the user's
Codex terminals may show any thread. So only what all those terminals agree on is sure.
"""

import os
import sys
from contextlib import suppress

import psutil

from statusline_theme.system import processes
from statusline_theme.system.environment import Environment, Process, columns_of
from statusline_theme.theme.config.cache import load_config

# A Codex that runs in a terminal: its process, the terminal's device, and its values of the variables that we need.
Terminal = tuple[Process, str, dict[str, str]]

# These variables differ from one terminal to the next, and none of them holds a secret. Of the others, only those
# that the user has granted are kept.
_TERMINAL_VARIABLES = (
    *("TMUX", "TMUX_PANE", "SSH_CONNECTION", "DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"),
    *("KUBECONFIG", "VIRTUAL_ENV", "VIRTUAL_ENV_PROMPT", "CONDA_DEFAULT_ENV"),
)
# Without KUBECONFIG the usual file would be read, which may name another cluster than the terminal has.
_WHEN_UNKNOWN = {"KUBECONFIG": os.devnull}
_SEARCH_SECONDS = 1


class Terminals:
    """The terminals among which is surely the one that shows our thread."""

    def __init__(self) -> None:
        # This is None until a search has succeeded.
        self._found: list[Terminal] | None = None
        self._names: list[str] = []

    def forget(self) -> None:
        """Forget all terminals, since one that has started after the last search may be showing the thread."""
        self._found = None

    def update(self) -> None:
        """Search for the terminals if they are not known, and else leave out those whose Codex has ended."""
        if self._found is None:
            environment = Environment()
            self._names = [*_TERMINAL_VARIABLES, *load_config(environment)["grants"]["env"]]
            # psutil lists the terminal devices only once in each process, so a new process does the search.
            self._found = environment.in_background(_codex_terminals, os.getppid(), self._names, wait=_SEARCH_SECONDS)
        else:
            self._found = [terminal for terminal in self._found if processes.is_running(terminal[0])]

    def columns(self) -> int | None:
        """Return the width that all the terminals have now, or None if they differ."""
        widths = {columns_of(device) for _, device, _ in self._found or []}
        return widths.pop() if len(widths) == 1 else None

    def variables(self) -> dict[str, str]:
        """Return each variable that depends on the terminal. It is empty unless all the terminals agree on it."""
        agreed = {}
        for name in self._names:
            values = {variables[name] for _, _, variables in self._found or []}
            agreed[name] = values.pop() if len(values) == 1 else _WHEN_UNKNOWN.get(name, "")
        return agreed


def _codex_terminals(parent_id: int, names: list[str]) -> list[Terminal]:
    """Return the user's Codex terminals. If our parent is one, as with `--no-daemon`, only that one counts."""
    found = {}
    for process in psutil.process_iter(["name"]):
        if (process.info["name"] or "").startswith("codex") and (terminal := _terminal_of(process, names)):
            found[process.pid] = terminal
    return [found[parent_id]] if parent_id in found else list(found.values())


def _terminal_of(process: psutil.Process, names: list[str]) -> Terminal | None:
    """Describe a Codex process, or return None unless it is the user's and draws in a terminal."""
    if sys.platform != "win32":
        with suppress(psutil.Error):
            device = process.terminal()
            identity = processes.with_id(str(process.pid))
            if device and identity and process.uids().real == os.getuid() and "app-server" not in process.cmdline():
                return identity, device, _variables_of(process, names)
    return None


def _variables_of(process: psutil.Process, names: list[str]) -> dict[str, str]:
    """Return a process's values of these variables."""
    try:
        variables = process.environ()
    except psutil.AccessDenied:
        variables = _WHEN_UNKNOWN
    return {name: variables.get(name, "") for name in names}
