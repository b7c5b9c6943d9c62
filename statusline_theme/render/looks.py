"""How segments are joined: what that costs in cells, and how it is drawn."""

from __future__ import annotations

from statusline_theme.render.spans import spans_of, under
from statusline_theme.render.styles import ATTRIBUTES, colored, layered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.render.run import Run
    from statusline_theme.render.segments import Piece
    from statusline_theme.render.spans import Span
    from statusline_theme.render.styles import Color

    Group = list[tuple[Piece, str]]

_REVERSE = 1 << ATTRIBUTES["reverse"]
_TEXT_ROLES = ("text", "muted", "accent", "ok", "warn", "danger", "info")


class Plain:
    """A side of `n` groups costs `n * per_group + per_side` cells beside its text and joiners."""

    def __init__(self, run: Run, name: str) -> None:
        self.run = run
        self.name = name
        self.joiner = run.ruler.detached(run.theme["joiner"])
        self.joiner_cells = run.ruler.width(self.joiner)
        self._separator = run.ruler.detached(run.theme["separator"])

    def costs(self, right: bool) -> tuple[int, int]:
        cells = self.run.ruler.width(self._separator)
        return cells, -cells

    def gap(self) -> int:
        """The fewest cells between the left side and the right."""
        return max(self.run.ruler.width(self._separator), 1)

    def draw(self, groups: list[Group], right: bool) -> list[Span]:
        spans: list[Span] = []
        for group in groups:
            for position, (piece, text) in enumerate(group):
                if spans:
                    spans.append((self.joiner if position else self._separator, colored("muted"), None))
                spans += self.draw_bare(piece, text)
        return spans

    def draw_bare(self, piece: Piece, text: str) -> list[Span]:
        """A piece with nothing around it."""
        style = colored("text")
        for layer in piece.styles:
            style = layered(style, layer)
        return [_kept_visible(span) for span in under(spans_of(text), style, piece.link)]


def _kept_visible(span: Span) -> Span:
    """Bars and hand-made caps keep their colour, since a cap has to match the fill beside it."""
    text, (ink, fill, on, off), link = span
    if _is_meant_as_is(ink) or fill not in (None, "background") or on & _REVERSE or all(map(_is_shape, text)):
        return span
    return text, (("visible", ink), fill, on, off), link


def _is_meant_as_is(ink: Color) -> bool:
    """A palette picks its roles for text, and a literal is exact. A ramp goes by the colour that it starts from."""
    word = str(ink[1] if isinstance(ink, tuple) else ink)
    return word in _TEXT_ROLES or word[0] == "#" or word[-1] == ")"


def _is_shape(character: str) -> bool:
    """A space, or one of the box, block, geometric and powerline characters."""
    return character == " " or "\u2500" <= character <= "\u25ff" or "\ue0b0" <= character <= "\ue0d7"


def look_named(name: str, run: Run) -> Plain:
    if name == "plain":
        return Plain(run, name)
    from statusline_theme.render import filled

    return {"blocks": filled.Blocks, "capsule": filled.Capsules}.get(name, filled.Ribbon)(run, name)
