"""Writes a `Line` as a theme that a person could have written."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import replace

from statusline_theme.customize.importers.line import LeftOut, Line, Row, RowItem, Segment, members_in
from statusline_theme.customize.importers.text import plain
from statusline_theme.customize.naming import free_name
from statusline_theme.preview.checks.legibility import PRIVATE_USE
from statusline_theme.system.environment import Environment
from statusline_theme.theme import keys
from statusline_theme.theme.library import THEMES, Loader
from statusline_theme.theme.merge import merged
from statusline_theme.theme.stock_names import always_inherits
from statusline_theme.userfiles.toml_values import key_text, value_text
from statusline_theme.values import Value

Table = dict[str, Value]

# A line of the file is at most this wide, and a longer template than this is broken over several lines.
_WIDTH = 116
_LONGEST_TEXT = 105
# This matches a Nerd Font's glyph once `_value_text` has escaped it.
_ESCAPED_NERD_GLYPH = re.compile(r"\\u[ef][0-9a-f]{3}|\\U00(0f|10)")
_COLORS_HINT = "# The exact colours that it had. Delete one to follow the palette.\n"


def theme_text(environment: Environment, line: Line, tool: str) -> str:
    """Return the TOML text of the theme for a line that was imported from `tool`."""
    segments = _Segments(environment)
    filled_rows = [row for row in line.rows if row.left or row.right]
    rows = [_row_text(number, row, segments) for number, row in enumerate(filled_rows, 1)]
    tables = [_table_text(("segment", name), table) for name, table in segments.tables.items() if table]
    icons = _table_text(("icons",), line.icons)
    variables = _table_text(("vars",), line.vars)
    top = _top_level(line, tool)

    # The glyph set and the colours that the theme needs depend on all the rest of it.
    body = "\n".join([_pairs(top), icons, variables, *rows, *tables])
    if not line.glyphs and _ESCAPED_NERD_GLYPH.search(body):
        top["glyphs"] = "nerd"
    colors = _table_text(("colors",), _colors_in_use(line.colors, body))
    if colors:
        colors = _COLORS_HINT + colors

    head = _pairs({key: top[key] for key in keys.THEME.keys if key in top})
    sections = [_notes_text(line.notes), head, *rows, colors, icons, variables, *tables]
    return "\n".join(filter(None, sections))


def _notes_text(notes: list[str]) -> str:
    """Return the notes as wrapped TOML comments."""
    rows = []
    for note in notes:
        rows += textwrap.wrap(plain(note), _WIDTH, subsequent_indent="  ")
    return "".join(f"# {row}\n" for row in rows)


class _Segments:
    """Gives each segment a name, and a table of what it changes in the stock segment of that name."""

    def __init__(self, environment: Environment) -> None:
        loader = Loader(environment)
        lineage = loader.lineage(THEMES, loader.find_given(THEMES, THEMES.root))
        assert lineage
        self._stock: dict[str, Table] = merged(lineage).setting("segment")
        self._named: dict[str, Segment] = {}
        self.tables: dict[str, Table] = {}

    def add(self, segment: Segment) -> str:
        """Record the segment's table, and return its name in the theme. Equal segments share a name."""
        name = free_name(segment.name, lambda name: self._named.get(name, segment) != segment, "_")
        self._named[name] = segment
        given = _keys_of(segment)
        stock = self._stock.get(segment.name, {})
        if name == segment.name:
            table = _changes(given, stock, name)
        elif segment.text:
            # Under another name, a segment inherits nothing, so what it needs of the stock one is copied.
            table = {key: value for key, value in stock.items() if key == "priority"} | given
        else:
            table = stock | given
        self.tables[name] = {key: table[key] for key in keys.SEGMENT.keys if key in table}
        return name


def _keys_of(segment: Segment) -> Table:
    """Return the keys that the segment sets, as a TOML table."""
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
    if forms:
        table["text"] = forms[0] if len(forms) == 1 else forms
    if segment.joiner is not None:
        table["joiner"] = segment.joiner
    if segment.priority is not None:
        table["priority"] = segment.priority
    return table


def _changes(given: Table, stock: Table, name: str) -> Table:
    """Return the keys that a theme must set to turn the stock segment into the given one."""
    if not stock:
        return given
    needed: set[str] = set()
    if "thresholds" in given:
        # With `value` beside them, thresholds replace the stock ones.
        needed = {"value", "thresholds"}
    if not always_inherits(name):
        # With a `text`, the segment may count as the theme's own and inherit nothing.
        needed = set(given)
    changes = {key: value for key, value in given.items() if key in needed or value != stock.get(key)}
    changes.pop("description", None)
    if "text" in given:
        for key in stock.keys() - given.keys() - {"description", "priority"}:
            # False turns a key off, except for `when`, where it would be a condition that never holds.
            changes[key] = key == "when"
    return changes


def _top_level(line: Line, tool: str) -> Table:
    """Return the theme's top-level keys, without those that keep their default."""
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
        "caps": {"start": line.caps[0], "end": line.caps[1]} if line.caps else None,
    }
    return {key: value for key, value in table.items() if value is not None}


def _colors_in_use(colors: Mapping[str, str | int], body: str) -> Table:
    """Return the colours that the theme's text names, and the colours that those name in turn."""
    used: set[str] = set()
    text = body
    while text:
        found = [name for name in colors if name not in used and re.search(rf"\b{re.escape(name)}\b", text)]
        used.update(found)
        text = " ".join(str(colors[name]) for name in found)
    return {name: color for name, color in colors.items() if name in used}


def _row_text(number: int, row: Row, segments: _Segments) -> str:
    """Return the row's `[line.N]` table as TOML, and add its segments to `segments`."""
    left = _side_text("left", row.left, segments)
    right = _side_text("right", row.right, segments)
    options = {"when": row.when, "filler": row.filler, "overflow": "wrap" if row.wrap else ""}
    rest = _pairs({key: value for key, value in options.items() if value})
    return f"[line.{number}]\n{left}{right}{rest}"


def _side_text(side: str, items: list[RowItem], segments: _Segments) -> str:
    """Return a row's `left` or `right` array as TOML, with a comment for each member that is left out."""
    elements: list[str] = []
    for item in items:
        members = members_in(item)
        names = _names_text(item, segments)
        left_out = [member for member in members if isinstance(member, LeftOut)]
        comments = [plain(f"# Left out: {member.widget}. {member.why}") for member in left_out]
        if members and isinstance(members[0], LeftOut):
            elements += comments + names
        else:
            elements += names + comments
    return _array_text(side, elements) if elements else ""


def _names_text(item: RowItem, segments: _Segments) -> list[str]:
    """Return the array element that names a segment or a group, as a list that is empty if all of it is left out."""
    kept = [member for member in members_in(item) if isinstance(member, Segment)]
    if not kept:
        return []
    if not kept[0].each:
        # The first segment has nothing to be joined to.
        kept[0] = replace(kept[0], joiner=None)
    names = [segments.add(segment) for segment in kept]
    is_group = isinstance(item, list) and (len(kept) > 1 or any(segment.each for segment in kept))
    return [_value_text(names if is_group else names[0]) + ","]


def _table_text(key: tuple[str, ...], table: Mapping[str, Value]) -> str:
    """Return a table as TOML with its header, or nothing if it is empty."""
    return f"[{key_text(key)}]\n{_pairs(table)}" if table else ""


def _pairs(table: Mapping[str, Value]) -> str:
    """Return a table's `key = value` lines as TOML."""
    text = ""
    for key, value in table.items():
        if isinstance(value, list):
            text += _array_text(key, [f"{_value_text(item)}," for item in value])
        else:
            text += f"{key_text((key,))} = {_value_text(value)}\n"
    return text


def _array_text(key: str, items: list[str]) -> str:
    """Return `key = [...]` as TOML, on one line if it fits. Each item is a comment, or a value and its comma."""
    one_line = f"{key} = [{' '.join(items).removesuffix(',')}]\n"
    if len(one_line) <= _WIDTH and not any(item.startswith("#") for item in items):
        return one_line
    return "".join([f"{key} = [\n", *(f"  {item}\n" for item in items), "]\n"])


def _value_text(value: Value) -> str:
    """Return a value as TOML, with a long template broken before its tags.

    A patched font's glyphs are escaped, as an editor may lack the font.
    """
    written = PRIVATE_USE.sub(_escape, value_text(value))
    if not isinstance(value, str) or len(written) <= _LONGEST_TEXT:
        return written
    lines = [""]
    for part in re.split(r"(?=\{[{%])", written[1:-1]):
        if lines[-1] and len(lines[-1] + part) > _LONGEST_TEXT:
            lines.append("")
        lines[-1] += part
    if len(lines) == 1:
        return written
    # A backslash at a line's end leaves out the break and the indent.
    return '"""' + "\\\n     ".join(lines) + '"""'


def _escape(match: re.Match[str]) -> str:
    """Return the matched character as a TOML Unicode escape."""
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
