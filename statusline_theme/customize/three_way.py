"""Merges a change to a TOML text into a copy that someone else has changed meanwhile."""

from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.userfiles.toml_values import Key, key_text, lookup, parse_toml, same
from statusline_theme.values import Value

# In a longer file, common lines do not anchor the comparison, which would take time in the square of their number.
_MOST_LINES_COMPARED_IN_FULL = 500


class ConflictError(UserError):
    """Two changes to one file cannot be merged without losing something of one of them."""


class _Hunk(NamedTuple):
    """The lines that take the place of the old text's lines from `start` up to `end`."""

    start: int
    end: int
    lines: list[str]


def merge_three_way(old: str, new: str, onto: str, keeping: Collection[str] = ()) -> str:
    """Return `onto` with the change from `old` to `new`. Raise ConflictError if both have changed the same key.

    Every value and comment that only `onto` has is kept. So is each key, in whatever table, whose name is in `keeping`.
    """
    if onto == old and not keeping:
        return new
    try:
        old_data = parse_toml(old)
        new_data = parse_toml(new)
        their_data = parse_toml(onto)
    except ValueError:
        raise ConflictError("it is not valid TOML") from None
    wanted = {}
    for key, value in _changed_values(old_data, new_data).items():
        if key[-1] not in keeping and not same(value, lookup(their_data, key)):
            wanted[key] = value
    _require_no_overlap(wanted, set(differing_keys(old_data, their_data)))
    # By lines, the layout and comments come along too. But lines alone can land under the wrong table.
    text = _merged_by_lines(old, new, onto)
    if text is not None and _makes_just_these_changes(text, their_data, wanted):
        return text
    return _merged_by_keys(onto, wanted)


def differing_keys(one: Value, other: Value, key: Key = ()) -> Iterator[Key]:
    """Yield each key whose value differs between two nested tables.

    A table that only one has counts key by key, so that others can add to it.
    """
    one_table = {} if one is None else one
    other_table = {} if other is None else other
    if isinstance(one_table, Mapping) and isinstance(other_table, Mapping):
        for name in dict.fromkeys([*one_table, *other_table]):
            yield from differing_keys(one_table.get(name), other_table.get(name), (*key, name))
    elif not same(one, other):
        yield key


def _changed_values(before: Value, after: Value) -> dict[Key, Value]:
    """Return the new value of each key that differs. That of a removed key is None."""
    return {key: lookup(after, key) for key in differing_keys(before, after)}


def _require_no_overlap(ours: Collection[Key], theirs: set[Key]) -> None:
    """Raise ConflictError if one of our keys is one of theirs, lies within one, or holds one."""
    holding_theirs = {outer for key in theirs for outer in _prefixes(key)}
    for key in ours:
        if key in holding_theirs or not theirs.isdisjoint(_prefixes(key)):
            raise ConflictError(f"{key_text(key)} was changed there too")


def _prefixes(key: Key) -> list[Key]:
    """Return the keys of the tables around a key, and the key itself."""
    return [key[:depth] for depth in range(1, len(key) + 1)]


def _merged_by_lines(old: str, new: str, onto: str) -> str | None:
    """Return the old text with the changed lines of both others, or None if both have changed the same lines."""
    old_lines = old.splitlines(keepends=True)
    hunks = _hunks(old_lines, new) + _hunks(old_lines, onto)
    # The sort is stable, so our lines come first where both have added some.
    hunks.sort(key=lambda hunk: (hunk.start, hunk.end))
    merged: list[str] = []
    position = 0
    for hunk in hunks:
        if hunk.start < position:
            return None
        merged += old_lines[position : hunk.start]
        merged += hunk.lines
        position = hunk.end
    return "".join(merged + old_lines[position:])


def _hunks(old_lines: list[str], text: str) -> list[_Hunk]:
    """Return the changes that turn the old lines into the text."""
    lines = text.splitlines(keepends=True)
    matcher = SequenceMatcher(None, old_lines, lines, autojunk=len(lines) > _MOST_LINES_COMPARED_IN_FULL)
    return [
        _Hunk(start, end, lines[new_start:new_end])
        for tag, start, end, new_start, new_end in matcher.get_opcodes()
        if tag != "equal"
    ]


def _makes_just_these_changes(text: str, data: Value, wanted: Mapping[Key, Value]) -> bool:
    """Whether the text is valid TOML that differs from the data in the wanted values alone."""
    try:
        changed = _changed_values(data, parse_toml(text))
    except ValueError:
        return False
    # Unlike ==, repr tells 0 from false.
    return repr(sorted(changed.items())) == repr(sorted(wanted.items()))


def _merged_by_keys(text: str, wanted: Mapping[Key, Value]) -> str:
    """Return the text with each of these keys set, or removed if its value is None."""
    document = ThemeDocument(text)
    for key, value in wanted.items():
        if len(key) == 1 and isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
            raise ConflictError(f"the lines of [[{key[0]}]] were changed there too")
        if value is None:
            document.unset(key)
        else:
            document.set(key, value)
    return document.text
