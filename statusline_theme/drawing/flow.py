"""Moves pieces between rows: for `overflow = "wrap"`, and for a host that shows fewer rows than the theme has."""

from statusline_theme.drawing.looks import Plain, Tally
from statusline_theme.drawing.segments import Form, Piece, Row, by_priority, in_keeping_order, shortest

# Each trial of a form walks all that is kept, so only the most important pieces and their first forms get one.
_MOST_PIECES_TRIED = 200
_MOST_FORMS_TRIED = 8


def reflowed(rows: list[Row], look: Plain, width: int, most_rows: int) -> list[list[Piece]]:
    """Return the pieces of each row on the screen, after wrapping and with at most `most_rows` rows."""
    lines = []
    for row in rows:
        if row.wrap:
            lines += _flow({piece: shortest(piece) for piece in row.pieces}, look, width)
        else:
            lines.append(row.pieces)
    if len(lines) <= most_rows:
        return lines
    pieces = [piece for line in lines for piece in line]
    return [pieces] if most_rows == 1 else _share(pieces, look, width, most_rows)


def _flow(forms: dict[Piece, Form], look: Plain, width: int) -> list[list[Piece]]:
    """Return the pieces in order, on as few rows as hold them in these forms."""
    lines: list[list[Piece]] = [[]]
    tally = Tally(look)
    for piece, form in forms.items():
        if not tally.take(piece, form, width):
            lines.append([])
            tally = Tally(look)
            if not tally.take(piece, form, width):
                # The piece will be cut, so nothing can join it.
                tally.cells = width + 1
        lines[-1].append(piece)
    return [line for line in lines if line]


def _share(pieces: list[Piece], look: Plain, width: int, rows: int) -> list[list[Piece]]:
    """Return the most important pieces of all rows, spread over the rows that the host shows."""
    order = {piece: index for index, piece in enumerate(pieces)}
    kept: dict[Piece, Form] = {}

    def try_to_keep(piece: Piece, form: Form) -> bool:
        """Keep the piece in this form if all that is kept then still fits, and return whether it does."""
        nonlocal kept
        if kept and form.width > width:
            return False
        forms = {**kept, piece: form}
        trial = {member: forms[member] for member in sorted(forms, key=order.__getitem__)}
        if len(_flow(trial, look, width)) > rows:
            return False
        kept = trial
        return True

    for piece in in_keeping_order(pieces)[:_MOST_PIECES_TRIED]:
        try_to_keep(piece, shortest(piece))
    for piece in by_priority(list(kept)):
        for form in piece.forms[:_MOST_FORMS_TRIED]:
            if try_to_keep(piece, form):
                break
    return _flow(kept, look, width)
