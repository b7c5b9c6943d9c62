"""Chooses what is shown, and in which form, so that no row overflows."""

from statusline_theme.drawing import filled
from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.flow import reflowed
from statusline_theme.drawing.looks import Group, Plain, Tally
from statusline_theme.drawing.segments import Form, Piece, Row, by_priority, in_keeping_order, shortest
from statusline_theme.drawing.spans import SPACER, Span, text_of


def fit_rows(
    rows: list[Row], canvas: Canvas, width: int | None, most_rows: int, host_aligns: bool = False
) -> list[list[Span]]:
    """Draw the rows within `width` cells and `most_rows` rows, and record in each piece the form that is shown.

    Where the width is unknown, every piece is shown in its longest form, and the two sides are kept apart only if the
    host aligns them.
    """
    rows = [part for row in rows if row.pieces for part in _unstacked(row)]
    look = look_of(canvas)
    lines = [row.pieces for row in rows]
    for line in lines:
        for piece in line:
            piece.shown = None
    if width is None:
        # The last row that the host shows takes the pieces of all that follow it.
        last = most_rows - 1
        lines[last:] = [[piece for line in lines[last:] for piece in line]]
        return [_draw_unfitted(line, look, host_aligns) for line in lines if line]
    moves_pieces = len(lines) > most_rows or any(row.wrap for row in rows)
    for line in lines:
        if moves_pieces or not _fits_in_full(line, look, width):
            for piece in line:
                piece.add_shorter_forms()
    if moves_pieces:
        lines = reflowed(rows, look, width, most_rows)
    fillers = {piece: row.filler for row in rows if row.filler for piece in row.pieces}
    return [_fit(line, look, width, fillers.get(line[-1], "")) for line in lines]


def _unstacked(row: Row) -> list[Row]:
    """Return the row without the pieces that have a row of their own, and then a row for each of those."""
    below = [Row([piece]) for piece in row.pieces if piece.has_own_row]
    if not below:
        return [row]
    return [Row([piece for piece in row.pieces if not piece.has_own_row], row.wrap, row.filler), *below]


def look_of(canvas: Canvas) -> Plain:
    """Return the object that measures and draws the canvas's look."""
    if canvas.look == "plain":
        return Plain(canvas)
    return {"blocks": filled.Blocks, "capsule": filled.Capsules}.get(canvas.look, filled.Ribbon)(canvas)


def _fits_in_full(pieces: list[Piece], look: Plain, width: int) -> bool:
    """Whether all the pieces fit on one row in their longest forms."""
    tally = Tally(look)
    return all(tally.take(piece, piece.forms[0], width) for piece in pieces)


def _fit(pieces: list[Piece], look: Plain, width: int, filler: str) -> list[Span]:
    """Draw one row: keep each piece whose shortest form fits, then lengthen the kept ones by priority."""
    ranked = in_keeping_order(pieces)
    tally = Tally(look)
    overhead = tally.overhead(ranked[0])
    if overhead + shortest(ranked[0]).width > width:
        return _draw_cut(ranked[0], look, width, overhead)
    kept = set()
    for piece in ranked:
        if tally.take(piece, shortest(piece), width):
            kept.add(piece)
    spare = width - tally.cells
    for piece in by_priority([piece for piece in pieces if piece in kept]):
        room = shortest(piece).width + spare
        piece.shown = next(form for form in piece.forms if form.width <= room)
        spare = room - piece.shown.width
    left, right = _draw_sides(pieces, look)
    return _aligned(left, right, look, width, filler)


def _draw_cut(piece: Piece, look: Plain, width: int, overhead: int) -> list[Span]:
    """Draw a piece that is too wide by itself, cut short. The look's `overhead` goes if it leaves no room for text."""
    ruler = look.canvas.ruler
    ellipsis = look.canvas.icons["ellipsis"]
    form = shortest(piece)
    is_framed = width - overhead > ruler.width(ellipsis)
    text = ruler.cut(form.text, width - overhead if is_framed else width, ellipsis)
    piece.shown = Form(form.number, text, ruler.width(text))
    spans = look.draw([[(piece, text)]], piece.right) if is_framed else look.draw_bare(piece, text)
    return _aligned([], spans, look, width) if piece.right else spans


def _draw_unfitted(pieces: list[Piece], look: Plain, host_aligns: bool) -> list[Span]:
    """Draw every piece in its longest form. The right side follows the left, after a spacer if the host aligns it."""
    for piece in pieces:
        piece.shown = piece.forms[0]
    if not host_aligns:
        return look.draw(_groups(pieces), False)
    left, right = _draw_sides(pieces, look)
    return [*left, SPACER, *right] if right else left


def _draw_sides(pieces: list[Piece], look: Plain) -> tuple[list[Span], list[Span]]:
    """Draw the pieces that are shown on the left, and those on the right."""
    left = look.draw(_groups([piece for piece in pieces if not piece.right]), right=False)
    right = look.draw(_groups([piece for piece in pieces if piece.right]), right=True)
    return left, right


def _groups(pieces: list[Piece]) -> list[Group]:
    """Return the pieces that are shown, with their texts, in their groups."""
    groups: dict[int, Group] = {}
    for piece in pieces:
        if piece.shown:
            groups.setdefault(piece.group, []).append((piece, piece.shown.text))
    return list(groups.values())


def _aligned(left: list[Span], right: list[Span], look: Plain, width: int, filler: str = "") -> list[Span]:
    """Join a row's two sides, so that the right one ends on the last cell."""
    if not right:
        return left
    used = look.canvas.ruler.width(text_of(left)) + look.canvas.ruler.width(text_of(right))
    return [*left, look.draw_gap(width - used, filler), *right]
