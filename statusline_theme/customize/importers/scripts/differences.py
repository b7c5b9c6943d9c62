"""Says where a theme's rows differ from a script's, in text or in colour, with the words that a theme would use."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from statusline_theme.drawing.colors import BASIC_COLOR_NAMES, is_terminals_own, parse_color, rgb_of
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.sgr import has_fill
from statusline_theme.drawing.spans import Span
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style

# A script prints one of these in place of a figure that the host has not sent. The zero in `0m 3s` is part of a figure.
_FALSE_ZERO = re.compile(r"(?<![\d.])0(?:\.0+)?(?![\d.]|[dhm:] ?\d)|null|None|NaN|undefined")
# A theme may leave out this many parts with such a zero, each of up to this many characters.
_MOST_PARTS = 6
_LONGEST_PART = 80
_QUOTED_CHARACTERS = 32


class Cell(NamedTuple):
    """One character on the screen, or the line break between two rows."""

    character: str
    style: Style = PLAIN
    link: str | None = None


@dataclass
class Difference:
    """One way in which the theme's line is not the script's."""

    kind: Literal["text", "color", "link", "zero"]
    message: str

    @property
    def counts(self) -> bool:
        """Whether the lines count as different for it. A theme cannot have every link, and should omit false zeros."""
        return self.kind in ("text", "color")


def differences(
    script_rows: list[list[Span]], theme_rows: list[list[Span]], lacks_figures: bool, known: Sequence[str] = ()
) -> list[Difference]:
    """Return how the rows differ: in their text or, if that is the same, in their colours and links.

    Where the host `lacks_figures`, the theme may leave out the parts in which the script prints a zero for one. Such a
    part holds none of the texts that are `known` all the same, such as the model's name.
    """
    script = _cells(script_rows)
    theme = _cells(theme_rows)
    found = []
    if _text(script) != _text(theme):
        left_out = _left_out_zeros(_text(script), _text(theme), known) if lacks_figures else None
        if left_out is None:
            return _text_differences(_text(script), _text(theme))
        for part in left_out:
            quote = _quoted(_text(script)[part.start : part.stop])
            found.append(Difference("zero", f"the theme leaves out {quote}, where the host has sent no figure"))
        script = [cell for index, cell in enumerate(script) if not any(index in part for part in left_out)]
    return found + _style_differences(script, theme)


def _cells(rows: list[list[Span]]) -> list[Cell]:
    """Return the rows as one list of cells, with a line break after each row."""
    cells = []
    for row in rows:
        cells += [Cell(character, style, link) for text, style, link in row for character in text]
        cells.append(Cell("\n"))
    return cells


def _text(cells: list[Cell]) -> str:
    """Return the characters of the cells."""
    return "".join(cell.character for cell in cells)


def _quoted(text: str) -> str:
    """Return the start of a text between quotes, so that spaces at its ends can be seen."""
    text = text.strip("\n").replace("\n", " ")
    return f'"{text[:_QUOTED_CHARACTERS]}…"' if len(text) > _QUOTED_CHARACTERS else f'"{text}"'


def _left_out_zeros(script: str, theme: str, known: Sequence[str]) -> list[range] | None:
    """Return the parts that make the script's text the theme's when left out, or None if there are no such parts.

    Each part holds a false zero, and lies within one row.
    """
    candidates = _parts_with_zeros(script, known)
    # For each place in the script, this has the places in the theme that can be reached there, and by which parts.
    reached: list[dict[int, list[range]]] = [{} for _ in range(len(script) + 1)]
    reached[0][0] = []

    def reach(in_script: int, in_theme: int, parts: list[range]) -> None:
        """Record a way to two places, unless one with fewer parts is known."""
        known = reached[in_script].get(in_theme)
        if known is None or len(parts) < len(known):
            reached[in_script][in_theme] = parts

    for in_script, character in enumerate(script):
        for in_theme, parts in reached[in_script].items():
            if theme.startswith(character, in_theme):
                reach(in_script + 1, in_theme + 1, parts)
            if len(parts) < _MOST_PARTS:
                for end in candidates[in_script]:
                    reach(end, in_theme, [*parts, range(in_script, end)])
    return reached[-1].get(len(theme))


def _parts_with_zeros(script: str, known: Sequence[str]) -> list[range]:
    """Return, for each place in the script's text, the places at which a part that starts there may end."""
    zeros = [match.span() for match in _FALSE_ZERO.finditer(script)]
    known_spans = [match.span() for text in known for match in re.finditer(rf"\b{re.escape(text)}\b", script)]
    ends = []
    for start in range(len(script)):
        row_end = script.index("\n", start)
        first_end = next((end for zero, end in zeros if start <= zero < row_end), None)
        # A part that is a whole row takes its line break with it.
        is_row_start = start == 0 or script[start - 1] == "\n"
        last_end = min(row_end + 1 if is_row_start else row_end, start + _LONGEST_PART)
        # A part stops short of the next known text.
        known_starts = [known_start for known_start, known_end in known_spans if known_end > start]
        last_end = min([last_end, *known_starts])
        ends.append(range(first_end, last_end + 1) if first_end else range(0))
    return ends


def _same_start(one: str, other: str) -> int:
    """Return how many characters two texts have in common at their start."""
    unequal = (index for index, (first, second) in enumerate(zip(one, other, strict=False)) if first != second)
    return next(unequal, min(len(one), len(other)))


def _text_differences(script: str, theme: str) -> list[Difference]:
    """Return, for each row that differs, the part of it between what is the same at its start and at its end."""
    found = []
    rows = itertools.zip_longest(script.splitlines(), theme.splitlines(), fillvalue="")
    for number, (wanted, drawn) in enumerate(rows, 1):
        if wanted == drawn:
            continue
        start = _same_start(wanted, drawn)
        same_end = _same_start(wanted[start:][::-1], drawn[start:][::-1])
        parts = [row[start : len(row) - same_end] for row in (wanted, drawn)]
        in_script, in_theme = [_quoted(part) if part else "nothing" for part in parts]
        where = f"after {_quoted(wanted[max(start - 12, 0) : start])}" if start else "at its start"
        found.append(Difference("text", f"row {number}, {where}: the script has {in_script}, the theme {in_theme}"))
    return found


def _style_differences(script: list[Cell], theme: list[Cell]) -> list[Difference]:
    """Return each run of the same text that has another style or link in the theme."""
    found = []
    pairs = list(zip(script, theme, strict=True))
    for (wanted, drawn), run in itertools.groupby(pairs, lambda pair: (pair[0].style, pair[1].style)):
        text = _text([cell for cell, _ in run])
        if _appearance(wanted, text) != _appearance(drawn, text):
            message = f"{_quoted(text)} is {_words(wanted)} in the script, and {_words(drawn)} in the theme"
            found.append(Difference("color", message))
    for (wanted_link, drawn_link), run in itertools.groupby(pairs, lambda pair: (pair[0].link, pair[1].link)):
        text = _text([cell for cell, _ in run])
        if wanted_link != drawn_link and text.strip():
            links = f"{wanted_link or 'nothing'} in the script, and to {drawn_link or 'nothing'} in the theme"
            found.append(Difference("link", f"{_quoted(text)} links to {links}"))
    return found


def _appearance(style: Style, text: str) -> object:
    """Return what can be seen of a style on this text. Of spaces, that is only their fill."""
    foreground, background, attributes, _ = style
    if text.strip():
        return _shade(foreground), _shade(background), attributes
    is_reversed = attributes >> ATTRIBUTES["reverse"] & 1
    return has_fill(style) and [_shade(foreground if is_reversed else background)]


def _shade(color: Color) -> object:
    """Return a colour in a form that is equal for an indexed colour and the same one given exactly."""
    shade = parse_color(str(color or "default"))
    return shade if shade is None or is_terminals_own(shade) else rgb_of(shade)


def _words(style: Style) -> str:
    """Return a style as a theme would write it, such as `bold red on #282c34`."""
    foreground, background, attributes, _ = style
    words = [name for name, code in ATTRIBUTES.items() if attributes >> code & 1]
    if foreground:
        words.append(_color_name(foreground))
    if background:
        words += ["on", _color_name(background)]
    return " ".join(words) or "unstyled"


def _color_name(color: Color) -> str:
    """Return the name of one of the terminal's 16 colours, and any other colour as its literal."""
    shade = parse_color(str(color))
    if not isinstance(shade, int) or not is_terminals_own(shade):
        return str(color)
    is_bright, index = divmod(shade, len(BASIC_COLOR_NAMES))
    return f"bright_{BASIC_COLOR_NAMES[index]}" if is_bright else BASIC_COLOR_NAMES[index]
