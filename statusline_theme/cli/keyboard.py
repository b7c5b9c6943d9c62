"""Key presses by name, one at a time."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

_NAMES = {
    "up": ("\x1b[A", "\x1bOA", "\xe0H", "\x00H", "k"),
    "down": ("\x1b[B", "\x1bOB", "\xe0P", "\x00P", "j"),
    "right": ("\x1b[C", "\x1bOC", "\xe0M", "\x00M", "l", "\t"),
    "left": ("\x1b[D", "\x1bOD", "\xe0K", "\x00K", "h", "\x1b[Z"),
    "enter": ("\r", "\n"),
    "escape": ("\x1b", "q", "\x04"),
}
_ONE_KEY = re.compile(r"\x1b\[[0-9;]*.|\x1bO.|[\xe0\x00].|.", re.DOTALL)


def _named(typed: str) -> Iterator[str]:
    for key in _ONE_KEY.findall(typed):
        yield next((name for name, codes in _NAMES.items() if key in codes), key)


if sys.platform == "win32":

    @contextmanager
    def key_presses() -> Iterator[Iterator[str]]:
        yield (key for typed in iter(typer.getchar, None) for key in _named(typed))

else:
    import select
    import termios
    import tty

    @contextmanager
    def key_presses() -> Iterator[Iterator[str]]:
        """The terminal stays in one mode throughout, so that keys typed during a redraw are not lost."""
        saved = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            yield _typed_keys()
        finally:
            termios.tcsetattr(0, termios.TCSADRAIN, saved)

    def _typed_keys() -> Iterator[str]:
        size = os.get_terminal_size()
        while True:
            if select.select([0], [], [], 0.2)[0]:
                typed = os.read(0, 1024) or b"\x04"
                # Over a slow link, the rest of an arrow key's code may still be on its way.
                if typed.endswith(b"\x1b") and select.select([0], [], [], 0.05)[0]:
                    typed += os.read(0, 1024)
                yield from _named(typed.decode(errors="replace"))
            elif size != (size := os.get_terminal_size()):
                yield "resize"
