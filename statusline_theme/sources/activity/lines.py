"""Reads a log's whole lines from some place on, in little memory however long they are."""

from __future__ import annotations

from statusline_theme.system import calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CHUNK_BYTES = 1 << 18
# A longer line, such as one with an image, is read with each of its texts cut short.
_LONG_LINE, _KEPT_OF_A_TEXT = 1 << 21, 4096


def whole_lines(descriptor: int, offset: int, end: int) -> Iterator[tuple[bytes | None, int]]:
    """Each line, with the offset after it. None stands for one that is too large even with its texts cut."""
    calls.lseek(descriptor, offset, 0)
    line, shortener = b"", None
    while offset < end and (chunk := calls.read(descriptor, min(_CHUNK_BYTES, end - offset))):
        *finished, rest = chunk.split(b"\n")
        for part in finished:
            offset += len(part) + 1
            yield shortener.finish(part) if shortener else line + part, offset
            line, shortener = b"", None
        offset += len(rest)
        line += rest
        if shortener or len(line) > _LONG_LINE:
            shortener = shortener or _Shortener()
            shortener.add(line)
            line = b""


class _Shortener:
    """Takes one line of JSON in parts, and keeps only the start of each string in it."""

    def __init__(self) -> None:
        self._kept = bytearray()
        # What has been kept of the string that is open, if one is.
        self._text: bytes | None = None
        self._backslash = b""

    def add(self, part: bytes) -> None:
        # With these two escapes out of the way, every quote opens or closes a string.
        part = (self._backslash + part).replace(b"\\\\", b"\\u005c").replace(b'\\"', b"\\u0022")
        self._backslash = b"\\" * part.endswith(b"\\")
        for number, piece in enumerate(part.removesuffix(b"\\").split(b'"')):
            if len(self._kept) > _LONG_LINE:
                return
            if number and self._text is not None:
                self._kept += b'"' + _without_half_an_escape(self._text) + b'"'
            if number:
                self._text = b"" if self._text is None else None
            if self._text is None:
                self._kept += piece
            else:
                self._text += piece[: _KEPT_OF_A_TEXT - len(self._text)]

    def finish(self, part: bytes) -> bytes | None:
        self.add(part)
        return bytes(self._kept) if len(self._kept) <= _LONG_LINE else None


def _without_half_an_escape(text: bytes) -> bytes:
    escape = text.find(b"\\", _KEPT_OF_A_TEXT - len(b"\\u0000")) if len(text) == _KEPT_OF_A_TEXT else -1
    return text if escape < 0 else text[:escape]
