"""Removes the unfinished files that a killed process leaves behind. They may hold a payload."""

import os
import re
import sys
from contextlib import suppress

from statusline_theme.system import files, store

# Version 0.1.0 added only eight hex digits to the final name.
_OLD_DRAFT = re.compile(r"(.+)\.[0-9a-f]{8}")


def remove_abandoned(*folders: str) -> None:
    for folder in folders:
        for name in files.names_in(folder):
            if name.endswith(files.DRAFT) or _is_old_draft(folder, name):
                remove_unless_in_use(f"{folder}/{name}")


def _is_old_draft(folder: str, name: str) -> bool:
    """A user's dated copy has such an ending too, so the rest of the name must be ours."""
    match = _OLD_DRAFT.fullmatch(name)
    if not match:
        return False
    final = match[1]
    is_record = final.endswith(".json") and (folder.endswith("/last") or final == "last-quota.json")
    return is_record or final.startswith("statusline-theme") or store.is_entry(final)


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
