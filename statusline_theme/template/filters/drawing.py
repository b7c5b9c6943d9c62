"""Gauges, cuts and styles"""

from statusline_theme.drawing.spans import clean, joined, spans_of, styled, under
from statusline_theme.drawing.styles import StyleError, parse_style
from statusline_theme.template.filters import as_text, named
from statusline_theme.template.filters.numbers import half_up, number
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

CUTS = ("end", "start", "middle")


@named("default", "d", takes_absent=True)
def default(runtime: Runtime, value: Value, default_value: Value = "", boolean: bool = False) -> Value:
    """A stand-in for an absent value; with `boolean`, for a false one too"""
    return default_value if value is None or (boolean and not value) else value


@named("bar")
def bar(
    runtime: Runtime, value: float, width: int = 10, style: str = "block", empty: str | None = None, track: str = ""
) -> str:
    """A percentage as a gauge of exactly `width` cells. `style` is a [bar style](#bar-styles) or your own characters"""
    runtime.reserve(width)
    if style == "auto":  # on a fill, full blocks in the text's colour look like a hole
        style = "block" if runtime.canvas.look == "plain" else "line"
    steps = runtime.canvas.ruler.graphemes(clean(as_text(runtime, runtime.canvas.bars.get(style, style))))
    if empty is not None:
        steps += runtime.canvas.ruler.graphemes(clean(as_text(runtime, empty)))[:1]
    if len(steps) == 1:
        steps.append((" ", 1))
    (full, full_cells), *partials, (blank, blank_cells) = steps
    most = width // full_cells * (len(partials) + 1)
    # A full bar says 100%, so the last step waits for that.
    filled = max(min(half_up(number(value) * most / 100), most - (half_up(value) < 100)), 0)
    whole, part = divmod(filled, len(partials) + 1)
    text = full * whole + (partials[-part][0] if part else "")
    rest = blank * ((width - runtime.canvas.ruler.width(text)) // blank_cells)
    text = joined([text, with_style(runtime, rest, track) if track else rest])
    # Characters of two cells may not divide the width evenly.
    text = runtime.canvas.ruler.cut(text, width)
    return joined([text, " " * (width - runtime.canvas.ruler.width(text))])


@named("shorten")
def shorten(runtime: Runtime, value: Value, cells: int, at: str = "end") -> str:
    """Cut to at most `cells` with an ellipsis, `at` the `"end"`, `"start"` or `"middle"`"""
    text, ellipsis, ruler = clean(as_text(runtime, value)), runtime.canvas.icons["ellipsis"], runtime.canvas.ruler
    if at == "middle" and ruler.width(text) > cells > ruler.width(ellipsis):
        tail = ruler.cut(text, (cells - ruler.width(ellipsis)) // 2, keep_end=True)
        return joined([ruler.cut(text, cells - ruler.width(tail), ellipsis), tail])
    return ruler.cut(text, cells, ellipsis, keep_end=at == "start")


@named("style", takes_absent=True)
def with_style(runtime: Runtime, value: Value, words: str | None) -> str:
    """Style part of a segment: `style("bold warn")`, `style(level)`"""
    text = as_text(runtime, value)
    try:
        return styled(under(spans_of(text), parse_style(runtime.text(words) or "", runtime.canvas.palette.knows)))
    except StyleError:
        return text
