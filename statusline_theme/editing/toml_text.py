"""Sets and removes one key in a TOML text, keeping its comments and order. The text must parse."""

import re
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Table


def with_key(text: str, key: tuple[str, ...], value: Any) -> str:
    document = tomlkit.parse(text)
    table: Any = document
    depth = 0
    while depth < len(key) - 1 and isinstance(table.get(key[depth]), dict):
        table, depth = table[key[depth]], depth + 1
    for outer in reversed(key[depth + 1 :]):
        value = {outer: value}
    if isinstance(value, dict) and key[depth] not in table and not isinstance(table, InlineTable):
        return _with_appended_table(text, key[: depth + 1], value)
    table[key[depth]] = value
    return _in_line_endings_of(text, tomlkit.dumps(document))


def without_key(text: str, key: tuple[str, ...]) -> str:
    document = tomlkit.parse(text)
    table: Any = document
    for name in key[:-1]:
        table = table.get(name) if isinstance(table, dict) else None
    if not isinstance(table, dict) or key[-1] not in table:
        return text
    removed = table[key[-1]]
    # To tomlkit, the comments above the next table belong to this one.
    if isinstance(removed, Table) and (start := text.find(body := removed.as_string())) > 0:
        header = text.rfind("\n", 0, start - 1) + 1
        comments = re.search(r"^(?:[ \t]*(?:#.*)?\r?\n)*(?:[ \t]*#.*)?\Z", body, re.MULTILINE)
        if body and comments and text[header:].lstrip().startswith("["):
            return re.sub(r"(?<=\n)\r?\n\Z", "", text[:header]) + text[start + comments.start() :]
    del table[key[-1]]
    return _in_line_endings_of(text, tomlkit.dumps(document))


def _with_appended_table(text: str, key: tuple[str, ...], value: Any) -> str:
    """At the end, where it cannot come between another table and the comment above that."""
    for outer in reversed(key):
        value = {outer: value}
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    return _in_line_endings_of(text, text + gap + tomlkit.dumps(value))


def _in_line_endings_of(original: str, edited: str) -> str:
    only_crlf = 0 < original.count("\r\n") == original.count("\n")
    return edited.replace("\r\n", "\n").replace("\n", "\r\n") if only_crlf else edited
