"""Segments once their templates are evaluated: what the fitting chooses among."""

from collections.abc import Callable
from typing import Literal

from statusline_theme.drawing.styles import Style
from statusline_theme.values import Value

# A filter or operator, and the operands of the wrong kind that it was given.
Mismatch = tuple[str, list[Value]]

MISSING = -1


class Form:
    """One way to show a piece. `number` is its place in the segment's `text`, or MISSING."""

    def __init__(self, number: int, text: str, width: int) -> None:
        self.number = number
        self.text = text
        self.width = width


class Piece:
    """A segment as it stands in this render; one with `each` gives several. Pieces of one `group` are joined."""

    def __init__(self, name: str, priority: float, style: Style, right: bool, joiner: str | None = None) -> None:
        self.name = name
        self.priority = priority
        self.is_urgent = False
        self.right = right
        self.joiner = joiner
        # Both rise along the row.
        self.group = self.place = 0
        # From the bottom up.
        self.styles = [style]
        self.link: str | None = None
        # The longest first. A piece with none is hidden. The others are evaluated only if they may be needed.
        self.forms: list[Form] = []
        self.add_shorter_forms: Callable[[], object] = lambda: None
        # The fitting's choice; None if the piece was dropped.
        self.shown: Form | None = None
        # For `explain`: what hid it, its `value`, the threshold and the rule that apply, and the first form that was
        # skipped for a value of the wrong kind.
        self.hidden: Literal["when", "each", "absent", "empty"] | None = None
        self.value: Value = None
        self.level: str | None = None
        self.rule: int | None = None
        self.mismatch: tuple[int, Mismatch] | None = None


class Row:
    def __init__(self, pieces: list[Piece], wrap: bool = False, filler: str = "") -> None:
        self.all_pieces = pieces
        self.pieces = [piece for piece in pieces if piece.forms]
        self.wrap = wrap
        self.filler = filler


def shortest(piece: Piece) -> Form:
    return min(piece.forms, key=lambda form: form.width)


def by_priority(pieces: list[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: -piece.priority)


def in_keeping_order(pieces: list[Piece]) -> list[Piece]:
    """Return the pieces as they get room: the urgent ones in reading order, then the rest by falling priority."""
    urgent = [piece for piece in pieces if piece.is_urgent]
    return urgent + by_priority([piece for piece in pieces if not piece.is_urgent])
