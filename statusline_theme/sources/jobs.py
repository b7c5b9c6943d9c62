"""Cached, with a deadline, refreshed in the background: how every slow source is asked."""

from __future__ import annotations

import time

from statusline_theme.system import environment, folders, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Entry = dict[str, Any]

_TRUSTED_SECONDS = 300
# Hosts and shells change these from call to call.
_PASSING_VARIABLES = ("COLUMNS=", "LINES=", "_=", "SHLVL=", "PWD=", "OLDPWD=", "TRACEPARENT=", "TRACESTATE=")


def variables_digest() -> bytes:
    """For the key of a job whose answer may depend on any variable, so that no other terminal is given it."""
    variables = [f"{name}={value}" for name, value in environment().items()]
    return store.digest(ascii(sorted([each for each in variables if not each.startswith(_PASSING_VARIABLES)])).encode())


class Job:
    """A question for another program, and how long its answer holds.

    `work` is "module:function". It is imported only to run, takes the seconds it has and then `arguments`, and
    returns plain data or raises ProgramError. An answer holds for `lifetime` seconds, provided that it was begun
    after `not_before` and for the same `version`. The program of a `harmless` job may be ended and started again.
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
        harmless: bool = False,
    ) -> None:
        self.key = key
        self.work = work
        self.arguments = arguments
        self.seconds = seconds
        self.lifetime = lifetime
        self.version = version
        self.not_before = not_before
        self.harmless = harmless

    def is_answered_by(self, entry: Entry | None, lifetime: float | None = None) -> bool:
        if entry is None or entry["version"] != self.version or entry["started"] < self.not_before:
            return False
        return bool(0 <= time.time() - entry["ended"] < (lifetime or self.lifetime))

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
    from statusline_theme.sources import renewal

    # Nothing is known to have changed since such an answer, so it stands while a slow program checks it.
    stands = job.is_answered_by(entry, _TRUSTED_SECONDS)
    if stands and live and entry and entry["ended"] - entry["started"] > wait:
        wait = 0
    newer = renewal.renew(job, entry, wait, keep_terminal) if live else renewal.try_once(job, entry, wait)
    return Answer(newer or entry, newer is not None or stands)
