"""Reads another program's output as spans. Its colours and attributes (SGR codes) are kept, and no other escape."""

import re

from statusline_theme.drawing.spans import Span, Styled, clean, sliced, spans_of, styled
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style

# The forms of ECMA-48. One that is cut short is removed as far as it goes.
_ESCAPE = re.compile(
    r"\x1b\[([0-9:;]*)m"  # SGR
    r"|\x1b\[[0-?]*[ -/]*[@-~]?"  # any other control sequence
    r"|\x1b[\]PX^_][^\x07\x1b\n]*\x07?"  # a control string, such as a link or a title
    r"|\x1b[ -/]*[0-~]?"  # the rest, such as the end of a control string, or the ESC ( B of `tput sgr0`
)
_FOREGROUND, _BACKGROUND, _UNDERLINE_COLOR = 38, 48, 58
_INDEXED, _DIRECT = 5, 2
_TURNS_ON = {code: 1 << code for code in ATTRIBUTES.values()} | {6: 1 << 5, 21: 1 << 4}
_TURNS_OFF = {22: 1 << 1 | 1 << 2, 23: 1 << 3, 24: 1 << 4, 25: 1 << 5, 27: 1 << 7, 29: 1 << 9, 55: 1 << 53}
_NO_UNDERLINE = [4, 0]


def first_line(output: str) -> Styled:
    """The first line that has any text, trimmed. Spaces on a fill are padding, and stay."""
    line: list[Span] = []
    for text, style, _ in _spans(output):
        for number, part in enumerate(text.split("\n")):
            if number and styled(line).strip():
                return _trimmed(line)
            if number:
                line = []
            line.append((clean(part), style, None))
    return _trimmed(line)


def _trimmed(line: list[Span]) -> Styled:
    text = styled(line)
    shape = "".join(["#" * len(part) if style[1] else part for part, style, _ in line]) if text.strip() else ""
    return styled(spans_of(sliced(text, len(shape) - len(shape.lstrip()), len(shape.rstrip()))))


def _spans(output: str) -> list[Span]:
    spans: list[Span] = []
    style, start = PLAIN, 0
    for escape in _ESCAPE.finditer(output):
        spans.append((output[start : escape.start()], style, None))
        style, start = style if escape[1] is None else _applied(style, escape[1]), escape.end()
    return [span for span in [*spans, (output[start:], style, None)] if span[0]]


def _applied(style: Style, parameters: str) -> Style:
    """What a program resets goes back to the style of the segment around it."""
    foreground, background, attributes, _ = style
    codes = [[int(digits.lstrip("0")[:4] or 0) for digits in code.split(":")] for code in parameters.split(";")]
    codes.reverse()
    while codes:
        code, *details = whole = codes.pop()
        if code in (_FOREGROUND, _BACKGROUND, _UNDERLINE_COLOR):
            if not details and codes:  # 38;5;N and 38;2;R;G;B are spread over several codes
                count = {_INDEXED: 2, _DIRECT: 4}.get(codes[-1][0], len(codes))
                details = [codes.pop()[0] for _ in range(min(count, len(codes)))]
            if code == _FOREGROUND:
                foreground = _extended_color(details) or foreground
            elif code == _BACKGROUND:
                background = _extended_color(details) or background
        elif code == 0:
            foreground, background, attributes = None, None, 0
        elif 30 <= code <= 39 or 90 <= code <= 97:
            foreground = _basic_color(code - 30)
        elif 40 <= code <= 49 or 100 <= code <= 107:
            background = _basic_color(code - 40)
        elif whole == _NO_UNDERLINE:
            attributes &= ~_TURNS_ON[code]
        else:
            attributes = attributes & ~_TURNS_OFF.get(code, 0) | _TURNS_ON.get(code, 0)
    return foreground, background, attributes, 0


def _basic_color(offset: int) -> str | None:
    """0 to 7 are the normal colours, 9 the default, and 60 to 67 the bright ones."""
    return None if offset == 9 else f"color({offset if offset < 8 else offset - 52})"


def _extended_color(details: list[int]) -> str | None:
    kind, *numbers = details or [0]
    if kind == _DIRECT and len(numbers) > 3:  # in 38:2:ID:R:G:B, a colour space comes first
        numbers = numbers[1:4]
    if (kind, len(numbers)) not in ((_INDEXED, 1), (_DIRECT, 3)) or max(numbers) > 255:
        return None
    return f"color({numbers[0]})" if kind == _INDEXED else f"#{bytes(numbers).hex()}"
