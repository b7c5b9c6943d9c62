"""Formats times as glibc's `strftime` does in the C locale. Other systems lack its flags and many directives."""

import time
from collections.abc import Callable

_SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "T": "%H:%M:%S",
    "x": "%m/%d/%y",
    "X": "%H:%M:%S",
}
_CHARACTERS = {"n": "\n", "t": "\t", "%": "%"}
# Directives that mirror another in all but their padding or case.
_TWINS = {"e": "d", "k": "H", "l": "I", "h": "b", "P": "p"}
# The directives that give a number, each with the width that it is padded to.
_DIGITS = {"j": 3} | dict.fromkeys("CdegHIklmMSUVWy", 2) | dict.fromkeys("GsuwY", 1)
_FLAGS = "-_0^#"


def formatted(format: str, seconds: float, reserve: Callable[[int], None]) -> str:
    """Return epoch seconds as local time in a `strftime` format.

    `reserve` is told of each size before text of that size is built.
    """
    moment = time.localtime(seconds)
    text, percent, rest = format.partition("%")
    while percent:
        after_flags = rest.lstrip(_FLAGS)
        after_width = after_flags.lstrip("0123456789")
        flags = rest.removesuffix(after_flags)
        width = int(after_flags.removesuffix(after_width)[:9] or 0)
        # E and O ask for a locale's other calendar or digits, and the C locale has none.
        after_modifier = after_width[1:] if after_width.startswith(("E", "O")) else after_width
        letter = after_modifier[:1]
        following = after_modifier[1:]
        reserve(len(text) + width)
        if letter in _SHORTHANDS:
            value = _padded(formatted(_SHORTHANDS[letter], seconds, reserve), flags, width)
            text += value.upper() if "^" in flags else value
        else:
            # An unknown directive is shown as it is written.
            text += _directive(letter, flags, width, moment, seconds) or f"%{rest.removesuffix(following)}"
        plain, percent, rest = following.partition("%")
        text += plain
    return text


def _directive(letter: str, flags: str, width: int, moment: time.struct_time, seconds: float) -> str | None:
    """Return the text for one directive, or None if its letter is unknown."""
    if letter in _CHARACTERS:
        return _padded(_CHARACTERS[letter], flags, width)
    if not letter or letter not in (*_DIGITS, *"aAbBhpPzZ"):
        return None
    value = str(int(seconds // 1)) if letter == "s" else time.strftime(f"%{_TWINS.get(letter, letter)}", moment)
    if letter in _DIGITS:
        usual_padding = "_" if letter in "ekls" else "0"
        # The last flag for padding wins.
        padding = (usual_padding + flags).rstrip("^#")[-1]
        return _padded(str(int(value)), padding, width if padding == "-" else max(width, _DIGITS[letter]))
    if letter == "P" or ("#" in flags and letter in "pZ"):
        value = value.lower()
    elif "^" in flags or "#" in flags:
        value = value.upper()
    return _padded(value, flags, width)


def _padded(text: str, flags: str, width: int) -> str:
    """Return the text filled to the width on its left, with zeros if the flags ask for them."""
    return text.rjust(width, "0" if flags.rstrip("^#").endswith("0") else " ")
