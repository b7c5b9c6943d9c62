"""Parses a TOML file into a tree in which every value remembers where it was written."""

import functools
import os
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from statusline_theme import limits
from statusline_theme.system import files, package
from statusline_theme.userfiles.positions import KeyPath, Positions
from statusline_theme.userfiles.syntax_hints import syntax_hint

# tomllib needs time and memory in the square of the number of a key's parts, so such a key is refused first.
_TOO_DEEP_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{limits.NESTING}}}""",
    re.MULTILINE,
)
_TOO_DEEP = f"tables and arrays are nested more than {limits.NESTING} deep"


class UnreadableError(Exception):
    """A file cannot be parsed. The error holds the offset of the fault, and a hint on how to mend it."""

    def __init__(self, message: str, offset: int = 0, hint: str = "") -> None:
        super().__init__(message)
        self.offset = offset
        self.hint = hint


@functools.lru_cache(maxsize=8)
def _parsed(text: str) -> object:
    """Parse TOML, or recall the result. A command compiles several times, each time with the same bundled files."""
    return tomllib.loads(text)


class TomlFile:
    """The content of a theme, palette or config file, with its path and the name that messages give it."""

    def __init__(self, path: str, data: bytes, shown_as: str | None = None) -> None:
        self.path = path
        self.shown_as = shown_as or path
        self._data = data
        self.text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")

    @property
    def is_bundled(self) -> bool:
        """Whether the file is one of the themes, palettes or glyph sets that come with the package."""
        return self.path.startswith(package.bundled("themes") + "/")

    @cached_property
    def positions(self) -> Positions:
        """The offset of each key and value in the text, which must be valid TOML."""
        return Positions(self.text)

    def parse(self) -> "Node":
        """Return the file's top-level table. Raise UnreadableError if it is too large, too deep or not valid TOML."""
        if len(self._data) > limits.THEME_BYTES:
            raise UnreadableError(f"the file is larger than {limits.THEME_BYTES // 1024} KiB")
        if deep_key := _TOO_DEEP_KEY.search(self.text):
            raise UnreadableError(_TOO_DEEP, deep_key.start())
        try:
            self._data.decode()
            return self._node(_parsed(self.text), ())
        except UnicodeDecodeError:
            raise UnreadableError("the file is not UTF-8", self.text.find("\ufffd"), "save it as UTF-8") from None
        except RecursionError:
            raise UnreadableError(_TOO_DEEP) from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None

    def _node(self, value: object, path: KeyPath) -> "Node":
        """Return a parsed value, and everything in it, as nodes."""
        if len(path) > limits.NESTING:
            raise UnreadableError(_TOO_DEEP)
        if isinstance(value, dict):
            value = {key: self._node(item, (*path, key)) for key, item in value.items()}
        elif isinstance(value, list):
            value = [self._node(item, (*path, index)) for index, item in enumerate(value)]
        return Node(value, self, path)

    def _syntax_error(self, message: str) -> UnreadableError:
        """Return the error to report for a message of tomllib."""
        cause, _, place = message.partition(" (at ")
        offset = len(self.text.rstrip())
        if match := re.match(r"line (?P<line>\d+), column (?P<column>\d+)", place):
            lines_above = self.text.split("\n")[: int(match["line"]) - 1]
            offset = sum(len(line) + 1 for line in lines_above) + int(match["column"]) - 1
        line_start = self.text.rfind("\n", 0, offset) + 1
        line = self.text[line_start:].partition("\n")[0]
        return UnreadableError(f"not valid TOML: {cause[:1].lower()}{cause[1:]}", offset, syntax_hint(cause, line))


@dataclass(frozen=True, eq=False)
class Node:
    """A value of a TOML file, with the file and the keys that lead to it."""

    # A table is a dict of nodes, and an array a list of them.
    value: Any
    file: TomlFile
    path: KeyPath

    def get(self, key: str) -> "Node | None":
        """Return the node under a key of this table, or None."""
        found: Node | None = self.value.get(key)
        return found

    def table(self, key: str) -> dict[str, "Node"]:
        """Return the nodes, by name, of the table under a key. A missing table counts as empty."""
        found: dict[str, Node] = self.value[key].value if key in self.value else {}
        return found

    def array(self, key: str) -> list["Node"]:
        """Return the nodes of the array under a key. A single value counts as an array of one."""
        node = self.get(key)
        if node is None:
            return []
        return node.value if isinstance(node.value, list) else [node]

    def setting(self, key: str, default: Any = None) -> Any:
        """Return the plain value under a key of this table, or the default."""
        return self.value[key].plain() if key in self.value else default

    def plain(self) -> Any:
        """Return the value as ordinary dicts, lists and scalars, without nodes."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def with_value(self, value: Any) -> "Node":
        """Return a node with another value, at the same place in the same file."""
        return Node(value, self.file, self.path)

    @property
    def line(self) -> int:
        """The number of the line on which the value is written, from 1."""
        return self.file.text.count("\n", 0, self.file.positions.offset(self.path)) + 1


def place_of(origin: limits.Origin) -> str:
    """Return `FILE:LINE` for a place in a compiled theme. The file is read again, and must still be valid TOML."""
    path, key_path = origin
    file = TomlFile(path, files.read(path, limits.THEME_BYTES, follow=True) or b"")
    return f"{os.path.basename(path)}:{Node(None, file, key_path).line}"
