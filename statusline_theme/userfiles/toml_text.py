"""Edits a TOML text one key at a time, keeping its order, its line ends and every comment. The text must parse.

tomlkit is given one statement at a time. Given a whole file, it takes the comments above a table for the end of the
table before, and would move or delete them with that one.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import tomlkit
from tomlkit.items import AoT, Table

from statusline_theme.userfiles.toml_values import Key, Written, as_written, key_text, lookup, nested, same, value_text
from statusline_theme.values import Value

# A string in any of TOML's four spellings. A `#` inside one starts no comment.
STRING = "|".join([r'"""(?:\\[\s\S]|[^\\])*?"{3,5}', r"'''[\s\S]*?'{3,5}", r'"(?:\\.|[^"\\])*"', r"'[^']*'"])


class _Statement(NamedTuple):
    """Whole lines: a `[header]`, a `key = value`, or a comment or blank line, which has no key."""

    kind: Literal["header", "pair", "other"]
    text: str
    key: Key = ()
    # The header that it stands under, or is.
    table: Key = ()


def with_key(text: str, key: Key, value: Value, header_depth: int | None = None, moved: Sequence[Written] = ()) -> str:
    """Each new table gets a header at the end of the file.

    With a `header_depth`, tables below that depth are inline, and a new header goes beside those that start as it does.
    `moved` are the items that are changing arrays, whose spelling and comments go with them.
    """
    old, statements = lookup(tomllib.loads(text), key), _statements(text)
    if same(old, value):
        return text
    if (at := _pair_holding(statements, key)) is not None:
        return _spliced(statements, at, at + 1, _with_inner_key(statements[at], key, value, moved))
    depth = len(key) if header_depth is None else header_depth
    if isinstance(value, Mapping) and value and (isinstance(old, dict) or (old is None and len(key) < depth)):
        for name, item in value.items():
            text = with_key(text, (*key, name), item, header_depth)
        for name in old.keys() - value.keys() if isinstance(old, dict) else ():
            text = without_key(text, (*key, name))
        return text
    others = _statements(without_key(text, key))
    edited = _with_new_key(others, key, value, header_depth, moved)
    return edited if others else edited.replace("\n", line_end(text))


def without_key(text: str, key: Key) -> str:
    """Removes a key or a whole table. A line with a comment is commented out, so that the comment keeps its sense."""
    statements = _statements(text)
    if lookup(tomllib.loads(text), key) is None:
        return text
    if (at := _pair_holding(statements, key)) is not None and statements[at].key != key:
        return _spliced(statements, at, at + 1, _with_inner_key(statements[at], key, None))
    kept: list[str] = []
    for at, statement in enumerate(statements):
        if statement.key[: len(key)] != key:
            kept.append(statement.text)
        elif _has_comment_at(statements, at):
            kept.append(_commented_out(statement.text))
        elif statement.kind == "header" and kept and not kept[-1].strip():
            kept.pop()  # The blank line above a table goes with it.
    return "".join(kept)


def with_pair_as_comment(text: str, key: tuple[str | int, ...]) -> str:
    """A number in the key counts the `[[table]]`s of that name. A key of an inline table is taken out instead."""
    statements, names = _statements(text), tuple(part for part in key if isinstance(part, str))
    indexes = [part for part in key if isinstance(part, int)]
    for at, statement in enumerate(statements):
        earlier = sum(other.kind == "header" and other.key == statement.table for other in statements[:at])
        if statement.kind == "pair" and statement.key == names and indexes in ([], [earlier - 1]):
            return _spliced(statements, at, at + 1, _commented_out(statement.text))
    return text if indexes else without_key(text, names)


def with_comments(text: str, key: Key, above: Sequence[str] = (), after: str = "") -> str:
    """On the line that holds the key or is its header. Raises KeyError if there is none."""
    statements = _statements(text)
    if (at := _line_of(statements, key)) is None:
        raise KeyError(key)
    line = statements[at].text.rstrip("\r\n") + (after and f"  {after}")
    return _spliced(statements, at, at + 1, "".join(f"{_indent(line)}{comment}\n" for comment in above) + f"{line}\n")


def has_comment(text: str, key: Key) -> bool:
    """Whether one stands on the key's lines or, for a table, under its header."""
    statements = _statements(text)
    at = _line_of(statements, key)
    return at is not None and _has_comment_at(statements, at)


def comments(text: str) -> list[str]:
    return [found.rstrip() for found in re.findall(f"{STRING}|#.*", text) if found.startswith("#")]


def written_value(text: str, key: Key) -> Written:
    """Empty unless a `key = value` holds it."""
    statements = _statements(text)
    if (at := _pair_holding(statements, key)) is not None:
        pair = statements[at]
        if (found := lookup(tomlkit.parse(pair.text.replace("\r\n", "\n")), key[len(pair.table) :])) is not None:
            return as_written(found)
    return Written(None, "")


def line_end(text: str) -> str:
    """The one that most lines have."""
    return "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"


def _has_comment_at(statements: list[_Statement], at: int) -> bool:
    end = _above_comments(statements, _next_header(statements, at + 1)) if statements[at].kind == "header" else at + 1
    return any(comments(statement.text) for statement in statements[at:end])


def _commented_out(lines: str) -> str:
    return re.sub(r"(?m)^(?=.)", "# ", lines)


def _with_inner_key(pair: _Statement, key: Key, value: Value, moved: Sequence[Written] = ()) -> str:
    """The pair's text with its value, or a key of its inline table, changed. None removes that key.

    A comment for which the new value has no place goes above the pair.
    """
    document = tomlkit.parse(pair.text.replace("\r\n", "\n"))
    table: dict[str, Value] = document
    name, *rest = key[len(pair.table) :]
    while rest and isinstance(inner := table.get(name), dict):
        table, (name, *rest) = inner, rest
    if value is None:
        del table[name]
    else:
        old = as_written(table[name]) if name in table and not isinstance(table[name], dict) else None
        lead = f"{_indent(pair.text)}{key_text((name,))} = "
        table[name] = tomlkit.value(value_text(nested(tuple(rest), value), lead, old, moved))  # type: ignore[assignment]
    edited = document.as_string()
    placed = comments(edited) + [line for item in moved for line in item.comments()]
    lost = Counter(comments(pair.text)) - Counter(line.rstrip() for line in placed)
    return "".join(f"{_indent(pair.text)}{line}\n" for line in lost.elements()) + edited


def _with_new_key(
    statements: list[_Statement], key: Key, value: Value, header_depth: int | None, moved: Sequence[Written]
) -> str:
    def shared(at: int) -> int:
        return max(depth for depth in range(len(key) + 1) if statements[at].key[:depth] == key[:depth])

    def line(lead: str, item: Value) -> str:
        return f"{lead}{value_text(item, lead, moved=moved)}\n"

    # It follows the last line that spells out most of it, as `thresholds.ok` does for `thresholds.warn`.
    lines = [at for at, found in enumerate(statements) if found.key and key[: len(found.table)] == found.table]
    sibling = max(reversed(lines), key=shared, default=None)
    depth = 0 if sibling is None else shared(sibling)
    # `[a.b.c]` makes `a.b` a table that only a header of its own can add to.
    implied = max((shared(at) for at, found in enumerate(statements) if found.kind == "header"), default=0)
    deepest = len(key) if isinstance(value, Mapping) and value else len(key) - 1
    header = key[: max(implied, min(header_depth or deepest, deepest))]
    if depth < len(header):
        pairs = nested(key[len(header) :], value)
        assert isinstance(pairs, Mapping)
        new = f"[{key_text(header)}]\n" + "".join(line(f"{key_text((name,))} = ", pairs[name]) for name in pairs)
        at = _beside_its_kind(statements, header) if header_depth else len(statements)
        spaced = at == 0 or (bool(header_depth) and not statements[at - 1].text.strip())
        return _spliced(statements, at, at, "\n" * (not spaced) + new + "\n" * (at < len(statements)))
    if sibling is None:
        at = _above_comments(statements, first_header := _next_header(statements, 0))
        if at == 0 and not header_depth:  # a comment that opens a settings file stays at its top
            at = first_header
        return _spliced(
            statements, at, at, line(f"{key_text(key[:1])} = ", nested(key[1:], value)) + "\n" * (at < len(statements))
        )
    lead = f"{_indent(statements[sibling].text)}{key_text(key[len(statements[sibling].table) : depth + 1])} = "
    return _spliced(statements, sibling + 1, sibling + 1, line(lead, nested(key[depth + 1 :], value)))


def _beside_its_kind(statements: list[_Statement], header: Key) -> int:
    """After the headers with the same first name; numbered ones stay in the order of their numbers."""
    kind = [at for at, found in enumerate(statements) if found.kind == "header" and found.key[0] == header[0]]
    own = "".join(header[1:2])
    later = [
        at for at in kind if (other := "".join(statements[at].key[1:2])).isdigit() and other.zfill(9) > own.zfill(9)
    ]
    if not kind:
        following = [at for at, found in enumerate(statements) if found.kind == "header" and found.key[0] == "segment"]
        # A theme reads best with its rows first.
        return _above_comments(statements, following[0]) if following and header[0] == "line" else len(statements)
    return _above_comments(statements, later[0] if later else _next_header(statements, kind[-1] + 1))


def _statements(text: str) -> list[_Statement]:
    statements: list[_Statement] = []
    pending = ""
    table: Key = ()
    for line in re.findall(r".*\n|.+", text):
        pending += line
        may_end = pending == line or any(closer in line for closer in ("]", "}", '"""', "'''"))
        if may_end and (statement := _parsed(pending)):
            key = table + statement.key if statement.kind == "pair" else statement.key
            table = key if statement.kind == "header" else table
            statements.append(statement._replace(key=key, table=table))
            pending = ""
    return statements


@lru_cache(maxsize=4096)
def _parsed(lines: str) -> _Statement | None:
    """None if the statement goes on in the next line."""
    try:
        if not tomllib.loads(lines):
            return _Statement("other", lines)
    except tomllib.TOMLDecodeError:
        return None
    key: list[str] = []
    body = tomlkit.parse(lines).body
    while named := [(name, item) for name, item in body if name]:
        name, item = named[0]
        key.append(name.key)
        item = item[0] if isinstance(item, AoT) else item
        body = item.value.body if isinstance(item, Table) else []
    return _Statement("header" if isinstance(item, Table) else "pair", lines, tuple(key))


def _pair_holding(statements: list[_Statement], key: Key) -> int | None:
    pairs = (at for at, found in enumerate(statements) if found.kind == "pair" and key[: len(found.key)] == found.key)
    return next(pairs, None)


def _line_of(statements: list[_Statement], key: Key) -> int | None:
    return next((at for at, found in enumerate(statements) if found.key == key), _pair_holding(statements, key))


def _next_header(statements: list[_Statement], start: int) -> int:
    return next((at for at in range(start, len(statements)) if statements[at].kind == "header"), len(statements))


def _above_comments(statements: list[_Statement], at: int) -> int:
    """Where the comments right above a statement start. A `#:schema` line belongs to the file instead."""
    while 0 < at < len(statements) and re.match(r"[ \t]*#(?!:schema)", statements[at - 1].text):
        at -= 1
    return at


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())


def _spliced(statements: list[_Statement], start: int, end: int, new: str) -> str:
    texts = [statement.text for statement in statements]
    if start and not texts[start - 1].endswith("\n"):
        new = f"\n{new}"
    return "".join([*texts[:start], re.sub(r"\r?\n", line_end("".join(texts)), new), *texts[end:]])
