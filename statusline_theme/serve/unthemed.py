"""The line for when no theme can be drawn: the compiler is still at work on a busy machine, or we have a fault."""

import sys
from contextlib import suppress

from statusline_theme.drawing.output import plain_rows_as
from statusline_theme.drawing.spans import clean
from statusline_theme.engine import Request
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.surface import Surface
from statusline_theme.system.environment import Environment


def unthemed_rows(
    request: Request, host: Host, surface: Surface, environment: Environment, fault: BaseException | None
) -> list[str]:
    """Return a plain row of the model, the folder and the context, and under it the `fault` if there is one."""
    parts = [host.name]
    width = request.width
    with suppress(Exception):  # The fault may be in reading the payload.
        fields = host.fields(request.payload, environment.clock(), environment.home)
        percent = fields.number("context.percent")
        context = None if percent is None else f"ctx {int(percent + 0.5)}%"
        parts = [part for part in (fields.text("model.short") or host.name, fields.text("dir.name"), context) if part]
        width = host.columns(request.payload, environment) if width is None else width
    rows = [" | ".join(map(clean, parts))]
    if fault:
        sys.excepthook(type(fault), fault, fault.__traceback__)
        sys.stderr.flush()
        rows.append(f"statusline-theme: internal error: {type(fault).__name__}")
    most_rows = {"line": host.most_rows, "title": 1, "subagents": 0}[surface]
    return plain_rows_as(request.output_format, [_cut(row, width) for row in rows[:most_rows]])


def _cut(text: str, width: int | None) -> str:
    """Cut the text so that it surely fits. The fault may be in measuring, so all but ASCII counts as wide."""
    while width and len(text) + sum([not character.isascii() for character in text]) > width:
        text = text[: min(len(text) - 1, width)]
    return text
