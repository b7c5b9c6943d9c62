"""Writes a `Line` as a theme that a person could have written."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from statusline_theme.customize.importers.line import Entry, LeftOut, Line, Row, Segment
from statusline_theme.customize.importers.text import plain
from statusline_theme.preview.checks.legibility import PRIVATE_USE
from statusline_theme.system.environment import Environment
from statusline_theme.theme import keys
from statusline_theme.theme.library import THEMES, Loader
from statusline_theme.theme.merge import SHARED_NAMES, merged
from statusline_theme.userfiles.toml_values import key_text, value_text
from statusline_theme.values import Value

Table = dict[str, Value]

_WIDTH, _LONGEST_TEXT = 116, 105
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def theme_text(environment: Environment, line: Line, tool: str) -> str:
    segments = _Segments(environment)
    rows = [_row_text(number, row, segments) for number, row in enumerate(_filled(line.rows), 1)]
    tables = [_table_text(("segment", name), table) for name, table in segments.tables.items() if table]
    icons, variables = _table_text(("icons",), line.icons), _table_text(("vars",), line.vars)
    top = _top_level(line, tool)
    body = "\n".join([_pairs(top), icons, variables, *rows, *tables])
    if not line.glyphs and re.search(r"\\u[ef][0-9a-f]{3}|\\U00(0f|10)", body):
        top["glyphs"] = "nerd"
    notes = [part for note in line.notes for part in textwrap.wrap(plain(note), _WIDTH, subsequent_indent="  ")]
    head = _pairs({key: top[key] for key in keys.THEME.keys if key in top})
    colors = _table_text(("colors",), _colors_in_use(line.colors, body))
    hint = "# The exact colours that it had. Delete one to follow the palette.\n" * bool(colors)
    parts = ["".join(f"# {note}\n" for note in notes), head, *rows, hint + colors, icons, variables, *tables]
    return "\n".join(filter(None, parts))


def names_like(name: str) -> Iterator[str]:
    """`name`, `second_name`, and so on without end."""
    yield name
    yield from (f"{ordinal}_{name}" for ordinal in _ORDINALS)
    yield from (f"{name}_{number}" for number in count(len(_ORDINALS) + 2))


class _Segments:
    """Gives each segment a name, and a table of what it changes in the stock segment of that name."""

    def __init__(self, environment: Environment) -> None:
        loader = Loader(environment)
        lineage = loader.lineage(THEMES, loader.find_given(THEMES, THEMES.root))
        assert lineage
        self._stock: dict[str, Table] = merged(lineage).setting("segment")
        self._named: dict[str, Segment] = {}
        self.tables: dict[str, Table] = {}

    def name_of(self, segment: Segment) -> str:
        name = next(name for name in names_like(segment.name) if self._named.get(name, segment) == segment)
        self._named[name] = segment
        given, stock = _keys_of(segment), self._stock.get(segment.name, {})
        if name != segment.name:
            table = {key: stock[key] for key in (("priority",) if segment.text else stock) if key in stock} | given
        else:
            table = _changes(given, stock, name)
        self.tables[name] = {key: table[key] for key in keys.SEGMENT.keys if key in table}
        return name


def _keys_of(segment: Segment) -> Table:
    forms = list(dict.fromkeys(segment.text))
    table: Table = {
        "description": segment.description,
        "missing": segment.missing,
        "value": segment.value,
        "each": segment.each,
        "when": segment.when,
        "icon": segment.icon,
        "style": segment.style,
        "thresholds": segment.thresholds,
        "rules": [{"when": when, "style": style} for when, style in segment.rules],
        "link": segment.link,
    }
    table = {key: value for key, value in table.items() if value}
    table |= {"text": forms[0] if len(forms) == 1 else forms or None}
    table |= {"joiner": segment.joiner, "priority": segment.priority}
    return {key: value for key, value in table.items() if value is not None}


def _changes(given: Table, stock: Table, name: str) -> Table:
    if not stock:
        return given
    # With `value` beside them, thresholds replace the stock ones. A shared name may inherit nothing.
    needed = given if name in SHARED_NAMES else ("value", "thresholds") if "thresholds" in given else ()
    changes = {key: value for key, value in given.items() if key in needed or value != stock.get(key)}
    changes.pop("description", None)
    if "text" in given:
        # For `when`, false would be a condition that never holds.
        changes |= {key: key == "when" for key in stock.keys() - given.keys() - {"description", "priority"}}
    return changes


def _top_level(line: Line, tool: str) -> Table:
    before, after = line.padding or (None, None)
    table: Table = {
        "description": f"My line from {tool}",
        "palette": line.palette,
        "glyphs": line.glyphs,
        "look": line.look,
        "separator": line.separator,
        "joiner": line.joiner,
        "separator_style": line.separator_style,
        "padding": before if before == after else {"left": before, "right": after},
        "arrows": line.arrows,
        "caps": line.caps and {"start": line.caps[0], "end": line.caps[1]},
    }
    return {key: value for key, value in table.items() if value is not None}


def _colors_in_use(colors: Mapping[str, str | int], body: str) -> Table:
    used: Table = {}
    while found := [name for name in colors if name not in used and re.search(rf"\b{re.escape(name)}\b", body)]:
        used |= {name: colors[name] for name in found}
        body = " ".join(str(colors[name]) for name in found)
    return {name: used[name] for name in colors if name in used}


def _filled(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.left or row.right]


def _row_text(number: int, row: Row, segments: _Segments) -> str:
    sides = [_side_text(side, entries, segments) for side, entries in (("left", row.left), ("right", row.right))]
    others = {"when": row.when, "filler": row.filler, "overflow": "wrap" * row.wrap}
    return f"[line.{number}]\n{''.join(sides)}{_pairs({key: value for key, value in others.items() if value})}"


def _side_text(side: str, entries: list[Entry], segments: _Segments) -> str:
    items: list[str] = []
    for entry in entries:
        members = entry if isinstance(entry, list) else [entry]
        kept = [member for member in members if isinstance(member, Segment)]
        if kept and not kept[0].each:
            kept[0] = replace(kept[0], joiner=None)  # it has nothing to be joined to
        names = [segments.name_of(segment) for segment in kept]
        is_group = isinstance(entry, list) and (len(kept) > 1 or any(segment.each for segment in kept))
        written = [f"{_value(names if is_group else names[0])},"] if names else []
        comments = [plain(f"# Left out: {gone.widget}. {gone.why}") for gone in members if isinstance(gone, LeftOut)]
        items += comments + written if members and isinstance(members[0], LeftOut) else written + comments
    return _array_text(side, items) if items else ""


def _table_text(key: tuple[str, ...], table: Mapping[str, Value]) -> str:
    return f"[{key_text(key)}]\n{_pairs(table)}" if table else ""


def _pairs(table: Mapping[str, Value]) -> str:
    return "".join(
        _array_text(key, [f"{_value(item)}," for item in value])
        if isinstance(value, list)
        else f"{key_text((key,))} = {_value(value)}\n"
        for key, value in table.items()
    )


def _array_text(key: str, items: list[str]) -> str:
    """Each item is a comment, or a value and its comma."""
    one_line = f"{key} = [{' '.join(items).removesuffix(',')}]\n"
    if len(one_line) <= _WIDTH and not any(item.startswith("#") for item in items):
        return one_line
    return "".join([f"{key} = [\n", *(f"  {item}\n" for item in items), "]\n"])


def _value(value: Value) -> str:
    """A long template is broken before a tag. A patched font's glyphs are escaped, as an editor may lack the font."""
    written = PRIVATE_USE.sub(_escape, value_text(value))
    if not isinstance(value, str) or len(written) <= _LONGEST_TEXT:
        return written
    lines = [""]
    for part in re.split(r"(?=\{[{%])", written[1:-1]):
        if lines[-1] and len(lines[-1] + part) > _LONGEST_TEXT:
            lines.append("")
        lines[-1] += part
    # A backslash at a line's end leaves out the break and the indent.
    return '"""' + "\\\n     ".join(lines) + '"""' if lines[1:] else written


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
