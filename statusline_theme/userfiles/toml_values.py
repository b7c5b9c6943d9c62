"""Writes TOML values as a person would. When an array is replaced, its items keep their spelling and comments."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import tomli_w
import tomlkit
from tomlkit.items import Array

from statusline_theme.values import Value

Key = tuple[str, ...]

_LONGEST_LINE = 100
_COMMENT = re.compile("#.*")
_BETWEEN_ITEMS = re.compile(r"(?:[\s,]|#.*)*")


@dataclass
class Written:
    """A value as it stands in a file, with the comments above and after it if it is an array's item."""

    value: Value
    text: str
    above: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    # For an array: its items, the comment after its `[`, and those before its `]`.
    items: list["Written"] = field(default_factory=list)
    opening: list[str] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)

    def walk(self) -> Iterator["Written"]:
        yield self
        for item in self.items:
            yield from item.walk()

    def own_comments(self) -> list[str]:
        return self.above + self.opening + self.closing + self.after

    def comments(self) -> list[str]:
        """Its own, and those of all its items."""
        return [line for part in self.walk() for line in part.own_comments()]


def lookup(value: Value, key: tuple[str | int, ...]) -> Value:
    """A number is an index in an array."""
    for name in key:
        if isinstance(value, list) and isinstance(name, int):
            value = value[name]
        else:
            value = value.get(str(name)) if isinstance(value, Mapping) else None
    return value


def with_value(table: Value, key: Key, value: Value) -> Value:
    if not key:
        return value
    table = table if isinstance(table, Mapping) else {}
    return {**table, key[0]: with_value(table.get(key[0]), key[1:], value)}


def pruned(value: Value) -> Value:
    """Sorted, and without nulls and empty tables, which an edit may leave or take along."""
    if not isinstance(value, Mapping):
        return value
    return {key: kept for key in sorted(value) if (kept := pruned(value[key])) not in (None, {})}


def nested(key: Key, value: Value) -> Value:
    return {key[0]: nested(key[1:], value)} if key else value


def same(one: Value, other: Value) -> bool:
    """Unlike ==, this tells 0 from false and 10 from 10.0."""
    return json.dumps(one, sort_keys=True, default=str) == json.dumps(other, sort_keys=True, default=str)


def as_written(parsed: object) -> Written:
    """Of a value from tomlkit, which keeps an array's comments but has no public way to say whose they are."""
    item = tomlkit.item(parsed)
    whole = Written(item.unwrap(), item.as_string())
    if isinstance(item, Array):
        whole.items, at = [as_written(member) for member in item], 1
        befores = [whole.opening, *(member.after for member in whole.items)]
        for before, member in zip(befores, [*whole.items, None], strict=True):
            gap = next(_BETWEEN_ITEMS.finditer(whole.text, at))[0]
            same_line, _, later_lines = gap.partition("\n")
            before += _COMMENT.findall(same_line)
            (member.above if member else whole.closing).extend(_COMMENT.findall(later_lines))
            at += len(gap) + len(member.text if member else "")
    return whole


def key_text(key: Key) -> str:
    """A dotted key, with quotes around each name that needs them."""
    return ".".join(tomli_w.dumps({name: 0}).removesuffix(" = 0\n") for name in key)


def value_text(value: Value, lead: str = "", old: Written | None = None, moved: Sequence[Written] = ()) -> str:
    """The TOML for a value. tomli-w spells every string, number and flag; only the layout around them is ours.

    `lead` is what the line already holds, `old` what the value replaces, and `moved` the items that change arrays.
    """
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{key_text((name,))} = {value_text(item)}" for name, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        old = old or Written(None, "")
        unused = [*old.walk(), *moved][1:]
        items = [_item(item, _item_indent(lead, old), unused) for item in value]
        left_out = [item for item in unused if not any(same(item.value, other.value) for other in moved)]
        _keep_comments(left_out, old, items)
        return _array_text(items, lead, old)
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")


def _keep_comments(left_out: list[Written], old: Written, items: list[Written]) -> None:
    """Puts the comments of the items that an array has lost where those items stood, on lines of their own."""
    gone = {id(item) for item in left_out}
    for index, item in reversed(list(enumerate(old.items))):
        comments = [line for part in item.walk() if id(part) in gone for line in part.own_comments()]
        position = sum(id(earlier) not in gone for earlier in old.items[:index])
        following = items[position].above if position < len(items) else old.closing
        following[:0] = comments


def _item_indent(lead: str, old: Written) -> str:
    found = re.search(r"\n([ \t]+)[^\s\]]", old.text)
    return found[1] if found else lead.removesuffix(lead.lstrip()) + "  "


def _array_text(items: list[Written], lead: str, old: Written) -> str:
    one_line = f"[{', '.join(item.text for item in items)}]"
    too_long = lead and not old.items and len(items) > 1 and len(lead + one_line) > _LONGEST_LINE
    if not (too_long or "\n" in old.text or any(item.above or item.after for item in items)):
        return one_line
    margin = lead.removesuffix(lead.lstrip())
    indent = _item_indent(lead, old)
    lines = [line for item in items for line in [*item.above, "  ".join([f"{item.text},", *item.after])]]
    return "\n".join([" ".join(["[", *old.opening]), *(indent + line for line in lines + old.closing), f"{margin}]"])


def _item(value: Value, indent: str, unused: list[Written]) -> Written:
    """Takes from `unused` the item that had this value, or else a nested array that had one of its members."""
    equal = [item for item in unused if same(item.value, value)]
    similar = [item for item in unused if isinstance(value, list) and any(part.value in value for part in item.items)]
    old = [*equal, *similar, Written(None, "")][0]
    taken = list(old.walk()) if equal else [old]
    unused[:] = [item for item in unused if not any(item is other for other in taken)]
    if equal:
        return replace(old, above=list(old.above))
    if isinstance(value, list):
        text = _array_text([_item(member, _item_indent(indent, old), unused) for member in value], indent, old)
    else:
        text = value_text(value)
    return replace(old, text=text, above=list(old.above))
