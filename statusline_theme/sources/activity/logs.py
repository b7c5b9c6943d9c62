"""Keeps a summary of each of a session's logs, reading only what is new. A long way is read in the background."""

from __future__ import annotations

import time

from statusline_theme.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.activity.summary import new_summary
from statusline_theme.system import calls, derived, files, package
from statusline_theme.system.store import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from statusline_theme.sources.activity.model import Cursor, Cursors, Summary
    from statusline_theme.sources.base import Query
    from statusline_theme.system.environment import Environment

    # Applies one entry to a summary, and says whether it was of a known kind.
    Reader = Callable[[Summary, Payload], bool]

# A host's call reads this much itself.
_QUICK_BYTES = 1 << 20
# One background process works this long. A later render starts the next, from where it got to.
_CATCH_UP_SECONDS = 60
_MARK_BYTES = 256


def summaries(query: Query, paths: list[str], reader: Reader) -> list[Summary] | None:
    """One for each log, the session's main one first. None until all are read to their ends."""
    environment = query.environment
    cursors = _load(environment, paths)
    stamps = {path: files.stamp(path) for path in paths}
    if behind := [path for path in paths if cursors[path]["stamp"] != stamps[path]]:
        if not query.live:
            done = _advance(cursors, behind, reader, time.monotonic() + query.seconds_left(_CATCH_UP_SECONDS))
        elif done := _advance(cursors, behind, reader, most_bytes=_QUICK_BYTES):
            _save(environment, paths, cursors)
        elif caught_up := _catch_up_elsewhere(environment, paths, reader, query.seconds_left(1)):
            done, cursors = True, caught_up
        if not done:
            return None
    return [cursors[path]["summary"] for path in paths]


def stamp_when_read(environment: Environment, path: str) -> files.Stamp:
    """That of a main log as its summary has it. The file may have grown since."""
    return _load(environment, [path])[path]["stamp"]


def _load(environment: Environment, paths: list[str]) -> Cursors:
    saved: Cursors = derived.recall(environment, ("logs", paths[0])) or {}
    # Those that are not asked for stay, since another theme may read the same session.
    return saved | {path: _new_cursor() for path in paths if path not in saved}


def _save(environment: Environment, paths: list[str], cursors: Cursors) -> None:
    derived.remember(environment, ("logs", paths[0]), cursors, package.code_stamps("sources.activity."))


def _new_cursor() -> Cursor:
    return {"stamp": None, "inode": 0, "offset": 0, "mark": digest(b""), "summary": new_summary()}


def _catch_up_elsewhere(environment: Environment, paths: list[str], reader: Reader, wait: float) -> Cursors | None:
    from statusline_theme.system.lock import Lock

    with Lock(environment.cache, ("logs", paths[0])) as lock:
        if not lock.acquire():
            return None
    return environment.in_background(_catch_up, environment, paths, reader, wait=wait)


def _catch_up(environment: Environment, paths: list[str], reader: Reader) -> Cursors | None:
    from statusline_theme.system.lock import Lock

    with Lock(environment.cache, ("logs", paths[0])) as lock:
        if not lock.acquire():
            return None
        cursors = _load(environment, paths)
        done = _advance(cursors, paths, reader, time.monotonic() + _CATCH_UP_SECONDS)
        _save(environment, paths, cursors)
        return cursors if done else None


def _advance(
    cursors: Cursors, paths: list[str], reader: Reader, give_up: float = float("inf"), most_bytes: float = float("inf")
) -> bool:
    """Whether every log was read to its end. `give_up` is a time on `time.monotonic`."""
    from statusline_theme.sources.activity.lines import whole_lines

    for path in paths:
        stamp = files.stamp(path)
        if (descriptor := files.open_to_read(path, follow=True)) is None:
            cursors[path] = _new_cursor() | {"stamp": stamp}
            cursors[path]["summary"]["has_gap"] = stamp is not None
            continue
        try:
            status, cursor = calls.fstat(descriptor), cursors[path]
            if cursor["inode"] != status.st_ino or cursor["mark"] != _mark(descriptor, cursor["offset"]):
                cursor = cursors[path] = _new_cursor() | {"inode": status.st_ino}
            if (most_bytes := most_bytes - (status.st_size - cursor["offset"])) < 0:
                return False
            for line, cursor["offset"] in whole_lines(descriptor, cursor["offset"], status.st_size):  # noqa: B020
                _apply(cursor["summary"], line, reader)
                if time.monotonic() > give_up:
                    stamp = None
                    break
            cursor["stamp"], cursor["mark"] = stamp, _mark(descriptor, cursor["offset"])
        finally:
            calls.close(descriptor)
        if stamp is None:
            return False
    return True


def _mark(descriptor: int, offset: int) -> bytes:
    calls.lseek(descriptor, start := max(offset - _MARK_BYTES, 0), 0)
    return digest(calls.read(descriptor, offset - start))


def _apply(summary: Summary, line: bytes | None, reader: Reader) -> None:
    if line is None:
        summary["has_gap"] = True
    elif line.strip():
        try:
            known = reader(summary, Payload(parse_json(line)))
        except PayloadError:  # a host that was killed leaves half a line
            known = False
        summary["unknown_entries"] = 0 if known else summary["unknown_entries"] + 1
