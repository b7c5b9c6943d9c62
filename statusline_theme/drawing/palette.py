"""From a theme's colour names and recipes to what a terminal of a given depth can show."""

from __future__ import annotations

from statusline_theme.drawing.colors import (
    READABLE,
    VISIBLE,
    Shade,
    contrast,
    is_literal,
    is_terminals_own,
    parse_color,
    reduced,
    rgb_of,
)
from statusline_theme.drawing.recipes import Color

_TAKE_WHITE_TEXT = (0, 1, 4, 5, 8)
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)


class Palette:
    def __init__(self, colors: dict[str, Shade], depth: str = "truecolor") -> None:
        self._colors = colors
        self.depth = depth
        self._resolved: dict[Color, Shade] = {None: None}

    def at_depth(self, depth: str) -> Palette:
        return Palette(self._colors, depth)

    def knows(self, word: str) -> bool:
        return word in self._colors or is_literal(word)

    def resolve(self, color: Color) -> Shade:
        if color not in self._resolved:
            shade = self.exact(color)
            if shade is not None and self.depth in ("16", "256") and not is_terminals_own(shade):
                shade = reduced(shade, self.depth)
            self._resolved[color] = shade
        return self._resolved[color]

    def exact(self, color: Color) -> Shade:
        if color is None:
            return None
        if isinstance(color, str):
            return self._colors[color] if color in self._colors else parse_color(color)
        match color[0]:
            case "visible":
                return _visible(self.exact(color[1]), self._colors.get("background"))
            case "fill":
                return _fill(self, color[1])
            case "ink":
                return _ink(self, color[1])
            case "mix":
                return _mix(self, color[1], color[2], color[3])
            case "legible":
                return _legible(self, color[1], color[2], color[3])


def _visible(shade: Shade, ground: Shade) -> Shade:
    """The shade, made lighter or darker if text in it would be lost on the background."""
    if shade is None or ground is None or is_terminals_own(shade) or is_terminals_own(ground):
        return shade
    if (ratio := contrast(shade, ground)) >= VISIBLE:
        return shade
    # A near miss keeps its character. A colour that was meant as a fill has none to keep.
    least = VISIBLE if ratio >= 2 else READABLE
    end = 0 if contrast((0, 0, 0), ground) > contrast((255, 255, 255), ground) else 255
    for step in range(1, 21):
        red, green, blue = (round(channel + (end - channel) * step / 20) for channel in rgb_of(shade))
        if contrast((red, green, blue), ground) >= least:
            break
    return red, green, blue


def _mix(palette: Palette, start: Color, end: Color, share: float) -> Shade:
    one, other = palette.exact(start), palette.exact(end)
    if one is None or other is None or (is_terminals_own(one) and is_terminals_own(other)):
        return one if share < 0.5 else other
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(rgb_of(one), rgb_of(other), strict=True))
    return red, green, blue


def _fill(palette: Palette, color: Color) -> Shade:
    """The terminal's default colour cannot be a fill."""
    return next((shade for shade in (palette.resolve(color), palette.resolve("surface")) if shade is not None), 8)


def _ink(palette: Palette, fill: Color) -> Shade:
    """Readable text for a fill: the palette's own where that is enough."""
    ground = palette.resolve(fill)
    if ground is None:
        return None
    if is_terminals_own(ground):
        return 15 if ground in _TAKE_WHITE_TEXT else 0
    for name in ("text", "background"):
        shade = palette.resolve(name)
        if shade is not None and not is_terminals_own(shade) and contrast(shade, ground) >= READABLE:
            return shade
    return _BLACK if contrast(_BLACK, ground) >= contrast(_WHITE, ground) else _WHITE


def _legible(palette: Palette, color: Color, fill: Color, least: float) -> Shade:
    """The colour if it has this much contrast with the fill, else one that has."""
    shade, ground = palette.resolve(color), palette.resolve(fill)
    if ground is None or (shade is not None and contrast(shade, ground) >= least):
        return shade
    return _ink(palette, fill)
