"""Reads a log's whole lines from some place on, in little memory however long they are."""

import json
import os
import re
from collections.abc import Iterator

# This text stands for a list or table that was too large to keep.
OMITTED = "\0omitted"

_CHUNK_BYTES = 1 << 18
# A longer line, such as one with an image or a large patch, is read with its texts cut short and its largest lists
# left out.
_LONG_LINE = 1 << 21
_KEPT_OF_A_TEXT = 4096
_LARGEST_CONTAINER = 1 << 19
_DEEPEST = 1000
_DEPTH_CHANGES = {b"[": 1, b"{": 1, b"]": -1, b"}": -1}
_BRACKET = re.compile(rb"([\[\]{}])")


def whole_lines(descriptor: int, offset: int, end: int) -> Iterator[tuple[bytes | None, int]]:
    """Yield each complete line between two offsets, with the offset after it.

    None stands for a line that is too large even when shortened.
    """
    os.lseek(descriptor, offset, os.SEEK_SET)
    line = b""
    shortener = None
    while offset < end and (chunk := os.read(descriptor, min(_CHUNK_BYTES, end - offset))):
        *finished, rest = chunk.split(b"\n")
        for part in finished:
            offset += len(part) + 1
            yield shortener.finish(part) if shortener else line + part, offset
            line = b""
            shortener = None
        offset += len(rest)
        line += rest
        if shortener or len(line) > _LONG_LINE:
            shortener = shortener or _Shortener()
            shortener.add(line)
            line = b""


class _Shortener:
    """Shortens one huge line of JSON, which it is given in parts.

    It keeps the start of each string, and each list or table of modest size.
    """

    def __init__(self) -> None:
        self._kept = bytearray()
        # What has been kept of the string that is open, if one is.
        self._text: bytes | None = None
        # A backslash that ended the last part, and so begins an escape in the next.
        self._backslash = b""
        # Where in `_kept` each open list or table starts, the outermost first.
        self._starts: list[int] = []
        # How many are open of the one that is being left out and those within it.
        self._omitted_depth = 0
        self._has_given_up = False

    def add(self, part: bytes) -> None:
        """Add the next part of a long line to the shortened copy."""
        # With these two escapes out of the way, every quote opens or closes a string.
        part = (self._backslash + part).replace(b"\\\\", b"\\u005c").replace(b'\\"', b"\\u0022")
        self._backslash = b"\\" if part.endswith(b"\\") else b""
        for number, piece in enumerate(part.removesuffix(b"\\").split(b'"')):
            if self._has_given_up:
                return
            # Every piece but the first follows a quote.
            if number and self._text is None:
                self._text = b""
            elif number and self._text is not None:
                self._keep(b'"' + _without_half_an_escape(self._text) + b'"')
                self._text = None
            if self._text is None:
                self._add_structure(piece)
            else:
                self._text += piece[: _KEPT_OF_A_TEXT - len(self._text)]

    def finish(self, part: bytes) -> bytes | None:
        """Take the last part, and return the shortened line, or None if it is still too large."""
        self.add(part)
        return None if self._has_given_up else bytes(self._kept)

    def _add_structure(self, piece: bytes) -> None:
        """Add the JSON that lies between two strings to the shortened copy."""
        for token in _BRACKET.split(piece):
            step = _DEPTH_CHANGES.get(token, 0)
            if self._omitted_depth:
                self._omitted_depth += step
                continue
            if step > 0:
                self._starts.append(len(self._kept))
            elif step < 0 and self._starts:
                self._starts.pop()
            self._keep(token)

    def _keep(self, data: bytes) -> None:
        """Add bytes to the shortened line, unless they lie in a part that is left out."""
        if self._omitted_depth or self._has_given_up:
            return
        self._kept += data
        if len(self._kept) > _LARGEST_CONTAINER:
            self._omit_large_container()
        self._has_given_up = len(self._kept) > _LONG_LINE or len(self._starts) > _DEEPEST

    def _omit_large_container(self) -> None:
        """Leave out the innermost open list or table if it has grown too large, unless it is the entry itself."""
        if len(self._starts) > 1 and len(self._kept) - self._starts[-1] > _LARGEST_CONTAINER:
            self._kept[self._starts.pop() :] = json.dumps(OMITTED).encode()
            self._omitted_depth = 1


def _without_half_an_escape(text: bytes) -> bytes:
    """Return a string's kept start, without an escape at its end that may have been cut in two."""
    if len(text) != _KEPT_OF_A_TEXT:
        return text
    escape = text.find(b"\\", _KEPT_OF_A_TEXT - len(b"\\u0000"))
    return text if escape < 0 else text[:escape]
