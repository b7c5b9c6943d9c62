"""From a compiled theme and the fields to a drawing: evaluate each line, then fit it."""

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
from statusline_theme.theme.model import Theme
from statusline_theme.theme.reuse import PieceCache


def canvas_for(theme: Theme, fields: Fields, ruler: Ruler, depth: str, granted_hosts: list[str]) -> Canvas:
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
    if width and host.characters_per_row:
        width = min(width, host.characters_per_row)
    lines = theme["surfaces"][surface]["lines"]
    drawing = Drawing(canvas)
    scope: Scope = {**fields.data, "vars": theme["vars"], "icons": theme["icons"], "width": width, "task": None}
    if surface == "subagents":
        # A task that is left out keeps the host's own row.
        for task in fields.items("agents.all"):
            if task_id := Tree(task).text("id"):
                drawing.rows = evaluate_lines(Runtime(canvas), lines, scope | {"task": task})
                drawing.lines += (fitted := fit_rows(drawing.rows, canvas, width, 1))
                drawing.task_ids += [task_id] * len(fitted)
        return drawing
    runtime = Runtime(canvas)
    rows = drawing.rows = evaluate_lines(runtime, lines, scope, cache)
    most_rows = host.most_rows if surface == "line" else 1
    if not notice or surface == "title":
        drawing.lines = fit_rows(rows, canvas, width, most_rows)
    elif most_rows == 1:
        drawing.lines = fit_rows([notice_row(runtime, notice), *rows], canvas, width, 1)
    else:
        drawing.lines = fit_rows(rows, canvas, width, most_rows - 1)
        drawing.lines += fit_rows([notice_row(runtime, notice)], canvas, width, 1)
    return drawing
