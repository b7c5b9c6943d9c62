"""A stand-in for a host, for the benchmarks: it runs a status line command, and counts the CPU of all that this starts.

`StandInHost` starts this file as a process of its own. That process adopts whatever a call leaves running, such as a
resident, so nothing escapes the count. This needs Linux.
"""

import ctypes
import functools
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

assert sys.platform == "linux", "the benchmark needs Linux"

_SET_CHILD_SUBREAPER = 36


@dataclass
class Call:
    output: str
    # From its start to its end.
    seconds: float


class StandInHost:
    """It calls `words` in `folder`, with `variables` and its own id in CLAUDE_PID."""

    def __init__(self, words: list[str], variables: dict[str, str], folder: Path) -> None:
        self.words = words
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [sys.executable, __file__], stdin=pipe, stdout=pipe, text=True, env=variables, cwd=folder
        )
        self.id = self._process.pid

    def call(self, payload: object) -> Call:
        return Call(*self._ask("call", self.words, json.dumps(payload)))

    def call_child(self, message: object) -> Call:
        """Send a line to the command, which stays as the host's child, and read one back."""
        return Call(*self._ask("pipe", self.words, json.dumps(message)))

    def cpu_seconds(self) -> float:
        """Return the CPU of its calls so far. The children of a running process count only in steps of 10 ms."""
        return float(self._ask("count"))

    def end_leftovers(self) -> float:
        """End what its calls have left running. Return the CPU of its calls so far, which is then exact."""
        return float(self._ask("end"))

    def leftovers(self) -> list[psutil.Process]:
        return [child for child in psutil.Process(self.id).children() if child.status() != psutil.STATUS_ZOMBIE]

    def close(self) -> None:
        self.end_leftovers()
        self._process.communicate()

    def _ask(self, *request: object) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


def _call(words: list[str], payload: str) -> tuple[str, float]:
    started = time.perf_counter()
    output = subprocess.run(words, input=payload.encode(), stdout=subprocess.PIPE, check=True).stdout
    return output.decode(), time.perf_counter() - started


def _call_child(words: list[str], message: str) -> tuple[str, float]:
    started = time.perf_counter()
    child = _child(*words)
    assert child.stdin and child.stdout
    print(message, file=child.stdin, flush=True)
    return child.stdout.readline(), time.perf_counter() - started


@functools.cache
def _child(*words: str) -> "subprocess.Popen[str]":
    return subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def _cpu_seconds() -> float:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = ended.ru_utime + ended.ru_stime
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            times = process.cpu_times()
            nanoseconds = sum(int(path.read_text().split()[0]) for path in _schedule_statistics(process))
            seconds += nanoseconds / 1e9 + times.children_user + times.children_system
    return seconds


def _schedule_statistics(process: psutil.Process) -> list[Path]:
    return list(Path(f"/proc/{process.pid}/task").glob("*/schedstat"))


def _end_leftovers() -> float:
    while children := psutil.Process().children():
        for child in children:
            child.terminate()
            os.waitpid(child.pid, 0)
    _child.cache_clear()
    return _cpu_seconds()


def _serve() -> None:
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    os.environ["CLAUDE_PID"] = str(os.getpid())
    actions: dict[str, Callable[..., object]] = {
        "call": _call,
        "pipe": _call_child,
        "count": _cpu_seconds,
        "end": _end_leftovers,
    }
    for line in sys.stdin:
        kind, *arguments = json.loads(line)
        print(json.dumps(actions[kind](*arguments)), flush=True)


if __name__ == "__main__":
    _serve()
