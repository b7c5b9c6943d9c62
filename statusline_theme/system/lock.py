"""Keeps a piece of work to one process at a time."""

import os
import time
from typing import Self

from statusline_theme.system import files
from statusline_theme.system.store import Key, Store


class Lock:
    """A lock between processes that the system releases when its holder dies. Raises OSError if it cannot be made.

    On a file system that has no locks, everyone acquires it. Work may then be done twice, but no file is damaged: each
    is replaced in one step, and the ledger makes up for a lost line at the next call.
    """

    def __init__(self, store: Store, key: Key) -> None:
        key = ("lock", *key)
        self._path = store.path_of(key)
        if not os.path.exists(self._path):
            store.make_room(key)
        self._descriptor = files.open_private(self._path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._descriptor)

    def acquire(self, wait: float = 0) -> bool:
        """Take the lock. Return False if another process still holds it after `wait` seconds."""
        give_up = time.monotonic() + wait
        while not files.try_to_lock(self._descriptor):
            if time.monotonic() >= give_up:
                return False
            time.sleep(0.002)
        os.utime(self._path)
        return True

    def held_for(self) -> float:
        """Return the seconds since it was last acquired."""
        return time.time() - os.fstat(self._descriptor).st_mtime
