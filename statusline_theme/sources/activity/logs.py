"""Keeps a summary of each of a session's logs, reading only what is new. A long way is read in the background."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.activity.lines import OMITTED, whole_lines
from statusline_theme.sources.activity.model import Cursor, Cursors, Summary
from statusline_theme.sources.activity.summary import mark_gap, new_summary
from statusline_theme.sources.base import Query
from statusline_theme.system import derived, files
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock
from statusline_theme.system.store import digest

# Applies one entry to a summary, and says whether it was of a known kind.
Reader = Callable[[Summary, Payload], bool]
# The same for one of a session's other logs. It is given the main log's summary first.
SideReader = Callable[[Summary, Summary, Payload], bool]

# A host's call reads this much itself.
_QUICK_BYTES = 1 << 20
# One background process works this long. A later render starts the next, from where it got to.
_CATCH_UP_SECONDS = 60
_MARK_BYTES = 256
# An entry that was too large to keep one of these may have held calls or results.
_ESSENTIAL_PARTS = ("message", "message.content", "message.parts", "toolCallResult", "data")


@dataclass
class _Logs:
    """The paths of a session's logs, each with the function that reads its entries."""

    main: str
    reader: Reader
    side_readers: dict[str, SideReader]

    @property
    def paths(self) -> list[str]:
        return [self.main, *self.side_readers]

    def reader_of(self, path: str, cursors: Cursors) -> Reader:
        if path == self.main:
            return self.reader
        return partial(self.side_readers[path], cursors[self.main]["summary"])


def summaries(
    query: Query, main: str, reader: Reader, side_readers: dict[str, SideReader] | None = None
) -> dict[str, Summary] | None:
    """The summary of a session's main log and of each other one, by path. None until all are read to their ends."""
    environment = query.environment
    logs = _Logs(main, reader, side_readers or {})
    paths = logs.paths
    cursors = _load(environment, paths)
    if behind := [path for path in paths if cursors[path]["stamp"] != files.stamp(path)]:
        if not query.live:
            done = _advance(cursors, behind, logs, time.monotonic() + query.seconds_left(_CATCH_UP_SECONDS))
        elif done := _advance(cursors, behind, logs, most_bytes=_QUICK_BYTES):
            _save(environment, paths, cursors)
        elif caught_up := _catch_up_elsewhere(environment, logs, query.seconds_left(1)):
            done, cursors = True, caught_up
        if not done:
            return None
    return {path: cursors[path]["summary"] for path in paths}


def stamp_when_read(environment: Environment, path: str) -> files.Stamp:
    """That of a main log as its summary has it. The file may have grown since."""
    return _load(environment, [path])[path]["stamp"]


def _load(environment: Environment, paths: list[str]) -> Cursors:
    saved: Cursors = derived.recall(environment, ("logs", paths[0])) or {}
    # Those that are not asked for stay, since another theme may read the same session.
    return saved | {path: _new_cursor() for path in paths if path not in saved}


def _save(environment: Environment, paths: list[str], cursors: Cursors) -> None:
    derived.remember(environment, ("logs", paths[0]), cursors, {})


def _new_cursor() -> Cursor:
    return {"stamp": None, "inode": 0, "offset": 0, "mark": digest(b""), "summary": new_summary()}


def _catch_up_elsewhere(environment: Environment, logs: _Logs, wait: float) -> Cursors | None:
    with Lock(environment.cache, ("logs", logs.main)) as lock:
        if not lock.acquire():
            return None
    return environment.in_background(_catch_up, environment, logs, wait=wait)


def _catch_up(environment: Environment, logs: _Logs) -> Cursors | None:
    with Lock(environment.cache, ("logs", logs.main)) as lock:
        if not lock.acquire():
            return None
        cursors = _load(environment, logs.paths)
        done = _advance(cursors, logs.paths, logs, time.monotonic() + _CATCH_UP_SECONDS)
        _save(environment, logs.paths, cursors)
        return cursors if done else None


def _advance(
    cursors: Cursors, paths: list[str], logs: _Logs, give_up: float = float("inf"), most_bytes: float = float("inf")
) -> bool:
    """Read on in these logs, and return whether each is at its end. `give_up` is a time on `time.monotonic`."""
    for path in paths:
        stamp = files.stamp(path)
        if (descriptor := files.open_to_read(path, follow=True)) is None:
            cursors[path] = _new_cursor() | {"stamp": stamp}
            if stamp is not None:
                mark_gap(cursors[path]["summary"])
            continue
        try:
            status, cursor = os.fstat(descriptor), cursors[path]
            if cursor["inode"] != status.st_ino or cursor["mark"] != _mark(descriptor, cursor["offset"]):
                cursor = cursors[path] = _new_cursor() | {"inode": status.st_ino}
            if (most_bytes := most_bytes - (status.st_size - cursor["offset"])) < 0:
                return False
            reader = logs.reader_of(path, cursors)
            for line, cursor["offset"] in whole_lines(descriptor, cursor["offset"], status.st_size):  # noqa: B020
                _apply(cursor["summary"], line, reader)
                if time.monotonic() > give_up:
                    stamp = None
                    break
            cursor["stamp"], cursor["mark"] = stamp, _mark(descriptor, cursor["offset"])
        finally:
            os.close(descriptor)
        if stamp is None:
            return False
    return True


def _mark(descriptor: int, offset: int) -> bytes:
    start = max(offset - _MARK_BYTES, 0)
    os.lseek(descriptor, start, os.SEEK_SET)
    return digest(os.read(descriptor, offset - start))


def _apply(summary: Summary, line: bytes | None, reader: Reader) -> None:
    if line is None:
        mark_gap(summary)
    elif line.strip():
        try:
            entry = Payload(parse_json(line))
        except PayloadError:  # a host that was killed leaves half a line
            entry = Payload({})
        known = reader(summary, entry)
        summary["unknown_entries"] = 0 if known else summary["unknown_entries"] + 1
        if OMITTED in [*map(entry.get, _ESSENTIAL_PARTS), *entry.items("message.content")]:
            mark_gap(summary)
