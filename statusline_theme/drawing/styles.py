"""Parses style words, such as "bold accent on surface", and layers one style over another."""

from collections.abc import Callable

from statusline_theme.drawing.recipes import Color

# A style is a foreground, a background, the attributes turned on, and those turned off.
# An attribute is the bit `1 << code`, for its SGR code.
Style = tuple["Color", "Color", int, int]

PLAIN: Style = (None, None, 0, 0)
ATTRIBUTES = {"bold": 1, "dim": 2, "italic": 3, "underline": 4, "blink": 5, "reverse": 7, "strike": 9, "overline": 53}
_SHORT = {"b": "bold", "d": "dim", "i": "italic", "u": "underline", "r": "reverse", "s": "strike", "o": "overline"}


class StyleError(ValueError):
    """A style has a word that makes no sense where it stands. That word is the error's argument."""


def parse_style(words: str, is_color: Callable[[str], bool]) -> Style:
    """Return the style that the words describe. Raises StyleError for a word that makes no sense."""
    foreground = background = None
    on = off = 0
    remaining = iter(words.replace(", ", ",").split())
    for word in remaining:
        if word == "on":
            background = next(remaining, word)
            if not is_color(background):
                raise StyleError(background)
        elif word == "not":
            off |= _attribute(next(remaining, word))
        elif is_color(word):
            foreground = word
        elif word != "none":
            on |= _attribute(word)
    return foreground, background, on & ~off, off


def _attribute(word: str) -> int:
    """Return the bit of an attribute such as `bold` or `b`. Raises StyleError for any other word."""
    code = ATTRIBUTES.get(_SHORT.get(word, word))
    if code is None:
        raise StyleError(word)
    return 1 << code


def layered(below: Style, above: Style) -> Style:
    """Return one style on top of another. What the upper one leaves unset shows through."""
    if above == PLAIN:
        return below
    foreground, background, on, off = above
    lower_foreground, lower_background, lower_on, lower_off = below
    return (
        foreground or lower_foreground,
        background or lower_background,
        (lower_on & ~off) | on,
        (lower_off & ~on) | off,
    )


def colored(foreground: Color, background: Color = None) -> Style:
    """Return a style with these colours and no attributes."""
    return foreground, background, 0, 0
