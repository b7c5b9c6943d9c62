"""Adapts rows to a host that draws text without a colour in a grey of its own, as Claude Code does."""

from statusline_theme.drawing.looks import is_text_on_background
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span

_BRIGHT_BLACK = 8


def with_muted_left_to_host(row: list[Span], palette: Palette) -> list[Span]:
    """Return the row with no colour on its `muted` text, if that would be the terminal's bright black.

    The host's grey is muted already, and suits its dark or light theme. Bright black is hard to read beside it. Bars,
    lines and fills keep that colour.
    """
    if palette.resolve("muted") != _BRIGHT_BLACK:
        return row
    spans = []
    for span in row:
        text, (ink, fill, on, off), link = span
        if ink == "muted" and is_text_on_background(span):
            ink = None
        spans.append((text, (ink, fill, on, off), link))
    return spans


def painted_grey(row: list[Span], palette: Palette, grey: str) -> list[Span]:
    """Return the row as the host shows it, with its grey on all text that has no colour."""
    spans = []
    for text, (ink, fill, on, off), link in row:
        if palette.resolve(ink) is None:
            ink = grey
        spans.append((text, (ink, fill, on, off), link))
    return spans
