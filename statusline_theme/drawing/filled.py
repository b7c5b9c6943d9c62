"""Draws the looks that give each segment a fill: blocks, capsules, and the ribbons powerline and slant."""

from itertools import pairwise

from statusline_theme.drawing.colors import READABLE
from statusline_theme.drawing.looks import Group, Plain
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.segments import Piece
from statusline_theme.drawing.spans import Span, spans_of
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style, colored, layered

_DIM = 1 << ATTRIBUTES["dim"]
_REVERSE = 1 << ATTRIBUTES["reverse"]
# A text colour that the author paired with `on` stays, unless it is all but invisible there.
_LEAST_CONTRAST = 1.05


class Block:
    """A drawn group, and the fills of its first and last pieces."""

    def __init__(self, spans: list[Span], first: Color, last: Color) -> None:
        self.spans = spans
        self.first = first
        self.last = last


class Blocks(Plain):
    """The look of filled groups that stand a cell apart."""

    usual_padding = 1, 1

    def costs(self, right: bool) -> tuple[int, int]:
        """Return the cells for each block's padding and the space after it, and -1, as the last has no space."""
        return sum(self.padding) + 1, -1

    def gap(self) -> int:
        """Return the fewest cells between the two sides, which is one."""
        return 1

    def draw(self, groups: list[Group], right: bool) -> list[Span]:
        """Draw each group as a filled block, with a space between blocks."""
        spans: list[Span] = []
        for number, group in enumerate(groups):
            if number:
                spans.append((" ", PLAIN, None))
            spans += self._framed(self._block(group))
        return spans

    def draw_bare(self, piece: Piece, text: str) -> list[Span]:
        """Draw a piece's text on its fill, without padding or caps."""
        return self._block([(piece, text)]).spans

    def _framed(self, block: Block) -> list[Span]:
        """Return a block's spans with what the look puts around them."""
        before, after = self.padding
        spans = [
            (" " * before, colored(None, block.first), None),
            *block.spans,
            (" " * after, colored(None, block.last), None),
        ]
        return [span for span in spans if span[0]]

    def _block(self, group: Group) -> Block:
        """Draw a group's pieces on their fills, with the joiners between them."""
        spans: list[Span] = []
        fills: list[Color] = []
        fill: Color = None
        for piece, text in group:
            if fills:
                spans.append((self.joiner_before(piece), colored(("ink", fill), fill), None))
            base = _filled_style(piece.styles, fill)
            fill = base[1]
            fills.append(fill)
            spans += [(part, _on_fill(base, own), link or piece.link) for part, own, link in spans_of(text)]
        return Block(spans, fills[0], fills[-1])


class Capsules(Blocks):
    """The look of filled groups with rounded ends, which stand a cell apart."""

    usual_padding = 0, 0

    def costs(self, right: bool) -> tuple[int, int]:
        """Return the cells for each capsule's ends, padding and space, and -1, as the last has no space."""
        icons = self.canvas.icons
        width = self.canvas.ruler.width
        ends = width(icons["capsule_open"]) + width(icons["capsule_close"])
        return ends + sum(self.padding) + 1, -1

    def _framed(self, block: Block) -> list[Span]:
        """Return a block's spans between the capsule's two ends."""
        icons = self.canvas.icons
        return [
            (icons["capsule_open"], colored(block.first), None),
            *super()._framed(block),
            (icons["capsule_close"], colored(block.last), None),
        ]


class Ribbon(Blocks):
    """The looks powerline and slant, whose filled groups run into each other with an arrow between them."""

    def costs(self, right: bool) -> tuple[int, int]:
        """Return the cells for each group's padding and arrow, and those that the caps add once for the side."""
        width = self.canvas.ruler.width
        arrow, _ = self.glyphs(right)
        arrow_cells = width(arrow)
        start, end = self._caps(right)
        return sum(self.padding) + arrow_cells, width(start) + width(end) - arrow_cells

    def _points_left(self, right: bool) -> bool:
        """Whether the arrows on this side of the row point left."""
        arrows = self.canvas.frame["arrows"]
        return right if arrows == "inward" else arrows == "left"

    def _caps(self, right: bool) -> tuple[str, str]:
        """Return the glyphs at a side's start and end: the theme's own, or else an arrow where the ribbon points."""
        arrow, _ = self.glyphs(right)
        start, end = (arrow, "") if self._points_left(right) else ("", arrow)
        frame = self.canvas.frame
        if frame["start_cap"] is not None:
            start = self.canvas.ruler.detached(frame["start_cap"])
        if frame["end_cap"] is not None:
            end = self.canvas.ruler.detached(frame["end_cap"])
        return start, end

    def glyphs(self, right: bool) -> tuple[str, str]:
        """Return the arrow and the thin divider, made equally wide so that fitting does not depend on colours."""
        # The glyphs are named for the side that they usually stand on.
        name = f"{self.canvas.look}_{'right' if self._points_left(right) else 'left'}"
        arrow = self.canvas.icons[name]
        divider = self.canvas.icons[f"{name}_thin"]
        spare = self.canvas.ruler.width(arrow) - self.canvas.ruler.width(divider)
        return arrow + " " * -spare, divider + " " * spare

    def draw(self, groups: list[Group], right: bool) -> list[Span]:
        """Draw the groups as filled blocks that are joined by arrows, with a cap at each end."""
        if not groups:
            return []
        blocks = [self._block(group) for group in groups]
        start, end = self._caps(right)
        spans: list[Span] = [(start, colored(blocks[0].first), None), *self._framed(blocks[0])]
        for before, block in pairwise(blocks):
            if self._points_left(right):
                spans.append(self._joint(block.first, before.last, right))
            else:
                spans.append(self._joint(before.last, block.first, right))
            spans += self._framed(block)
        spans.append((end, colored(blocks[-1].last), None))
        return [span for span in spans if span[0]]

    def _joint(self, fill: Color, neighbour: Color, right: bool) -> Span:
        """Return the arrow that points from one fill into its neighbour or, between equal fills, a divider."""
        arrow, divider = self.glyphs(right)
        if self.canvas.palette.resolve(fill) == self.canvas.palette.resolve(neighbour):
            return divider, colored(("ink", fill), fill), None
        return arrow, colored(fill, neighbour), None


def _filled_style(layers: list[Style], previous_fill: Color) -> Style:
    """Return a piece's style in a filled look, where a colour without `on` becomes the fill.

    A member of a group that has no colour, or only `text` or `muted`, shares the fill of the one before it.
    """
    style = PLAIN
    ink: Color = None
    fill: Color = None
    for layer in layers:
        foreground, background, attributes, _ = layer
        style = layered(style, layer)
        if background:
            ink = foreground
            fill = background
        elif foreground:
            ink = None
            fill = foreground
            if attributes & _REVERSE:
                # A reversed colour asks to be the fill, as it now is. Reversing that again would hollow it out.
                style = style[0], style[1], style[2] & ~_REVERSE, style[3]
    _, explicit_fill, on, off = style
    is_quiet = fill is None or (explicit_fill is None and fill in ("text", "muted"))
    fill = previous_fill if previous_fill and is_quiet else ("fill", fill or "surface")
    ink = ("legible", ink, fill, _LEAST_CONTRAST) if ink else ("ink", fill)
    return ink, fill, on & ~_DIM, off


def _on_fill(base: Style, own: Style) -> Style:
    """Return the style of a span that has its `own` inside a filled piece, with its text kept readable."""
    if own == PLAIN:
        return base
    own_ink, own_fill, _, _ = own
    ink, fill, on, off = layered(base, own)
    if own_ink:
        ink = ("legible", own_ink, fill, READABLE)
    elif own_fill:
        ink = ("ink", fill)
    return ink, fill, on & ~_DIM, off
