"""`pick` chooses a theme on a full screen, with the keyboard."""

import shutil
import sys

from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, console, say
from statusline_theme.cli.keyboard import key_presses
from statusline_theme.cli.use import save_and_show
from statusline_theme.errors import UserError
from statusline_theme.preview.picker import Picker
from statusline_theme.system.environment import Environment

_TO_TOP, _ERASE_ROW, _ERASE_BELOW = "\x1b[H", "\x1b[2K", "\x1b[J"


def command() -> None:
    """Choose theme, palette, look and glyphs with the arrow keys and a live preview."""
    if not (can_ask() and sys.stdout.isatty()):
        raise UserError("`pick` needs a terminal; `statusline-theme use THEME` does not")
    environment = Environment()
    picker = Picker(environment, options.settings_for(environment))
    with console().screen(), key_presses() as keys:
        key = ""
        while key != "escape" and not (key == "enter" and picker.compilation.sound):
            picker.press(key)
            _redraw(picker)
            key = next(keys)
    if key == "enter":
        save_and_show(environment, picker.choice)
    else:
        say("Nothing was changed.")


def _redraw(picker: Picker) -> None:
    width, height = shutil.get_terminal_size()
    rows = picker.screen(width, height)
    below = _ERASE_BELOW if len(rows) < height else ""
    print(_TO_TOP + "\r\n".join(_ERASE_ROW + row for row in rows) + below, end="", flush=True)
