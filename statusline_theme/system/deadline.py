"""Runs a function with a time limit."""

import functools
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import TypeVar

if sys.platform == "win32":
    import ctypes

T = TypeVar("T")

_SOON = 0.0005
_AGAIN = 0.05  # Python swallows an exception that is raised inside a finalizer, so the alarm repeats.
_UNWINDING_SECONDS = 0.3


class Late(BaseException):
    """The time is up. This is not an Exception, so that no library mistakes it for its own failure."""


def _raise_late(*_: object) -> None:
    """Handle the alarm signal by raising Late."""
    raise Late


def within(seconds: float, work: Callable[[], T], *, only_reads: bool = False) -> T:
    """Return the result of `work`, or raise Late after that many seconds. Calls may nest.

    Windows cannot interrupt a read, so work that `only_reads` is left running there.
    """
    if sys.platform == "win32":
        return _within_thread(seconds, work, only_reads)
    _handle_alarms()
    started = time.monotonic()
    outer = signal.getitimer(signal.ITIMER_REAL)[0]
    try:
        signal.setitimer(signal.ITIMER_REAL, max(min(seconds, outer or seconds), _SOON), _AGAIN)
        try:
            return work()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        left = max(outer - (time.monotonic() - started), _SOON) if outer else 0
        signal.setitimer(signal.ITIMER_REAL, left, _AGAIN)


@functools.cache
def _handle_alarms() -> None:
    """Make the alarm signal raise Late, except on Windows, which has none."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, _raise_late)


if sys.platform == "win32":

    def _within_thread(seconds: float, work: Callable[[], T], only_reads: bool) -> T:
        """Return the result of `work`, run in a thread, or raise Late in time. Windows has no alarm signal."""
        results: list[T] = []
        errors: list[BaseException] = []

        def attempt() -> None:
            """Do the work, and keep its result or its exception for the waiting thread."""
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)

        thread = threading.Thread(target=attempt, daemon=True)
        thread.start()
        thread.join(max(seconds, _SOON))
        if results:
            return results[0]
        if errors:
            raise errors[0]
        if not only_reads:
            # Left running, it would slow down what comes next, which might also meet a half imported module.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Late))
            thread.join(_UNWINDING_SECONDS)
        raise Late
