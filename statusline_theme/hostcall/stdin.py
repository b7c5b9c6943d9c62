"""Reads the payload, from a host that may keep the pipe open, send it in parts, or send nothing."""

from __future__ import annotations

import sys

from statusline_theme import limits
from statusline_theme.fields.payload import Payload, PayloadError, parse_payload
from statusline_theme.system import calls
from statusline_theme.system.deadline import Late, within


def read_payload(seconds: float, begun: bytes = b"") -> tuple[bytes, Payload]:
    """The bytes as sent, and what they say. `begun` has been read already. Raises PayloadError."""
    received = bytearray()

    def read() -> Payload | None:
        while len(received) <= limits.PAYLOAD_BYTES:
            if not (chunk := begun if begun and not received else calls.read(0, limits.PAYLOAD_BYTES + 1)):
                break
            received.extend(chunk)
            if chunk.rstrip().endswith(b"}"):
                try:
                    return parse_payload(bytes(received))
                except PayloadError:
                    continue
        return None

    if sys.platform == "win32":
        import msvcrt

        msvcrt.setmode(0, calls.O_BINARY)
    try:
        payload = None if calls.isatty(0) else within(seconds, read, only_reads=True)
    except (Late, OSError):
        payload = None
    return bytes(received), payload or parse_payload(bytes(received))
