"""Gets a new answer to a job: one process at a time, and in the background unless it is quick."""

from __future__ import annotations

import time

from statusline_theme.sources.jobs import Job
from statusline_theme.system import WINDOWS, chores, folders, imported, store
from statusline_theme.system.lock import Lock
from statusline_theme.system.programs import ProgramError, ProgramLateError, UnknowableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.sources.jobs import Entry


def renew(job: Job, last: Entry | None, wait: float, keep_terminal: bool) -> Entry | None:
    """The new answer, if it comes within `wait` seconds."""
    give_up = time.monotonic() + wait
    try:
        with Lock(job.key) as lock:
            if not lock.acquire():
                if (give_up := give_up - lock.held_for()) <= time.monotonic():
                    return None
            # A process of its own costs more than a quick git does, so that is tried here first. On Windows
            # nothing would end it if the host ended the render.
            elif job.harmless and not WINDOWS and (last["ended"] - last["started"] if last else 0) < wait / 2:
                chores.defer(_get_ready_to_draw)
                entry = _attempt(job, wait, last)
                if not entry["late"]:
                    store.save(folders.cache(), job.key, entry)
                    return entry
    except OSError:
        return try_once(job, last, wait)  # without a lock, background runs could pile up
    from statusline_theme.system.background import detach

    wait = max(give_up - time.monotonic(), 0)
    newer: Entry | None = detach(_renew_in_background, (vars(job), wait), wait, keep_terminal)
    return newer


def _get_ready_to_draw() -> None:
    for module in ("canvas", "filters.drawing"):
        __import__(f"statusline_theme.render.{module}")


def try_once(job: Job, last: Entry | None, wait: float) -> Entry | None:
    """Stores nothing, and leaves nothing running."""
    return _attempt(job, min(wait, job.seconds), last) if wait > 0 else None


def _renew_in_background(description: dict[str, Any], wait: float) -> Entry | None:
    job = Job(**description)
    with Lock(job.key) as lock:
        if not lock.acquire(wait):
            return None
        entry = job.last_entry()
        if not job.is_answered_by(entry):
            entry = _attempt(job, job.seconds, entry)
            store.save(folders.cache(), job.key, entry)
        return entry


def _attempt(job: Job, seconds: float, last: Entry | None) -> Entry:
    """A failure keeps the last good value, beside its reason."""
    entry: Entry = {"version": job.version, "started": time.time(), "error": None, "late": False}
    try:
        entry["value"] = imported(*job.work.split(":"))(seconds, *job.arguments)
    except ProgramError as error:
        kept = None if isinstance(error, UnknowableError) else last and last["value"]
        entry.update(value=kept, error=str(error), late=isinstance(error, ProgramLateError))
    return entry | {"ended": time.time()}
