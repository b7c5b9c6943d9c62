"""Makes a change to a TOML text again, in a copy that someone else has changed meanwhile."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.userfiles.toml_values import Key, key_text, lookup, same
from statusline_theme.values import Value


class ConflictError(UserError):
    """The change cannot be made without losing something of the other."""


def merge_three_way(old: str, new: str, onto: str, keeping: Collection[str] = ()) -> str:
    """`onto` with the change from `old` to `new`. Every value and comment that only `onto` has is kept.

    So is each key, in whatever table, whose name is in `keeping`.
    """
    if onto == old and not keeping:
        return new
    try:
        old_data, new_data, their_data = (tomllib.loads(text.removeprefix("\ufeff")) for text in (old, new, onto))
    except ValueError:
        raise ConflictError("it is not valid TOML") from None
    theirs = list(differing_keys(old_data, their_data))
    wanted = {
        key: lookup(new_data, key)
        for key in differing_keys(old_data, new_data)
        if key[-1] not in keeping and not same(lookup(new_data, key), lookup(their_data, key))
    }
    for key in wanted:
        if any(key[: len(other)] == other[: len(key)] for other in theirs):
            raise ConflictError(f"{key_text(key)} was changed there too")
    # By lines, the layout and comments come along too. But lines alone can land under the wrong table.
    if (text := _by_lines(old, new, onto)) is not None and _changes(their_data, text) == repr(sorted(wanted.items())):
        return text
    document = ThemeDocument(onto)
    for key, value in wanted.items():
        if len(key) == 1 and isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
            raise ConflictError(f"the lines of [[{key[0]}]] were changed there too")
        if value is None:
            document.unset(key)
        else:
            document.set(key, value)
    return document.text


def _by_lines(old: str, new: str, onto: str) -> str | None:
    """None if both have changed the same lines."""
    base = old.splitlines(keepends=True)
    hunks = sorted(
        (start, end, is_theirs, lines[first:last])
        for is_theirs, lines in enumerate(text.splitlines(keepends=True) for text in (new, onto))
        for tag, start, end, first, last in SequenceMatcher(None, base, lines, autojunk=False).get_opcodes()
        if tag != "equal"
    )
    result: list[str] = []
    done = 0
    for start, end, _, lines in hunks:
        if start < done:
            return None
        result, done = [*result, *base[done:start], *lines], end
    return "".join(result + base[done:])


def _changes(data: Value, text: str) -> str:
    """What a text says differently, in a form that tells 0 from false."""
    try:
        changed = tomllib.loads(text.removeprefix("\ufeff"))
    except ValueError:
        return "invalid"
    return repr(sorted((key, lookup(changed, key)) for key in differing_keys(data, changed)))


def differing_keys(one: Value, other: Value, key: Key = ()) -> Iterator[Key]:
    """A table that only one has counts key by key, so that others can add to it."""
    tables = [value for value in (one, other) if value is not None]
    if all(isinstance(table, Mapping) for table in tables):
        for name in dict.fromkeys(name for table in tables if isinstance(table, Mapping) for name in table):
            yield from differing_keys(lookup(one, (name,)), lookup(other, (name,)), (*key, name))
    elif not same(one, other):
        yield key
