"""Gauges, cuts and styles"""

from __future__ import annotations

from statusline_theme.render.filters import as_text, named
from statusline_theme.render.filters.numbers import half_up, number
from statusline_theme.render.spans import clean, joined, spans_of, styled, under
from statusline_theme.render.styles import StyleError, parse_style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.render.run import Run

CUTS = ("end", "start", "middle")


@named("default", "d", takes_absent=True)
def default(run: Run, value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    """A stand-in for an absent value; with `boolean`, for a false one too"""
    return default_value if value is None or (boolean and not value) else value


@named("bar")
def bar(run: Run, value: Any, width: int = 10, style: str = "block", empty: str | None = None) -> str:
    """A percentage as a gauge of exactly `width` cells. `style` is a [bar style](#bar-styles) or your own characters"""
    run.reserve(width)
    if style == "auto":  # on a fill, full blocks in the text's colour look like a hole
        style = "block" if run.theme["look"] == "plain" else "line"
    steps = run.ruler.graphemes(clean(as_text(run, run.theme["bars"].get(style, style))))
    if empty is not None:
        steps += run.ruler.graphemes(clean(as_text(run, empty)))[:1]
    if len(steps) == 1:
        steps.append((" ", 1))
    (full, full_cells), *partials, (track, track_cells) = steps
    most = width // full_cells * (len(partials) + 1)
    # A full bar says 100%, so the last step waits for that.
    filled = max(min(half_up(number(value) * most / 100), most - (half_up(value) < 100)), 0)
    whole, part = divmod(filled, len(partials) + 1)
    text = full * whole + (partials[-part][0] if part else "")
    text += track * ((width - run.ruler.width(text)) // track_cells)
    # Characters of two cells may not divide the width evenly.
    text = run.ruler.cut(text, width)
    return text + " " * (width - run.ruler.width(text))


@named("shorten")
def shorten(run: Run, value: Any, cells: int, at: str = "end") -> str:
    """Cut to at most `cells` with an ellipsis, `at` the `"end"`, `"start"` or `"middle"`"""
    text, ellipsis, ruler = clean(as_text(run, value)), run.theme["icons"]["ellipsis"], run.ruler
    if at == "middle" and ruler.width(text) > cells > ruler.width(ellipsis):
        tail = ruler.cut(text, (cells - ruler.width(ellipsis)) // 2, keep_end=True)
        return joined([ruler.cut(text, cells - ruler.width(tail), ellipsis), tail])
    return ruler.cut(text, cells, ellipsis, keep_end=at == "start")


@named("style", takes_absent=True)
def with_style(run: Run, value: Any, words: str | None) -> str:
    """Style part of a segment: `style("bold warn")`, `style(level)`"""
    text = as_text(run, value)
    try:
        return styled(under(spans_of(text), parse_style(run.text(words) or "", run.palette.knows)))
    except StyleError:
        return text
