"""Gauges, cuts and styles"""

from statusline_theme.drawing.spans import clean, joined, spans_of, styled, under
from statusline_theme.drawing.styles import StyleError, parse_style
from statusline_theme.template.filters import as_text, named
from statusline_theme.template.filters.numbers import half_up, number, to_whole
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

CUTS = ("end", "start", "middle")


@named("default", "d", takes_absent=True)
def default(runtime: Runtime, value: Value, default_value: Value = "", boolean: bool = False) -> Value:
    """A stand-in for an absent value; with `boolean`, for a false one too"""
    return default_value if value is None or (boolean and not value) else value


@named("bar")
def bar(
    runtime: Runtime,
    value: float,
    width: int = 10,
    style: str = "block",
    empty: str | None = None,
    track: str = "",
    round: str = "",
) -> str:
    """A percentage as a gauge of exactly `width` cells. `style` is a [bar style](#bar-styles) or your own characters"""
    runtime.reserve(width)
    ruler = runtime.canvas.ruler
    if style == "auto":
        # On a fill, full blocks in the text's colour look like a hole.
        style = "block" if runtime.canvas.look == "plain" else "line"
    # A bar's characters run from the full one, through any partly filled ones, to the blank one.
    characters = ruler.graphemes(clean(as_text(runtime, runtime.canvas.bars.get(style, style))))
    if empty is not None:
        characters += ruler.graphemes(clean(as_text(runtime, empty)))[:1]
    if len(characters) == 1:
        characters.append((" ", 1))
    (full, full_cells), *partials, (blank, blank_cells) = characters
    steps_per_character = len(partials) + 1
    all_steps = width // full_cells * steps_per_character
    steps = to_whole(number(value) * all_steps / 100, round or "common")
    # A full bar says 100%, so the last step waits for that, unless the theme has chosen how to round.
    most_steps = all_steps - 1 if half_up(value) < 100 and not round else all_steps
    whole, part = divmod(max(min(steps, most_steps), 0), steps_per_character)
    filled = full * whole
    if part:
        filled += partials[-part][0]
    rest = blank * ((width - ruler.width(filled)) // blank_cells)
    if track:
        rest = with_style(runtime, rest, track)
    # Characters of two cells may not divide the width evenly.
    text = ruler.cut(joined([filled, rest]), width)
    return joined([text, " " * (width - ruler.width(text))])


@named("shorten")
def shorten(runtime: Runtime, value: Value, cells: int, at: str = "end") -> str:
    """Cut to at most `cells` with an ellipsis, `at` the `"end"`, `"start"` or `"middle"`"""
    text = clean(as_text(runtime, value))
    ellipsis = runtime.canvas.icons["ellipsis"]
    ruler = runtime.canvas.ruler
    if at == "middle" and ruler.width(text) > cells > ruler.width(ellipsis):
        tail = ruler.cut(text, (cells - ruler.width(ellipsis)) // 2, keep_end=True)
        return joined([ruler.cut(text, cells - ruler.width(tail), ellipsis), tail])
    return ruler.cut(text, cells, ellipsis, keep_end=at == "start")


@named("style", takes_absent=True)
def with_style(runtime: Runtime, value: Value, words: str | None) -> str:
    """Style part of a segment: `style("bold warn")`, `style(level)`"""
    text = as_text(runtime, value)
    try:
        style = parse_style(runtime.text(words) or "", runtime.canvas.palette.knows)
    except StyleError:
        return text
    return styled(under(spans_of(text), style))
