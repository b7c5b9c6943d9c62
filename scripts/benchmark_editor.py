"""Times the editor in a pseudo-terminal: from a key to the end of the frame that shows its effect.

    python scripts/benchmark_editor.py [--rounds N]

Each round starts a new editor in a scratch HOME, and presses its first key 3 s later. It fails if a key takes too long.
"""

import argparse
import os
import select
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import PALETTES, THEMES

assert sys.platform != "win32", "the benchmark needs a pseudo-terminal"

MOST_MILLISECONDS = 100

# A terminal that says it has synchronized output is told where each frame ends.
_ASKS_FOR_FRAMES, _HAS_FRAMES, _END_OF_FRAME = b"\x1b[?2026$p", b"\x1b[?2026;2$y", b"\x1b[?2026l"
# As a terminal with the kitty protocol sends it. A bare ESC is held for 0.1 s, in case it starts a sequence.
_ESCAPE = "\x1b[27u"
_RIGHT, _DOWN, _SHIFT_RIGHT = "\x1b[C", "\x1b[B", "\x1b[1;2C"
_NO_HOME = Environment({"HOME": os.devnull})

# What a key does, its code, and some text of the frame that answers it.
_STEPS = [
    ("select a segment", _RIGHT, "effort"),
    ("move it", _SHIFT_RIGHT, "not saved"),
    ("undo", "u", "Undone"),
    ("narrow the line", "-", "cells"),
    ("change the scenario", "s", "first turn"),
    ("change the host", "o", "sample"),
    ("open the list of segments", "a", "Add to"),
    ("try the next one", _DOWN, "Opus"),
    ("search it", "w", "week"),
    ("add one", "\r", "Priority"),
    ("open its forms", "e", "Text of"),
    ("open a template", "\r", "Form 1 of"),
    ("type in it", "x", "}}"),
    ("list every field", "\t", "complete"),
    ("close it", _ESCAPE, "Text of"),
    ("close the forms", _ESCAPE, "Priority"),
    ("open the colours", "c", "Colour of"),
    ("try one", _DOWN, "ordinary text"),
    ("take it", "\r", "Priority"),
    ("open the file", "3", "extends"),
    ("open the themes", "2", "Palette"),
    *[("try the next theme", _DOWN, name) for name in THEMES.names(_NO_HOME)[1:]],
    ("go to the palettes", _RIGHT, "terminal"),
    *[("try the next palette", _DOWN, name) for name in PALETTES.names(_NO_HOME)[:3]],
]


class Terminal:
    def __init__(self, home: str, columns: int, lines: int) -> None:
        import termios

        self._main, side = os.openpty()
        termios.tcsetwinsize(side, (lines, columns))
        variables = {"HOME": home, "LANG": "C.UTF-8", "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        command = [sys.executable, "-m", "statusline_theme", "edit"]
        self._editor = subprocess.Popen(command, stdin=side, stdout=side, stderr=side, env=variables, cwd=home)
        os.close(side)

    def start(self) -> None:
        self._read_until(_ASKS_FOR_FRAMES)
        os.write(self._main, _HAS_FRAMES)
        self._read_until(b"Priority")
        self._wait_for_quiet(3)  # as a user reads the first screen, while the editor fills its caches

    def press(self, code: str, answer: str) -> tuple[float, float]:
        """The milliseconds on the clock, and those of the editor's processor time (0 where that is unknown)."""
        started, worked = time.perf_counter(), self._processor_time()
        os.write(self._main, code.encode())
        self._read_until(answer.encode(), _END_OF_FRAME)
        taken = (time.perf_counter() - started) * 1000, (self._processor_time() - worked) / 1e6
        self._wait_for_quiet(0.15)
        return taken

    def close(self) -> None:
        self._editor.kill()
        self._editor.wait()
        os.close(self._main)

    def _processor_time(self) -> int:
        return sum(
            int(path.read_text().split()[0]) for path in Path(f"/proc/{self._editor.pid}/task").glob("*/schedstat")
        )

    def _read_until(self, text: bytes, then: bytes = b"") -> None:
        output = b""
        while text not in output or then not in output.partition(text)[2]:
            if not select.select([self._main], [], [], 30)[0]:
                sys.exit(f"the editor never showed {text!r}")
            output += os.read(self._main, 1 << 16)

    def _wait_for_quiet(self, seconds: float) -> None:
        while select.select([self._main], [], [], seconds)[0]:
            os.read(self._main, 1 << 16)


def editor_redraws(rounds: int = 5, size: tuple[int, int] = (120, 40)) -> bool:
    """Prints each kind of key's median over the rounds, for its slowest step. Whether all are within the limit."""
    times: list[list[tuple[float, float]]] = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as home:
            terminal = Terminal(home, *size)
            try:
                terminal.start()
                times.append([terminal.press(code, answer) for _, code, answer in _STEPS])
            finally:
                terminal.close()
    slowest: dict[str, tuple[float, float]] = {}
    for (title, _, _), taken in zip(_STEPS, zip(*times, strict=True), strict=True):
        medians = statistics.median(clock for clock, _ in taken), statistics.median(work for _, work in taken)
        slowest[title] = max(medians, slowest.get(title, medians))
    for title, (clock, work) in slowest.items():
        print(f"{f'editor, {title}':<44} {clock:3.0f} ms" + f", {work:3.0f} ms of processor time" * (work > 0))
    return max(slowest.values())[0] <= MOST_MILLISECONDS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    sys.exit(0 if editor_redraws(parser.parse_args().rounds) else f"a key took more than {MOST_MILLISECONDS} ms")
