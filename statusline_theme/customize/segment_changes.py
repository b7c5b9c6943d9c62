"""Changes to one segment, from the words of a command line."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.preview.reference.segments import variables_in
from statusline_theme.theme import entries, keys
from statusline_theme.userfiles.problems import quoted
from statusline_theme.userfiles.toml_values import Key, key_text, lookup
from statusline_theme.values import Value

_NAME = re.compile(r"[\w-]{1,60}")
_EXAMPLES = {
    "thresholds": "set one, as in `thresholds.warn 50`, or give a table: '{ warn = 50, danger = 80 }'",
    "rules": """write '[{ when = "cost.usd > 5", style = "danger" }]'""",
}


def define(document: ThemeDocument, name: str, forms: Sequence[str]) -> None:
    """Gives a segment its text, and so makes it if it is new."""
    if not _NAME.fullmatch(name):
        raise UserError(f"{quoted(name)} cannot be a segment's name: use letters, digits, - and _")
    document.change(("segment", name, "text"), _value(("text",), forms))


def set_key(
    document: ThemeDocument, name: str, dotted_key: str, words: Sequence[str], glyphs: Mapping[str, str]
) -> None:
    """`glyphs` are the icons that the theme has names for."""
    if variable := _variable(document, name, dotted_key):
        parsed = _parsed(word := " ".join(words))
        document.change(variable, word if parsed is None else parsed)
        return
    key = _checked_key(document, name, dotted_key)
    value = _value(key, words)
    if key == ("icon",) and isinstance(value, str) and value not in glyphs and not re.fullmatch(r"(?a)\w\w+|", value):
        # A theme can only name its icons.
        document.set(("icons", f"{name}_icon"), value)
        value = f"{name}_icon"
    steps = document.thresholds(name)
    if key[0] == "thresholds" and value is not False:
        given = {key[1]: value} if key[1:] else value
        assert isinstance(given, dict)
        # As in a file, a table that names a new step replaces the others. A single step never does.
        document.set_thresholds(name, steps | given if key[1:] or given.keys() <= steps.keys() else given)
    elif key[1:]:
        document.set_thresholds(name, {level: start for level, start in steps.items() if level != key[1]})
    elif value is False and key != ("when",) and document.inherited(("segment", name, *key)) is None:
        document.unset(("segment", name, *key))
    else:
        document.change(("segment", name, *key), value)
        if key == ("value",):  # which decides whether the file's own steps replace the parent's
            document.set_thresholds(name, steps)


def reset(document: ThemeDocument, name: str, dotted_key: str | None) -> None:
    """The parent's value applies again: for one key, or for all."""
    if variable := _variable(document, name, dotted_key or ""):
        document.unset(variable)
        return
    key = _checked_key(document, name, dotted_key)
    inherited = document.inherited(("segment", name))
    if (
        not key
        and inherited is None
        and any(name in entries.names(row.left + row.right) for row in document.rows().values())
    ):
        raise UserError(f"{quoted(name)} is your own segment, so this would delete it; `segment remove {name}` first")
    steps = document.thresholds(name)
    if key[1:]:
        start = lookup(inherited, key)
        document.set_thresholds(name, steps | {key[1]: False if start is None else start})
        return
    document.unset(("segment", name, *key))
    if key == ("value",) and document.inherited(("segment", name, "value")):
        document.set_thresholds(name, steps)


def _variable(document: ThemeDocument, name: str, dotted_key: str) -> Key | None:
    """To a user, a variable that the segment reads, such as `bar_width`, is one of its keys."""
    variable = dotted_key.removeprefix("vars.")
    read = variables_in([document.inherited(("segment", name)), document.get(("segment", name))])
    return ("vars", variable) if variable in read and dotted_key not in keys.SEGMENT.keys else None


def _checked_key(document: ThemeDocument, name: str, dotted_key: str | None) -> Key:
    document.require_segment(name)
    if dotted_key is None:
        return ()
    first, _, step = dotted_key.partition(".")
    if first == "thresholds" or dotted_key in keys.SEGMENT.keys:
        return (first, step) if step else (first,)
    hint = keys.SEGMENT.hint_for(first)
    if first in keys.SEGMENT.keys:
        hint = f"{quoted(first)} is set as a whole"
    elif first in keys.THEME.keys:
        hint = f"that is a key of the whole theme: {_theme_key_hint(first)}"
    raise UserError(f"a segment has no key {quoted(dotted_key)}; {hint}")


def _theme_key_hint(key: str) -> str:
    if key in keys.APPEARANCE:
        return f"`statusline-theme use --{key} NAME` changes it"
    return "write it in the theme's file, as `statusline-theme docs themes` describes"


def _value(key: Key, words: Sequence[str]) -> Value:
    """Text needs no quotes of its own, and `false` takes a key away."""
    if len(words) > 1:
        if key != ("text",):
            raise UserError(f"{key_text(key)} takes one value; put it in quotes if it holds spaces")
        return list(words)
    word = words[0]
    if word.lower() == "false" or (key == ("when",) and word.lower() == "true"):
        return word.lower() == "true"
    if key == ("priority",) or key[1:]:
        return _number(key, word)
    parsed = _parsed(word)
    if key == ("text",) and isinstance(parsed, list) and parsed and all(isinstance(form, str) for form in parsed):
        return parsed
    if key == ("rules",) and isinstance(parsed, list | dict):
        return parsed if isinstance(parsed, list) else [parsed]
    if key == ("thresholds",) and isinstance(parsed, dict):
        return parsed
    if key[0] in _EXAMPLES:
        raise UserError(f"{quoted(word)} cannot be read as {key[0]}; {_EXAMPLES[key[0]]}")
    return word


def _number(key: Key, word: str) -> Value:
    number = _parsed(word.strip().removesuffix("%").removeprefix("$"))
    if type(number) not in (int, float):
        swapped = key[1:] and type(_parsed(key[1])) is int
        hint = f"; the style comes first: thresholds.{word} {key[1]}" if swapped else ""
        raise UserError(f"{key_text(key)} must be a number, not {quoted(word)}{hint}")
    return number


def _parsed(word: str) -> Value:
    """As a value of TOML or of JSON; None if it is neither."""
    value: Value = None
    with suppress(ValueError, RecursionError):
        value = tomllib.loads(f"value = {word}")["value"]
    with suppress(ValueError, RecursionError):
        value = json.loads(word) if value is None else value
    return value
