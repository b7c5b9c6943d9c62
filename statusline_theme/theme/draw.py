"""Draws a compiled theme with a payload's fields: evaluates each row, then fits it."""

from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.fit import fit_rows
from statusline_theme.drawing.links import TRUSTED_GROUPS, LinkPolicy, host_of
from statusline_theme.drawing.output import Drawing
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.hosts.surface import Surface
from statusline_theme.template.evaluate import Scope
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme.evaluate import evaluate_lines, notice_row
from statusline_theme.theme.model import Line, Theme
from statusline_theme.theme.reuse import PieceCache


def canvas_for(theme: Theme, fields: Fields, ruler: Ruler, depth: str, granted_hosts: list[str]) -> Canvas:
    """Return the canvas for a theme on one terminal. Links may point to granted hosts and to the session's own."""
    own_hosts = [host_of(fields.text(f"{group}.url")) for group in TRUSTED_GROUPS]
    return Canvas(
        Palette(theme["colors"], depth),
        ruler,
        LinkPolicy({*granted_hosts, *filter(None, own_hosts)}, theme["addresses"]),
        look=theme["look"],
        icons=theme["icons"],
        bars=theme["bars"],
        separator=theme["separator"],
        joiner=theme["joiner"],
        frame=theme["frame"],
    )


def draw(
    theme: Theme,
    canvas: Canvas,
    fields: Fields,
    host: Host,
    surface: Surface,
    width: int | None,
    notice: str | None,
    cache: PieceCache | None = None,
) -> Drawing:
    """Evaluate the theme's rows for one surface, and fit them to the width and to the rows that the host shows.

    A `notice` is a message of our own, which only the status line shows.
    """
    if width and host.characters_per_row:
        width = min(width, host.characters_per_row)
    lines = theme["surfaces"][surface]["lines"]
    scope: Scope = {**fields.data, "vars": theme["vars"], "icons": theme["icons"], "width": width, "task": None}
    if surface == "subagents":
        return _draw_subagents(lines, canvas, fields, host, scope, width)
    runtime = Runtime(canvas)
    rows = evaluate_lines(runtime, lines, scope, cache)
    drawing = Drawing(canvas, host.greys_text)
    drawing.rows = rows
    most_rows = host.most_rows if surface == "line" else 1
    if not notice or surface == "title":
        drawing.lines = fit_rows(rows, canvas, width, most_rows, host.aligns_rows)
    elif most_rows == 1:
        drawing.lines = fit_rows([notice_row(runtime, notice), *rows], canvas, width, 1)
    else:
        drawing.lines = fit_rows(rows, canvas, width, most_rows - 1, host.aligns_rows)
        drawing.lines += fit_rows([notice_row(runtime, notice)], canvas, width, 1)
    return drawing


def _draw_subagents(
    lines: list[Line], canvas: Canvas, fields: Fields, host: Host, scope: Scope, width: int | None
) -> Drawing:
    """Draw one row for each subagent. A subagent that is left out keeps the host's own row."""
    drawing = Drawing(canvas, host.greys_text)
    for task in fields.items("agents.all"):
        if task_id := Tree(task).text("id"):
            drawing.rows = evaluate_lines(Runtime(canvas), lines, scope | {"task": task})
            for fitted in fit_rows(drawing.rows, canvas, width, 1):
                drawing.lines.append(fitted)
                drawing.task_ids.append(task_id)
    return drawing
