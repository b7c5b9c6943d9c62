"""Parses terminal colours, measures their contrast, and finds the nearest one at a lower depth."""

RGB = tuple[int, int, int]
# The terminal's default, one of its 256 indexed colours, or an exact one.
Shade = int | RGB | None

# Text on a fill needs this contrast ratio.
READABLE = 4.5
# Text on the palette's background needs this one.
VISIBLE = 3

# The names of the terminal's colours 0 to 7. Colours 8 to 15 are their bright variants.
BASIC_COLOR_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")

# A terminal never says what its 16 colours are, so contrast is judged against a typical scheme.
_TYPICAL = bytes.fromhex(
    "000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd e5e5e5 666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff"
)
# Colours 16 to 231 are a cube with these six levels of each channel. The rest are greys.
_CUBE = (0, 95, 135, 175, 215, 255)


def parse_color(word: str) -> Shade:
    """Return the shade of a literal: default, #rgb, #rrggbb, rgb(r,g,b) or color(n). Raises ValueError otherwise."""
    if word == "default":
        return None
    if word[:1] == "#" and len(word) in (4, 7):
        digits = word[1:]
        if len(digits) == 3:
            digits = "".join([digit * 2 for digit in digits])
        red, green, blue = bytes.fromhex(digits)
        return red, green, blue
    kind, _, numbers = word.partition("(")
    if kind in ("rgb", "color") and numbers[-1:] == ")":
        channels = bytes([int(number) for number in numbers[:-1].split(",")])
        if (kind, len(channels)) == ("rgb", 3):
            return channels[0], channels[1], channels[2]
        if (kind, len(channels)) == ("color", 1):
            return channels[0]
    raise ValueError(word)


def is_color_literal(word: str) -> bool:
    """Whether a word is a colour that needs no palette, such as `#ff8800` or `color(208)`."""
    try:
        parse_color(word)
    except ValueError:
        return False
    return True


def is_terminals_own(shade: Shade) -> bool:
    """Whether a shade is the terminal's default or one of its 16 colours, whose real values are unknown."""
    return shade is None or (isinstance(shade, int) and shade < 16)


def rgb_of(shade: int | RGB) -> RGB:
    """Return a shade's red, green and blue. For the terminal's own 16 colours, those are typical values."""
    if not isinstance(shade, int):
        return shade
    if shade < 16:
        return _TYPICAL[shade * 3], _TYPICAL[shade * 3 + 1], _TYPICAL[shade * 3 + 2]
    if shade < 232:
        return _CUBE[(shade - 16) // 36], _CUBE[(shade - 16) // 6 % 6], _CUBE[(shade - 16) % 6]
    grey = 8 + 10 * (shade - 232)
    return grey, grey, grey


def contrast(one: int | RGB, other: int | RGB) -> float:
    """Return the WCAG 2 contrast ratio of two colours, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(shade: int | RGB) -> float:
    """Return a colour's relative luminance as WCAG 2 defines it, from 0 to 1."""
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb_of(shade))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _nearest_of_256(color: RGB) -> int:
    """Return the index of the nearest colour in the cube or among the greys."""
    red, green, blue = map(_nearest_cube_level, color)
    cube = 16 + 36 * red + 6 * green + blue
    grey = 232 + min(max((sum(color) // 3 - 3) // 10, 0), 23)

    def distance(index: int) -> int:
        """Return the squared RGB distance from the colour to the one with this index."""
        return sum([(a - b) ** 2 for a, b in zip(color, rgb_of(index), strict=True)])

    return min(cube, grey, key=distance)


def _nearest_cube_level(channel: int) -> int:
    """Return which of the 256-colour cube's six levels is nearest to a channel's value."""
    if channel < 48:
        return 0
    if channel < 115:
        return 1
    return (channel - 35) // 40


def _nearest_of_16(color: RGB) -> int:
    """Return the index of the terminal's colour with the nearest hue. By distance, every pastel would be grey."""
    high = max(color)
    low = min(color)
    if high - low >= 40:
        # The three bits of an index stand for red, green and blue.
        return sum([1 << bit for bit, channel in enumerate(color) if channel - low >= (high - low) * 0.55])
    # The four greys, from the darkest, are black, bright black, white and bright white.
    for limit, index in ((64, 0), (160, 8), (232, 7)):
        if high < limit:
            return index
    return 15


def reduced(shade: int | RGB, depth: str) -> int | RGB:
    """Return the nearest shade that a terminal with the depth "16" or "256" can show."""
    if depth == "16":
        return _nearest_of_16(rgb_of(shade))
    return shade if isinstance(shade, int) else _nearest_of_256(shade)
