"""Colour arithmetic: text for a fill, mixing, and the nearest colour at a lower depth."""

from __future__ import annotations

from statusline_theme.render.colors import READABLE, contrast, is_terminals_own, rgb_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from statusline_theme.render.colors import RGB, Palette, Shade
    from statusline_theme.render.styles import Color

_TAKE_WHITE_TEXT = (0, 1, 4, 5, 8)
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)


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


def reduced(shade: int | RGB, depth: str) -> int | RGB:
    if depth == "16":
        return _nearest_of_16(rgb_of(shade))
    return shade if isinstance(shade, int) else _nearest_of_256(shade)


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


def _legible(palette: Palette, color: Color, fill: Color, least: float = READABLE) -> Shade:
    shade, ground = palette.resolve(color), palette.resolve(fill)
    if ground is None or (shade is not None and contrast(shade, ground) >= least):
        return shade
    return _ink(palette, fill)


RECIPES: dict[str, Callable[..., Shade]] = {"mix": _mix, "fill": _fill, "ink": _ink, "legible": _legible}
