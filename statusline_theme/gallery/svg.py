"""A picture of a theme, with every character on its own cell and no font to load."""

import re
from html import escape

from statusline_theme.config.model import Choices
from statusline_theme.drawing.colors import contrast
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import Span
from statusline_theme.engine import Result
from statusline_theme.gallery.screen import FONTS, SCHEMES, Scheme, attribute_names, hex_of, runs
from statusline_theme.gallery.shapes import is_block, shape_of

# For a request whose line is shown in a browser, whatever the terminal can do.
FULL_COLOR: Choices = {"color": "truecolor"}

_CELL_WIDTH, _CELL_HEIGHT, _BASELINE, _FONT_SIZE = 10, 20, 15.5, 16.6
_MARGIN, _ROW_GAP, _VIEW_GAP = 16, 2, 12
_TEXT_ATTRIBUTES = {
    "bold": 'font-weight="bold"',
    "dim": 'opacity=".6"',
    "italic": 'font-style="italic"',
    "underline": 'text-decoration="underline"',
}
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def picture(results: list[Result]) -> str:
    """The lines, one below the other. The first one's palette gives the background."""
    ground = results[0].drawing().canvas.palette.resolve("background")
    scheme = SCHEMES["light" if ground is not None and contrast(ground, 0) > contrast(ground, 15) else "dark"]
    if ground is not None:
        scheme = Scheme(hex_of(ground), scheme.foreground, scheme.ansi)
    body, top = [], _MARGIN
    for result in results:
        drawing = result.drawing()
        for row in drawing.lines:
            drawn = _row(row, drawing.canvas.palette, scheme, drawing.canvas.ruler)
            body.append(f'<g transform="translate({_MARGIN} {top})">{drawn}</g>')
            top += _CELL_HEIGHT + _ROW_GAP
        top += _VIEW_GAP
    width = max(result.width or 0 for result in results) * _CELL_WIDTH + 2 * _MARGIN
    height = top - _VIEW_GAP - _ROW_GAP + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
            f' font-family="{FONTS}" font-size="{_FONT_SIZE}" xml:space="preserve" style="white-space:pre">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{scheme.background}"/>',
            *body,
            "</svg>\n",
        ]
    )


def is_picture(text: str) -> bool:
    """Whether `picture` wrote this."""
    head = text.partition("\n")[0]
    return head.startswith("<svg ") and head.endswith(
        f'font-size="{_FONT_SIZE}" xml:space="preserve" style="white-space:pre">'
    )


def _row(row: list[Span], palette: Palette, scheme: Scheme, ruler: Ruler) -> str:
    fills, marks, x = [], [], 0
    for text, (foreground, background, bits, _), _ in row:
        attributes = attribute_names(bits)
        ink = scheme.css(palette.resolve(foreground), scheme.foreground)
        fill = scheme.css(palette.resolve(background), scheme.background)
        if "reverse" in attributes:
            ink, fill = fill, ink
        start = x
        for part, cells, count in runs(text, ruler):
            marks += _marks(part, x, cells * _CELL_WIDTH, count, ink, attributes)
            x += cells * count * _CELL_WIDTH
        if fill != scheme.background:
            fills.append(f'<rect x="{start}" width="{x - start}" height="{_CELL_HEIGHT}" fill="{fill}"/>')
    return (f'<g shape-rendering="crispEdges">{"".join(fills)}</g>' if fills else "") + "".join(marks)


def _marks(text: str, x: int, width: int, count: int, ink: str, attributes: list[str]) -> list[str]:
    places = [x + index * width for index in range(count)]
    if shape := shape_of(text):
        edges = ' shape-rendering="crispEdges"' * is_block(text)
        return [f'<g transform="translate({left})" color="{ink}"{edges}>{shape}</g>' for left in places]
    style = " ".join([f'y="{_BASELINE}" fill="{ink}"', *filter(None, map(_TEXT_ATTRIBUTES.get, attributes))])
    if not text.isascii():
        shown = escape(_NOT_IN_XML.sub("\ufffd", text))
        return [f'<text x="{left + width // 2}" text-anchor="middle" {style}>{shown}</text>' for left in places]
    word, left = text.strip(), x + (len(text) - len(text.lstrip())) * _CELL_WIDTH
    return [f'<text x="{left}" textLength="{len(word) * _CELL_WIDTH}" {style}>{escape(word)}</text>'] if word else []
