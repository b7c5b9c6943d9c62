"""Reads a host's requests from standard input, one on each line."""

import os
import select
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    import msvcrt


def request_lines(silence_seconds: float | None = None) -> Iterator[bytes | None]:
    """Yield each line until the host closes the pipe. Yield None, once, when the host has been silent for so long.

    Windows cannot wait for a pipe with a time limit, so silence goes unnoticed there.
    """
    if sys.platform == "win32":
        msvcrt.setmode(0, os.O_BINARY)
    unfinished = b""
    while True:
        if sys.platform != "win32" and silence_seconds and not select.select([0], [], [], silence_seconds)[0]:
            yield None
        received = os.read(0, 65536)
        if not received:
            return
        *lines, unfinished = (unfinished + received).split(b"\n")
        yield from lines
