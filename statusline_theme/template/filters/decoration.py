"""Padding, paths, links and ramps"""

from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.spans import clean, joined, spans_of, styled
from statusline_theme.drawing.styles import colored, layered
from statusline_theme.template.filters import as_text, named
from statusline_theme.template.filters.numbers import half_up, number, to_whole
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

ALIGNMENTS = ("left", "right", "center")


@named("pad")
def pad(runtime: Runtime, value: Value, cells: int, align: str = "left") -> str:
    """Fill with spaces up to `cells`; `align` the text `"left"`, `"right"` or `"center"`"""
    runtime.reserve(cells)
    text = clean(as_text(runtime, value))
    spare = max(cells - runtime.canvas.ruler.width(text), 0)
    before = {"left": 0, "right": spare, "center": spare // 2}[align]
    return joined([" " * before, text, " " * (spare - before)])


@named("path")
def path(runtime: Runtime, value: Value, parts: int = 1) -> str:
    """The last `parts` of a Unix or Windows path"""
    text = as_text(runtime, value)
    separator = _separator_of(text)
    names = [name for name in text.replace("/", separator).split(separator) if name]
    if len(names) <= parts:
        return text
    return separator.join(names[len(names) - parts :])


@named("fish")
def fish(runtime: Runtime, value: Value, keep: int = 1) -> str:
    """A path as the fish shell shows it, with all but the last `keep` parts cut to a letter: `~/.c/f/themes`"""
    text = clean(as_text(runtime, value))
    runtime.spend(len(text))
    separator = _separator_of(text)
    trimmed = text.replace("/", separator).rstrip(separator) or separator
    names = trimmed.split(separator)
    for index, name in enumerate(names[: max(len(names) - keep, 0)]):
        is_drive = index == 0 and name.endswith(":")
        if not is_drive:
            length = 2 if name.startswith(".") else 1
            letters = runtime.canvas.ruler.graphemes(name)[:length]
            names[index] = "".join([letter for letter, _ in letters])
    return separator.join(names)


def _separator_of(path: str) -> str:
    """Return a backslash for a Windows path, and a slash for any other."""
    return "\\" if "\\" in path and not path.startswith(("/", "~/")) else "/"


@named("link", takes_absent=True)
def link(runtime: Runtime, value: Value, url: str | None) -> str:
    """Link part of a segment, under the [rules for links](themes.md#links)"""
    target = runtime.canvas.links.target(url) if isinstance(url, str) else None
    return styled([(text, style, own or target) for text, style, own in spans_of(as_text(runtime, value))])


@named("gradient")
def gradient(runtime: Runtime, value: Value, first: str, second: str, *more: str) -> str:
    """Colour the text, or a bar, along a ramp of two or more colours"""
    text = clean(as_text(runtime, value))
    stops = (first, second, *more)
    if not all(isinstance(stop, str) and runtime.canvas.palette.knows(stop) for stop in stops):
        return text
    runtime.spend(len(text) * 8)
    graphemes = runtime.canvas.ruler.graphemes
    cells = [(part, style, url) for span, style, url in spans_of(text) for part, _ in graphemes(span)]
    spans = []
    for index, (part, style, url) in enumerate(cells):
        position = index / max(len(cells) - 1, 1) * (len(stops) - 1)
        stop = min(int(position), len(stops) - 2)
        color: Color = ("mix", stops[stop], stops[stop + 1], round(position - stop, 2))
        spans.append((part, layered(colored(color), style), url))
    return styled(spans)


@named("ramp")
def ramp(runtime: Runtime, value: Value, steps: str | list[Value], low: float = 0, high: float = 100) -> Value:
    """One of some glyphs, or of a list, each for an equal share from `low` to `high`: `60 | ramp("○◔◑◕●")` → `◕`"""
    choices = [glyph for glyph, _ in runtime.canvas.ruler.graphemes(clean(steps))] if isinstance(steps, str) else steps
    index = to_whole((number(value) - low) * len(choices) / (high - low), "floor")
    return choices[min(max(index, 0), len(choices) - 1)]


@named("spark")
def spark(runtime: Runtime, value: list[Value], low: float | None = None, high: float | None = None) -> str:
    """A list of numbers as a sparkline, scaled from its least to its greatest unless `low` or `high` is given"""
    samples = [number(sample) for sample in value]
    levels = runtime.canvas.ruler.graphemes(runtime.canvas.icons["spark"])
    bottom = min(samples) if low is None else low
    top = max(samples) if high is None else high
    height = (top - bottom) or 1
    runtime.reserve(len(samples) * max([len(level) for level, _ in levels]))
    line = []
    for sample in samples:
        share = min(max((sample - bottom) / height, 0), 1)
        level, _ = levels[half_up(share * (len(levels) - 1))]
        line.append(level)
    return "".join(line)
