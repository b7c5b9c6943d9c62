"""Where each key and value stands in a TOML text, which tomllib does not say. The text must be valid."""

import re
import tomllib
from collections import Counter

KeyPath = tuple[str | int, ...]

_SPACE = re.compile(r"(?:\s|#[^\n]*)*+")
_ONE_LINE_STRING = r""""(?:[^"\\]|\\.)*+"|'[^']*'"""
_KEY = re.compile(rf"[ \t]*([\w-]+|{_ONE_LINE_STRING})[ \t]*(\.?)")
_SCALAR = re.compile(rf'''"""(?:[^\\]|\\.)*?"{{3,5}}|\'\'\'.*?'{{3,5}}|{_ONE_LINE_STRING}|[^,\]}}\n#]+''', re.DOTALL)
_ESCAPE = re.compile(r"\\(?:(\s+)|x..|u.{4}|U.{8}|.)")


class Positions:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._keys: dict[KeyPath, int] = {}
        self._values: dict[KeyPath, int] = {}
        self._read_document()

    def has(self, path: KeyPath) -> bool:
        return path in self._keys

    def offset(self, path: KeyPath, on_key: bool = False, inside: int | None = None) -> int:
        """Of the value, of its key, or of the character at index `inside` of a string's decoded text."""
        if path in self._values and not (on_key and path in self._keys):
            start = self._values[path]
            return start if inside is None or self._text[start] not in "'\"" else self._inside_string(start, inside)
        return self._keys[path] if path in self._keys else self.offset(path[:-1], True) if path else 0

    def _inside_string(self, at: int, index: int) -> int:
        text, has_escapes = self._text, self._text[at] == '"'
        at += 3 + text.startswith("\n", at + 3) if text.startswith(text[at] * 3, at) else 1
        while at < len(text):
            escape = _ESCAPE.match(text, at) if has_escapes else None
            if not (escape and escape[1]):  # a backslash that ends the line stands for nothing
                if index == 0:
                    break
                index -= 1
            at = escape.end() if escape else at + 1
        return at

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self._text, self._at)
        assert match
        self._at = match.end()
        return match

    def _skip(self, token: str) -> bool:
        self._take(_SPACE)
        found = self._text.startswith(token, self._at)
        self._at += len(token) * found
        return found

    def _read_document(self) -> None:
        table: KeyPath = ()
        array_lengths: Counter[KeyPath] = Counter()
        while self._take(_SPACE).end() < len(self._text):
            if self._skip("[["):
                table = self._read_key(())
                array_lengths[table] += 1
                table = (*table, array_lengths[table] - 1)
                self._keys[table] = self._at
                self._skip("]]")
            elif self._skip("["):
                table = self._read_key(())
                self._skip("]")
            else:
                self._read_pair(table)

    def _read_key(self, path: KeyPath) -> KeyPath:
        while True:
            match = self._take(_KEY)
            path = (*path, tomllib.loads(f"key = {match[1]}")["key"] if match[1][0] in "'\"" else match[1])
            self._keys.setdefault(path, match.start(1))
            if not match[2]:
                return path

    def _read_pair(self, table: KeyPath) -> None:
        path = self._read_key(table)
        self._skip("=")
        self._read_value(path)

    def _read_value(self, path: KeyPath) -> None:
        self._values[path] = self._take(_SPACE).end()
        if self._skip("["):
            index = 0
            while not self._skip("]"):
                self._read_value((*path, index))
                index += self._skip(",")
        elif self._skip("{"):
            while not self._skip("}"):
                self._read_pair(path)
                self._skip(",")
        else:
            self._take(_SCALAR)
