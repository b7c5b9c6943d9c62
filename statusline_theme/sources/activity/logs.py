"""Keeps a summary of each of a session's logs, reading only what is new. A long backlog is read in the background."""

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

# A reader applies one entry to a summary, and says whether it was of a known kind.
Reader = Callable[[Summary, Payload], bool]
# A side reader does the same for one of a session's other logs. It is given the main log's summary first.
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
        """Every log's path, the main one first."""
        return [self.main, *self.side_readers]

    def reader_of(self, path: str, cursors: Cursors) -> Reader:
        """Return the function that applies an entry of this log to its summary."""
        if path == self.main:
            return self.reader
        return partial(self.side_readers[path], cursors[self.main]["summary"])


def summaries(
    query: Query, main: str, reader: Reader, side_readers: dict[str, SideReader] | None = None
) -> dict[str, Summary] | None:
    """Bring a session's logs up to date, and return the summary of each by its path.

    Return None until all of them have been read to their ends.
    """
    environment = query.environment
    logs = _Logs(main, reader, side_readers or {})
    paths = logs.paths
    cursors = _load(environment, paths)
    behind = [path for path in paths if cursors[path]["stamp"] != files.stamp(path)]
    if behind:
        if not query.live:
            deadline = time.monotonic() + query.seconds_left(_CATCH_UP_SECONDS)
            if not _advance(cursors, behind, logs, deadline):
                return None
        elif _advance(cursors, behind, logs, most_bytes=_QUICK_BYTES):
            _save(environment, paths, cursors)
        elif caught_up := _catch_up_in_background(environment, logs, query.seconds_left(1)):
            cursors = caught_up
        else:
            return None
    return {path: cursors[path]["summary"] for path in paths}


def stamp_when_read(environment: Environment, path: str) -> files.Stamp:
    """Return the stamp that a main log had when it was last read. The file may have grown since."""
    return _load(environment, [path])[path]["stamp"]


def _load(environment: Environment, paths: list[str]) -> Cursors:
    """Return the session's cached cursors, with a new one for each of these logs that has none."""
    saved: Cursors = derived.recall(environment, ("logs", paths[0])) or {}
    # Those that are not asked for stay, since another theme may read the same session.
    return saved | {path: _new_cursor() for path in paths if path not in saved}


def _save(environment: Environment, paths: list[str], cursors: Cursors) -> None:
    """Cache the session's cursors under the path of its main log."""
    derived.remember(environment, ("logs", paths[0]), cursors, {})


def _new_cursor() -> Cursor:
    """Return the cursor for a log of which nothing has been read."""
    return {"stamp": None, "inode": 0, "offset": 0, "mark": digest(b""), "summary": new_summary()}


def _catch_up_in_background(environment: Environment, logs: _Logs, wait: float) -> Cursors | None:
    """Start reading the logs in the background, unless that is under way already.

    Return the cursors if the reading ends within `wait` seconds.
    """
    with Lock(environment.cache, ("logs", logs.main)) as lock:
        if not lock.acquire():
            return None
    return environment.in_background(_catch_up, environment, logs, wait=wait)


def _catch_up(environment: Environment, logs: _Logs) -> Cursors | None:
    """Read the logs for up to a minute, and cache how far that got. Return the cursors if all were finished."""
    with Lock(environment.cache, ("logs", logs.main)) as lock:
        if not lock.acquire():
            return None
        cursors = _load(environment, logs.paths)
        done = _advance(cursors, logs.paths, logs, time.monotonic() + _CATCH_UP_SECONDS)
        _save(environment, logs.paths, cursors)
        return cursors if done else None


def _advance(
    cursors: Cursors, paths: list[str], logs: _Logs, deadline: float = float("inf"), most_bytes: float = float("inf")
) -> bool:
    """Read on in these logs, and return whether each is at its end. `deadline` is a time on `time.monotonic`."""
    for path in paths:
        stamp = files.stamp(path)
        descriptor = files.open_to_read(path, follow=True)
        if descriptor is None:
            cursors[path] = _new_cursor() | {"stamp": stamp}
            if stamp is not None:
                mark_gap(cursors[path]["summary"])
            continue
        try:
            status = os.fstat(descriptor)
            cursor = cursors[path]
            if cursor["inode"] != status.st_ino or cursor["mark"] != _digest_before(descriptor, cursor["offset"]):
                # The file has been replaced or rewritten, so it is read again from its start.
                cursor = cursors[path] = _new_cursor() | {"inode": status.st_ino}
            most_bytes -= status.st_size - cursor["offset"]
            if most_bytes < 0:
                return False
            reader = logs.reader_of(path, cursors)
            for line, offset in whole_lines(descriptor, cursor["offset"], status.st_size):
                cursor["offset"] = offset
                _apply(cursor["summary"], line, reader)
                if time.monotonic() > deadline:
                    stamp = None
                    break
            cursor["stamp"] = stamp
            cursor["mark"] = _digest_before(descriptor, cursor["offset"])
        finally:
            os.close(descriptor)
        if stamp is None:
            return False
    return True


def _digest_before(descriptor: int, offset: int) -> bytes:
    """Return a digest of the bytes just before an offset, which changes if the file is rewritten."""
    start = max(offset - _MARK_BYTES, 0)
    os.lseek(descriptor, start, os.SEEK_SET)
    return digest(os.read(descriptor, offset - start))


def _apply(summary: Summary, line: bytes | None, reader: Reader) -> None:
    """Apply one line of a log to its summary. A line that was too large to read leaves a gap."""
    if line is None:
        mark_gap(summary)
    elif line.strip():
        try:
            entry = Payload(parse_json(line))
        except PayloadError:
            # A host that was killed leaves half a line.
            entry = Payload({})
        known = reader(summary, entry)
        summary["unknown_entries"] = 0 if known else summary["unknown_entries"] + 1
        if OMITTED in [*map(entry.get, _ESSENTIAL_PARTS), *entry.items("message.content")]:
            mark_gap(summary)
