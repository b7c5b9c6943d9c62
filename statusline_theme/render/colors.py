"""From colour names and recipes to what a terminal of a given depth can show."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.render.styles import Color

RGB = tuple[int, int, int]
# The terminal's default, one of its 256 indexed colours, or an exact one.
Shade = int | RGB | None

READABLE = 4.5
_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
ANSI_NAMES = (*_HUES, *[f"bright_{hue}" for hue in _HUES])
ROLES = ("text", "muted", "accent", "ok", "warn", "danger", "info", "surface")

# A terminal never says what its 16 colours are, so contrast is judged against a typical scheme.
_TYPICAL = bytes.fromhex(
    "000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd e5e5e5 666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff"
)
_TAKE_WHITE_TEXT = (0, 1, 4, 5, 8)
_CUBE = (0, 95, 135, 175, 215, 255)
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)


def parse_color(word: str) -> Shade:
    """A literal colour: default, #rgb, #rrggbb, rgb(r,g,b) or color(n). Raises ValueError for anything else."""
    if word == "default":
        return None
    if word[:1] == "#" and len(word) in (4, 7):
        red, green, blue = bytes.fromhex(word[1:] if len(word) == 7 else "".join([digit * 2 for digit in word[1:]]))
        return red, green, blue
    kind, _, numbers = word.partition("(")
    if kind in ("rgb", "color") and numbers[-1:] == ")":
        channels = bytes([int(number) for number in numbers[:-1].split(",")])
        if (kind, len(channels)) == ("rgb", 3):
            return channels[0], channels[1], channels[2]
        if (kind, len(channels)) == ("color", 1):
            return channels[0]
    raise ValueError(word)


def is_literal(word: str) -> bool:
    try:
        parse_color(word)
    except ValueError:
        return False
    return True


def rgb_of(shade: int | RGB) -> RGB:
    if not isinstance(shade, int):
        return shade
    if shade < 16:
        return _TYPICAL[shade * 3], _TYPICAL[shade * 3 + 1], _TYPICAL[shade * 3 + 2]
    if shade < 232:
        return _CUBE[(shade - 16) // 36], _CUBE[(shade - 16) // 6 % 6], _CUBE[(shade - 16) % 6]
    grey = 8 + 10 * (shade - 232)
    return grey, grey, grey


def contrast(one: int | RGB, other: int | RGB) -> float:
    """The WCAG 2 contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(shade: int | RGB) -> float:
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb_of(shade))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _nearest_of_256(color: RGB) -> int:
    red, green, blue = (0 if c < 48 else 1 if c < 115 else (c - 35) // 40 for c in color)
    cube = 16 + 36 * red + 6 * green + blue
    grey = 232 + min(max((sum(color) // 3 - 3) // 10, 0), 23)
    return min(cube, grey, key=lambda index: sum([(a - b) ** 2 for a, b in zip(color, rgb_of(index), strict=True)]))


def _nearest_of_16(color: RGB) -> int:
    # By hue, because by distance every pastel would come out grey.
    high, low = max(color), min(color)
    if high - low < 40:
        return 0 if high < 64 else 8 if high < 160 else 7 if high < 232 else 15
    return sum([1 << bit for bit, channel in enumerate(color) if channel - low >= (high - low) * 0.55])


def is_terminals_own(shade: Shade) -> bool:
    return shade is None or (isinstance(shade, int) and shade < 16)


class Palette:
    """Resolves names, literals and the recipes ("mix", a, b, share), ("fill", c), ("ink", fill), ("legible", c, fill).

    Recipes keep a drawn line independent of its palette, which lets the gallery swap palettes under it.
    """

    def __init__(self, colors: dict[str, Shade], depth: str = "truecolor") -> None:
        self._colors = colors
        self._depth = depth
        self._resolved: dict[Color, Shade] = {None: None}

    def knows(self, word: str) -> bool:
        return word in self._colors or is_literal(word)

    def resolve(self, color: Color) -> Shade:
        if color not in self._resolved:
            self._resolved[color] = self._reduced(self._exact(color))
        return self._resolved[color]

    def _exact(self, color: Any) -> Shade:
        if isinstance(color, str):
            return self._colors[color] if color in self._colors else parse_color(color)
        recipe, *parts = color
        shade: Shade = getattr(self, f"_{recipe}")(*parts)
        return shade

    def _reduced(self, shade: Shade) -> Shade:
        if shade is None or is_terminals_own(shade):
            return shade
        if self._depth == "16":
            return _nearest_of_16(rgb_of(shade))
        return _nearest_of_256(shade) if self._depth == "256" and not isinstance(shade, int) else shade

    def _mix(self, start: Color, end: Color, share: float) -> Shade:
        one, other = self._exact(start), self._exact(end)
        if one is None or other is None or (is_terminals_own(one) and is_terminals_own(other)):
            return one if share < 0.5 else other
        red, green, blue = (round(a + (b - a) * share) for a, b in zip(rgb_of(one), rgb_of(other), strict=True))
        return red, green, blue

    def _fill(self, color: Color) -> Shade:
        """The terminal's default colour cannot be a fill."""
        return next((shade for shade in (self.resolve(color), self.resolve("surface")) if shade is not None), 8)

    def _ink(self, fill: Color) -> Shade:
        ground = self.resolve(fill)
        if ground is None or is_terminals_own(ground):
            return 15 if ground in _TAKE_WHITE_TEXT else 0
        for name in ("text", "background"):
            shade = self.resolve(name)
            if shade is not None and not is_terminals_own(shade) and contrast(shade, ground) >= READABLE:
                return shade
        return _BLACK if contrast(_BLACK, ground) >= contrast(_WHITE, ground) else _WHITE

    def _legible(self, color: Color, fill: Color, least: float = READABLE) -> Shade:
        shade, ground = self.resolve(color), self.resolve(fill)
        if shade is not None and ground is not None and contrast(shade, ground) >= least:
            return shade
        return self._ink(fill)
