"""Themes compiled and drawn in this process, on given fields."""

import tomli_w

from helpers.files import user_theme
from statusline_theme import hosts
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.system.environment import Environment
from statusline_theme.theme import draw as drawer
from statusline_theme.theme.compile import compile_theme
from statusline_theme.userfiles.tree import TomlFile

RULERS = {cells: Ruler(cells) for cells in (1, 2)}
RULER = RULERS[1]


def compiled(theme, **appearance):
    """`theme` is TOML, or the tables that it would give."""
    source = theme if isinstance(theme, str) else tomli_w.dumps(theme)
    return compile_theme(Environment(), TomlFile("/themes/mine.toml", source.encode()), appearance)


def sound(theme, **appearance):
    result = compiled(theme, **appearance)
    assert [problem.details() for problem in result.problems.errors()] == []
    return result.valid_theme.theme


def errors(theme):
    return [problem.details().removeprefix("/themes/") for problem in compiled(theme).problems.errors()]


def row(*left, right=(), **segments):
    """A theme of one row. A segment is a table, or just its text."""
    tables = {name: keys if isinstance(keys, dict) else {"text": keys} for name, keys in segments.items()}
    return {"line": {"1": {"left": list(left or tables), "right": list(right)}}, "segment": tables}


def use_templates(*templates):
    """Make these the whole line, a space apart."""
    user_theme("default", row(*templates) | {"separator": " "})


def drawing(theme, fields=None, width=None, color="truecolor", links=(), ruler=RULER, surface="line", host="claude"):
    """The `Drawing` of a theme that is already compiled."""
    given = Fields(fields or {})
    canvas = drawer.canvas_for(theme, given, ruler, color, links)
    return drawer.draw(theme, canvas, given, hosts.named(host), surface, width, None)


def draw(theme, fields=None, width=None, color="none", links=(), ruler=RULER, **appearance):
    return "\n".join(drawing(sound(theme, **appearance), fields, width, color, links, ruler).encoded(links=True))


def painted(theme, fields=None, width=None, color="truecolor", **options):
    return draw(theme, fields, width, color, **options)


def show(template, **fields):
    """What a template prints; None if it would print something absent."""
    rows = drawing(sound(row(it={"text": f"<{template}>"})), fields).plain()
    return rows[0][1:-1] if rows else None
