"""Sets and removes one key or list item in a JSON object's text, keeping its layout and comments. The text must parse.

Members are found in the text's strict form, in which comments and trailing commas are spaces. An offset in that form
is also an offset in the text.
"""

import json
import re
from dataclasses import dataclass

from statusline_theme.hosts.settings import as_strict_json, comments_in, without_comments
from statusline_theme.userfiles.toml_values import Key, nested
from statusline_theme.values import Value

_BETWEEN_TOKENS = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()
_DEFAULT_INDENT = "  "


@dataclass
class _Member:
    """A key of an object, and where in the text it and its value stand. An item of a list is one without a name."""

    name: str | None
    start: int
    value_start: int
    end: int


@dataclass
class _Object:
    """The members of an object or a list, and the offsets of its brackets."""

    opening: int
    closing: int
    members: list[_Member]

    def member(self, name: str) -> _Member | None:
        """Return the member of this name, or None. Of two, the last one counts, as it does for a parser."""
        return next((member for member in reversed(self.members) if member.name == name), None)


@dataclass
class _Layout:
    """A file's line end, and the white space that it adds for each level."""

    newline: str
    indent: str

    def value_text(self, value: Value, indentation: str | None) -> str:
        """Return the value as JSON for a member with this indentation. With None, it stays on one line."""
        if indentation is None:
            return json.dumps(value, ensure_ascii=False)
        lines = json.dumps(value, ensure_ascii=False, indent=self.indent)
        return lines.replace("\n", self.newline + indentation)


def with_key(text: str, key: Key, value: Value) -> str:
    """Return the text with the key set to the value. Objects that lead to the key are made as needed."""
    newline = _newline_of(text)
    if not as_strict_json(text).strip():
        if text and not text.endswith("\n"):
            text += newline
        text += "{}" + newline
    strict = as_strict_json(text)
    parent = _read_object(strict, strict.index("{"))
    indent = _indentation(text, parent.members[0].start) if parent.members else None
    layout = _Layout(newline, indent or _DEFAULT_INDENT)
    for depth, name in enumerate(key):
        member = parent.member(name)
        rest = key[depth + 1 :]
        if not member:
            return _with_new_member(text, parent, name, nested(rest, value), layout)
        if not rest or strict[member.value_start] != "{":
            written = layout.value_text(nested(rest, value), _indentation(text, member.start))
            comments = _comment_lines(text, member, member.value_start)
            label = text[member.start : member.value_start]
            return text[: member.start] + comments + label + written + text[member.end :]
        parent = _read_object(strict, member.value_start)
    return text


def without_key(text: str, key: Key) -> str:
    """Return the text without the key, or unchanged if it has no such key."""
    strict = as_strict_json(text)
    opening = strict.find("{")
    for depth, name in enumerate(key, start=1):
        if opening < 0 or strict[opening] != "{":
            break
        parent = _read_object(strict, opening)
        member = parent.member(name)
        if not member:
            break
        if depth == len(key):
            return _without_member(text, parent, member)
        opening = member.value_start
    return text


def with_item(text: str, name: str, item: Value) -> str:
    """Return the text with an item added to the end of the list that a top-level key holds."""
    layout = _Layout(_newline_of(text), _DEFAULT_INDENT)
    items = _list_under(as_strict_json(text), name)
    if not items.members and not text[items.opening + 1 : items.closing]:
        return text[: items.closing] + layout.value_text(item, None) + text[items.closing :]
    return _with_new_member(text, items, None, item, layout)


def without_item(text: str, name: str, index: int) -> str:
    """Return the text without one item of the list that a top-level key holds."""
    items = _list_under(as_strict_json(text), name)
    return _without_member(text, items, items.members[index])


def _list_under(strict: str, name: str) -> _Object:
    """Read the list that a top-level key holds."""
    member = _read_object(strict, strict.index("{")).member(name)
    assert member
    return _read_object(strict, member.value_start)


def _newline_of(text: str) -> str:
    """Return the line end that the text uses."""
    return "\r\n" if "\r\n" in text else "\n"


def _without_member(text: str, parent: _Object, member: _Member) -> str:
    """Return the text without the member and one comma: its own, or else the one before it. Its comments stay."""
    index = parent.members.index(member)
    comma = _comma_after(text, member)
    if comma is None and index > 0:
        comma = _comma_after(text, parent.members[index - 1])
    before = text[: member.start]
    after = text[member.end :]
    if comma is not None and comma < member.start:
        before = text[:comma] + text[comma + 1 : member.start]
    elif comma is not None:
        after = text[member.end : comma] + text[comma + 1 :]
    before += _comment_lines(text, member, member.start)
    if len(before.rstrip()) == parent.opening + 1 and after.lstrip().startswith(("}", "]")):
        return before.rstrip() + after.lstrip()  # Nothing is left between the brackets, so they close up.
    # The line goes too, unless it holds something else, such as a comment.
    if _indentation(before, len(before)) is not None and re.match(r"[ \t]*\r?\n", after):
        return before.rstrip(" \t") + after.partition("\n")[2]
    if before.rstrip(" ").endswith("\n"):
        return before + after
    return before.removesuffix(" ") + after


def _comment_lines(text: str, member: _Member, start: int) -> str:
    """Return the member's comments from `start` on, each followed by a new line, so that they can go before it."""
    line_break = _newline_of(text) + (_indentation(text, member.start) or "")
    comments = comments_in(text[start : member.end])
    return "".join(comment + line_break for comment in comments)


def _with_new_member(text: str, parent: _Object, name: str | None, value: Value, layout: _Layout) -> str:
    """Return the text with a member added at the end of the object or list."""
    line_start = text.rfind("\n", 0, parent.opening) + 1
    outer_indentation = _blanks_at(text, line_start)
    indentation: str | None = outer_indentation + layout.indent
    if parent.members:
        indentation = _indentation(text, parent.members[-1].start)
    # The member goes after any comments, so that each stays with the member that it describes.
    offset = len(text[: parent.closing].rstrip())
    is_before_line_end = bool(text[offset : parent.closing].strip(" \t"))
    if is_before_line_end and without_comments(text)[offset - 1] == " ":
        # A comment ends this line, so the member needs a line of its own.
        offset += len(_blanks_at(text, offset))
        if indentation is None:
            indentation = outer_indentation
    gap = " " if indentation is None else layout.newline + indentation
    label = "" if name is None else f"{json.dumps(name)}: "
    member = f"{gap}{label}{layout.value_text(value, indentation)}"
    if not parent.members:
        if "\n" not in text[offset : parent.closing]:
            member += layout.newline + outer_indentation
        return text[:offset] + member + text[offset:]
    last = parent.members[-1]
    if _comma_after(text, last) is not None:
        return f"{text[:offset]}{member},{text[offset:]}"
    return f"{text[: last.end]},{text[last.end : offset]}{member}{text[offset:]}"


def _read_object(strict: str, opening: int) -> _Object:
    """Read the object or list whose opening bracket is at this offset."""
    members = []
    offset = _next_token(strict, opening + 1)
    while strict[offset] not in "}]":
        name, name_end = _DECODER.raw_decode(strict, offset) if strict[opening] == "{" else (None, offset)
        value_start = _next_token(strict, name_end)
        _, value_end = _DECODER.raw_decode(strict, value_start)
        members.append(_Member(name, offset, value_start, value_end))
        offset = _next_token(strict, value_end)
    return _Object(opening, offset, members)


def _next_token(strict: str, start: int) -> int:
    """Return the offset of the next key, value or brace from `start` on."""
    skipped = _BETWEEN_TOKENS.match(strict, start)
    return skipped.end() if skipped else start


def _comma_after(text: str, member: _Member) -> int | None:
    """Return the offset of the comma that follows the member, or None."""
    match = re.match(r"\s*,", without_comments(text)[member.end :])
    return member.end + match.end() - 1 if match else None


def _indentation(text: str, offset: int) -> str | None:
    """Return the white space between the start of a line and this offset, or None if anything else stands there."""
    before = text[text.rfind("\n", 0, offset) + 1 : offset]
    return None if before.strip() else before


def _blanks_at(text: str, offset: int) -> str:
    """Return the spaces and tabs that start at this offset."""
    rest = text[offset:]
    return rest.removesuffix(rest.lstrip(" \t"))
