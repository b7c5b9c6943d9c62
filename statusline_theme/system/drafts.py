"""Removes the unfinished files that a killed process leaves behind. They may hold a payload."""

import os
import sys
from contextlib import suppress

from statusline_theme.system import files


def remove_abandoned(*folders: str) -> None:
    """Remove each draft in these folders whose writer has died."""
    for folder in folders:
        for name in files.names_in(folder, files.DRAFT):
            remove_unless_in_use(f"{folder}/{name}")


def remove_unless_in_use(path: str) -> None:
    """Remove a draft, unless its writer is alive. That holds a lock on it or, on Windows, has it open."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.unlink(path)
            return
        descriptor = os.open(path, os.O_WRONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        try:
            if files.try_to_lock(descriptor):
                os.unlink(path)
        finally:
            os.close(descriptor)
