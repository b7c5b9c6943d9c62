"""Where each segment stands in the line as it is drawn."""

from collections.abc import Iterator

from statusline_theme.engine import Result


def positions(result: Result) -> Iterator[tuple[str, int, range]]:
    """Each shown segment's name, its line on the screen and its cells there. Spans do not say whose they are."""
    drawing = result.drawing()
    lines, ruler = drawing.plain(), drawing.canvas.ruler
    line = start = 0
    for piece in (piece for row in drawing.rows for piece in row.pieces if piece.shown):
        assert piece.shown
        # On a host with few rows, a later row's segment may stand before an earlier one's.
        for number, origin in [(line, start), *((other, 0) for other in (*range(line + 1, len(lines)), line))]:
            if number < len(lines) and (at := lines[number].find(piece.shown.text, origin)) >= 0:
                line, start, cell = number, at + len(piece.shown.text), ruler.width(lines[number][:at])
                yield piece.name, line, range(cell, cell + piece.shown.width)
                break
