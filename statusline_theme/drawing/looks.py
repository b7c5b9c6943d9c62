"""How segments are joined: what that costs in cells, and how it is drawn."""

import re

from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.segments import Form, Piece
from statusline_theme.drawing.spans import Span, spans_of, under
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style, colored, layered

Group = list[tuple[Piece, str]]

_REVERSE = 1 << ATTRIBUTES["reverse"]
_TEXT_ROLES = ("text", "muted", "accent", "ok", "warn", "danger", "info")
# Spaces, and the box, block, geometric and powerline characters.
_SHAPES = re.compile("[ \u2500-\u25ff\ue0b0-\ue0d7]*")


class Plain:
    """A side of `n` groups costs `n * per_group + per_side` cells beside its text and joiners."""

    usual_padding = 0, 0

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.padding = canvas.frame["padding"] or self.usual_padding
        self._joiner = canvas.ruler.detached(canvas.joiner)
        self._separator = canvas.ruler.detached(canvas.separator)

    def costs(self, right: bool) -> tuple[int, int]:
        cells = self.canvas.ruler.width(self._separator)
        return cells + sum(self.padding), -cells

    def gap(self) -> int:
        """The fewest cells between the left side and the right."""
        return max(self.canvas.ruler.width(self._separator), 1)

    def joiner_before(self, piece: Piece) -> str:
        return self._joiner if piece.joiner is None else self.canvas.ruler.detached(piece.joiner)

    def draw(self, groups: list[Group], right: bool) -> list[Span]:
        spans: list[Span] = []
        before, after = self.padding
        last = PLAIN
        for group in groups:
            for position, (piece, text) in enumerate(group):
                ink, fill, on, off = self.canvas.frame["separator_style"] or last
                if position:
                    # Padding makes a box of a group's fill, which a joiner must not cut through.
                    fill = (last[1] if before or after else None) or fill
                    spans.append(_kept_visible((self.joiner_before(piece), (ink, fill, on, off), None)))
                elif spans:
                    spans.append(_kept_visible((self._separator, (ink, fill, on, off), None)))
                last = _style_of(piece)
                if before and not position:
                    spans.append((" " * before, colored(None, last[1]), None))
                spans += self.draw_bare(piece, text)
            if after:
                spans.append((" " * after, colored(None, last[1]), None))
        return spans

    def draw_bare(self, piece: Piece, text: str) -> list[Span]:
        """A piece with nothing around it."""
        return [_kept_visible(span) for span in under(spans_of(text), _style_of(piece), piece.link)]

    def draw_gap(self, cells: int, filler: str) -> Span:
        """What stands between the left side and the right."""
        ruler = self.canvas.ruler
        if not (filler := ruler.detached(filler)) or not ruler.width(filler):
            return " " * cells, PLAIN, None
        text = ruler.cut(filler * (cells // ruler.width(filler) + 1), cells)
        return text + " " * (cells - ruler.width(text)), self.canvas.frame["separator_style"] or colored("muted"), None


class Tally:
    """The cells that a row takes, kept up as pieces join it."""

    def __init__(self, look: Plain) -> None:
        self._look = look
        self._gap = look.gap()
        self._costs = {False: look.costs(False), True: look.costs(True)}
        # The first piece of each group, which alone has no joiner before it.
        self._firsts: dict[int, Piece] = {}
        self._sides: set[bool] = set()
        self.cells = 0

    def overhead(self, piece: Piece) -> int:
        if first := self._firsts.get(piece.group):
            return self._look.canvas.ruler.width(
                self._look.joiner_before(first if piece.place < first.place else piece)
            )
        per_group, per_side = self._costs[piece.right]
        # The second side also needs the gap that keeps it from the first.
        return per_group if piece.right in self._sides else per_group + per_side + self._gap * len(self._sides)

    def take(self, piece: Piece, form: Form, width: int) -> bool:
        """Add the piece, if it fits."""
        cells = self.cells + self.overhead(piece) + form.width
        if cells > width:
            return False
        self.cells = cells
        if piece.place <= self._firsts.get(piece.group, piece).place:
            self._firsts[piece.group] = piece
        self._sides.add(piece.right)
        return True


def _style_of(piece: Piece) -> Style:
    style = colored("text")
    for layer in piece.styles:
        style = layered(style, layer)
    return style


def _kept_visible(span: Span) -> Span:
    """Bars and hand-made caps keep their colour, since a cap has to match the fill beside it."""
    text, (ink, fill, on, off), link = span
    if _is_meant_as_is(ink) or fill not in (None, "background") or on & _REVERSE or _SHAPES.fullmatch(text):
        return span
    return text, (("visible", ink), fill, on, off), link


def _is_meant_as_is(ink: Color) -> bool:
    """A palette picks its roles for text, and a literal is exact. A ramp goes by the colour that it starts from."""
    word = str(ink[1] if isinstance(ink, tuple) else ink)
    return word in _TEXT_ROLES or word[0] == "#" or word[-1] == ")"
