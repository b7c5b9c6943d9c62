"""Takes the user to a session's tmux pane."""

import os
import shlex

from statusline_theme.system import tmux
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError

_TMUX_SECONDS = 5


class JumpError(Exception):
    """The pane cannot be reached from here. The message says why."""


def jump_to_pane(environment: Environment, server: str | None, pane: str | None, may_attach: bool) -> None:
    """Show a pane of this server in the user's terminal, or raise JumpError.

    Outside tmux, and if it `may_attach`, this process becomes a client of that server and so never returns.
    """
    if not pane:
        raise JumpError("it is not in tmux")
    if not server:
        raise JumpError("its host does not say which tmux server has that pane")
    command = _command_for(server)
    own_server = tmux.server_of(environment)
    try:
        _require_pane(environment, server, pane)
        if own_server == server:
            # The pane is selected first, so that it is in view even if no client is attached to switch.
            select = ["select-window", "-t", pane, ";", "select-pane", "-t", pane]
            environment.run([*command, *select, ";", "switch-client", "-t", pane], _TMUX_SECONDS)
            return
    except ProgramError as error:
        raise JumpError(str(error)) from None
    attach = [*command, "attach-session", "-t", pane]
    if own_server:
        raise JumpError(f"it is in another tmux server; outside tmux, run: {shlex.join(attach)}")
    program = environment.find_program("tmux")
    if not may_attach or not program:
        raise JumpError(f"there is no terminal to show it in; in one, run: {shlex.join(attach)}")
    os.execve(program, attach, environment.variables)


def _command_for(server: str) -> list[str]:
    """Return the first words of a tmux command that goes to this server."""
    socket, _, _ = server.rpartition(",")
    return ["tmux", "-S", socket]


def _require_pane(environment: Environment, server: str, pane: str) -> None:
    """Raise JumpError unless the server still has the pane. A later server at the same socket uses its id again."""
    _, _, process_id = server.rpartition(",")
    panes = environment.run([*_command_for(server), "list-panes", "-a", "-F", "#{pid} #{pane_id}"], _TMUX_SECONDS)
    if f"{process_id} {pane}".encode() not in panes.splitlines():
        raise JumpError("tmux no longer has that pane")


def show_in_status_bar(environment: Environment, message: str) -> bool:
    """Show a message in tmux's status bar if tmux itself ran this command, as for a key. Return whether it did.

    tmux runs any `#(command)` in the message, so that must not hold a session's name or other text from outside.
    """
    server = tmux.server_of(environment)
    if not server or tmux.pane_of(environment):
        return False
    try:
        environment.run([*_command_for(server), "display-message", message], _TMUX_SECONDS)
    except ProgramError:
        return False
    return True
