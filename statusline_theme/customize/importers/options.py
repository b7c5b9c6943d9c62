"""Reads another tool's config and records which keys were used, so that the user can be told of the rest."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from statusline_theme.customize.importers.text import plain
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.values import Value

# A place is the keys and list positions that lead from the top of the config to a value.
Place = tuple[str | int, ...]

# JSON has no comments, so people write them as keys such as `_note` or `//`. `$schema` is for their editor.
_COMMENT_KEY = re.compile(r"[$_#]|//|comments?$")
_NUMBER = re.compile(r"(0|[1-9][0-9]{0,14})(\.[0-9]+)?")
_SWITCH_WORDS = {"true": True, "false": False}
_LONGEST_KEY = 60


@dataclass
class _Record:
    """The record of what was read from one config, which all of its `Options` share."""

    # A place that is used stands for everything under it too.
    used: set[Place] = field(default_factory=set)
    # The importer has looked into these tables and lists, so their unused keys are named one by one.
    opened: set[Place] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


class Options:
    """A config, or a table in it, read by dotted paths.

    A value of the wrong type counts as left out, and so as not used.
    """

    def __init__(self, data: Value, place: Place = (), record: _Record | None = None) -> None:
        self._value = data
        self._place = place
        self._record = record or _Record()

    @property
    def notes(self) -> list[str]:
        """The notes for the summary: a sentence for each value that is not one of the tool's known choices."""
        return self._record.notes

    def child(self, key: str) -> "Options":
        """Return the options under one key. Dots in the key are part of its name."""
        self._record.opened.add(self._place)
        return Options(Tree(self._value).data.get(key), (*self._place, key), self._record)

    def part(self, path: str) -> "Options":
        """Return the options at a dotted path. The empty path gives these options themselves."""
        part = self
        for key in path.split(".") if path else ():
            part = part.child(key)
        return part

    def elements(self, path: str = "") -> "list[Options]":
        """Return each element of the list at `path`, or nothing if there is no list."""
        listed = self.part(path)
        if not isinstance(listed._value, list):
            return []
        self._record.opened.add(listed._place)
        return [Options(item, (*listed._place, index), self._record) for index, item in enumerate(listed._value)]

    def parts(self, path: str) -> "list[Options]":
        """Return those elements of the list at `path` that are tables."""
        return [element for element in self.elements(path) if isinstance(element._value, dict)]

    def names(self) -> list[str]:
        """Return the keys of this table, in the file's order."""
        return list(Tree(self._value).data)

    def has(self, path: str) -> bool:
        """Whether the key is there, even as null. Asking does not mark it as used."""
        return Tree(self._value).has(path)

    def peek(self, path: str = "") -> Value:
        """Return the value at `path`, whatever its type, without marking it as used."""
        return self.part(path)._value

    def items(self, path: str) -> list[Value]:
        """Return the raw values of the list at `path`, and mark the whole list as used."""
        value = self.peek(path)
        if not isinstance(value, list):
            return []
        self._use(path)
        return value

    def text(self, path: str) -> str | None:
        """Return the text at `path` exactly as it is written, or None if it is missing or blank."""
        value = self.peek(path)
        if not isinstance(value, str) or not value.strip():
            return None
        self._use(path)
        return value

    def string(self, path: str, default: str = "") -> str:
        """Return the text at `path`, made `plain`. Unlike with `text`, an empty or blank value counts."""
        value = self.peek(path)
        if not isinstance(value, str):
            return default
        self._use(path)
        return plain(value)

    def number(self, path: str) -> float | None:
        """Return the number at `path`, even if it was typed in quotes, or None if it is missing or negative."""
        value = self.peek(path)
        if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
            value = float(value) if "." in value else int(value)
        number = Tree({"value": value}).number("value")
        if number is not None:
            self._use(path)
        return number

    def count(self, path: str) -> int | None:
        """Return the number at `path` rounded down to an integer, or None if it is missing or negative."""
        number = self.number(path)
        return None if number is None else int(number)

    def is_on(self, path: str, default: bool = False) -> bool:
        """Whether the switch at `path` is true. The words "true" and "false" in quotes count too."""
        value = self.peek(path)
        if isinstance(value, str):
            value = _SWITCH_WORDS.get(value)
        if not isinstance(value, bool):
            return default
        self._use(path)
        return value

    def choice(self, path: str, known: Collection[str], default: str) -> str:
        """Return the text at `path` if it is one of `known`, or else the default. An unknown value gets a note."""
        value = self.string(path)
        if value and value not in known:
            self.notes.append(f"{path} is {value[:40]!r}, which is none of {', '.join(known)}, so it is ignored.")
        return value if value in known else default

    def choices(self, path: str, known: Collection[str]) -> list[str]:
        """Return the `known` names in the list at `path`, once each. Each unknown name gets a note."""
        given = [plain(str(item)) for item in self.items(path)]
        for name in given:
            if name not in known:
                self.notes.append(f"{_dotted(self.part(path)._place)} has {name[:40]!r}, which is not known.")
        return [name for name in dict.fromkeys(given) if name in known]

    def ignore(self, *patterns: str) -> None:
        """Mark keys of this table as used, because they cannot affect the line. `*` is a wildcard."""
        self._record.opened.add(self._place)
        for key in self.names():
            if any(fnmatchcase(key, pattern) for pattern in patterns):
                self._record.used.add((*self._place, key))

    def unused(self) -> list[str]:
        """Return the dotted paths of the keys that ask for something, and that were neither read nor ignored."""
        return [_dotted(place) for place in self._unused_in(self._value, self._place)]

    def _unused_in(self, value: Value, place: Place) -> Iterator[Place]:
        """Yield the unused places in a value. A table that was never opened is named as a whole."""
        if place in self._record.used or _is_off(value):
            return
        if place not in self._record.opened or not isinstance(value, dict | list):
            yield place
            return
        children = value.items() if isinstance(value, dict) else enumerate(value)
        for key, item in children:
            if not _COMMENT_KEY.match(str(key)):
                yield from self._unused_in(item, (*place, key))

    def _use(self, path: str) -> None:
        """Record that the value at `path`, and everything under it, was used."""
        self._record.used.add(self.part(path)._place)


def _is_off(value: Value) -> bool:
    """Whether a value asks for nothing: it is false or empty, or a table that is disabled or has only such values."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            if value.get("enabled") not in (False, "false"):
                waiting += value.values()
        elif value and value not in ("false", "off", "none"):
            return False
    return True


def _dotted(place: Place) -> str:
    """Return a place as jq writes it: `lines[0][2].color`."""
    steps = [f"[{step}]" if isinstance(step, int) else f".{plain(step)[:_LONGEST_KEY]}" for step in place]
    return "".join(steps).removeprefix(".")
