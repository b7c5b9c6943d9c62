"""The looks that give each segment a fill: blocks, capsules, and the ribbons powerline and slant."""

from statusline_theme.drawing.colors import READABLE
from statusline_theme.drawing.looks import Group, Plain
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.segments import Piece
from statusline_theme.drawing.spans import Span, spans_of
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style, colored, layered

_DIM = 1 << ATTRIBUTES["dim"]
_REVERSE = 1 << ATTRIBUTES["reverse"]
# A text colour that the author paired with `on` stays, unless it is all but invisible there.
_VISIBLE = 1.05


class Block:
    """A drawn group, and the fills at its two ends."""

    def __init__(self, spans: list[Span], first: Color, last: Color) -> None:
        self.spans = spans
        self.first = first
        self.last = last


class Blocks(Plain):
    """Filled groups, a cell apart."""

    usual_padding = 1, 1

    def costs(self, right: bool) -> tuple[int, int]:
        return sum(self.padding) + 1, -1

    def gap(self) -> int:
        return 1

    def draw(self, groups: list[Group], right: bool) -> list[Span]:
        return [span for group in groups for span in [(" ", PLAIN, None), *self._framed(self._block(group))]][1:]

    def draw_bare(self, piece: Piece, text: str) -> list[Span]:
        return self._block([(piece, text)]).spans

    def _framed(self, block: Block) -> list[Span]:
        before, after = (" " * cells for cells in self.padding)
        spans = [(before, colored(None, block.first), None), *block.spans, (after, colored(None, block.last), None)]
        return [span for span in spans if span[0]]

    def _block(self, group: Group) -> Block:
        spans: list[Span] = []
        fills: list[Color] = []
        for piece, text in group:
            if fills:
                spans.append((self.joiner_before(piece), colored(("ink", fills[-1]), fills[-1]), None))
            base = _filled(piece.styles, fills[-1] if fills else None)
            fills.append(base[1])
            spans += [(part, _on_fill(base, own), link or piece.link) for part, own, link in spans_of(text)]
        return Block(spans, fills[0], fills[-1])


class Capsules(Blocks):
    usual_padding = 0, 0

    def costs(self, right: bool) -> tuple[int, int]:
        icons, ruler = self.canvas.icons, self.canvas.ruler
        return ruler.width(icons["capsule_open"]) + ruler.width(icons["capsule_close"]) + sum(self.padding) + 1, -1

    def _framed(self, block: Block) -> list[Span]:
        icons = self.canvas.icons
        opening, closing = colored(block.first), colored(block.last)
        return [
            (icons["capsule_open"], opening, None),
            *super()._framed(block),
            (icons["capsule_close"], closing, None),
        ]


class Ribbon(Blocks):
    """Filled groups that run into each other."""

    def costs(self, right: bool) -> tuple[int, int]:
        width = self.canvas.ruler.width
        arrow, (start, end) = width(self.glyphs(right)[0]), self._caps(right)
        return sum(self.padding) + arrow, width(start) + width(end) - arrow

    def _points_left(self, right: bool) -> bool:
        arrows = self.canvas.frame["arrows"]
        return right if arrows == "inward" else arrows == "left"

    def _caps(self, right: bool) -> tuple[str, str]:
        arrow, detached = self.glyphs(right)[0], self.canvas.ruler.detached
        usual_start, usual_end = (arrow, "") if self._points_left(right) else ("", arrow)
        start, end = self.canvas.frame["start_cap"], self.canvas.frame["end_cap"]
        return usual_start if start is None else detached(start), usual_end if end is None else detached(end)

    def glyphs(self, right: bool) -> tuple[str, str]:
        """The arrow and the thin divider, made equally wide so that fitting does not depend on colours."""
        # The glyphs are named for the side that they usually stand on.
        name = f"{self.canvas.look}_{'right' if self._points_left(right) else 'left'}"
        arrow, divider = self.canvas.icons[name], self.canvas.icons[f"{name}_thin"]
        spare = self.canvas.ruler.width(arrow) - self.canvas.ruler.width(divider)
        return arrow + " " * -spare, divider + " " * spare

    def draw(self, groups: list[Group], right: bool) -> list[Span]:
        if not (blocks := [self._block(group) for group in groups]):
            return []
        start, end = self._caps(right)
        spans: list[Span] = [(start, colored(blocks[0].first), None), *self._framed(blocks[0])]
        for index, block in enumerate(blocks[1:]):
            before = blocks[index]
            fills = (block.first, before.last) if self._points_left(right) else (before.last, block.first)
            spans += [self._joint(*fills, right), *self._framed(block)]
        return [span for span in [*spans, (end, colored(blocks[-1].last), None)] if span[0]]

    def _joint(self, fill: Color, neighbour: Color, right: bool) -> Span:
        """An arrow or, between equal fills, a divider."""
        arrow, divider = self.glyphs(right)
        if self.canvas.palette.resolve(fill) == self.canvas.palette.resolve(neighbour):
            return divider, colored(("ink", fill), fill), None
        return arrow, colored(fill, neighbour), None


def _filled(layers: list[Style], shared_fill: Color) -> Style:
    """Ink, fill and attributes. A quiet member of a group shares the fill of the one before it."""
    style, ink, fill = PLAIN, None, None
    for layer in layers:
        style = layered(style, layer)
        if layer[1]:
            ink, fill = layer[0], layer[1]
        elif layer[0]:
            ink, fill = None, layer[0]
            # A reversed colour asks to be the fill, as it now is. Reversing that again would hollow it out.
            style = style[0], style[1], style[2] & ~(layer[2] & _REVERSE), style[3]
    quiet = fill is None or (style[1] is None and fill in ("text", "muted"))
    fill = shared_fill if shared_fill and quiet else ("fill", fill or "surface")
    return ("legible", ink, fill, _VISIBLE) if ink else ("ink", fill), fill, style[2] & ~_DIM, style[3]


def _on_fill(base: Style, own: Style) -> Style:
    if own == PLAIN:
        return base
    _, fill, on, off = layered(base, own)
    ink: Color = ("legible", own[0], fill, READABLE) if own[0] else ("ink", fill) if own[1] else base[0]
    return ink, fill, on & ~_DIM, off
