"""Turns spans into JSON, for a plugin that paints them with its host's own means."""

import json

from statusline_theme.drawing import COLORLESS
from statusline_theme.drawing.colors import Shade, is_terminals_own, rgb_of
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span
from statusline_theme.drawing.styles import ATTRIBUTES
from statusline_theme.values import Value


def encode(rows: list[list[Span]], palette: Palette, links: bool) -> str:
    """Return a list of rows, each a list of spans. A span has `text`, and only those other keys that apply to it."""
    described = [[_describe(span, palette, links) for span in row if span[0]] for row in rows]
    return json.dumps(described, separators=(",", ":"))


def _describe(span: Span, palette: Palette, links: bool) -> dict[str, Value]:
    """Return a span's `text`, `color`, `background`, `attributes` and `link`, as far as the palette's depth allows."""
    text, (foreground, background, attributes, _), link = span
    described: dict[str, Value] = {"text": text}
    if palette.depth == "none":
        return described
    if palette.depth != COLORLESS:
        described["color"] = _color(palette.resolve(foreground))
        described["background"] = _color(palette.resolve(background))
    described["attributes"] = [name for name, code in ATTRIBUTES.items() if attributes >> code & 1] or None
    described["link"] = link if links else None
    return {key: value for key, value in described.items() if value is not None}


def _color(shade: Shade) -> int | str | None:
    """Return the number of one of the terminal's 16 colours, `#rrggbb` for any other, and None for the default."""
    if shade is None:
        return None
    if isinstance(shade, int) and is_terminals_own(shade):
        return shade
    return "#" + bytes(rgb_of(shade)).hex()
