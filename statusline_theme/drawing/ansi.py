"""Spans become escape codes here, and nowhere else."""

import re

from statusline_theme.drawing import COLORLESS
from statusline_theme.drawing.colors import Shade
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span
from statusline_theme.drawing.styles import ATTRIBUTES

RESET = "\x1b[0m"


def encode(row: list[Span], palette: Palette, links: bool = True) -> str:
    depth = palette.depth
    if depth == "none":
        return "".join([text for text, _, _ in row])
    output = []
    open_codes, open_link = "", None
    for text, (foreground, background, attributes, _), link in row:
        if not text:
            continue
        codes = [str(code) for code in ATTRIBUTES.values() if attributes >> code & 1] if attributes else []
        if depth != COLORLESS:
            codes += _color_codes(palette.resolve(foreground), 30) + _color_codes(palette.resolve(background), 40)
        if links and link != open_link:
            output.append((_hyperlink("") if open_link else "") + (_hyperlink(link) if link else ""))
            open_link = link
        if (wanted := ";".join(codes)) != open_codes:
            output.append((RESET if open_codes else "") + (f"\x1b[{wanted}m" if wanted else ""))
            open_codes = wanted
        output.append(text)
    return "".join(output) + (_hyperlink("") if open_link else "") + (RESET if open_codes else "")


def _hyperlink(url: str) -> str:
    return f"\x1b]8;;{url}\x07"


def _color_codes(shade: Shade, base: int) -> list[str]:
    if shade is None:
        return []
    if not isinstance(shade, int):
        return [f"{base + 8};2;{shade[0]};{shade[1]};{shade[2]}"]
    return [str(base + shade) if shade < 8 else str(base + 52 + shade) if shade < 16 else f"{base + 8};5;{shade}"]


def without_codes(text: str) -> str:
    """Another program's output without its colours and links."""
    return re.sub(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][0-~]", "", text)
