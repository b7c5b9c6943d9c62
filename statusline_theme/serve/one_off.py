"""`render` in a process of its own, for a call that no resident answers and for a status bar."""

import os
import sys
import time

from statusline_theme.serve import client
from statusline_theme.serve.call import answer_call, answer_with_last_session
from statusline_theme.serve.flags import Flags
from statusline_theme.system import background, files, package
from statusline_theme.system.environment import Environment

if sys.platform == "win32":
    from statusline_theme.system.windows_console import is_console as is_terminal
else:
    from os import isatty as is_terminal

_FOLLOW_SECONDS = 2


def render(call: client.Call) -> None:
    """Print the line and end the process."""
    flags = Flags(call.words)
    if flags.follow:
        _follow(call.words)
        output = b""
    elif flags.last:
        output = answer_with_last_session(call.words, Environment())
    else:
        output = answer_call(call.words, call.payload(), Environment(), "one-off", is_typed=is_terminal(1)).output
    client.finish(output)


def _follow(words: list[str]) -> None:
    """Print the last active session's line whenever it changes, until the reader goes or the package changes."""
    parent_id = os.getppid()
    stamps = {package.MARKER: files.stamp(package.MARKER)}
    shown = None
    while os.getppid() == parent_id and files.are_unchanged(stamps):
        # An empty row takes the line of a session that has ended out of the bar.
        output = answer_with_last_session(words, Environment()) or b"\n"
        if output != shown and not client.write_output(output):
            return
        shown = output
        time.sleep(_FOLLOW_SECONDS)
        background.reap_children()
