"""Colours as a terminal has them: how they are written, their contrast, and the nearest at a lower depth."""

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
