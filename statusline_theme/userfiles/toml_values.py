"""Looks up, compares and writes TOML values.

A value is written as a person would write it. When an array is replaced, its items keep their spelling and comments.
"""

import json
import re
import tomllib
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import tomli_w
import tomlkit
from tomlkit.items import Array

from statusline_theme.values import Value

# A dotted key is held as its names, such as ("segment", "git", "style").
Key = tuple[str, ...]

BYTE_ORDER_MARK = "\ufeff"
_LONGEST_LINE = 100
_COMMENT = re.compile("#.*")
_BETWEEN_ITEMS = re.compile(r"(?:[\s,]|#.*)*")


def parse_toml(text: str) -> dict[str, Value]:
    """Return the data of a TOML text, which may start with a byte-order mark."""
    return tomllib.loads(text.removeprefix(BYTE_ORDER_MARK))


def lookup(value: Value, key: tuple[str | int, ...]) -> Value:
    """Return what nested tables hold under the key, or None. A number in the key is an index in an array."""
    for name in key:
        if isinstance(value, list) and isinstance(name, int):
            value = value[name]
        elif isinstance(value, Mapping):
            value = value.get(str(name))
        else:
            return None
    return value


def with_value(table: Value, key: Key, value: Value) -> Value:
    """Return a copy of nested tables in which the key has this value."""
    if not key:
        return value
    if not isinstance(table, Mapping):
        table = {}
    return {**table, key[0]: with_value(table.get(key[0]), key[1:], value)}


def pruned(value: Value) -> Value:
    """Return the value with its keys sorted, and without the nulls and empty tables that an edit may leave or take."""
    if not isinstance(value, Mapping):
        return value
    items = {name: pruned(value[name]) for name in sorted(value)}
    return {name: item for name, item in items.items() if item not in (None, {})}


def nested(key: Key, value: Value) -> Value:
    """Return the value wrapped in one table for each name of the key."""
    return {key[0]: nested(key[1:], value)} if key else value


def same(one: Value, other: Value) -> bool:
    """Whether two values are equal and of the same types. Unlike ==, this tells 0 from false and 10 from 10.0."""
    return _fingerprint(one) == _fingerprint(other)


def _fingerprint(value: Value) -> str:
    """Return a text that two values share only if they are the same."""
    return json.dumps(value, sort_keys=True, default=str)


@dataclass(eq=False)
class WrittenValue:
    """A value as it stands in a file, with its comments. Two equal values in two places are two of these."""

    value: Value = None
    text: str = ""
    # An array's item has comments on the lines above it, and after it on its own line.
    above: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    # An array has items, a comment after its `[`, and comments before its `]`.
    items: list["WrittenValue"] = field(default_factory=list)
    opening: list[str] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)

    def walk(self) -> Iterator["WrittenValue"]:
        """Yield this value and then its items, at every depth."""
        yield self
        for item in self.items:
            yield from item.walk()

    def own_comments(self) -> list[str]:
        """Return this value's comments, without those of its items."""
        return self.above + self.opening + self.closing + self.after

    def comments(self) -> list[str]:
        """Return the comments of this value and of all its items."""
        return [line for part in self.walk() for line in part.own_comments()]


def as_written(parsed: object) -> WrittenValue:
    """Return the spelling and comments of a value that tomlkit has parsed.

    tomlkit keeps an array's comments, but has no public way to say which item each belongs to.
    """
    item = tomlkit.item(parsed)
    written = WrittenValue(item.unwrap(), item.as_string())
    if isinstance(item, Array):
        written.items = [as_written(member) for member in item]
        _assign_comments(written)
    return written


def _assign_comments(array: WrittenValue) -> None:
    """Give each comment in an array's text to what stands before it on its line, or else to what follows it."""
    line_ends = [array.opening, *(item.after for item in array.items)]
    lines_above = [*(item.above for item in array.items), array.closing]
    lengths = [*(len(item.text) for item in array.items), 0]
    offset = len("[")
    for after_previous, above_next, length_of_next in zip(line_ends, lines_above, lengths, strict=True):
        gap = next(_BETWEEN_ITEMS.finditer(array.text, offset))[0]
        same_line, _, later_lines = gap.partition("\n")
        after_previous.extend(_COMMENT.findall(same_line))
        above_next.extend(_COMMENT.findall(later_lines))
        offset += len(gap) + length_of_next


def indent_of(line: str) -> str:
    """Return the white space that the line starts with."""
    return line.removesuffix(line.lstrip())


def key_text(key: Key) -> str:
    """Return the key as TOML: dotted, with quotes around each name that needs them."""
    return ".".join(tomli_w.dumps({name: 0}).removesuffix(" = 0\n") for name in key)


def value_text(
    value: Value, lead: str = "", old: WrittenValue | None = None, moved: Sequence[WrittenValue] = ()
) -> str:
    """Return the value as TOML. tomli-w spells every string, number and flag; only the layout around them is ours.

    `lead` is what the line already holds, and `old` is what the value replaces. `moved` are the items that are going
    from one array to another.
    """
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{key_text((name,))} = {value_text(item)}" for name, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        old = old or WrittenValue()
        unused = _UnusedItems([*old.walk(), *moved][1:])
        indent = _item_indent(lead, old)
        items = [_written_item(item, indent, unused) for item in value]
        moved_values = {_fingerprint(item.value) for item in moved}
        removed = {item for item in unused.remaining if _fingerprint(item.value) not in moved_values}
        _keep_comments(removed, old, items)
        return _array_text(items, lead, old)
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")


class _UnusedItems:
    """The old items whose spelling and comments a new array's items can still take over.

    They are indexed by value, since a search through them for each new item would take time in the square of an
    array's length.
    """

    def __init__(self, items: list[WrittenValue]) -> None:
        # This maps each item to its place in the order of the file.
        self.remaining = {item: place for place, item in enumerate(items)}
        self._by_value: dict[str, deque[WrittenValue]] = defaultdict(deque)
        self._by_member: dict[str, deque[WrittenValue]] = defaultdict(deque)
        for item in items:
            self._by_value[_fingerprint(item.value)].append(item)
            for member in item.items:
                self._by_member[_fingerprint(member.value)].append(item)

    def take_equal(self, value: Value) -> WrittenValue | None:
        """Remove and return the first item that has this value. Its own items go with it."""
        item = self._first_remaining(self._by_value[_fingerprint(value)])
        if item:
            for part in item.walk():
                self.remaining.pop(part, None)
        return item

    def take_similar(self, members: Sequence[Value]) -> WrittenValue | None:
        """Remove and return the first nested array that has one of these members. Its own items stay."""
        candidates = [self._first_remaining(self._by_member[_fingerprint(member)]) for member in members]
        arrays = [array for array in candidates if array]
        if not arrays:
            return None
        first = min(arrays, key=lambda array: self.remaining[array])
        del self.remaining[first]
        return first

    def _first_remaining(self, queue: deque[WrittenValue]) -> WrittenValue | None:
        """Drop the used items from the front of the queue, and return the first unused one, or None."""
        while queue and queue[0] not in self.remaining:
            queue.popleft()
        return queue[0] if queue else None


def _written_item(value: Value, indent: str, unused: _UnusedItems) -> WrittenValue:
    """Return how to write one item of an array, with the spelling and comments of the old item that is most like it."""
    equal = unused.take_equal(value)
    if equal:
        return replace(equal, above=list(equal.above))
    if not isinstance(value, list):
        return WrittenValue(value, value_text(value))
    old = unused.take_similar(value) or WrittenValue()
    member_indent = _item_indent(indent, old)
    members = [_written_item(member, member_indent, unused) for member in value]
    return replace(old, text=_array_text(members, indent, old), above=list(old.above))


def _keep_comments(removed: set[WrittenValue], old: WrittenValue, items: list[WrittenValue]) -> None:
    """Put the comments of the items that an array has lost where those items stood, on lines of their own."""
    comments_by_position: dict[int, list[str]] = defaultdict(list)
    position = 0
    for item in old.items:
        for part in item.walk():
            if part in removed:
                comments_by_position[min(position, len(items))] += part.own_comments()
        if item not in removed:
            position += 1
    for position, comments in comments_by_position.items():
        following = items[position].above if position < len(items) else old.closing
        following[:0] = comments


def _item_indent(lead: str, old: WrittenValue) -> str:
    """Return the indentation for an array's items: that of the old ones, or else two spaces more than its line."""
    indented_line = re.search(r"\n([ \t]+)[^\s\]]", old.text)
    return indented_line[1] if indented_line else indent_of(lead) + "  "


def _array_text(items: list[WrittenValue], lead: str, old: WrittenValue) -> str:
    """Return an array as TOML: on one line, unless it was on several, has comments, or is new and too long."""
    one_line = f"[{', '.join(item.text for item in items)}]"
    is_too_long = bool(lead) and not old.items and len(items) > 1 and len(lead + one_line) > _LONGEST_LINE
    has_comments = any(item.above or item.after for item in items)
    if not (is_too_long or has_comments or "\n" in old.text):
        return one_line
    body = []
    for item in items:
        body += item.above
        body.append("  ".join([f"{item.text},", *item.after]))
    body += old.closing
    indent = _item_indent(lead, old)
    opening = " ".join(["[", *old.opening])
    return "\n".join([opening, *(indent + line for line in body), f"{indent_of(lead)}]"])
