"""Chooses what is shown, and in which form, so that no row overflows."""

from __future__ import annotations

from statusline_theme import limits
from statusline_theme.render.segments import Form
from statusline_theme.render.spans import text_of
from statusline_theme.render.styles import PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.render.looks import Group, Plain
    from statusline_theme.render.segments import Piece, Row
    from statusline_theme.render.spans import Span


class Tally:
    """The cells that a row takes, kept up as pieces join it."""

    def __init__(self, look: Plain) -> None:
        self._joiner_cells = look.joiner_cells
        self._gap = look.gap()
        self._costs = {False: look.costs(False), True: look.costs(True)}
        self._groups: set[int] = set()
        self._sides: set[bool] = set()
        self.cells = 0

    def overhead(self, piece: Piece) -> int:
        if piece.group in self._groups:
            return self._joiner_cells
        per_group, per_side = self._costs[piece.right]
        # The second side also needs the gap that keeps it from the first.
        return per_group if piece.right in self._sides else per_group + per_side + self._gap * len(self._sides)

    def take(self, piece: Piece, form: Form, width: int) -> bool:
        """Add the piece, if it fits."""
        cells = self.cells + self.overhead(piece) + form.width
        if cells > width:
            return False
        self.cells = cells
        self._groups.add(piece.group)
        self._sides.add(piece.right)
        return True


def fit_rows(rows: list[Row], look: Plain, width: int | None, most_rows: int = limits.ROWS) -> list[list[Span]]:
    rows = [row for row in rows if row.pieces]
    for piece in [piece for row in rows for piece in row.pieces]:
        piece.shown = None
    lines = [row.pieces for row in rows]
    if width is None:
        lines[most_rows - 1 :] = [[piece for line in lines[most_rows - 1 :] for piece in line]]
        return [_draw_unfitted(line, look) for line in lines if line]
    if len(lines) > most_rows or any(row.wrap for row in rows):
        from statusline_theme.render.flow import reflowed

        lines = reflowed(rows, look, width, most_rows)
    return [_fit(line, look, width) for line in lines]


def shortest(piece: Piece) -> Form:
    return min(piece.forms, key=lambda form: form.width)


def by_priority(pieces: list[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: -piece.priority)


def _fit(pieces: list[Piece], look: Plain, width: int) -> list[Span]:
    ranked, tally = by_priority(pieces), Tally(look)
    if tally.overhead(ranked[0]) + shortest(ranked[0]).width > width:
        return _draw_cut(ranked[0], look, width, tally.overhead(ranked[0]))
    kept = {piece: form for piece in ranked if tally.take(piece, form := shortest(piece), width)}
    spare = width - tally.cells
    for piece, least in kept.items():
        piece.shown = next(form for form in piece.forms if form.width - least.width <= spare)
        spare -= piece.shown.width - least.width
    left = look.draw(_groups([piece for piece in pieces if not piece.right]), False)
    return _aligned(left, look.draw(_groups([piece for piece in pieces if piece.right]), True), look, width)


def _draw_cut(piece: Piece, look: Plain, width: int, frame: int) -> list[Span]:
    ruler, ellipsis, form = look.run.ruler, look.run.theme["icons"]["ellipsis"], shortest(piece)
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


def _aligned(left: list[Span], right: list[Span], look: Plain, width: int) -> list[Span]:
    if not right:
        return left
    used = look.run.ruler.width(text_of(left)) + look.run.ruler.width(text_of(right))
    return [*left, (" " * (width - used), PLAIN, None), *right]
