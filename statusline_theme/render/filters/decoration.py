"""Padding, paths, links and ramps"""

from __future__ import annotations

from statusline_theme.render.filters import as_text, named
from statusline_theme.render.filters.numbers import half_up, number
from statusline_theme.render.spans import clean, joined, spans_of, styled
from statusline_theme.render.styles import colored, layered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.render.run import Run

ALIGNMENTS = ("left", "right", "center")


@named("pad")
def pad(run: Run, value: Any, cells: int, align: str = "left") -> str:
    """Fill with spaces up to `cells`; `align` the text `"left"`, `"right"` or `"center"`"""
    run.reserve(cells)
    text = clean(as_text(run, value))
    spare = max(cells - run.ruler.width(text), 0)
    before = {"left": 0, "right": spare, "center": spare // 2}[align]
    return joined([" " * before, text, " " * (spare - before)])


@named("path")
def path(run: Run, value: Any, parts: int = 1) -> str:
    """The last `parts` of a Unix or Windows path"""
    text = as_text(run, value)
    separator = "\\" if "\\" in text and not text.startswith(("/", "~/")) else "/"
    names = [name for name in text.replace("/", separator).split(separator) if name]
    return text if len(names) <= parts else separator.join(names[len(names) - parts :])


@named("link", takes_absent=True)
def link(run: Run, value: Any, url: str | None) -> str:
    """Link part of a segment, under the [rules for links](themes.md#links)"""
    target = run.links.target(url) if isinstance(url, str) else None
    return styled([(text, style, own or target) for text, style, own in spans_of(as_text(run, value))])


@named("gradient")
def gradient(run: Run, value: Any, first: str, second: str, *more: str) -> str:
    """Colour the text, or a bar, along a ramp of two or more colours"""
    text, stops = clean(as_text(run, value)), (first, second, *more)
    if not all(isinstance(stop, str) and run.palette.knows(stop) for stop in stops):
        return text
    run.spend(len(text) * 8)
    cells = [(part, style, url) for span, style, url in spans_of(text) for part, _ in run.ruler.graphemes(span)]
    spans = []
    for index, (part, style, url) in enumerate(cells):
        position = index / max(len(cells) - 1, 1) * (len(stops) - 1)
        stop = min(int(position), len(stops) - 2)
        color = ("mix", stops[stop], stops[stop + 1], round(position - stop, 2))
        spans.append((part, layered(colored(color), style), url))
    return styled(spans)


@named("spark")
def spark(run: Run, value: Any, low: float | None = None, high: float | None = None) -> str:
    """A list of numbers as a sparkline, scaled from its least to its greatest unless `low` or `high` is given"""
    samples = [number(sample) for sample in value]
    levels = run.ruler.graphemes(run.theme["icons"]["spark"])
    bottom = min(samples) if low is None else low
    height = (max(samples) if high is None else high) - bottom or 1
    run.reserve(len(samples) * max([len(level) for level, _ in levels]))
    return "".join([levels[half_up(min(max((s - bottom) / height, 0), 1) * (len(levels) - 1))][0] for s in samples])
