"""A line with escape codes, read as a terminal would read it."""

import re
from dataclasses import dataclass

import wcwidth

# A cell's ink or fill under the `terminal` palette, and its attributes.
BLACK, RED, GREEN, YELLOW, BLUE, MUTED, WHITE = 0, 1, 2, 3, 4, 8, 15
BOLD, UNDERLINE = 1, 4


@dataclass(frozen=True)
class Cell:
    text: str
    ink: object = None
    fill: object = None
    attributes: frozenset = frozenset()
    link: str | None = None


def cells(line):
    """A row as a terminal would hold it. Fails on any other escape code, and on a style or link left open."""
    found, ink, fill, attributes, link = [], None, None, frozenset(), None
    for sgr, url, text in re.findall(r"(\x1b\[[\d;]*m)|(\x1b\]8;;[^\x07\x1b]*\x07)|([^\x1b]+|\x1b)", line):
        if url:
            link = url[5:-1] or None
        codes = iter(map(int, sgr[2:-1].split(";") if sgr else ()))
        for code in codes:
            if code in (38, 48):
                color = next(codes) if next(codes) == 5 else (next(codes), next(codes), next(codes))
                ink, fill = (color, fill) if code == 38 else (ink, color)
            elif code // 10 in (3, 9):
                ink = code % 10 + 8 * (code > 89)
            elif code // 10 in (4, 10):
                fill = code % 10 + 8 * (code > 99)
            elif code:
                attributes |= {code}
            else:
                ink, fill, attributes = None, None, frozenset()
        assert not re.search("[\x00-\x1f\x7f-\x9f]", text)
        for grapheme in wcwidth.iter_graphemes(text):
            texts = [grapheme, *[""] * (wcwidth.width(grapheme) - 1)]
            found += [Cell(part, ink, fill, attributes, link) for part in texts]
    assert (ink, fill, attributes, link) == (None, None, frozenset(), None)
    return found


def runs(line, *properties):
    """Neighbouring cells that agree in these properties, as (text, *values)."""
    found = []
    for cell in cells(line):
        values = tuple(getattr(cell, name) for name in properties)
        if found and found[-1][1:] == values:
            found[-1] = (found[-1][0] + cell.text, *values)
        else:
            found.append((cell.text, *values))
    return found
