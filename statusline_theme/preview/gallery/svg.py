"""Pictures of a theme, still or moving, with every character on its own cell and no font to load."""

import re
from dataclasses import dataclass
from html import escape

from statusline_theme.drawing.colors import contrast
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import Span, text_of
from statusline_theme.engine import Result
from statusline_theme.preview.gallery.screen import FONTS, SCHEMES, Scheme, attribute_names, hex_of, runs
from statusline_theme.preview.gallery.shapes import is_block, shape_of, stretches
from statusline_theme.theme.config.model import Choices

# For a request whose line is shown in a browser, whatever the terminal can do.
FULL_COLOR: Choices = {"color": "truecolor"}

_CELL_WIDTH, _CELL_HEIGHT, _BASELINE, _FONT_SIZE = 10, 20, 15.5, 16.6
_MARGIN, _VIEW_GAP = 16, 14
_TITLE_HEIGHT, _BOX_HEIGHT = 36, 40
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
    """The lines, one below the other. The first one's palette gives the background."""
    scheme, body, top = _scheme_of(results[0]), [], _MARGIN
    for result in results:
        body += _rows(result, scheme, top)
        top += len(result.drawing().lines) * _CELL_HEIGHT + _VIEW_GAP
    return _document(_width_of(results), top - _VIEW_GAP + _MARGIN, scheme, body)


def moving_picture(frames: list[Frame], seconds: float = 1.8, still: int | None = None) -> str:
    """A terminal that shows each frame for that long, under a prompt box.

    Where motion is turned off, it shows the frame of the number `still`, or else the middle one.
    """
    results = [frame.result for frame in frames]
    scheme, width = _scheme_of(results[0]), _width_of(results)
    top = _TITLE_HEIGHT + 2 * _MARGIN + _CELL_HEIGHT + _BOX_HEIGHT + _VIEW_GAP // 2
    height = top + max(len(result.drawing().lines) for result in results) * _CELL_HEIGHT + _MARGIN
    body = [_animation(len(frames), seconds), *_window(width, scheme)]
    for number, frame in enumerate(frames):
        classes = "frame still" if number == ((len(frames) - 1) // 2 if still is None else still) else "frame"
        body += [
            f'<g class="{classes}" style="animation-delay:{number * seconds:g}s">',
            *_captions(frame, width, scheme),
            *_rows(frame.result, scheme, top),
            "</g>",
        ]
    return _document(width, height, scheme, body)


def screen_picture(rows: list[list[Span]], scheme: Scheme, ruler: Ruler) -> str:
    """A full-screen program, whose colours are literals."""
    body = _stacked([_row(row, Palette({}), scheme, ruler) for row in rows], _MARGIN)
    width = max(ruler.width(text_of(row)) for row in rows) * _CELL_WIDTH
    return _document(width + 2 * _MARGIN, len(rows) * _CELL_HEIGHT + 2 * _MARGIN, scheme, body)


def is_picture(text: str) -> bool:
    """Whether this is one of our pictures."""
    head = text.partition("\n")[0]
    return head.startswith("<svg ") and head.endswith(
        f'font-size="{_FONT_SIZE}" xml:space="preserve" style="white-space:pre">'
    )


def _scheme_of(result: Result) -> Scheme:
    ground = result.drawing().canvas.palette.resolve("background")
    scheme = SCHEMES["light" if ground is not None and contrast(ground, 0) > contrast(ground, 15) else "dark"]
    return scheme if ground is None else Scheme(hex_of(ground), scheme.foreground, scheme.ansi)


def _width_of(results: list[Result]) -> int:
    return max(result.width or 0 for result in results) * _CELL_WIDTH + 2 * _MARGIN


def _document(width: int, height: int, scheme: Scheme, body: list[str]) -> str:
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
    """CSS, since a README shows a picture without its scripts. A viewer that animates nothing shows the still frame."""
    return (
        "<style>.frame{opacity:0}.still{opacity:1}"
        "@media (prefers-reduced-motion:no-preference){"
        f".frame{{opacity:0;animation:show {count * seconds:g}s step-end infinite}}}}"
        f"@keyframes show{{0%{{opacity:1}}{100 / count:g}%,to{{opacity:0}}}}</style>"
    )


def _window(width: int, scheme: Scheme) -> list[str]:
    """The title bar, and an empty prompt box."""
    ink, top = scheme.foreground, _TITLE_HEIGHT + 2 * _MARGIN + _CELL_HEIGHT
    line = top + (_BOX_HEIGHT - _CELL_HEIGHT) // 2
    return [
        f'<path d="M0 {_TITLE_HEIGHT}V8a8 8 0 0 1 8-8H{width - 8}a8 8 0 0 1 8 8V{_TITLE_HEIGHT}z" fill="{ink}"'
        ' opacity=".07"/>',
        *(f'<circle cx="{x}" cy="{_TITLE_HEIGHT // 2}" r="6" fill="{ink}" opacity=".22"/>' for x in (22, 42, 62)),
        f'<rect x="{_MARGIN}" y="{top}" width="{width - 2 * _MARGIN}" height="{_BOX_HEIGHT}" rx="6" fill="none"'
        f' stroke="{ink}" opacity=".35"/>',
        f'<text x="{_MARGIN + _CELL_WIDTH}" y="{line + _BASELINE}" fill="{ink}">&gt;</text>',
        f'<rect x="{_MARGIN + 3 * _CELL_WIDTH}" y="{line}" width="{_CELL_WIDTH}" height="{_CELL_HEIGHT}" fill="{ink}"'
        ' opacity=".7"/>',
    ]


def _captions(frame: Frame, width: int, scheme: Scheme) -> list[str]:
    ruler, cells = frame.result.drawing().canvas.ruler, (width - 2 * _MARGIN) // _CELL_WIDTH
    title = ruler.cut(frame.title, cells - 10, "…")
    prompt = ruler.cut(f"> {frame.prompt}", cells, "…") if frame.prompt else ""
    faint = f'fill="{scheme.foreground}" opacity=".7"'
    return [
        f'<text x="{width // 2}" y="{_TITLE_HEIGHT // 2 + 5}" text-anchor="middle" font-size="14" {faint}>'
        f"{escape(title)}</text>",
        f'<text x="{_MARGIN}" y="{_TITLE_HEIGHT + _MARGIN + _BASELINE}" {faint}>{escape(prompt)}</text>',
    ]


def _rows(result: Result, scheme: Scheme, top: int) -> list[str]:
    drawing = result.drawing()
    drawn = [_row(row, drawing.canvas.palette, scheme, drawing.canvas.ruler) for row in drawing.lines]
    return _stacked(drawn, top)


def _stacked(rows: list[str], top: int) -> list[str]:
    return [
        f'<g transform="translate({_MARGIN} {top + number * _CELL_HEIGHT})">{row}</g>'
        for number, row in enumerate(rows)
    ]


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
        more = ' shape-rendering="crispEdges"' * is_block(text) + f" {_TEXT_ATTRIBUTES['dim']}" * ("dim" in attributes)
        wider = f" scale({count} 1)" if count > 1 and stretches(text) else ""
        places = places[:1] if wider else places
        return [f'<g transform="translate({left}){wider}" color="{ink}"{more}>{shape}</g>' for left in places]
    style = " ".join([f'y="{_BASELINE}" fill="{ink}"', *filter(None, map(_TEXT_ATTRIBUTES.get, attributes))])
    if lines := " ".join(filter(None, map(_DECORATIONS.get, attributes))):
        style += f' text-decoration="{lines}"'
    if not text.isascii():
        shown = escape(_NOT_IN_XML.sub("\ufffd", text))
        return [f'<text x="{left + width // 2}" text-anchor="middle" {style}>{shown}</text>' for left in places]
    return [
        f'<text x="{x + words.start() * _CELL_WIDTH}" textLength="{len(words[0]) * _CELL_WIDTH}" {style}>'
        f"{escape(words[0])}</text>"
        for words in _WORDS.finditer(text)
    ]
