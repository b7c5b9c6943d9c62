"""Finds where each segment stands in the line as it is drawn."""

from typing import NamedTuple

from statusline_theme.engine import Result


class SegmentPosition(NamedTuple):
    """The line of the drawing that a segment is on, and the cells that it covers there."""

    name: str
    line: int
    cells: range


def segment_positions(result: Result) -> list[SegmentPosition]:
    """Return the position of each segment that shows.

    Spans do not say which segment they belong to, so each segment's text is searched for in the drawn lines.
    """
    drawing = result.drawing()
    lines = drawing.plain()
    positions = []
    line = 0
    offset = 0
    for row in drawing.rows:
        for piece in row.pieces:
            if not piece.shown:
                continue
            found = _find_text(lines, piece.shown.text, line, offset)
            if not found:
                continue
            line, start = found
            offset = start + len(piece.shown.text)
            first_cell = drawing.canvas.ruler.width(lines[line][:start])
            positions.append(SegmentPosition(piece.name, line, range(first_cell, first_cell + piece.shown.width)))
    return positions


def _find_text(lines: list[str], text: str, line: int, offset: int) -> tuple[int, int] | None:
    """Return the line and the offset at which the text next occurs, looking first from this line and offset on."""
    origins = [(line, offset)]
    origins += [(later, 0) for later in range(line + 1, len(lines))]
    # On a host with few rows, a later row's segment may stand before an earlier row's on the same line.
    origins.append((line, 0))
    for number, origin in origins:
        if number < len(lines) and text in lines[number][origin:]:
            return number, lines[number].index(text, origin)
    return None
