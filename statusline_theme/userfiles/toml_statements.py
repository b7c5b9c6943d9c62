"""Splits a TOML text into statements, so that one can be edited while the rest stay as they are.

The text must be valid TOML.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from statusline_theme.userfiles.positions import KEY_PART, unquoted_name
from statusline_theme.userfiles.toml_values import Key

# This matches a string in any of TOML's four spellings. A `#` or a bracket inside one is only text.
STRING = "|".join([r'"""(?:\\[\s\S]|[^\\])*?"{3,5}', r"'''[\s\S]*?'{3,5}", r'"(?:\\.|[^"\\])*"', r"'[^']*'"])
_TOKEN = re.compile(rf"{STRING}|#.*|[\[\]{{}}\n]")


class Statement(NamedTuple):
    """One or more whole lines: a `[header]`, a pair (`key = value`), or a comment or blank line."""

    kind: Literal["header", "pair", "other"]
    text: str
    # This is the full key, from the top of the file. A comment or a blank line has none.
    key: Key
    # This is the key of the header that the statement stands under. For a header, it is its own.
    table: Key


def split_statements(text: str) -> list[Statement]:
    """Return the statements of a TOML text. Their texts, joined, are the whole text."""
    statements = []
    table: Key = ()
    for lines in _statement_texts(text):
        content = lines.strip()
        if not content or content.startswith("#"):
            statements.append(Statement("other", lines, (), table))
        elif content.startswith("["):
            table = _leading_key(content.lstrip("["))
            statements.append(Statement("header", lines, table, table))
        else:
            statements.append(Statement("pair", lines, table + _leading_key(content), table))
    return statements


def _statement_texts(text: str) -> Iterator[str]:
    """Cut the text after each line end that is outside all strings, arrays and inline tables."""
    start = 0
    open_brackets = 0
    for token in _TOKEN.finditer(text):
        if token[0] in ("[", "{"):
            open_brackets += 1
        elif token[0] in ("]", "}"):
            open_brackets -= 1
        elif token[0] == "\n" and not open_brackets:
            yield text[start : token.end()]
            start = token.end()
    if start < len(text):
        yield text[start:]


def _leading_key(text: str) -> Key:
    """Return the names of the dotted key that the text starts with."""
    names = []
    for part in KEY_PART.finditer(text):
        names.append(unquoted_name(part["name"]))
        if not part["dot"]:
            break
    return tuple(names)


def find_pair(statements: list[Statement], key: Key) -> int | None:
    """Return the index of the pair that sets the key, itself or within an inline table, or None."""
    for index, statement in enumerate(statements):
        if statement.kind == "pair" and key[: len(statement.key)] == statement.key:
            return index
    return None


def find_header_or_pair(statements: list[Statement], key: Key) -> int | None:
    """Return the index of the header that opens the key's table or of the pair that sets the key, or None."""
    for index, statement in enumerate(statements):
        if statement.key == key:
            return index
    return find_pair(statements, key)


def next_header(statements: list[Statement], start: int) -> int:
    """Return the index of the first header from `start` on, or the number of statements if none follows."""
    for index in range(start, len(statements)):
        if statements[index].kind == "header":
            return index
    return len(statements)


def start_of_comments_above(statements: list[Statement], index: int) -> int:
    """Return the index at which the comments right above a statement start.

    A `#:schema` line does not count, since it belongs to the whole file.
    """
    while 0 < index < len(statements) and re.match(r"[ \t]*#(?!:schema)", statements[index - 1].text):
        index -= 1
    return index
