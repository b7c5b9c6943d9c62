"""The types of segments whose templates are evaluated, which the fitting chooses among."""

from collections.abc import Callable
from typing import Literal

from statusline_theme.drawing.styles import Style
from statusline_theme.values import Value

# A filter or operator, and the operands of the wrong kind that it was given.
Mismatch = tuple[str, list[Value]]

# This is the number of a form that comes from a segment's `missing`.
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
        # Whether it goes on a row of its own, under the row that holds its segment.
        self.has_own_row = False
        self.right = right
        self.joiner = joiner
        # The number of its group and its own index both rise along the row.
        self.group = 0
        self.place = 0
        # Each style is layered over those before it.
        self.styles = [style]
        self.link: str | None = None
        # The longest form comes first, and a piece with none is hidden. The shorter ones are evaluated only on demand.
        self.forms: list[Form] = []
        self.add_shorter_forms: Callable[[], object] = lambda: None
        # The fitting chooses this form. It is None if the piece was dropped.
        self.shown: Form | None = None
        # For `explain`: what hid it, its `value`, the threshold and the rule that apply, and the first form that was
        # skipped for a value of the wrong kind.
        self.hidden: Literal["when", "each", "absent", "empty"] | None = None
        self.value: Value = None
        self.level: str | None = None
        self.rule: int | None = None
        self.mismatch: tuple[int, Mismatch] | None = None


class Row:
    """One of a theme's rows, evaluated. `pieces` leaves out the hidden ones, which `all_pieces` has too."""

    def __init__(self, pieces: list[Piece], wrap: bool = False, filler: str = "") -> None:
        self.all_pieces = pieces
        self.pieces = [piece for piece in pieces if piece.forms]
        self.wrap = wrap
        self.filler = filler


def shortest(piece: Piece) -> Form:
    """Return the narrowest of a piece's forms."""
    return min(piece.forms, key=lambda form: form.width)


def by_priority(pieces: list[Piece]) -> list[Piece]:
    """Return the pieces by falling priority, with equal ones in the order given."""
    return sorted(pieces, key=lambda piece: -piece.priority)


def in_keeping_order(pieces: list[Piece]) -> list[Piece]:
    """Return the pieces as they get room: the urgent ones in reading order, then the rest by falling priority."""
    urgent = [piece for piece in pieces if piece.is_urgent]
    return urgent + by_priority([piece for piece in pieces if not piece.is_urgent])
