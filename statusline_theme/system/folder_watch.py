"""Tells a process that a file in a folder has been written, so that it need not keep looking.

This uses Linux's directory notification, which unlike inotify needs no further module. Elsewhere it watches nothing.
"""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

if sys.platform == "linux":
    import fcntl


class FolderWatch:
    """Calls `on_change`, from a signal handler, at the first change after each `start`. A process can have one."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        # Whether the folder is being watched, and nothing has changed in it since `start`.
        self.is_quiet = False
        self._on_change = on_change
        self._descriptor: int | None = None

    def start(self, folder: str) -> None:
        """Watch a folder. If that cannot be done, `is_quiet` stays false."""
        self.stop()
        if sys.platform == "linux":
            with suppress(OSError):
                self._descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                signal.signal(signal.SIGIO, self._note_change)
                # The signal may come before the next line has ended.
                self.is_quiet = True
                try:
                    changes = fcntl.DN_MODIFY | fcntl.DN_CREATE | fcntl.DN_DELETE
                    fcntl.fcntl(self._descriptor, fcntl.F_NOTIFY, changes)
                except OSError:
                    self.stop()

    def stop(self) -> None:
        """Stop watching."""
        self.is_quiet = False
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def _note_change(self, *_: object) -> None:
        """Handle the signal that the system sends for a change."""
        self.is_quiet = False
        self._on_change()
