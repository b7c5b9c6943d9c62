"""How every slow program is asked: the answer is cached, one process at a time renews it, and a deadline ends that."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypedDict, TypeVar, TypeVarTuple

from statusline_theme.system import WINDOWS
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock
from statusline_theme.system.programs import ProgramError, ProgramLateError, UnknowableError
from statusline_theme.system.store import Key

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Unless its job says otherwise, an answer that has merely expired is not called stale for this long.
_TRUSTED_SECONDS = 300


class Attempt(TypedDict, Generic[T]):
    """One run of a job. A failure keeps the last good value, beside its reason."""

    value: T | None
    version: object
    started: float
    ended: float
    # How long the run before it took, or 0.
    earlier_seconds: float
    error: str | None
    timed_out: bool


@dataclass
class Job:
    """When another program's answer holds, and how that program may be run."""

    key: Key
    # The program is ended after this many seconds.
    timeout: float
    # An answer holds for this many seconds. A function is given the seconds that the program usually takes.
    lifetime: float | Callable[[float], float]
    # Whether those seconds count from the run's start, and not from its end.
    is_timed_from_start: bool = False
    # It holds only for the same version, and only if its run began after this time.
    version: object = None
    not_before: float = 0
    # An older answer is called stale, even while it holds.
    stale_after: float | None = None
    # Whether the program may be ended early and started again.
    repeatable: bool = False
    needs_terminal: bool = False

    def is_answered_by(self, attempt: Attempt[T] | None, now: float) -> bool:
        """Whether the attempt's answer still holds, so that the program need not run."""
        return attempt is not None and self._is_valid(attempt, now, self._lifetime_of(attempt))

    def trusts(self, attempt: Attempt[T] | None, now: float) -> bool:
        """Whether the answer can be shown as current, since it is recent and nothing is known to have changed."""
        if attempt is None:
            return False
        return self._is_valid(attempt, now, self.stale_after or self._lifetime_of(attempt) + _TRUSTED_SECONDS)

    def _is_valid(self, attempt: Attempt[T], now: float, seconds: float) -> bool:
        """Whether the attempt answered the present question, and ended less than `seconds` ago."""
        is_same_question = attempt["version"] == self.version and attempt["started"] >= self.not_before
        return is_same_question and 0 <= now - attempt["ended"] < seconds

    def _lifetime_of(self, attempt: Attempt[T]) -> float:
        """Return the seconds for which an attempt's answer is reused, which may depend on how long it took."""
        if not callable(self.lifetime):
            return self.lifetime - _duration(attempt) if self.is_timed_from_start else self.lifetime
        # One slow run, as on a cold disk, does not make a slow program.
        usual_seconds = min(_duration(attempt), attempt.get("earlier_seconds", 0))
        return self.lifetime(0 if attempt["error"] else usual_seconds)


@dataclass
class Outcome:
    """How an answer came about."""

    stale: bool
    error: str | None = None
    # How long the program took, and how long ago it ended.
    seconds: float = 0
    age: float = 0


def ask(
    environment: Environment,
    job: Job,
    work: Callable[[Environment, float, *Arguments], T],
    *arguments: *Arguments,
    wait: float,
    live: bool,
) -> tuple[T | None, Outcome]:
    """Return the answer if one holds or comes within `wait` seconds, and otherwise the last known.

    `work` is a module-level function. It is given the seconds that it has, and returns plain data or raises. Unless
    `live`, nothing is stored and nothing is left running.
    """
    last: Attempt[T] | None = environment.cache.load(job.key)
    now = environment.clock()
    is_trusted = job.trusts(last, now)
    if job.is_answered_by(last, now):
        newer = None
    elif live:
        # A program that was too slow last time is waited for only if its old answer would be misleading.
        is_worth_waiting = _duration(last) <= wait or (job.repeatable and not is_trusted)
        newer = _renew(environment, job, work, arguments, last, wait if is_worth_waiting else 0)
    else:
        newer = _attempt(environment, job, work, arguments, last, wait) if wait > 0 else None
    known = newer or last
    if not known:
        return None, Outcome(stale=True)
    is_stale = known["error"] is not None or not (newer or is_trusted)
    return known["value"], Outcome(is_stale, known["error"], _duration(known), environment.clock() - known["ended"])


def _duration(attempt: Attempt[T] | None) -> float:
    """Return the seconds that an attempt took, or 0 if there is none."""
    return attempt["ended"] - attempt["started"] if attempt else 0


def _renew(
    environment: Environment,
    job: Job,
    work: Callable[..., T],
    arguments: tuple[object, ...],
    last: Attempt[T] | None,
    wait: float,
) -> Attempt[T] | None:
    """Run the job, here or in the background. Return None if it does not end within `wait` seconds."""
    give_up = time.monotonic() + wait
    # A background process costs more than a quick git does. But on Windows, nothing would end a program that a one-off
    # render had started if the host ended that render.
    is_quick = job.repeatable and _duration(last) < wait * 0.75 and (not WINDOWS or environment.resident_of)
    try:
        with Lock(environment.cache, job.key) as lock:
            if not lock.acquire():
                give_up -= lock.held_for()
                if give_up <= time.monotonic():
                    return None
            elif is_quick:
                attempt = _attempt(environment, job, work, arguments, last, wait)
                if not attempt["timed_out"]:
                    environment.cache.save(job.key, attempt)
                    return attempt
    except OSError:  # Without a lock, background runs could pile up.
        return _attempt(environment, job, work, arguments, last, wait) if wait > 0 else None
    wait = max(give_up - time.monotonic(), 0)
    return environment.in_background(
        _renew_in_background, environment, job, work, arguments, wait, wait=wait, keep_terminal=job.needs_terminal
    )


def _renew_in_background(
    environment: Environment, job: Job, work: Callable[..., T], arguments: tuple[object, ...], wait: float
) -> Attempt[T] | None:
    """Run the job and cache its answer, unless another process has just done so."""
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
    """Do the work once, in this process."""
    started = environment.clock()
    value: T | None
    error = None
    timed_out = False
    try:
        value = work(environment, min(seconds, job.timeout), *arguments)
    except Exception as failure:
        value = last["value"] if last and not isinstance(failure, UnknowableError) else None
        error = str(failure) if isinstance(failure, ProgramError) else f"internal error: {failure!r}"
        timed_out = isinstance(failure, ProgramLateError)
    return {
        "value": value,
        "version": job.version,
        "started": started,
        "ended": environment.clock(),
        "earlier_seconds": _duration(last),
        "error": error,
        "timed_out": timed_out,
    }
