"""Style words, such as "bold accent on surface"."""

from collections.abc import Callable

from statusline_theme.drawing.recipes import Color

# Foreground, background, attributes turned on, attributes turned off. An attribute is bit 1 << its SGR code.
Style = tuple["Color", "Color", int, int]

PLAIN: Style = (None, None, 0, 0)
ATTRIBUTES = {"bold": 1, "dim": 2, "italic": 3, "underline": 4, "blink": 5, "reverse": 7, "strike": 9, "overline": 53}
_SHORT = {"b": "bold", "d": "dim", "i": "italic", "u": "underline", "r": "reverse", "s": "strike", "o": "overline"}


class StyleError(ValueError):
    """Holds the word that makes no sense where it stands."""


def parse_style(words: str, is_color: Callable[[str], bool]) -> Style:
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
    code = ATTRIBUTES.get(_SHORT.get(word, word))
    if code is None:
        raise StyleError(word)
    return 1 << code


def layered(below: Style, above: Style) -> Style:
    if above == PLAIN:
        return below
    return above[0] or below[0], above[1] or below[1], below[2] & ~above[3] | above[2], below[3] & ~above[2] | above[3]


def colored(foreground: Color, background: Color = None) -> Style:
    return foreground, background, 0, 0
