"""Shows a notification where there is no desktop: in tmux's status bar, or through the terminal itself."""

import os
import select
import sys
from contextlib import suppress

import psutil

from statusline_theme.serve.notifiers.notification import TIMEOUT_SECONDS, Notification
from statusline_theme.system import tmux
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError

_BELL = "\a"
_TMUX_MILLISECONDS = 5000
# The terminals that make a notification of the code OSC 9, by a variable that tells each. Others might print its text.
_TERMINALS_THAT_NOTIFY = {
    "TERM": ("xterm-kitty", "xterm-ghostty", "wezterm", "foot", "foot-extra"),
    "TERM_PROGRAM": ("iTerm.app", "WezTerm", "ghostty"),
    "LC_TERMINAL": ("iTerm2",),
}


def notify_in_tmux(environment: Environment, notification: Notification) -> str:
    """Show the notification to each client of the tmux server, and return the way that it went."""
    if not tmux.server_of(environment):
        raise ProgramError("this is not in tmux")
    # tmux finds its server in the variable TMUX.
    clients = environment.run(["tmux", "list-clients", "-F", "#{client_name}"], TIMEOUT_SECONDS).splitlines()
    if not clients:
        raise ProgramError("no terminal is attached to it")
    # tmux would run `#(command)`, fill in `%H`, and take a last `;` for the end of its own command.
    text = notification.line.replace("#", "##").replace("%", "%%") + " "
    for client in map(os.fsdecode, clients):
        # tmux 3.2 cannot be told which client is meant, but finds the only one by itself.
        target = ["-c", client] if len(clients) > 1 else []
        environment.run(["tmux", "display-message", *target, "-d", str(_TMUX_MILLISECONDS), text], TIMEOUT_SECONDS)
    # The message soon goes, but the bell marks the session's window until the user has been there.
    with suppress(ProgramError):
        _write_to_terminal(notification.process_id, _BELL)
    return "tmux's status bar"


def notify(environment: Environment, notification: Notification) -> str:
    """Have the terminal show the notification, or else ring its bell. Return the way that it went."""
    if _can_notify(environment):
        _write_to_terminal(notification.process_id, f"\x1b]9;{notification.line}{_BELL}")
        return "the terminal's own notification"
    _write_to_terminal(notification.process_id, _BELL)
    return "the terminal's bell, which has no text"


def _can_notify(environment: Environment) -> bool:
    """Whether the terminal is known to show OSC 9. A multiplexer keeps its variables, but does not pass the code on."""
    if (environment.variable("TERM") or "").startswith(("tmux", "screen")):
        return False
    if any(map(environment.variable, ("TMUX", "STY", "ZELLIJ"))):
        return False
    return any(environment.variable(name) in values for name, values in _TERMINALS_THAT_NOTIFY.items())


def _write_to_terminal(process_id: int | None, code: str) -> None:
    """Write a code that prints nothing to the terminal of a process, or raise ProgramError."""
    if sys.platform == "win32":
        raise ProgramError("Windows has no terminal device to write to")
    try:
        device = psutil.Process(process_id).terminal() if process_id else None
        if not device:
            raise ProgramError("there is no terminal")
        descriptor = os.open(device, os.O_WRONLY | os.O_NOCTTY)
        try:
            # A host's own output is cut in two only while the terminal is full. So the code waits for room, and then
            # goes in a single write, which nothing can come between.
            _, writable, _ = select.select([], [descriptor], [], TIMEOUT_SECONDS)
            if not writable:
                raise ProgramError("the terminal takes no output")
            os.write(descriptor, code.encode())
        finally:
            os.close(descriptor)
    except (OSError, psutil.Error) as error:
        raise ProgramError(str(error)) from None
