"""Draws the plain look, which the filled ones build on, and counts the cells that a look adds to a row."""

import re

from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.segments import Form, Piece
from statusline_theme.drawing.spans import Span, spans_of, under
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style, colored, layered

# The pieces that are joined without a separator, each with the text of its chosen form.
Group = list[tuple[Piece, str]]

_REVERSE = 1 << ATTRIBUTES["reverse"]
_TEXT_ROLES = ("text", "muted", "accent", "ok", "warn", "danger", "info")
# Spaces, and the box, block, geometric and powerline characters.
_SHAPES = re.compile("[ \u2500-\u25ff\ue0b0-\ue0d7]*")


class Plain:
    """The look of coloured text with separators between the groups. The filled looks override its methods."""

    usual_padding = 0, 0

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.padding = canvas.frame["padding"] or self.usual_padding
        self._joiner = canvas.ruler.detached(canvas.joiner)
        self._separator = canvas.ruler.detached(canvas.separator)

    def costs(self, right: bool) -> tuple[int, int]:
        """Return the cells that the look adds for each group, and once for the side, beside text and joiners.

        A side of `n` groups takes `n * per_group + per_side` cells.
        """
        cells = self.canvas.ruler.width(self._separator)
        return cells + sum(self.padding), -cells

    def gap(self) -> int:
        """Return the fewest cells between the left side and the right."""
        return max(self.canvas.ruler.width(self._separator), 1)

    def joiner_before(self, piece: Piece) -> str:
        """Return the text between this piece and the one before it in its group."""
        return self._joiner if piece.joiner is None else self.canvas.ruler.detached(piece.joiner)

    def draw(self, groups: list[Group], right: bool) -> list[Span]:
        """Draw the groups of one side of a row."""
        spans: list[Span] = []
        before, after = self.padding
        # This is the style of the piece that was drawn last, and that style's fill.
        style = PLAIN
        piece_fill: Color = None
        for group in groups:
            for position, (piece, text) in enumerate(group):
                ink, fill, on, off = self.canvas.frame["separator_style"] or style
                if position:
                    # Padding makes a box of a group's fill, which a joiner must not cut through.
                    if piece_fill and (before or after):
                        fill = piece_fill
                    spans.append(_kept_visible((self.joiner_before(piece), (ink, fill, on, off), None)))
                elif spans:
                    spans.append(_kept_visible((self._separator, (ink, fill, on, off), None)))
                style = _style_of(piece)
                piece_fill = style[1]
                if before and not position:
                    spans.append((" " * before, colored(None, piece_fill), None))
                spans += self.draw_bare(piece, text)
            if after:
                spans.append((" " * after, colored(None, piece_fill), None))
        return spans

    def draw_bare(self, piece: Piece, text: str) -> list[Span]:
        """Draw a piece's text with no padding, separator or cap around it."""
        return [_kept_visible(span) for span in under(spans_of(text), _style_of(piece), piece.link)]

    def draw_gap(self, cells: int, filler: str) -> Span:
        """Draw the cells between the left side and the right, as spaces or as the filler repeated."""
        ruler = self.canvas.ruler
        filler = ruler.detached(filler)
        filler_cells = ruler.width(filler)
        if not filler_cells:
            return " " * cells, PLAIN, None
        text = ruler.cut(filler * (cells // filler_cells + 1), cells)
        style = self.canvas.frame["separator_style"] or colored("muted")
        return text + " " * (cells - ruler.width(text)), style, None


class Tally:
    """Counts the cells that a row takes, as pieces join it in any order."""

    def __init__(self, look: Plain) -> None:
        self._look = look
        self._gap = look.gap()
        self._costs = {False: look.costs(False), True: look.costs(True)}
        # The first piece of each group, which alone has no joiner before it.
        self._firsts: dict[int, Piece] = {}
        self._sides: set[bool] = set()
        self.cells = 0

    def overhead(self, piece: Piece) -> int:
        """Return the cells that this piece would add to the row beside its own text."""
        if first := self._firsts.get(piece.group):
            later = first if piece.place < first.place else piece
            return self._look.canvas.ruler.width(self._look.joiner_before(later))
        per_group, per_side = self._costs[piece.right]
        if piece.right in self._sides:
            return per_group
        # The second side also needs the gap that keeps it from the first.
        gap = self._gap if self._sides else 0
        return per_group + per_side + gap

    def take(self, piece: Piece, form: Form, width: int) -> bool:
        """Add the piece in this form if the row then fits the width, and return whether it does."""
        cells = self.cells + self.overhead(piece) + form.width
        if cells > width:
            return False
        self.cells = cells
        if piece.place <= self._firsts.get(piece.group, piece).place:
            self._firsts[piece.group] = piece
        self._sides.add(piece.right)
        return True


def _style_of(piece: Piece) -> Style:
    """Return a piece's styles layered over the colour `text`."""
    style = colored("text")
    for layer in piece.styles:
        style = layered(style, layer)
    return style


def is_text_on_background(span: Span) -> bool:
    """Whether a span has no fill, and holds more than spaces and the shapes that bars, lines and caps are made of."""
    text, (_, fill, on, _), _ = span
    return fill in (None, "background") and not on & _REVERSE and not _SHAPES.fullmatch(text)


def _kept_visible(span: Span) -> Span:
    """Return the span with its colour marked to be adjusted, should it be lost on the background.

    Bars and hand-made caps keep their colour, since a cap has to match the fill beside it.
    """
    text, (ink, fill, on, off), link = span
    if _is_meant_as_is(ink) or not is_text_on_background(span):
        return span
    return text, (("visible", ink), fill, on, off), link


def _is_meant_as_is(ink: Color) -> bool:
    """Whether a text colour is never adjusted: a role, which its palette chose for text, or an exact literal.

    A ramp goes by the colour that it starts from.
    """
    word = str(ink[1] if isinstance(ink, tuple) else ink)
    return word in _TEXT_ROLES or word[0] == "#" or word[-1] == ")"
