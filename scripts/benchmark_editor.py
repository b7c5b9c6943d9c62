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
from typing import NamedTuple

from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import PALETTES, THEMES

assert sys.platform != "win32", "the benchmark needs a pseudo-terminal"

MAX_MILLISECONDS = 100

# A terminal that says it has synchronized output is told where each frame ends.
_SYNC_QUERY = b"\x1b[?2026$p"
_SYNC_SUPPORTED = b"\x1b[?2026;2$y"
_END_OF_FRAME = b"\x1b[?2026l"
# This is Escape in the kitty protocol. A bare ESC would be held for 0.1 s, in case it starts a sequence.
_ESCAPE = "\x1b[27u"
_RIGHT = "\x1b[C"
_DOWN = "\x1b[B"
_SHIFT_RIGHT = "\x1b[1;2C"
_NO_HOME = Environment({"HOME": os.devnull})

# Each step has what a key does, its code, and some text of the frame that answers it.
_STEPS = [
    ("select a segment", _RIGHT, "effort"),
    ("move it", _SHIFT_RIGHT, "not saved"),
    ("undo", "u", "Undone"),
    ("narrow the line", "-", "cells"),
    ("change the scenario", "s", "first turn"),
    ("change the host", "o", "sample"),
    ("open the list of segments", "a", "Add to"),
    ("go to a variable", _DOWN, "A variable"),
    ("go to your own text", _DOWN, "own text"),
    ("try the next one", _DOWN, "Opus"),
    ("list the single fields too", "\t", "list fewer"),
    ("list fewer", "\t", "single fields"),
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


class Timing(NamedTuple):
    """How long the editor took to answer a key, in milliseconds."""

    clock: float
    # This is 0 on a system that does not report it.
    processor: float


class EditorProcess:
    """The editor, running in a pseudo-terminal."""

    def __init__(self, home: str, columns: int, lines: int) -> None:
        import termios  # Windows lacks this module, and must get as far as the message above.

        self._terminal, child_end = os.openpty()
        termios.tcsetwinsize(child_end, (lines, columns))
        variables = {"HOME": home, "LANG": "C.UTF-8", "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        command = [sys.executable, "-m", "statusline_theme", "edit"]
        self._process = subprocess.Popen(
            command, stdin=child_end, stdout=child_end, stderr=child_end, env=variables, cwd=home
        )
        os.close(child_end)

    def wait_until_ready(self) -> None:
        """Wait for the first screen, and then for as long as a user reads it, while the editor fills its caches."""
        self._read_until(_SYNC_QUERY)
        os.write(self._terminal, _SYNC_SUPPORTED)
        self._read_until(b"Priority")
        self._wait_for_quiet(3)

    def press(self, code: str, answer: str) -> Timing:
        """Send a key, and time it until the end of the frame that shows the `answer`."""
        started = time.perf_counter()
        processor_before = self._processor_nanoseconds()
        os.write(self._terminal, code.encode())
        self._read_until(answer.encode(), followed_by=_END_OF_FRAME)
        clock = (time.perf_counter() - started) * 1000
        processor = (self._processor_nanoseconds() - processor_before) / 1e6
        self._wait_for_quiet(0.15)
        return Timing(clock, processor)

    def close(self) -> None:
        """Kill the editor, and close its terminal."""
        self._process.kill()
        self._process.wait()
        os.close(self._terminal)

    def _processor_nanoseconds(self) -> int:
        """Return the processor time of all the editor's threads so far, or 0 where there is no /proc."""
        statistics_files = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in statistics_files)

    def _read_until(self, text: bytes, followed_by: bytes = b"") -> None:
        output = b""
        while text not in output or followed_by not in output.partition(text)[2]:
            if not self._has_output_within(30):
                sys.exit(f"the editor never showed {text!r}")
            output += os.read(self._terminal, 1 << 16)

    def _wait_for_quiet(self, seconds: float) -> None:
        """Discard the editor's output until it has written nothing for this long."""
        while self._has_output_within(seconds):
            os.read(self._terminal, 1 << 16)

    def _has_output_within(self, seconds: float) -> bool:
        readable, _, _ = select.select([self._terminal], [], [], seconds)
        return bool(readable)


def time_one_round(size: tuple[int, int]) -> list[Timing]:
    """Start a new editor in a scratch HOME, and return the timing of each step."""
    with tempfile.TemporaryDirectory() as home:
        editor = EditorProcess(home, *size)
        try:
            editor.wait_until_ready()
            return [editor.press(code, answer) for _, code, answer in _STEPS]
        finally:
            editor.close()


def run_benchmark(rounds: int = 5, size: tuple[int, int] = (120, 40)) -> bool:
    """Print each step's median time over the rounds. Return whether all are within the limit.

    Of the steps that share a title, only the slowest is printed.
    """
    all_rounds = [time_one_round(size) for _ in range(rounds)]
    slowest: dict[str, Timing] = {}
    for index, (title, _, _) in enumerate(_STEPS):
        clock = statistics.median(timings[index].clock for timings in all_rounds)
        processor = statistics.median(timings[index].processor for timings in all_rounds)
        median = Timing(clock, processor)
        slowest[title] = max(median, slowest.get(title, median))
    for title, timing in slowest.items():
        label = f"editor, {title}"
        line = f"{label:<44} {timing.clock:3.0f} ms"
        if timing.processor > 0:
            line += f", {timing.processor:3.0f} ms of processor time"
        print(line)
    return all(timing.clock <= MAX_MILLISECONDS for timing in slowest.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    if not run_benchmark(parser.parse_args().rounds):
        sys.exit(f"a key took more than {MAX_MILLISECONDS} ms")
