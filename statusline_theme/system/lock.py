"""Keeps a piece of work to one process at a time."""

from __future__ import annotations

import sys
import time

from statusline_theme.system import calls, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.system.store import Key, Store


def try_to_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            calls.lockf(descriptor, calls.F_TLOCK, 0)
    except OSError:
        return False
    return True


class Lock:
    """A lock between processes that the system releases when its holder dies. Raises OSError if it cannot be made."""

    def __init__(self, store: Store, key: Key) -> None:
        key = ("lock", *key)
        self._path = store.path_of(key)
        if files.stamp(self._path) is None:
            store.make_room(key)
        self._descriptor = files.open_private(self._path, 0)

    def __enter__(self) -> Lock:
        return self

    def __exit__(self, *_: object) -> None:
        calls.close(self._descriptor)

    def acquire(self, wait: float = 0) -> bool:
        give_up = time.monotonic() + wait
        while not try_to_lock(self._descriptor):
            if time.monotonic() >= give_up:
                return False
            time.sleep(0.002)
        calls.utime(self._path)
        return True

    def held_for(self) -> float:
        """Seconds since it was last acquired."""
        return time.time() - calls.fstat(self._descriptor).st_mtime
