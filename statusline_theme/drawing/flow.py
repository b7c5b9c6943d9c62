"""Moves pieces between rows: for `overflow = "wrap"`, and for a host that shows fewer rows than the theme has."""

from statusline_theme.drawing.looks import Plain, Tally
from statusline_theme.drawing.segments import Form, Piece, Row, by_priority, in_keeping_order, shortest


def reflowed(rows: list[Row], look: Plain, width: int, most_rows: int) -> list[list[Piece]]:
    lines = []
    for row in rows:
        lines += _flow({piece: shortest(piece) for piece in row.pieces}, look, width) if row.wrap else [row.pieces]
    if len(lines) <= most_rows:
        return lines
    pieces = [piece for line in lines for piece in line]
    return [pieces] if most_rows == 1 else _share(pieces, look, width, most_rows)


def _flow(forms: dict[Piece, Form], look: Plain, width: int) -> list[list[Piece]]:
    """The pieces in order, on as few rows as hold them."""
    lines: list[list[Piece]] = [[]]
    tally = Tally(look)
    for piece, form in forms.items():
        if not tally.take(piece, form, width):
            lines.append([])
            tally = Tally(look)
            if not tally.take(piece, form, width):
                tally.cells = width + 1  # it will be cut, so nothing can join it
        lines[-1].append(piece)
    return [line for line in lines if line]


def _share(pieces: list[Piece], look: Plain, width: int, rows: int) -> list[list[Piece]]:
    """The most important pieces of all rows, spread over the rows that the host shows."""
    order = {piece: index for index, piece in enumerate(pieces)}
    kept: dict[Piece, Form] = {}

    def keep(piece: Piece, form: Form) -> bool:
        nonlocal kept
        if kept and form.width > width:
            return False
        trial = dict(sorted({**kept, piece: form}.items(), key=lambda item: order[item[0]]))
        if fits := len(_flow(trial, look, width)) <= rows:
            kept = trial
        return fits

    # Each trial walks all that is kept, so only the most important few hundred get one.
    for piece in in_keeping_order(pieces)[:200]:
        keep(piece, shortest(piece))
    for piece in by_priority(list(kept)):
        any(keep(piece, form) for form in piece.forms[:8])
    return _flow(kept, look, width)
