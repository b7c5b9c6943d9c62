"""The operating system. `calls` stands in for `os`, which is too slow to import on every render."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING or sys.platform == "win32":
    import os as calls
else:
    import posix as calls

__all__ = ["WINDOWS", "calls", "write_all"]

WINDOWS = sys.platform == "win32"


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[calls.write(descriptor, data) :]
