"""Chooses what is shown, and in which form, so that no row overflows."""

from statusline_theme.drawing import filled
from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.flow import reflowed
from statusline_theme.drawing.looks import Group, Plain, Tally
from statusline_theme.drawing.segments import Form, Piece, Row, by_priority, in_keeping_order, shortest
from statusline_theme.drawing.spans import Span, text_of


def fit_rows(rows: list[Row], canvas: Canvas, width: int | None, most_rows: int) -> list[list[Span]]:
    rows, look = [row for row in rows if row.pieces], look_of(canvas)
    for piece in [piece for row in rows for piece in row.pieces]:
        piece.shown = None
    lines = [row.pieces for row in rows]
    if width is None:
        lines[most_rows - 1 :] = [[piece for line in lines[most_rows - 1 :] for piece in line]]
        return [_draw_unfitted(line, look) for line in lines if line]
    moves_pieces = len(lines) > most_rows or any(row.wrap for row in rows)
    for line in lines:
        tally = Tally(look)
        if moves_pieces or not all(tally.take(piece, piece.forms[0], width) for piece in line):
            for piece in line:
                piece.add_shorter_forms()
    if moves_pieces:
        lines = reflowed(rows, look, width, most_rows)
    fillers = {piece: row.filler for row in rows if row.filler for piece in row.pieces}
    return [_fit(line, look, width, fillers.get(line[-1], "")) for line in lines]


def look_of(canvas: Canvas) -> Plain:
    if canvas.look == "plain":
        return Plain(canvas)
    return {"blocks": filled.Blocks, "capsule": filled.Capsules}.get(canvas.look, filled.Ribbon)(canvas)


def _fit(pieces: list[Piece], look: Plain, width: int, filler: str) -> list[Span]:
    ranked, tally = in_keeping_order(pieces), Tally(look)
    if tally.overhead(ranked[0]) + shortest(ranked[0]).width > width:
        return _draw_cut(ranked[0], look, width, tally.overhead(ranked[0]))
    kept = {piece for piece in ranked if tally.take(piece, shortest(piece), width)}
    spare = width - tally.cells
    for piece in by_priority([piece for piece in pieces if piece in kept]):
        least = shortest(piece)
        piece.shown = next(form for form in piece.forms if form.width - least.width <= spare)
        spare -= piece.shown.width - least.width
    left = look.draw(_groups([piece for piece in pieces if not piece.right]), False)
    return _aligned(left, look.draw(_groups([piece for piece in pieces if piece.right]), True), look, width, filler)


def _draw_cut(piece: Piece, look: Plain, width: int, frame: int) -> list[Span]:
    ruler, ellipsis, form = look.canvas.ruler, look.canvas.icons["ellipsis"], shortest(piece)
    framed = width - frame > ruler.width(ellipsis)
    text = ruler.cut(form.text, width - frame if framed else width, ellipsis)
    piece.shown = Form(form.number, text, ruler.width(text))
    spans = look.draw([[(piece, text)]], piece.right) if framed else look.draw_bare(piece, text)
    return _aligned([], spans, look, width) if piece.right else spans


def _draw_unfitted(pieces: list[Piece], look: Plain) -> list[Span]:
    for piece in pieces:
        piece.shown = piece.forms[0]
    return look.draw(_groups(pieces), False)


def _groups(pieces: list[Piece]) -> list[Group]:
    groups: dict[int, Group] = {}
    for piece in pieces:
        if piece.shown:
            groups.setdefault(piece.group, []).append((piece, piece.shown.text))
    return list(groups.values())


def _aligned(left: list[Span], right: list[Span], look: Plain, width: int, filler: str = "") -> list[Span]:
    if not right:
        return left
    used = look.canvas.ruler.width(text_of(left)) + look.canvas.ruler.width(text_of(right))
    return [*left, look.draw_gap(width - used, filler), *right]
