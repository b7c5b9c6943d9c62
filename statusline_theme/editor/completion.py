"""Completes fields and filters in a template or an expression, at the cursor."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial

from rich.text import Text

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Entry, Item, words
from statusline_theme.editor.selection import Selection
from statusline_theme.hosts import names as host_names
from statusline_theme.preview.reference.fields import FieldEntry, field_entries, member_entry
from statusline_theme.preview.reference.filters import filter_entries
from statusline_theme.sources.catalog import FIELDS

_CLOSED_STRING = re.compile(r"'[^']*'|\"[^\"]*\"")
_WORD = re.compile(r"(\|\s*)?([A-Za-z_][\w.]*|)$")
_KEYWORDS = ("if", "else", "elif", "endif", "for", "endfor", "in", "is", "not", "and", "or", "set", "true", "false")
# The names that a segment's own keys give, by key.
_LOCALS = {
    "value": {"value": "The segment's number", "level": "The threshold that its number has reached"},
    "each": {"item": "One item of the segment's list"},
}

known_filters = lru_cache(maxsize=1)(filter_entries)


@cache
def known_fields() -> dict[str, FieldEntry]:
    """By the name that a template writes, such as `quota.week.percent`."""
    found: dict[str, FieldEntry] = {}
    for entry in field_entries():
        tables = [member_entry(entry, holder) for holder in entry.member_of if FIELDS[holder].kind == "table"]
        for each in tables if entry.member_of else [entry]:
            if not each.written.startswith("task."):
                found[each.written] = each
    return found


def hosts_text(names: list[str], first: str = "") -> str:
    lacking = [name for name in host_names() if name not in names]
    if len(lacking) < min(3, len(names)):
        return f"all but {', '.join(lacking)}" if lacking else "all hosts"
    return ", ".join(sorted(names, key=lambda name: name != first))


def plain(markdown: str) -> str:
    return markdown.replace("`", "")


class Completer:
    def __init__(self, editor: Editor, is_template: bool = True) -> None:
        self._editor = editor
        self.is_template = is_template

    def items(self, entry: Entry) -> list[Item]:
        code = entry.text[: entry.cursor]
        if self.is_template:
            opened = max(code.rfind("{{"), code.rfind("{%"))
            if opened < 0 or re.search(r"[}%]\}", code[opened + 2 :]):
                return []
            code = code[opened + 2 :]
        code = _CLOSED_STRING.sub("0", code)
        if "'" in code or '"' in code:
            return []
        found = _WORD.search(code)
        assert found
        pipe, word, before = found[1], found[2], code[: found.start()].rstrip()
        after_operand = re.search(r"[\w)\]]$", before) and re.split(r"\W", before)[-1] not in _KEYWORDS
        if not pipe and (after_operand or word in _KEYWORDS):
            return []
        offers = [offer for offer in (self._filters() if pipe else self._fields()) if word.lower() in offer[0]]
        if [name for name, _, _ in offers] == [word]:
            return []
        offers.sort(key=lambda offer: (offer[0] != word, not offer[0].startswith(word)))
        return [
            Item(name, detail, partial(_complete, entry, len(word), name), about=about)
            for name, detail, about in offers
        ]

    def open_braces(self, entry: Entry) -> None:
        before = entry.text[: entry.cursor]
        if before.rfind("{{") <= before.rfind("}}"):
            entry.text, entry.cursor = f"{before}{{{{  }}}}{entry.text[entry.cursor :]}", entry.cursor + 3

    def _filters(self) -> Iterator[tuple[str, Text, str]]:
        for found in known_filters(self._editor.session.environment):
            about = f"{found.usage}: {found.example} gives {found.result}" if found.result else found.usage
            yield found.name, words((plain(found.plain_meaning), QUIET)), about

    def _fields(self) -> Iterator[tuple[str, Text, str]]:
        selection = Selection(self._editor)
        theme, grants = selection.compiled.theme, self._editor.session.settings.grants
        for key, names in _LOCALS.items():
            for name, meaning in names.items() if selection.get(key) else ():
                yield name, words((meaning, QUIET)), f"From {key} = {selection.text(key)}"
        for name, found in known_fields().items():
            example = f"; for example {found.example}" if found.example else ""
            about = f"{found.kind.capitalize()}{example}. On {hosts_text(found.hosts)}."
            yield name, words((plain(found.plain_meaning), QUIET)), about
        for name in [*(f"env.{name}" for name in grants["env"]), *(f"command.{name}" for name in grants["commands"])]:
            yield name, words(("Granted in your config", QUIET)), ""
        for name, value in theme["vars"].items():
            yield f"vars.{name}", words((str(value), QUIET)), "A constant of the theme"
        for name, glyph in theme["icons"].items():
            yield f"icons.{name}", words(glyph), "A glyph that follows the glyph set"


def _complete(entry: Entry, typed: int, name: str) -> None:
    rest = re.sub(r"^[\w.]*" if typed else "^", "", entry.text[entry.cursor :])
    before = entry.text[: entry.cursor - typed] + name
    entry.text, entry.cursor = before + rest, len(before)
