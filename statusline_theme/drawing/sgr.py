"""Reads another program's output as spans. Its colours, attributes (SGR) and links (OSC 8) are kept, and no more."""

import re
from collections.abc import Iterator

from statusline_theme.drawing.links import own_target
from statusline_theme.drawing.spans import Span, Styled, clean, sliced, spans_of, styled, text_of
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style

# The forms of ECMA-48. One that is cut short is removed as far as it goes.
_ESCAPE = re.compile(
    r"\x1b\[([0-9:;]*)m"  # SGR
    r"|\x1b\[[0-?]*[ -/]*[@-~]?"  # any other control sequence
    r"|\x1b\]8;[^;\x07\x1b\n]*;([^\x07\x1b\n]*)\x07?"  # the start of a link or, with no address, its end
    r"|\x1b[\]PX^_][^\x07\x1b\n]*\x07?"  # any other control string, such as a title
    r"|\x1b[ -/]*[0-~]?"  # the rest, such as the end of a control string, or the ESC ( B of `tput sgr0`
)
# Each of these codes is followed by a colour, which is either indexed or direct.
_FOREGROUND = 38
_BACKGROUND = 48
_UNDERLINE_COLOR = 58
_INDEXED = 5
_DIRECT = 2
# These give a code's attribute bits. Rapid blinking (6) and double underlining (21) count as the ordinary kinds.
_TURNS_ON = {code: 1 << code for code in ATTRIBUTES.values()} | {6: 1 << 5, 21: 1 << 4}
_TURNS_OFF = {22: 1 << 1 | 1 << 2, 23: 1 << 3, 24: 1 << 4, 25: 1 << 5, 27: 1 << 7, 29: 1 << 9, 55: 1 << 53}
_NO_UNDERLINE = [4, 0]


def rows(output: str) -> list[Styled]:
    """Return each line of a program's output that has any text, with its styles and links and its indent."""
    return [_trimmed(line, keep_indent=True) for line in _lines_with_text(output)]


def first_line(output: str) -> Styled:
    """Return the first line of a program's output that has any text, trimmed and with its styles and links."""
    return _trimmed(next(_lines_with_text(output), []), keep_indent=False)


def _lines_with_text(output: str) -> Iterator[list[Span]]:
    """Yield the lines that are not blank. As in a terminal, a style or a link goes on past the end of a line."""
    line: list[Span] = []
    for text, style, link in _spans(f"{output}\n"):
        for number, part in enumerate(text.split("\n")):
            if number:
                if text_of(line).strip():
                    yield line
                line = []
            line.append((clean(part), style, link))


def _trimmed(line: list[Span], keep_indent: bool) -> Styled:
    """Return the line without spaces at its ends. Spaces on a fill are padding, and stay."""
    # In this copy, whatever has a fill is masked, so that stripping stops there.
    masked = "".join(["#" * len(part) if has_fill(style) else part for part, style, _ in line])
    start = 0 if keep_indent else len(masked) - len(masked.lstrip())
    return styled(spans_of(sliced(styled(line), start, len(masked.rstrip()))))


def has_fill(style: Style) -> bool:
    """Whether a space in this style shows as a coloured cell."""
    _, background, attributes, _ = style
    return bool(background or attributes & _TURNS_ON[ATTRIBUTES["reverse"]])


def _spans(output: str) -> list[Span]:
    """Split a program's output at its escapes, and give each part the style and the link that are then in force."""
    spans: list[Span] = []
    style = PLAIN
    link = None
    start = 0
    for escape in _ESCAPE.finditer(output):
        spans.append((output[start : escape.start()], style, link))
        codes, address = escape.groups()
        if codes is not None:
            style = _applied(style, codes)
        elif address is not None:
            link = own_target(address)
        start = escape.end()
    spans.append((output[start:], style, link))
    return [span for span in spans if span[0]]


def _applied(style: Style, parameters: str) -> Style:
    """Return the style after one SGR escape. What a program resets goes back to the style of its segment."""
    foreground, background, attributes, _ = style
    codes = [_numbers(parameter) for parameter in parameters.split(";")]
    codes.reverse()
    while codes:
        whole = codes.pop()
        code, *details = whole
        if code in (_FOREGROUND, _BACKGROUND, _UNDERLINE_COLOR):
            if not details and codes:
                # The forms 38;5;N and 38;2;R;G;B are spread over several codes.
                count = {_INDEXED: 2, _DIRECT: 4}.get(codes[-1][0], len(codes))
                details = [codes.pop()[0] for _ in range(min(count, len(codes)))]
            if code == _FOREGROUND:
                foreground = _extended_color(details) or foreground
            elif code == _BACKGROUND:
                background = _extended_color(details) or background
        elif code == 0:
            foreground, background, attributes, _ = PLAIN
        elif 30 <= code <= 39 or 90 <= code <= 97:
            foreground = _basic_color(code - 30)
        elif 40 <= code <= 49 or 100 <= code <= 107:
            background = _basic_color(code - 40)
        elif whole == _NO_UNDERLINE:
            attributes &= ~_TURNS_ON[code]
        else:
            attributes = attributes & ~_TURNS_OFF.get(code, 0) | _TURNS_ON.get(code, 0)
    return foreground, background, attributes, 0


def _numbers(parameter: str) -> list[int]:
    """Return the numbers of one parameter, such as `4:3`. An empty one is zero, and a very long one is cut."""
    return [int(digits.lstrip("0")[:4] or 0) for digits in parameter.split(":")]


def _basic_color(offset: int) -> str | None:
    """Return the colour at an offset from black's code: 0 to 7 are normal, 9 the default, and 60 to 67 bright."""
    if offset == 9:
        return None
    index = offset if offset < 8 else offset - 60 + 8
    return f"color({index})"


def _extended_color(details: list[int]) -> str | None:
    """Return the colour that the numbers after a code 38 or 48 give, or None if they give none."""
    kind, *numbers = details or [0]
    if kind == _DIRECT and len(numbers) > 3:
        # In 38:2:ID:R:G:B, a colour space comes first.
        numbers = numbers[1:4]
    if (kind, len(numbers)) not in ((_INDEXED, 1), (_DIRECT, 3)) or max(numbers) > 255:
        return None
    return f"color({numbers[0]})" if kind == _INDEXED else f"#{bytes(numbers).hex()}"
