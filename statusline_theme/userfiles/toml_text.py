"""Edits a TOML text one key at a time, keeping its order, its line ends and every comment. The text must parse.

tomlkit is given one statement at a time. Given a whole file, it takes the comments above a table for the end of the
table before, and would move or delete them with that one.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import tomlkit

from statusline_theme.userfiles.toml_statements import (
    STRING,
    Statement,
    find_header_or_pair,
    find_pair,
    next_header,
    split_statements,
    start_of_comments_above,
)
from statusline_theme.userfiles.toml_values import (
    Key,
    WrittenValue,
    as_written,
    indent_of,
    key_text,
    lookup,
    nested,
    same,
    value_text,
)
from statusline_theme.values import Value


def with_key(
    text: str, key: Key, value: Value, header_depth: int | None = None, moved: Sequence[WrittenValue] = ()
) -> str:
    """Return the text with the key set to the value.

    Each new table gets a header at the end of the file. With a `header_depth`, tables below that depth are inline
    instead, and a new header goes beside those that start with the same name. `moved` are the items that are going from
    one array to another, whose spelling and comments go with them.
    """
    old = lookup(tomllib.loads(text), key)
    if same(old, value):
        return text
    statements = split_statements(text)
    index = find_pair(statements, key)
    if index is not None:
        return _spliced(statements, index, index + 1, _edited_pair(statements[index], key, value, moved))
    if isinstance(value, Mapping) and value:
        if isinstance(old, dict):
            return _with_members(text, key, value, header_depth, removing=old.keys() - value.keys())
        if old is None and header_depth is not None and len(key) < header_depth:
            return _with_new_tables(text, key, value, header_depth)
    if old is not None:
        statements = split_statements(without_key(text, key))
    edited = _with_new_key(statements, key, value, header_depth, moved)
    if not statements:
        # No line was left to show which line end the file uses.
        return edited.replace("\n", line_end(text))
    return edited


def without_key(text: str, key: Key, comment_out: bool = True) -> str:
    """Return the text without a key or a whole table.

    A line that has a comment is commented out instead, so that the comment keeps its sense. Without `comment_out`,
    only the comment stays.
    """
    if lookup(tomllib.loads(text), key) is None:
        return text
    statements = split_statements(text)
    holder = find_pair(statements, key)
    if holder is not None and statements[holder].key != key:
        return _spliced(statements, holder, holder + 1, _edited_pair(statements[holder], key, None))
    kept: list[str] = []
    for index, statement in enumerate(statements):
        if statement.key[: len(key)] != key:
            kept.append(statement.text)
        elif comment_out and _has_comment_at(statements, index):
            kept.append(_commented_out(statement.text))
        elif own_comments := comments(statement.text):
            kept += [comment + line_end(text) for comment in own_comments]
        elif statement.kind == "header" and kept and not kept[-1].strip():
            kept.pop()  # The blank line above a table goes with it.
    return "".join(kept)


def with_pair_as_comment(text: str, key: tuple[str | int, ...]) -> str:
    """Return the text with the key's `key = value` commented out.

    A number in the key is the index of a `[[table]]`. A key of an inline table is removed instead.
    """
    names = tuple(part for part in key if isinstance(part, str))
    table_indexes = [part for part in key if isinstance(part, int)]
    statements = split_statements(text)
    headers_seen: Counter[Key] = Counter()
    for index, statement in enumerate(statements):
        if statement.kind == "header":
            headers_seen[statement.key] += 1
        elif statement.kind == "pair" and statement.key == names:
            table_index = headers_seen[statement.table] - 1
            if not table_indexes or table_indexes == [table_index]:
                return _spliced(statements, index, index + 1, _commented_out(statement.text))
    return text if table_indexes else without_key(text, names)


def with_comments(text: str, key: Key, above: Sequence[str] = (), after: str = "") -> str:
    """Return the text with comments added above and after the key's line. Raise KeyError if it has no line."""
    statements = split_statements(text)
    index = find_header_or_pair(statements, key)
    if index is None:
        raise KeyError(key)
    line = statements[index].text.rstrip("\r\n")
    if after:
        line += f"  {after}"
    lines_above = "".join(f"{indent_of(line)}{comment}\n" for comment in above)
    return _spliced(statements, index, index + 1, f"{lines_above}{line}\n")


def has_comment(text: str, key: Key) -> bool:
    """Whether a comment stands on the key's lines or, for a table, under its header."""
    statements = split_statements(text)
    index = find_header_or_pair(statements, key)
    return index is not None and _has_comment_at(statements, index)


def comments(text: str) -> list[str]:
    """Return every comment in the text, each with its `#`."""
    return [token.rstrip() for token in re.findall(f"{STRING}|#.*", text) if token.startswith("#")]


def written_value(text: str, key: Key) -> WrittenValue:
    """Return the key's value with its spelling and comments. The result is empty unless a `key = value` sets it."""
    statements = split_statements(text)
    index = find_pair(statements, key)
    if index is None:
        return WrittenValue()
    pair = statements[index]
    parsed = lookup(_parse_pair(pair), key[len(pair.table) :])
    return WrittenValue() if parsed is None else as_written(parsed)


def line_end(text: str) -> str:
    """Return the line end that most lines of the text have: CRLF or LF."""
    return "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"


def _has_comment_at(statements: list[Statement], index: int) -> bool:
    """Whether the statement has a comment. A header counts with the statements of its table."""
    end = index + 1
    if statements[index].kind == "header":
        end = start_of_comments_above(statements, next_header(statements, end))
    return any(comments(statement.text) for statement in statements[index:end])


def _commented_out(lines: str) -> str:
    """Return the lines with `# ` before each that is not empty."""
    return re.sub(r"(?m)^(?=.)", "# ", lines)


def _parse_pair(pair: Statement) -> tomlkit.TOMLDocument:
    """Parse one `key = value` statement with tomlkit, which keeps its spelling and comments."""
    return tomlkit.parse(pair.text.replace("\r\n", "\n"))


def _edited_pair(pair: Statement, key: Key, value: Value, moved: Sequence[WrittenValue] = ()) -> str:
    """Return the pair's text with its value, or a key of its inline table, changed. None removes that key.

    A comment for which the new value has no place goes above the pair.
    """
    indent = indent_of(pair.text)
    document = _parse_pair(pair)
    table: dict[str, Value] = document
    name, *rest = key[len(pair.table) :]
    while rest and isinstance(inner := table.get(name), dict):
        table = inner
        name = rest.pop(0)
    if value is None:
        del table[name]
    else:
        old = None
        if name in table and not isinstance(table[name], dict):
            old = as_written(table[name])
        new_text = value_text(nested(tuple(rest), value), f"{indent}{key_text((name,))} = ", old, moved)
        table[name] = tomlkit.value(new_text)  # type: ignore[assignment]
    edited = document.as_string()
    placed = comments(edited) + [line for item in moved for line in item.comments()]
    lost = Counter(comments(pair.text)) - Counter(line.rstrip() for line in placed)
    return "".join(f"{indent}{line}\n" for line in lost.elements()) + edited


def _with_members(
    text: str, key: Key, members: Mapping[str, Value], header_depth: int | None, removing: Collection[str] = ()
) -> str:
    """Return the text with these members set in the table at the key, one by one, and those in `removing` gone."""
    for name, item in members.items():
        text = with_key(text, (*key, name), item, header_depth)
    for name in removing:
        text = without_key(text, (*key, name))
    return text


def _with_new_tables(text: str, key: Key, members: Mapping[str, Value], header_depth: int) -> str:
    """Return the text with a new table whose own tables each get a header, as those in `segment` do.

    Those tables are added in one edit, since one edit for each would take time in the square of their number.
    """
    tables = {name: item for name, item in members.items() if isinstance(item, Mapping) and item}
    # Numbered tables go in one by one, which puts them in the order of their numbers.
    if not tables or len(key) + 1 < header_depth or any(name.isdigit() for name in members):
        return _with_members(text, key, members, header_depth)
    others = {name: item for name, item in members.items() if name not in tables}
    statements = split_statements(_with_members(text, key, others, header_depth))
    new = "\n".join(_table_text((*key, name), table) for name, table in tables.items())
    first_header = (*key, next(iter(tables)))
    return _with_table_text(statements, first_header, new, is_grouped=True)


def _with_new_key(
    statements: list[Statement], key: Key, value: Value, header_depth: int | None, moved: Sequence[WrittenValue]
) -> str:
    """Return the text of the statements with a key that none of them has, where a person would have put it."""
    sibling_index = _closest_sibling(statements, key)
    depth = 0 if sibling_index is None else _shared_depth(statements[sibling_index].key, key)
    header = _header_for(statements, key, value, header_depth)
    if depth < len(header):
        pairs = nested(key[len(header) :], value)
        assert isinstance(pairs, Mapping)
        return _with_table_text(statements, header, _table_text(header, pairs, moved), is_grouped=bool(header_depth))
    if sibling_index is None:
        first_header = next_header(statements, 0)
        index = start_of_comments_above(statements, first_header)
        if index == 0 and not header_depth:  # A comment that opens a settings file stays at its top.
            index = first_header
        line = _pair_line(key[:1], nested(key[1:], value), moved)
        if index < len(statements):
            line += "\n"
        return _spliced(statements, index, index, line)
    sibling = statements[sibling_index]
    written_key = key[len(sibling.table) : depth + 1]
    line = _pair_line(written_key, nested(key[depth + 1 :], value), moved, indent_of(sibling.text))
    return _spliced(statements, sibling_index + 1, sibling_index + 1, line)


def _closest_sibling(statements: list[Statement], key: Key) -> int | None:
    """Return the index of the last statement that spells out most of the key, or None if it can follow none.

    So a new `thresholds.warn` follows `thresholds.ok`.
    """
    candidates = [
        index
        for index, statement in enumerate(statements)
        if statement.key and key[: len(statement.table)] == statement.table
    ]
    return max(reversed(candidates), key=lambda index: _shared_depth(statements[index].key, key), default=None)


def _shared_depth(one: Key, other: Key) -> int:
    """Return how many names two keys have in common at their start."""
    depth = 0
    while depth < min(len(one), len(other)) and one[depth] == other[depth]:
        depth += 1
    return depth


def _header_for(statements: list[Statement], key: Key, value: Value, header_depth: int | None) -> Key:
    """Return the key of the header that a new key belongs under. It is empty for the top level."""
    deepest = len(key) if isinstance(value, Mapping) and value else len(key) - 1
    wanted = min(header_depth or deepest, deepest)
    # `[a.b.c]` makes `a.b` a table that only a header of its own can add to.
    implied = [_shared_depth(statement.key, key) for statement in statements if statement.kind == "header"]
    return key[: max([wanted, *implied])]


def _pair_line(key: Key, value: Value, moved: Sequence[WrittenValue], indent: str = "") -> str:
    """Return `key = value` as TOML, with a line break after it."""
    lead = f"{indent}{key_text(key)} = "
    return f"{lead}{value_text(value, lead, moved=moved)}\n"


def _table_text(header: Key, pairs: Mapping[str, Value], moved: Sequence[WrittenValue] = ()) -> str:
    """Return a table as TOML: its header, and a line for each key."""
    lines = [_pair_line((name,), item, moved) for name, item in pairs.items()]
    return f"[{key_text(header)}]\n" + "".join(lines)


def _with_table_text(statements: list[Statement], header: Key, table: str, is_grouped: bool) -> str:
    """Return the text with a new table: beside those of its kind if `is_grouped`, and else at the end."""
    index = _index_among_its_kind(statements, header) if is_grouped else len(statements)
    has_gap_above = index == 0 or (is_grouped and not statements[index - 1].text.strip())
    if not has_gap_above:
        table = "\n" + table
    if index < len(statements):
        table += "\n"
    return _spliced(statements, index, index, table)


def _index_among_its_kind(statements: list[Statement], header: Key) -> int:
    """Return where a new header goes: after those with the same first name, and numbered ones in their order."""
    kind = _headers_starting_with(statements, header[0])
    if not kind:
        segments = _headers_starting_with(statements, "segment")
        if segments and header[0] == "line":  # A theme reads best with its rows first.
            return start_of_comments_above(statements, segments[0])
        return len(statements)
    own_number = "".join(header[1:2])
    for index in kind:
        number = "".join(statements[index].key[1:2])
        if number.isdigit() and number.zfill(9) > own_number.zfill(9):
            return start_of_comments_above(statements, index)
    return start_of_comments_above(statements, next_header(statements, kind[-1] + 1))


def _headers_starting_with(statements: list[Statement], name: str) -> list[int]:
    """Return the indexes of the table headers whose key starts with this name."""
    return [index for index, found in enumerate(statements) if found.kind == "header" and found.key[0] == name]


def _spliced(statements: list[Statement], start: int, end: int, new: str) -> str:
    """Return the whole text, with new lines in place of the statements from `start` up to `end`."""
    texts = [statement.text for statement in statements]
    if start and not texts[start - 1].endswith("\n"):
        new = f"\n{new}"
    new = re.sub(r"\r?\n", line_end("".join(texts)), new)
    return "".join([*texts[:start], new, *texts[end:]])
