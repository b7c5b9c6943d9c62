"""Defines a segment, and sets or resets its keys, from the words of a command line."""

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
    """Give a segment its text, and so make it if it is new."""
    require_valid_name(name)
    document.change(("segment", name, "text"), _value_from_words(("text",), forms))


def require_valid_name(name: str) -> None:
    """Raise UserError unless a new segment may have this name."""
    if not _NAME.fullmatch(name):
        raise UserError(f"{quoted(name)} cannot be a segment's name: use letters, digits, - and _")


def set_key(
    document: ThemeDocument, name: str, dotted_key: str, words: Sequence[str], glyphs: Mapping[str, str]
) -> None:
    """Set one key of a segment, or a variable that it reads, to the value that the words give.

    `glyphs` are the icons that the theme has names for.
    """
    if variable := _variable_key(document, name, dotted_key):
        text = " ".join(words)
        parsed = _parse_literal(text)
        document.change(variable, text if parsed is None else parsed)
        return
    key = _checked_key(document, name, dotted_key)
    value = _value_from_words(key, words)
    if key == ("icon",) and isinstance(value, str) and _is_literal_icon(value, glyphs):
        # A segment can only name its icon, so the symbol gets a name under [icons].
        document.set(("icons", f"{name}_icon"), value)
        value = f"{name}_icon"
    steps = document.thresholds(name)
    full_key = ("segment", name, *key)
    if _is_one_threshold(key):
        document.set_thresholds(name, steps | {key[1]: value})
    elif key == ("thresholds",) and isinstance(value, dict):
        # As in a file, a table that names a new step replaces the others.
        has_new_step = not value.keys() <= steps.keys()
        document.set_thresholds(name, value if has_new_step else steps | value)
    elif value is False and key != ("when",) and document.inherited(full_key) is None:
        document.unset(full_key)
    else:
        document.change(full_key, value)
        if key == ("value",):  # This key decides whether the file's own steps replace the parent's.
            document.set_thresholds(name, steps)


def reset(document: ThemeDocument, name: str, dotted_key: str | None) -> None:
    """Take back the theme's changes to one key of a segment, or to all, so that the parent's values apply again."""
    if variable := _variable_key(document, name, dotted_key or ""):
        document.unset(variable)
        return
    key = _checked_key(document, name, dotted_key)
    inherited = document.inherited(("segment", name))
    if not key and inherited is None and is_on_line(document, name):
        raise UserError(f"{quoted(name)} is your own segment, so this would delete it; `segment remove {name}` first")
    steps = document.thresholds(name)
    if _is_one_threshold(key):
        start = lookup(inherited, key)
        document.set_thresholds(name, steps | {key[1]: False if start is None else start})
        return
    document.unset(("segment", name, *key))
    if key == ("value",) and document.inherited(("segment", name, "value")):
        document.set_thresholds(name, steps)


def is_on_line(document: ThemeDocument, name: str) -> bool:
    """Whether any row of the line shows the segment."""
    return any(name in entries.names(row.left + row.right) for row in document.rows().values())


def _is_one_threshold(key: Key) -> bool:
    """Whether a segment's key is such as `thresholds.warn`. No other key that can be set has two parts."""
    return len(key) > 1


def _is_literal_icon(text: str, glyphs: Mapping[str, str]) -> bool:
    """Whether the text is a symbol to show as it is, and not the name of an icon or a misspelling of one."""
    return bool(text) and text not in glyphs and not re.fullmatch(r"\w\w+", text, re.ASCII)


def _variable_key(document: ThemeDocument, name: str, dotted_key: str) -> Key | None:
    """Return the key under `[vars]` that is meant, or None if the segment reads no such variable.

    To a user, a variable that the segment reads, such as `bar_width`, is one of its keys.
    """
    variable = dotted_key.removeprefix("vars.")
    read = variables_in([document.inherited(("segment", name)), document.get(("segment", name))])
    return ("vars", variable) if variable in read and dotted_key not in keys.SEGMENT.keys else None


def _checked_key(document: ThemeDocument, name: str, dotted_key: str | None) -> Key:
    """Return the key within the segment, which is empty for all of it. Raise UserError if either is unknown."""
    document.require_segment(name)
    if dotted_key is None:
        return ()
    first, _, step = dotted_key.partition(".")
    if first == "thresholds" or dotted_key in keys.SEGMENT.keys:
        return (first, step) if step else (first,)
    hint = keys.SEGMENT.hint_for(first)
    if first in keys.SEGMENT.keys:
        hint = f"{quoted(first)} is set as a whole"
    elif first == "run":
        hint = f"that is a key of a command: `statusline-theme segment add {name} --run LINE` changes what it runs"
    elif first in keys.THEME.keys:
        hint = f"that is a key of the whole theme: {_theme_key_hint(first)}"
    raise UserError(f"a segment has no key {quoted(dotted_key)}; {hint}")


def _theme_key_hint(key: str) -> str:
    """Return a hint on how to change a key that belongs to the whole theme."""
    if key in keys.APPEARANCE:
        return f"`statusline-theme use --{key} NAME` changes it"
    return "write it in the theme's file, as `statusline-theme docs themes` describes"


def _value_from_words(key: Key, words: Sequence[str]) -> Value:
    """Return the value that the words give a segment's key. Text needs no quotes, and `false` takes a key away."""
    if len(words) > 1:
        if key != ("text",):
            raise UserError(f"{key_text(key)} takes one value; put it in quotes if it holds spaces")
        return list(words)
    word = words[0]
    if word.lower() == "false" or (key == ("when",) and word.lower() == "true"):
        return word.lower() == "true"
    if key == ("priority",) or _is_one_threshold(key):
        return _parse_number(key, word)
    parsed = _parse_literal(word)
    if key == ("text",) and isinstance(parsed, list) and parsed and all(isinstance(form, str) for form in parsed):
        return parsed
    if key == ("rules",) and isinstance(parsed, list | dict):
        return parsed if isinstance(parsed, list) else [parsed]
    if key == ("thresholds",) and isinstance(parsed, dict):
        return parsed
    if key[0] in _EXAMPLES:
        raise UserError(f"{quoted(word)} cannot be read as {key[0]}; {_EXAMPLES[key[0]]}")
    return word


def _parse_number(key: Key, word: str) -> Value:
    """Return the number in a word such as 50, 50% or $5. Raise UserError if it holds none."""
    number = _parse_literal(word.strip().removesuffix("%").removeprefix("$"))
    if type(number) not in (int, float):
        is_swapped = _is_one_threshold(key) and type(_parse_literal(key[1])) is int
        hint = f"; the style comes first: thresholds.{word} {key[1]}" if is_swapped else ""
        raise UserError(f"{key_text(key)} must be a number, not {quoted(word)}{hint}")
    return number


def _parse_literal(word: str) -> Value:
    """Return the word read as a value of TOML or else of JSON, or None if it is neither."""
    value: Value = None
    with suppress(ValueError, RecursionError):
        value = tomllib.loads(f"value = {word}")["value"]
    if value is None:
        with suppress(ValueError, RecursionError):
            value = json.loads(word)
    return value
