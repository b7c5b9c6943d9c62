"""From colour names and recipes to what a terminal of a given depth can show."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.render.styles import Color

RGB = tuple[int, int, int]
# The terminal's default, one of its 256 indexed colours, or an exact one.
Shade = int | RGB | None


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
            shade = self.exact(color)
            if shade is not None and self._depth in ("16", "256") and not is_terminals_own(shade):
                from statusline_theme.render.shades import reduced

                shade = reduced(shade, self._depth)
            self._resolved[color] = shade
        return self._resolved[color]

    def exact(self, color: Any) -> Shade:
        if isinstance(color, str):
            return self._colors[color] if color in self._colors else parse_color(color)
        from statusline_theme.render.shades import RECIPES

        return RECIPES[color[0]](self, *color[1:])
