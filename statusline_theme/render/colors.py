"""From colour names and recipes to what a terminal of a given depth can show."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.render.styles import Color

RGB = tuple[int, int, int]
# The terminal's default, one of its 256 indexed colours, or an exact one.
Shade = int | RGB | None

# Contrast ratios: for text on a fill, and for text on the palette's background.
READABLE, VISIBLE = 4.5, 3

# A terminal never says what its 16 colours are, so contrast is judged against a typical scheme.
_TYPICAL = bytes.fromhex(
    "000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd e5e5e5 666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff"
)
_CUBE = (0, 95, 135, 175, 215, 255)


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


def is_terminals_own(shade: Shade) -> bool:
    return shade is None or (isinstance(shade, int) and shade < 16)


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


class Palette:
    """Resolves names, literals and recipes.

    The recipes are ("visible", c), ("mix", a, b, share), ("fill", c), ("ink", fill) and ("legible", c, fill).
    They keep a drawn line independent of its palette, which lets the gallery swap palettes under it.
    """

    def __init__(self, colors: dict[str, Shade], depth: str = "truecolor") -> None:
        self._colors = colors
        self._depth = depth
        self._resolved: dict[Color, Shade] = {None: None}

    def knows(self, word: str) -> bool:
        return word in self._colors or is_literal(word)

    def resolve(self, color: Color) -> Shade:
        if color not in self._resolved:
            shade = self.exact(color)
            if shade is not None and self._depth in ("16", "256") and not is_terminals_own(shade):
                from statusline_theme.render.shades import reduced

                shade = reduced(shade, self._depth)
            self._resolved[color] = shade
        return self._resolved[color]

    def exact(self, color: Any) -> Shade:
        if isinstance(color, str):
            return self._colors[color] if color in self._colors else parse_color(color)
        if color[0] == "visible":  # the default line needs this one, so it must not cost an import
            return _visible(self.exact(color[1]), self._colors.get("background"))
        from statusline_theme.render.shades import RECIPES

        return RECIPES[color[0]](self, *color[1:])
