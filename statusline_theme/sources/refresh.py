"""Cached, with a deadline, refreshed in the background: how every slow source is asked."""

from __future__ import annotations

import time

from statusline_theme.system import folders, imported, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Entry = dict[str, Any]


class Job:
    """A question for another program, and how long its answer holds.

    `work` is "module:function". It is imported only to run, takes the seconds it has and then `arguments`, and
    returns plain data or raises ProgramError. An answer holds for `lifetime` seconds, provided that it was begun
    after `not_before` and for the same `version`.
    """

    def __init__(
        self,
        key: store.Key,
        work: str,
        arguments: tuple[Any, ...],
        seconds: float,
        lifetime: float,
        version: object = None,
        not_before: float = 0,
    ) -> None:
        self.key = key
        self.work = work
        self.arguments = arguments
        self.seconds = seconds
        self.lifetime = lifetime
        self.version = version
        self.not_before = not_before

    def is_answered_by(self, entry: Entry | None) -> bool:
        if entry is None or entry["version"] != self.version or entry["started"] < self.not_before:
            return False
        return bool(0 <= time.time() - entry["ended"] < self.lifetime)

    def attempt(self, seconds: float, previous: Entry | None) -> Entry:
        """A failure keeps the last good value, beside its reason."""
        from statusline_theme.system.programs import ProgramError

        entry: Entry = {"version": self.version, "started": time.time(), "error": None}
        try:
            entry["value"] = imported(*self.work.split(":"))(seconds, *self.arguments)
        except ProgramError as error:
            entry.update(value=previous and previous["value"], error=str(error))
        return entry | {"ended": time.time()}

    def last_entry(self) -> Entry | None:
        entry: Entry | None = store.load(folders.cache(), self.key)
        return entry


class Answer:
    def __init__(self, entry: Entry | None, current: bool) -> None:
        self.value: Any = entry and entry["value"]
        self.error: str | None = (entry and entry["error"]) or None
        self.seconds: float = entry["ended"] - entry["started"] if entry else 0
        self.age = time.time() - entry["ended"] if entry else 0.0
        self.stale = not current or self.error is not None


def consult(job: Job, wait: float, live: bool, keep_terminal: bool = False) -> Answer:
    """The job's answer if one holds or comes within `wait` seconds, else the last known."""
    entry = job.last_entry()
    if job.is_answered_by(entry):
        return Answer(entry, True)
    if live:
        from statusline_theme.system.background import Lock, detach

        try:
            with Lock(job.key) as lock:
                if not lock.acquire() and (wait := wait - lock.held_for()) <= 0:
                    return Answer(entry, False)
        except OSError:
            pass  # without a lock, background runs could pile up, so only what fits in the wait is run
        else:
            newer = detach(_refresh, (vars(job), wait), wait, keep_terminal)
            return Answer(newer or entry, newer is not None)
    return Answer(job.attempt(min(wait, job.seconds), entry), True) if wait > 0 else Answer(entry, False)


def _refresh(description: dict[str, Any], wait: float) -> Entry | None:
    from statusline_theme.system.background import Lock

    job = Job(**description)
    with Lock(job.key) as lock:
        if not lock.acquire(wait):
            return None
        entry = job.last_entry()
        if not job.is_answered_by(entry):
            entry = job.attempt(job.seconds, entry)
            store.save(folders.cache(), job.key, entry)
        return entry
