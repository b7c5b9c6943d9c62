"""Finds where each key and value stands in a TOML text, which tomllib does not say. The text must be valid."""

import re
import tomllib
from collections import Counter

# A path holds the names and array indexes that lead from the top of a file to a value.
KeyPath = tuple[str | int, ...]

_SPACE = re.compile(r"(?:\s|#[^\n]*)*+")
_ONE_LINE_STRING = r""""(?:[^"\\]|\\.)*+"|'[^']*'"""
# This matches one name of a dotted key, and the dot after it if another name follows.
KEY_PART = re.compile(rf"[ \t]*(?P<name>[\w-]+|{_ONE_LINE_STRING})[ \t]*(?P<dot>\.?)")
_SCALAR = re.compile(rf'''"""(?:[^\\]|\\.)*?"{{3,5}}|\'\'\'.*?'{{3,5}}|{_ONE_LINE_STRING}|[^,\]}}\n#]+''', re.DOTALL)
_ESCAPE = re.compile(r"\\(?:(?P<line_break>\s+)|x..|u.{4}|U.{8}|.)")


def unquoted_name(written: str) -> str:
    """Return one name of a key without its quotes and escapes, if it has any."""
    if written[0] not in "'\"":
        return written
    name: str = tomllib.loads(f"name = {written}")["name"]
    return name


class Positions:
    """The offset of each key and value in one TOML text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._cursor = 0
        self._key_offsets: dict[KeyPath, int] = {}
        self._value_offsets: dict[KeyPath, int] = {}
        self._read_document()

    def has(self, path: KeyPath) -> bool:
        """Whether the text has this key."""
        return path in self._key_offsets

    def offset(self, path: KeyPath, on_key: bool = False, inside: int | None = None) -> int:
        """Return the offset of a value, of its key, or of the character at index `inside` of a string's decoded text.

        A path that the text lacks gets the offset of the nearest table that holds it.
        """
        if self.has(path) and (on_key or path not in self._value_offsets):
            return self._key_offsets[path]
        if path not in self._value_offsets:
            return self.offset(path[:-1], on_key=True) if path else 0
        start = self._value_offsets[path]
        if inside is None or self._text[start] not in "'\"":
            return start
        return self._offset_in_string(start, inside)

    def _offset_in_string(self, start: int, index: int) -> int:
        """Return where the character at this index is written, in the string whose opening quote is at `start`."""
        text = self._text
        quote = text[start]
        offset = start + 1
        if text.startswith(quote * 3, start):
            offset = start + 3
            if text.startswith("\n", offset):  # TOML drops a line end right after three quotes.
                offset += 1
        while offset < len(text):
            escape = _ESCAPE.match(text, offset) if quote == '"' else None
            if not (escape and escape["line_break"]):  # A backslash that ends the line stands for nothing.
                if index == 0:
                    break
                index -= 1
            offset = escape.end() if escape else offset + 1
        return offset

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        """Match the pattern at the cursor, and move past it."""
        match = pattern.match(self._text, self._cursor)
        assert match
        self._cursor = match.end()
        return match

    def _skip(self, token: str) -> bool:
        """Move past white space and comments, and past the token if it comes next. Return whether it did."""
        self._take(_SPACE)
        if not self._text.startswith(token, self._cursor):
            return False
        self._cursor += len(token)
        return True

    def _read_document(self) -> None:
        """Scan the whole text, and record the offset of every key and value."""
        table: KeyPath = ()
        array_lengths: Counter[KeyPath] = Counter()
        while self._take(_SPACE).end() < len(self._text):
            if self._skip("[["):
                array = self._read_key(())
                table = (*array, array_lengths[array])
                array_lengths[array] += 1
                self._key_offsets[table] = self._cursor
                self._skip("]]")
            elif self._skip("["):
                table = self._read_key(())
                self._skip("]")
            else:
                self._read_pair(table)

    def _read_key(self, path: KeyPath) -> KeyPath:
        """Read a dotted key in the table at this path, and return the key's full path."""
        while True:
            part = self._take(KEY_PART)
            path = (*path, unquoted_name(part["name"]))
            self._key_offsets.setdefault(path, part.start("name"))
            if not part["dot"]:
                return path

    def _read_pair(self, table: KeyPath) -> None:
        """Scan one `key = value` in this table, and record its offsets."""
        path = self._read_key(table)
        self._skip("=")
        self._read_value(path)

    def _read_value(self, path: KeyPath) -> None:
        """Scan the value at the cursor, and record its offset and those of everything in it."""
        self._value_offsets[path] = self._take(_SPACE).end()
        if self._skip("["):
            index = 0
            while not self._skip("]"):
                self._read_value((*path, index))
                self._skip(",")
                index += 1
        elif self._skip("{"):
            while not self._skip("}"):
                self._read_pair(path)
                self._skip(",")
        else:
            self._take(_SCALAR)
