"""A TOML file as a tree whose every value remembers where it was written."""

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

# tomllib needs time and memory in the square of a key's parts.
_ENDLESS_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{limits.NESTING}}}""",
    re.MULTILINE,
)
_TOO_DEEP = f"tables and arrays are nested more than {limits.NESTING} deep"


class UnreadableError(Exception):
    def __init__(self, message: str, offset: int = 0, hint: str = "") -> None:
        super().__init__(message)
        self.offset = offset
        self.hint = hint


class TomlFile:
    def __init__(self, path: str, data: bytes, shown_as: str | None = None) -> None:
        self.path = path
        self.shown_as = shown_as or path
        self._data = data
        self.text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")

    @property
    def is_bundled(self) -> bool:
        return self.path.startswith(package.bundled("themes") + "/")

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.text)

    def parse(self) -> "Node":
        if len(self._data) > limits.THEME_BYTES:
            raise UnreadableError(f"the file is larger than {limits.THEME_BYTES // 1024} KiB")
        if endless := _ENDLESS_KEY.search(self.text):
            raise UnreadableError(_TOO_DEEP, endless.start())
        try:
            self._data.decode()
            return self._node(tomllib.loads(self.text), ())
        except UnicodeDecodeError:
            raise UnreadableError("the file is not UTF-8", self.text.find("\ufffd"), "save it as UTF-8") from None
        except RecursionError:
            raise UnreadableError(_TOO_DEEP) from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None

    def _node(self, value: object, path: KeyPath) -> "Node":
        if len(path) > limits.NESTING:
            raise UnreadableError(_TOO_DEEP)
        if isinstance(value, dict):
            value = {key: self._node(item, (*path, key)) for key, item in value.items()}
        elif isinstance(value, list):
            value = [self._node(item, (*path, index)) for index, item in enumerate(value)]
        return Node(value, self, path)

    def _syntax_error(self, message: str) -> UnreadableError:
        cause, _, place = message.partition(" (at ")
        offset = len(self.text.rstrip())
        if match := re.match(r"line (\d+), column (\d+)", place):
            offset = sum(len(line) + 1 for line in self.text.split("\n")[: int(match[1]) - 1]) + int(match[2]) - 1
        line = self.text[self.text.rfind("\n", 0, offset) + 1 :].partition("\n")[0]
        return UnreadableError(f"not valid TOML: {cause[:1].lower()}{cause[1:]}", offset, syntax_hint(cause, line))


@dataclass(frozen=True, eq=False)
class Node:
    # A table is a dict of nodes, and an array a list of them.
    value: Any
    file: TomlFile
    path: KeyPath

    def get(self, key: str) -> "Node | None":
        found: Node | None = self.value.get(key)
        return found

    def table(self, key: str) -> dict[str, "Node"]:
        found: dict[str, Node] = self.value[key].value if key in self.value else {}
        return found

    def array(self, key: str) -> list["Node"]:
        """The items under a key. A single value counts as an array of one."""
        node = self.get(key)
        return [] if node is None else node.value if isinstance(node.value, list) else [node]

    def setting(self, key: str, default: Any = None) -> Any:
        return self.value[key].plain() if key in self.value else default

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

    def holding(self, value: Any) -> "Node":
        return Node(value, self.file, self.path)

    @property
    def line(self) -> int:
        return self.file.text.count("\n", 0, self.file.positions.offset(self.path)) + 1


def place_of(origin: limits.Origin) -> str:
    """`FILE:LINE`, for a file that parsed when it was compiled."""
    path, key_path = origin
    file = TomlFile(path, files.read(path, limits.THEME_BYTES, follow=True) or b"")
    return f"{os.path.basename(path)}:{Node(None, file, key_path).line}"
