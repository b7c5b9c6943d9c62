"""Removes the unfinished files that a killed process leaves behind. They may hold a payload."""

from __future__ import annotations

import sys

from statusline_theme.system import calls, files, store

_HEX = "0123456789abcdef"


def remove_abandoned(*folders: str) -> None:
    for folder in folders:
        try:
            names = calls.listdir(folder)
        except OSError:
            continue
        for name in names:
            if name.endswith(files.DRAFT) or (name[-9:-8] == "." and _is_old_draft(folder, name)):
                remove_unless_in_use(f"{folder}/{name}")


def _is_old_draft(folder: str, name: str) -> bool:
    """Version 0.1.0 added only eight hex digits. A user's dated copy ends so too, so the whole name must be ours."""
    final = name[:-9]
    is_record = final.endswith(".json") and (folder.endswith("/last") or final == "last-quota.json")
    return not name[-8:].strip(_HEX) and (is_record or final.startswith("statusline-theme") or store.is_entry(final))


def remove_unless_in_use(path: str) -> None:
    """A living writer holds a lock on its draft or, on Windows, has it open."""
    try:
        if sys.platform == "win32":
            calls.unlink(path)
            return
        descriptor = calls.open(path, calls.O_WRONLY | calls.O_NOFOLLOW | calls.O_NONBLOCK)
        try:
            if files.claim(descriptor):
                calls.unlink(path)
        finally:
            calls.close(descriptor)
    except OSError:
        pass
