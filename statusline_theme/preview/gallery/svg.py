"""Draws SVG pictures of a theme, still or moving, with every character on its own cell and no font to load."""

import re
from dataclasses import dataclass
from html import escape

from statusline_theme.drawing.colors import contrast
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import Span, text_of
from statusline_theme.engine import Result
from statusline_theme.preview.gallery.screen import (
    FONTS,
    HOST_GREYS,
    SCHEMES,
    Scheme,
    attribute_names,
    hex_of,
    split_into_runs,
)
from statusline_theme.preview.gallery.shapes import is_block, shape_of, stretches
from statusline_theme.theme.config.model import Choices

# A line that is shown in a browser is requested with these choices, whatever the terminal can do.
FULL_COLOR: Choices = {"color": "truecolor"}

# These sizes are in pixels.
_CELL_WIDTH = 10
_CELL_HEIGHT = 20
_BASELINE = 15.5
_FONT_SIZE = 16.6
_MARGIN = 16
_VIEW_GAP = 14
_TITLE_HEIGHT = 36
_BOX_HEIGHT = 40
# In a moving picture, the prompt box stands below the title bar and the last prompt.
_BOX_TOP = _TITLE_HEIGHT + 2 * _MARGIN + _CELL_HEIGHT
# These are numbers of ANSI colours.
_BLACK = 0
_WHITE = 15
_TEXT_ATTRIBUTES = {
    "bold": 'font-weight="bold"',
    "dim": 'opacity=".6"',
    "italic": 'font-style="italic"',
}
_DECORATIONS = {"underline": "underline", "strike": "line-through", "overline": "overline"}
# Browsers collapse any more spaces than one inside a text.
_WORDS = re.compile(r"\S+(?: \S+)*")
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


@dataclass
class Frame:
    """One moment of a moving picture: the line, the window's title, and the last prompt that the user sent."""

    result: Result
    title: str
    prompt: str


def picture(results: list[Result]) -> str:
    """Return an SVG picture of rendered lines, one below the other. The first one's palette gives the background."""
    scheme = _scheme_for(results[0])
    body = []
    top = _MARGIN
    for result in results:
        body += _line_elements(result, scheme, top)
        top += len(result.drawing().lines) * _CELL_HEIGHT + _VIEW_GAP
    return _document(_picture_width(results), top - _VIEW_GAP + _MARGIN, scheme, body)


def moving_picture(frames: list[Frame], seconds: float = 1.8, still: int | None = None) -> str:
    """Return an animated SVG of a terminal that shows each frame for some seconds, under a prompt box.

    Where motion is turned off, it shows the frame of the number `still`, or else the middle one.
    """
    results = [frame.result for frame in frames]
    scheme = _scheme_for(results[0])
    width = _picture_width(results)
    if still is None:
        still = (len(frames) - 1) // 2
    top = _BOX_TOP + _BOX_HEIGHT + _VIEW_GAP // 2
    height = top + max(len(result.drawing().lines) for result in results) * _CELL_HEIGHT + _MARGIN
    body = [_animation(len(frames), seconds), *_window(width, scheme)]
    for number, frame in enumerate(frames):
        classes = "frame still" if number == still else "frame"
        body += [
            f'<g class="{classes}" style="animation-delay:{number * seconds:g}s">',
            *_captions(frame, width, scheme),
            *_line_elements(frame.result, scheme, top),
            "</g>",
        ]
    return _document(width, height, scheme, body)


def screen_picture(rows: list[list[Span]], scheme: Scheme, ruler: Ruler) -> str:
    """Return an SVG picture of a full-screen program's rows, whose colours are literals."""
    body = _stack_rows([_row_elements(row, Palette({}), scheme, ruler) for row in rows], _MARGIN)
    width = max(ruler.width(text_of(row)) for row in rows) * _CELL_WIDTH
    return _document(width + 2 * _MARGIN, len(rows) * _CELL_HEIGHT + 2 * _MARGIN, scheme, body)


def is_picture(text: str) -> bool:
    """Whether a text is an SVG picture that this module wrote."""
    first_line = text.partition("\n")[0]
    our_ending = f'font-size="{_FONT_SIZE}" xml:space="preserve" style="white-space:pre">'
    return first_line.startswith("<svg ") and first_line.endswith(our_ending)


def _scheme_for(result: Result) -> Scheme:
    """Return the terminal's colours for a line: its palette's background, with the dark or light ones that suit it."""
    background = result.drawing().canvas.palette.resolve("background")
    scheme = SCHEMES[_mode_of(result)]
    return scheme if background is None else Scheme(hex_of(background), scheme.foreground, scheme.ansi)


def _mode_of(result: Result) -> str:
    """Return `light` if the line's palette has a light background, and else `dark`."""
    background = result.drawing().canvas.palette.resolve("background")
    is_light = background is not None and contrast(background, _BLACK) > contrast(background, _WHITE)
    return "light" if is_light else "dark"


def _picture_width(results: list[Result]) -> int:
    """Return the pixels that the widest of these lines takes, with the margins."""
    return max(result.width or 0 for result in results) * _CELL_WIDTH + 2 * _MARGIN


def _document(width: int, height: int, scheme: Scheme, body: list[str]) -> str:
    """Return a whole SVG file that has these elements on the terminal's background."""
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
            f' font-family="{FONTS}" font-size="{_FONT_SIZE}" xml:space="preserve" style="white-space:pre">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{scheme.background}"/>',
            *body,
            "</svg>\n",
        ]
    )


def _animation(count: int, seconds: float) -> str:
    """Return the style element that shows each of `count` frames in turn.

    It is CSS, since a README shows a picture without its scripts. A viewer that animates nothing shows the still frame.
    """
    return (
        "<style>.frame{opacity:0}.still{opacity:1}"
        "@media (prefers-reduced-motion:no-preference){"
        f".frame{{opacity:0;animation:show {count * seconds:g}s step-end infinite}}}}"
        f"@keyframes show{{0%{{opacity:1}}{100 / count:g}%,to{{opacity:0}}}}</style>"
    )


def _window(width: int, scheme: Scheme) -> list[str]:
    """Return the elements of the title bar, and of an empty prompt box."""
    ink = scheme.foreground
    line = _BOX_TOP + (_BOX_HEIGHT - _CELL_HEIGHT) // 2
    return [
        f'<path d="M0 {_TITLE_HEIGHT}V8a8 8 0 0 1 8-8H{width - 8}a8 8 0 0 1 8 8V{_TITLE_HEIGHT}z" fill="{ink}"'
        ' opacity=".07"/>',
        *(f'<circle cx="{x}" cy="{_TITLE_HEIGHT // 2}" r="6" fill="{ink}" opacity=".22"/>' for x in (22, 42, 62)),
        f'<rect x="{_MARGIN}" y="{_BOX_TOP}" width="{width - 2 * _MARGIN}" height="{_BOX_HEIGHT}" rx="6" fill="none"'
        f' stroke="{ink}" opacity=".35"/>',
        f'<text x="{_MARGIN + _CELL_WIDTH}" y="{line + _BASELINE}" fill="{ink}">&gt;</text>',
        f'<rect x="{_MARGIN + 3 * _CELL_WIDTH}" y="{line}" width="{_CELL_WIDTH}" height="{_CELL_HEIGHT}" fill="{ink}"'
        ' opacity=".7"/>',
    ]


def _captions(frame: Frame, width: int, scheme: Scheme) -> list[str]:
    """Return the elements of a frame's title and last prompt, each cut to fit the window."""
    ruler = frame.result.drawing().canvas.ruler
    cells = (width - 2 * _MARGIN) // _CELL_WIDTH
    title = ruler.cut(frame.title, cells - 10, "…")
    prompt = ruler.cut(f"> {frame.prompt}", cells, "…") if frame.prompt else ""
    faint = f'fill="{scheme.foreground}" opacity=".7"'
    return [
        f'<text x="{width // 2}" y="{_TITLE_HEIGHT // 2 + 5}" text-anchor="middle" font-size="14" {faint}>'
        f"{escape(title)}</text>",
        f'<text x="{_MARGIN}" y="{_TITLE_HEIGHT + _MARGIN + _BASELINE}" {faint}>{escape(prompt)}</text>',
    ]


def _line_elements(result: Result, scheme: Scheme, top: int) -> list[str]:
    """Return an element for each row of a rendered line, from `top` down."""
    grey = HOST_GREYS[_mode_of(result)] if result.host.greys_text else None
    drawing = result.drawing().as_shown(grey)
    drawn = [_row_elements(row, drawing.canvas.palette, scheme, drawing.canvas.ruler) for row in drawing.lines]
    return _stack_rows(drawn, top)


def _stack_rows(rows: list[str], top: int) -> list[str]:
    """Return the rows' elements, each moved to its place from `top` down."""
    return [
        f'<g transform="translate({_MARGIN} {top + number * _CELL_HEIGHT})">{row}</g>'
        for number, row in enumerate(rows)
    ]


def _row_elements(row: list[Span], palette: Palette, scheme: Scheme, ruler: Ruler) -> str:
    """Return the SVG of one row: its fills, and its characters on top of them."""
    fills = []
    characters = []
    x = 0
    for text, (foreground, background, bits, _), _ in row:
        attributes = attribute_names(bits)
        ink = scheme.css(palette.resolve(foreground), scheme.foreground)
        fill = scheme.css(palette.resolve(background), scheme.background)
        if "reverse" in attributes:
            ink, fill = fill, ink
        start = x
        for run, cells, count in split_into_runs(text, ruler):
            width = cells * _CELL_WIDTH
            lefts = [x + index * width for index in range(count)]
            if shape_of(run):
                characters += _shape_elements(run, lefts, ink, attributes)
            else:
                characters += _text_elements(run, lefts, width, _text_style(ink, attributes))
            x += count * width
        if fill != scheme.background:
            fills.append(f'<rect x="{start}" width="{x - start}" height="{_CELL_HEIGHT}" fill="{fill}"/>')
    fill_group = f'<g shape-rendering="crispEdges">{"".join(fills)}</g>' if fills else ""
    return fill_group + "".join(characters)


def _shape_elements(character: str, lefts: list[int], ink: str, attributes: list[str]) -> list[str]:
    """Return the elements that draw a character as a shape at each of these places, or as one stretched over all."""
    shape = shape_of(character)
    style = f'color="{ink}"'
    if is_block(character):
        style += ' shape-rendering="crispEdges"'
    if "dim" in attributes:
        style += f" {_TEXT_ATTRIBUTES['dim']}"
    if len(lefts) > 1 and stretches(character):
        return [f'<g transform="translate({lefts[0]}) scale({len(lefts)} 1)" {style}>{shape}</g>']
    return [f'<g transform="translate({left})" {style}>{shape}</g>' for left in lefts]


def _text_style(ink: str, attributes: list[str]) -> str:
    """Return the SVG attributes of a text in this colour, with such terminal attributes as `bold`."""
    parts = [f'y="{_BASELINE}"', f'fill="{ink}"']
    parts += [_TEXT_ATTRIBUTES[name] for name in attributes if name in _TEXT_ATTRIBUTES]
    decorations = [_DECORATIONS[name] for name in attributes if name in _DECORATIONS]
    if decorations:
        parts.append(f'text-decoration="{" ".join(decorations)}"')
    return " ".join(parts)


def _text_elements(run: str, lefts: list[int], width: int, style: str) -> list[str]:
    """Return the elements that set a run on its cells: ASCII stretched to fill them, another character centred."""
    if not run.isascii():
        shown = escape(_NOT_IN_XML.sub("\ufffd", run))
        return [f'<text x="{left + width // 2}" text-anchor="middle" {style}>{shown}</text>' for left in lefts]
    elements = []
    for words in _WORDS.finditer(run):
        x = lefts[0] + words.start() * _CELL_WIDTH
        length = len(words[0]) * _CELL_WIDTH
        elements.append(f'<text x="{x}" textLength="{length}" {style}>{escape(words[0])}</text>')
    return elements
