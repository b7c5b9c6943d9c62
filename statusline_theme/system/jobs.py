"""How every slow program is asked: the answer is cached, one process at a time renews it, and a deadline ends that."""

from __future__ import annotations

import time

from statusline_theme.system import WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Generic, TypedDict, TypeVar, TypeVarTuple

    from statusline_theme.system.environment import Environment
    from statusline_theme.system.store import Key

    T = TypeVar("T")
    Arguments = TypeVarTuple("Arguments")

    class Attempt(TypedDict, Generic[T]):
        """One run of a job. A failure keeps the last good value, beside its reason."""

        value: T | None
        version: object
        started: float
        ended: float
        error: str | None
        timed_out: bool


# For this long after it has merely expired, an answer is not called stale.
_TRUSTED_SECONDS = 300
# Waiting this long costs less than starting a process of our own.
_QUICK_SECONDS = 0.008


class Job:
    """When another program's answer holds, and how that program may be run.

    An answer holds for `lifetime` seconds, provided that it was begun after `not_before` and for the same `version`.
    With a `rest`, it holds for at least that many times as long as the program took.
    The program is ended after `timeout` seconds. That of a `repeatable` job may also be ended early and started again.
    """

    def __init__(
        self,
        key: Key,
        *,
        timeout: float,
        lifetime: float,
        version: object = None,
        not_before: float = 0,
        rest: float = 0,
        repeatable: bool = False,
        needs_terminal: bool = False,
    ) -> None:
        self.key = key
        self.timeout = timeout
        self.lifetime = lifetime
        self.version = version
        self.not_before = not_before
        self.rest = rest
        self.repeatable = repeatable
        self.needs_terminal = needs_terminal

    def lifetime_of(self, attempt: Attempt[T] | None) -> float:
        return max(self.lifetime, self.rest * _duration(attempt) if attempt and not attempt["error"] else 0)

    def is_answered_by(self, attempt: Attempt[T] | None, now: float, grace: float = 0) -> bool:
        if attempt is None or attempt["version"] != self.version or attempt["started"] < self.not_before:
            return False
        return 0 <= now - attempt["ended"] < self.lifetime_of(attempt) + grace


class Outcome:
    """How an answer came about. `seconds` is how long the program took, and `age` how long ago it ended."""

    def __init__(self, job: Job, attempt: Attempt[T] | None, now: float, current: bool) -> None:
        self.attempt: Mapping[str, object] = attempt or {}
        self.lifetime = job.lifetime_of(attempt)
        self.error = attempt["error"] if attempt else None
        self.seconds = _duration(attempt)
        self.age = now - attempt["ended"] if attempt else 0.0
        self.stale = not current or self.error is not None


def ask(
    environment: Environment,
    job: Job,
    work: Callable[[Environment, float, *Arguments], T],
    *arguments: *Arguments,
    wait: float,
    live: bool,
    is_refresh: bool = False,
) -> tuple[T | None, Outcome]:
    """The answer if one holds or comes within `wait` seconds, else the last known.

    `work` is a module-level function. It is given the seconds that it has, and returns plain data or raises. Unless
    `live`, nothing is stored and nothing is left running. If it `is_refresh`, another will soon come by the host's
    timer, so a program that checks an answer which stands is not waited for unless it is quick.
    """
    last: Attempt[T] | None = environment.cache.load(job.key)
    if last and job.is_answered_by(last, now := environment.clock()):
        return last["value"], Outcome(job, last, now, current=True)
    # Nothing is known to have changed since such an answer, so it stands while a slow program checks it.
    stands = job.is_answered_by(last, environment.clock(), _TRUSTED_SECONDS)
    too_long = min(wait, _QUICK_SECONDS) if stands and job.rest and is_refresh else wait
    if live and (stands or not job.repeatable) and _duration(last) > too_long:
        wait = 0
    if live:
        newer = _renew(environment, job, work, arguments, last, wait)
    else:
        newer = _attempt(environment, job, work, arguments, last, wait) if wait > 0 else None
    known = newer or last
    return known["value"] if known else None, Outcome(
        job, known, environment.clock(), current=stands or newer is not None
    )


def _duration(attempt: Attempt[T] | None) -> float:
    return attempt["ended"] - attempt["started"] if attempt else 0


def _renew(
    environment: Environment,
    job: Job,
    work: Callable[..., T],
    arguments: tuple[object, ...],
    last: Attempt[T] | None,
    wait: float,
) -> Attempt[T] | None:
    from statusline_theme.system.lock import Lock

    give_up = time.monotonic() + wait
    try:
        with Lock(environment.cache, job.key) as lock:
            if not lock.acquire():
                if (give_up := give_up - lock.held_for()) <= time.monotonic():
                    return None
            # A process of our own costs more than a quick git does, so that is tried here first. On Windows
            # nothing would end it if the host ended the render.
            elif job.repeatable and (environment.is_resident or not WINDOWS) and _duration(last) < wait / 2:
                attempt = _attempt(environment, job, work, arguments, last, wait)
                if not attempt["timed_out"]:
                    environment.cache.save(job.key, attempt)
                    return attempt
    except OSError:  # without a lock, background runs could pile up
        return _attempt(environment, job, work, arguments, last, wait) if wait > 0 else None
    wait = max(give_up - time.monotonic(), 0)
    return environment.in_background(
        _renew_in_background, environment, job, work, arguments, wait, wait=wait, keep_terminal=job.needs_terminal
    )


def _renew_in_background(
    environment: Environment, job: Job, work: Callable[..., T], arguments: tuple[object, ...], wait: float
) -> Attempt[T] | None:
    from statusline_theme.system.lock import Lock

    with Lock(environment.cache, job.key) as lock:
        if not lock.acquire(wait):
            return None
        attempt: Attempt[T] | None = environment.cache.load(job.key)
        if not job.is_answered_by(attempt, environment.clock()):
            attempt = _attempt(environment, job, work, arguments, attempt, job.timeout)
            environment.cache.save(job.key, attempt)
        return attempt


def _attempt(
    environment: Environment,
    job: Job,
    work: Callable[..., T],
    arguments: tuple[object, ...],
    last: Attempt[T] | None,
    seconds: float,
) -> Attempt[T]:
    from statusline_theme.system.programs import ProgramError, ProgramLateError, UnknowableError

    started, error, timed_out = environment.clock(), None, False
    try:
        value: T | None = work(environment, min(seconds, job.timeout), *arguments)
    except Exception as failure:
        value = last["value"] if last and not isinstance(failure, UnknowableError) else None
        error = str(failure) if isinstance(failure, ProgramError) else f"internal error: {failure!r}"
        timed_out = isinstance(failure, ProgramLateError)
    ended = environment.clock()
    return {
        "value": value,
        "version": job.version,
        "started": started,
        "ended": ended,
        "error": error,
        "timed_out": timed_out,
    }
