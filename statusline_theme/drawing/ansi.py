"""Turns spans into ANSI escape codes. No other module does."""

import re

from statusline_theme.drawing import COLORLESS
from statusline_theme.drawing.colors import Shade
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span
from statusline_theme.drawing.styles import ATTRIBUTES

RESET = "\x1b[0m"
_END_OF_LINK = "\x1b]8;;\x07"
# These are the SGR codes for black, from which those for all other colours are counted.
_FOREGROUND = 30
_BACKGROUND = 40


def encode(row: list[Span], palette: Palette, links: bool = True) -> str:
    """Return a row as text with escape codes for its styles and links, at the palette's colour depth."""
    depth = palette.depth
    if depth == "none":
        return "".join([text for text, _, _ in row])
    output = []
    open_codes = ""
    open_link = None
    for text, (foreground, background, attributes, _), link in row:
        if not text:
            continue
        codes = [str(code) for code in ATTRIBUTES.values() if attributes >> code & 1] if attributes else []
        if depth != COLORLESS:
            codes += _color_codes(palette.resolve(foreground), _FOREGROUND)
            codes += _color_codes(palette.resolve(background), _BACKGROUND)
        if links and link != open_link:
            if open_link:
                output.append(_END_OF_LINK)
            if link:
                output.append(f"\x1b]8;;{link}\x07")
            open_link = link
        wanted_codes = ";".join(codes)
        if wanted_codes != open_codes:
            if open_codes:
                output.append(RESET)
            if wanted_codes:
                output.append(f"\x1b[{wanted_codes}m")
            open_codes = wanted_codes
        output.append(text)
    if open_link:
        output.append(_END_OF_LINK)
    if open_codes:
        output.append(RESET)
    return "".join(output)


def _color_codes(shade: Shade, base: int) -> list[str]:
    """Return the SGR code for a shade as the foreground or the background. The terminal's default needs none."""
    if shade is None:
        return []
    if not isinstance(shade, int):
        return [f"{base + 8};2;{shade[0]};{shade[1]};{shade[2]}"]
    if shade < 8:
        return [str(base + shade)]
    if shade < 16:
        # The bright colours' codes start 60 above the normal ones.
        return [str(base + 60 + shade - 8)]
    return [f"{base + 8};5;{shade}"]


def without_codes(text: str) -> str:
    """Return another program's output without the escape codes for its colours and links."""
    return re.sub(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][0-~]", "", text)
