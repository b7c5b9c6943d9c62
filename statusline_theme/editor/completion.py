"""Completes the names of fields and filters at the cursor, in a template or an expression."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import NamedTuple

from rich.text import Text

from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import MenuItem, TextInput
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.wording import describe_hosts, without_backticks
from statusline_theme.hosts.surface import Surface
from statusline_theme.preview.reference.fields import FieldEntry, field_entries, member_entry
from statusline_theme.preview.reference.filters import filter_entries
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.sources.catalog import FIELDS

_CLOSED_STRING = re.compile(r"'[^']*'|\"[^\"]*\"")
_END_OF_TAG = re.compile(r"[}%]\}")
# This matches any text, since the word may be empty.
_LAST_WORD = re.compile(r"(?P<pipe>\|\s*)?(?P<word>[A-Za-z_][\w.]*|)$")
_KEYWORDS = ("if", "else", "elif", "endif", "for", "endfor", "in", "is", "not", "and", "or", "set", "true", "false")
# The names that a segment's templates can use once the segment has one of these keys.
_LOCALS_BY_KEY = {
    "value": {"value": "The segment's number", "level": "The threshold that its number has reached"},
    "each": {"item": "One item of the segment's list"},
}

known_filters = lru_cache(maxsize=1)(filter_entries)


@cache
def known_fields(surface: Surface) -> dict[str, FieldEntry]:
    """Return the fields that a surface can read, by the name that a template writes, such as `quota.week.percent`."""
    fields: list[FieldEntry] = []
    for entry in field_entries():
        if entry.member_of:
            fields += [member_entry(entry, holder) for holder in entry.member_of if FIELDS[holder].kind == "table"]
        else:
            fields.append(entry)
    has_task = surface == "subagents"
    return {field.written: field for field in fields if has_task or not field.written.startswith("task.")}


class _Candidate(NamedTuple):
    """A name that could complete the word at the cursor."""

    name: str
    detail: Text
    description: str


@dataclass
class Completer:
    """Offers the names that can stand at the cursor of a text input."""

    _editor: Editor
    # Whether the text is a template, with its code in braces. Otherwise all of it is one expression.
    is_template: bool = True

    def suggestions(self, text_input: TextInput) -> list[MenuItem]:
        """Return a menu item for each name that would complete the word at the cursor, the best match first."""
        code = self._code_before_cursor(text_input)
        if code is None:
            return []
        match = _LAST_WORD.search(code)
        assert match
        word = match["word"]
        if match["pipe"]:
            candidates = self._filters()
        elif word in _KEYWORDS or _ends_with_operand(code[: match.start()]):
            return []
        else:
            candidates = self._variables()
        found = [candidate for candidate in candidates if word.lower() in candidate.name]
        if len(found) == 1 and found[0].name == word:
            return []
        found.sort(key=lambda candidate: (candidate.name != word, not candidate.name.startswith(word)))
        return [
            MenuItem(name, detail, partial(_replace_word, text_input, len(word), name), description=description)
            for name, detail, description in found
        ]

    def _code_before_cursor(self, text_input: TextInput) -> str | None:
        """Return the expression up to the cursor, or None if the cursor is in plain text or inside a string."""
        code = text_input.text[: text_input.cursor]
        if self.is_template:
            tag_start = max(code.rfind("{{"), code.rfind("{%"))
            if tag_start < 0:
                return None
            code = code[tag_start + 2 :]
            if _END_OF_TAG.search(code):
                return None
        # A whole string is just an operand, so any quote that is left has not been closed.
        code = _CLOSED_STRING.sub("0", code)
        if "'" in code or '"' in code:
            return None
        return code

    def _filters(self) -> Iterator[_Candidate]:
        """Yield a candidate for completion for each filter."""
        for entry in known_filters(self._editor.session.environment):
            description = f"{entry.usage}: {entry.example} gives {entry.result}" if entry.result else entry.usage
            yield _Candidate(entry.name, styled_text((without_backticks(entry.plain_meaning), QUIET)), description)

    def _variables(self) -> Iterator[_Candidate]:
        """Yield every name that the selected segment can read: its own, the fields, the grants and the theme's."""
        selection = Selection(self._editor)
        theme = selection.compiled.theme
        for key, meanings in _LOCALS_BY_KEY.items():
            if selection.get(key):
                for name, meaning in meanings.items():
                    yield _Candidate(name, styled_text((meaning, QUIET)), f"From {key} = {selection.text(key)}")
        for name, field in known_fields(self._editor.surface).items():
            example = f"; for example {field.example}" if field.example else ""
            description = f"{field.kind.capitalize()}{example}. On {describe_hosts(field.hosts)}."
            yield _Candidate(name, styled_text((without_backticks(field.plain_meaning), QUIET)), description)
        grants = self._editor.session.settings_in(self._editor.session.state).grants
        granted = [f"env.{name}" for name in grants["env"]]
        granted += [f"command.{name}" for name in grants["commands"]]
        for name in granted:
            yield _Candidate(name, styled_text(("Granted in your config", QUIET)), "")
        for name, value in theme["vars"].items():
            yield _Candidate(f"vars.{name}", styled_text((str(value), QUIET)), "A constant of the theme")
        for name, glyph in theme["icons"].items():
            yield _Candidate(f"icons.{name}", styled_text(glyph), "A glyph that follows the glyph set")


def insert_braces(text_input: TextInput) -> None:
    """Insert `{{  }}` with the cursor in the middle, unless the cursor is between braces already."""
    before = text_input.text[: text_input.cursor]
    after = text_input.text[text_input.cursor :]
    if before.rfind("{{") <= before.rfind("}}"):
        text_input.text = before + "{{  }}" + after
        text_input.cursor += len("{{ ")


def _ends_with_operand(code: str) -> bool:
    """Whether the code ends with a value, so that an operator must come next and no name can."""
    code = code.rstrip()
    last_word = re.split(r"\W", code)[-1]
    return bool(re.search(r"[\w)\]]$", code)) and last_word not in _KEYWORDS


def _replace_word(text_input: TextInput, typed_length: int, name: str) -> None:
    """Put a name in place of the word at the cursor, of which `typed_length` characters are before the cursor."""
    before = text_input.text[: text_input.cursor - typed_length]
    after = text_input.text[text_input.cursor :]
    if typed_length:
        after = re.sub(r"^[\w.]*", "", after)
    text_input.text = before + name + after
    text_input.cursor = len(before + name)
