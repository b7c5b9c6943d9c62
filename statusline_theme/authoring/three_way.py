"""Makes a change to a TOML text again, in a copy that someone else has changed meanwhile."""

import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from statusline_theme.editing import toml_text
from statusline_theme.editing.toml_values import Key, key_text, lookup, same
from statusline_theme.errors import UserError
from statusline_theme.theme.document import ThemeDocument
from statusline_theme.values import Value


class ConflictError(UserError):
    """The change cannot be made without losing something of the other."""


def carried_over(old: str, new: str, onto: str, keeping: Collection[str] = ()) -> str:
    """`onto` with the change from `old` to `new`. Every value and comment that only `onto` has is kept.

    So is each key, in whatever table, whose name is in `keeping`.
    """
    if onto == old and not keeping:
        return new
    try:
        old_data, new_data, their_data = (tomllib.loads(text.removeprefix("\ufeff")) for text in (old, new, onto))
    except ValueError:
        raise ConflictError("it is not valid TOML") from None
    theirs = list(_differing(old_data, their_data))
    document = ThemeDocument(onto)
    for key in _differing(old_data, new_data):
        value = lookup(new_data, key)
        if key[-1] in keeping or same(value, lookup(their_data, key)):
            continue
        if any(key[: len(other)] == other[: len(key)] for other in theirs):
            raise ConflictError(f"{key_text(key)} was changed there too")
        if value is None:
            document.unset(key)
        else:
            document.set(key, value)
    if _comments(onto) - _comments(old) - _comments(document.text):
        raise ConflictError("a comment would be lost")
    return document.text


def _differing(one: Value, other: Value, key: Key = ()) -> Iterator[Key]:
    """A table that only one has counts key by key, so that others can add to it."""
    tables = [value for value in (one, other) if value is not None]
    if all(isinstance(table, Mapping) for table in tables):
        for name in dict.fromkeys(name for table in tables if isinstance(table, Mapping) for name in table):
            yield from _differing(lookup(one, (name,)), lookup(other, (name,)), (*key, name))
    elif not same(one, other):
        yield key


def _comments(text: str) -> Counter[str]:
    return Counter(toml_text.comments(text.removeprefix("\ufeff")))
