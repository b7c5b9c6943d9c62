"""Sets and removes one key in the text of a JSON object, which may hold comments. The text must parse."""

import json
import re
from dataclasses import dataclass

from statusline_theme.hosts.settings import as_strict_json, without_comments
from statusline_theme.values import Value

_SKIPPED = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


@dataclass
class Member:
    """A key of an object, and where in the text it and its value stand."""

    key: str
    start: int
    value_start: int
    end: int


def with_key(text: str, key: tuple[str, ...], value: Value) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    if not as_strict_json(text).strip():
        text += (newline if text[-1:] not in ("", "\n") else "") + "{}" + newline
    strict = as_strict_json(text)
    opening = strict.index("{")
    members, closing = _members(strict, opening)
    unit = _indentation(text, members[0].start) if members else "  "
    for depth, name in enumerate(key):
        member = _last_named(members, name)
        if member and depth < len(key) - 1 and strict[member.value_start] == "{":
            opening = member.value_start
            members, closing = _members(strict, opening)
            continue
        for outer in reversed(key[depth + 1 :]):
            value = {outer: value}
        if member:
            written = _dumped(value, _indentation(text, member.start), unit, newline)
            return text[: member.value_start] + written + text[member.end :]
        return _appended(text, members, opening, closing, name, value, unit, newline)
    return text


def without_key(text: str, key: tuple[str, ...]) -> str:
    strict = as_strict_json(text)
    members, member = [], None
    opening = strict.find("{")
    for name in key:
        members = _members(strict, opening)[0] if strict[opening : opening + 1] == "{" else []
        if (member := _last_named(members, name)) is None:
            return text
        opening = member.value_start
    assert member
    cuts = [(member.start, member.end)]
    index = members.index(member)
    for neighbour in (member, *members[index - 1 : index]):
        if (comma := _comma_after(text, neighbour)) is not None:
            cuts.append((comma, comma + 1))
            break
    start = member.start - sum(end - begin for begin, end in cuts if begin < member.start)
    for begin, end in sorted(cuts, reverse=True):
        text = text[:begin] + text[end:]
    before, after = text[:start], text[start:]
    # The line goes too, unless it holds something else, such as a comment.
    if _indentation(text, start) is not None and re.match(r"[ \t]*\r?\n", after):
        return before.rstrip(" \t") + after.partition("\n")[2]
    return before.removesuffix(" ") + after if before.strip(" ")[-1:] != "\n" else before + after


def _members(strict: str, opening: int) -> tuple[list[Member], int]:
    """The members of the object that opens there, and where it closes."""

    def next_token(start: int) -> int:
        skipped = _SKIPPED.match(strict, start)
        return skipped.end() if skipped else start

    members, at = [], next_token(opening + 1)
    while strict[at] != "}":
        key, key_end = _DECODER.raw_decode(strict, at)
        value_start = next_token(key_end)
        members.append(Member(key, at, value_start, _DECODER.raw_decode(strict, value_start)[1]))
        at = next_token(members[-1].end)
    return members, at


def _last_named(members: list[Member], name: str) -> Member | None:
    return next((member for member in reversed(members) if member.key == name), None)


def _comma_after(text: str, member: Member) -> int | None:
    match = re.match(r"\s*,", without_comments(text)[member.end :])
    return member.end + match.end() - 1 if match else None


def _indentation(text: str, at: int) -> str | None:
    """None if something else stands before it on its line."""
    before = text[text.rfind("\n", 0, at) + 1 : at]
    return None if before.strip() else before


def _dumped(value: Value, indentation: str | None, unit: str | None, newline: str) -> str:
    if indentation is None:
        return json.dumps(value, ensure_ascii=False)
    return json.dumps(value, ensure_ascii=False, indent=unit or "  ").replace("\n", newline + indentation)


def _appended(
    text: str,
    members: list[Member],
    opening: int,
    closing: int,
    name: str,
    value: Value,
    unit: str | None,
    newline: str,
) -> str:
    outer = re.findall(r"[ \t]*", text[text.rfind("\n", 0, opening) + 1 :])[0]
    indentation = _indentation(text, members[-1].start) if members else outer + (unit or "  ")
    # After any comments, so that each stays with the member that it describes.
    at = len(text[:closing].rstrip())
    if text[at:closing].strip(" \t") and without_comments(text)[at - 1] == " ":
        at += len(re.findall(r"[ \t]*", text[at:])[0])
        indentation = outer if indentation is None else indentation
    member = f"{json.dumps(name)}: {_dumped(value, indentation, unit, newline)}"
    member = f" {member}" if indentation is None else newline + indentation + member
    if not members:
        return text[:at] + member + ("" if "\n" in text[at:closing] else newline + outer) + text[at:]
    if _comma_after(text, members[-1]) is not None:
        return f"{text[:at]}{member},{text[at:]}"
    return f"{text[: members[-1].end]},{text[members[-1].end : at]}{member}{text[at:]}"
