"""Turns a theme's colour names and recipes into shades that a terminal of a given depth can show."""

from __future__ import annotations

from statusline_theme.drawing.colors import (
    READABLE,
    VISIBLE,
    Shade,
    contrast,
    is_color_literal,
    is_terminals_own,
    parse_color,
    reduced,
    rgb_of,
)
from statusline_theme.drawing.recipes import Color

# These of the terminal's own 16 colours are usually dark.
_TAKE_WHITE_TEXT = (0, 1, 4, 5, 8)
_BLACK = (0, 0, 0)
_WHITE = (255, 255, 255)


class Palette:
    """A theme's named colours at one colour depth."""

    def __init__(self, colors: dict[str, Shade], depth: str = "truecolor") -> None:
        self._colors = colors
        self.depth = depth
        self._resolved: dict[Color, Shade] = {None: None}

    def at_depth(self, depth: str) -> Palette:
        """Return a palette of the same colours at another depth."""
        return Palette(self._colors, depth)

    def knows(self, word: str) -> bool:
        """Whether a word is one of the palette's names, or a literal colour."""
        return word in self._colors or is_color_literal(word)

    def resolve(self, color: Color) -> Shade:
        """Return the shade that the terminal is to show for a colour, reduced to its depth."""
        if color not in self._resolved:
            shade = self.exact(color)
            if shade is not None and self.depth in ("16", "256") and not is_terminals_own(shade):
                shade = reduced(shade, self.depth)
            self._resolved[color] = shade
        return self._resolved[color]

    def exact(self, color: Color) -> Shade:
        """Return the shade of a colour's name, literal or recipe, before it is reduced to the depth."""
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
    """Return the shade, made lighter or darker if text in it would be lost on the background."""
    if shade is None or ground is None or is_terminals_own(shade) or is_terminals_own(ground):
        return shade
    ratio = contrast(shade, ground)
    if ratio >= VISIBLE:
        return shade
    # A near miss keeps its character. A colour that was meant as a fill has none to keep.
    least = VISIBLE if ratio >= 2 else READABLE
    end = 0 if contrast(_BLACK, ground) > contrast(_WHITE, ground) else 255
    for step in range(1, 21):
        red, green, blue = (round(channel + (end - channel) * step / 20) for channel in rgb_of(shade))
        if contrast((red, green, blue), ground) >= least:
            break
    return red, green, blue


def _mix(palette: Palette, start: Color, end: Color, share: float) -> Shade:
    """Return the shade that lies `share` of the way from `start` to `end`, or the nearer one if they cannot mix."""
    one = palette.exact(start)
    other = palette.exact(end)
    if one is None or other is None or (is_terminals_own(one) and is_terminals_own(other)):
        return one if share < 0.5 else other
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(rgb_of(one), rgb_of(other), strict=True))
    return red, green, blue


def _fill(palette: Palette, color: Color) -> Shade:
    """Return a colour's shade as a fill. The terminal's default cannot be one, so `surface` or grey stands in."""
    shade = palette.resolve(color)
    if shade is None:
        shade = palette.resolve("surface")
    return 8 if shade is None else shade


def _ink(palette: Palette, fill: Color) -> Shade:
    """Return a readable colour for text on a fill: the palette's own where that is enough, else black or white."""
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
    """Return the colour's shade if it has the `least` contrast with the fill, and otherwise a readable one."""
    shade = palette.resolve(color)
    ground = palette.resolve(fill)
    if ground is None or (shade is not None and contrast(shade, ground) >= least):
        return shade
    return _ink(palette, fill)
