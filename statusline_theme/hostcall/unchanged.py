"""Answers a timer's refresh with the last rows, before the engine is loaded, if nothing that they rest on has changed.

This is only a short cut. `watch.py` notes what they rest on, and the rows are those that the engine would give.
"""

from __future__ import annotations

import sys

from statusline_theme.system import calls, files, write_all
from statusline_theme.system.environment import columns_of
from statusline_theme.system.store import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import TypedDict

    from statusline_theme.system.environment import Environment
    from statusline_theme.system.processes import Process
    from statusline_theme.system.store import Key

    class Watch(TypedDict):
        # Every file that was looked at, and a digest of their stamps.
        paths: list[str]
        stamps: bytes
        # The width of each terminal that was asked.
        terminals: dict[str, int | None]
        # For each program: where its answer is cached, a digest of that, and how long one holds.
        answers: list[tuple[Key, bytes, float]]
        # A digest of the payload without its duration; that duration; when it came; and for how long the rows hold.
        payload: bytes
        duration: float
        at: float
        seconds: float
        # The host's, unless a variable names it, since a session that is resumed would otherwise look the same.
        process: Process | None
        # Files whose times say when the host last called.
        called: list[str]
        output: bytes


_LARGEST_PAYLOAD = 65536


def answer(words: list[str], environment: Environment) -> bytes | None:
    """None if the rows have been printed. Otherwise, whatever has been read from standard input."""
    watch: Watch | None = environment.cache.load(key_of(words, environment))
    # Our code is among them, so a watch of another version gets no further.
    if not watch or digest([*map(files.stamp, watch["paths"])]) != watch["stamps"] or calls.isatty(0):
        return b""
    now, sent = environment.clock(), _waiting_input()
    head, duration, tail = split_at_duration(sent)
    if not (
        digest(head + tail) == watch["payload"]
        and 0 <= now - watch["at"] < watch["seconds"]
        and _has_run_on(duration - watch["duration"], now - watch["at"], watch["seconds"])
        and (watch["process"] is None or _is_running(watch["process"]))
        and all(columns_of(terminal) == columns for terminal, columns in watch["terminals"].items())
        and all(_holds(environment, *expected, now) for expected in watch["answers"])
        and all(files.touch(path, now) for path in watch["called"])
    ):
        return sent
    try:
        write_all(1, watch["output"])
    except OSError:
        pass  # the host has moved on
    return None


def key_of(words: list[str], environment: Environment) -> Key:
    return "watch", digest(words), environment.variables_digest(), environment.variable("COLUMNS")


def split_at_duration(payload: bytes) -> tuple[bytes, float, bytes]:
    """A timer's refresh differs from the call before it in the session's duration alone. That is given in seconds."""
    head, _, rest = payload.partition(b'"total_duration_ms":')
    tail = rest.lstrip(b" .0123456789")
    whole = rest[: len(rest) - len(tail)].partition(b".")[0].strip()
    return head, int(whole) / 1000 if whole.isdigit() and len(whole) < 16 else 0, tail


def answer_in(attempt: Mapping[str, object]) -> bytes:
    return digest((attempt["value"], attempt["version"], attempt["error"]))


def _has_run_on(by_the_host: float, by_the_clock: float, most: float) -> bool:
    """Or has stood still, as on Grok Build. Otherwise the session has been resumed."""
    return by_the_host == 0 or (0 < by_the_host < most and abs(by_the_host - by_the_clock) < 1)


def _is_running(process: Process) -> bool:
    from statusline_theme.system.processes import is_running

    return is_running(process)


def _holds(environment: Environment, key: Key, expected: bytes, lifetime: float, now: float) -> bool:
    """It may have been renewed since, by any session."""
    attempt = environment.cache.load(key)
    return attempt is not None and answer_in(attempt) == expected and 0 <= now - attempt["ended"] < lifetime


def _waiting_input() -> bytes:
    """Without waiting for a host that has not yet written."""
    if sys.platform == "win32":
        return b""
    try:
        blocks = calls.get_blocking(0)
        calls.set_blocking(0, False)
        try:
            return calls.read(0, _LARGEST_PAYLOAD)
        finally:
            calls.set_blocking(0, blocks)
    except OSError:
        return b""
