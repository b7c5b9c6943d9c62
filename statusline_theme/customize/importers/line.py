"""Another tool's status line, in our terms. An importer returns one, and `writer.py` makes a theme of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

# This placeholder stands for the output of a segment's own command, until the command has a name. It cannot be
# mistaken for imported text, which never holds a NUL.
OUTPUT = "command.\0"
# A theme cannot have more cells of padding than this on either side of a segment.
MOST_PADDING = 20


@dataclass
class Command:
    """A `[command.NAME]` of the config, which is written only once the user has agreed to it."""

    # A line for the system's shell, as the other tool had it.
    line: str
    payload: bool = False
    colors: bool = False
    every: float | None = None
    timeout: float | None = None


@dataclass
class Segment:
    """One `[segment.NAME]` of the theme.

    With `text`, it is the whole segment, and the other keys of a stock segment of that name are turned off. Without, it
    is that stock segment, with these changes. Any text from the other tool's file has been through `literal` or
    `quoted`.
    """

    name: str
    text: Sequence[str] = ()
    style: str = ""
    value: str = ""
    when: str = ""
    each: str = ""
    missing: str = ""
    icon: str = ""
    link: str = ""
    thresholds: dict[str, float] = field(default_factory=dict)
    # Each rule is a condition and a style.
    rules: Sequence[tuple[str, str]] = ()
    joiner: str | None = None
    # None keeps the stock segment's priority.
    priority: int | None = None
    description: str = ""
    # These two need the user's consent: the command behind OUTPUT, and the names that are read under `env`.
    command: Command | None = None
    variables: Sequence[str] = ()


@dataclass
class LeftOut:
    """A widget or option that cannot be imported. The summary lists it, and the theme has a comment in its place."""

    widget: str
    why: str


# An item of a row is either one member or a group of members, which are drawn with joiners between them.
Member = Segment | LeftOut
RowItem = Member | list[Member]


def members_in(item: RowItem) -> list[Member]:
    """Return the members of a group, or a single member as a list of one."""
    return item if isinstance(item, list) else [item]


def row_items(items: Iterable[RowItem]) -> list[RowItem]:
    """Return the items without empty groups, and with each group of one replaced by its member."""
    return [item[0] if isinstance(item, list) and len(item) == 1 else item for item in items if item]


@dataclass
class Row:
    """One `[line.N]` of the theme."""

    left: list[RowItem] = field(default_factory=list)
    right: list[RowItem] = field(default_factory=list)
    when: str = ""
    wrap: bool = False
    filler: str = ""

    def members(self) -> Iterator[Member]:
        """Yield every member of the row from left to right, including those in groups."""
        for item in self.left + self.right:
            yield from members_in(item)


@dataclass
class Line:
    """A whole imported status line: its rows, and the top-level keys of its theme.

    A key that is None or empty keeps our default. Text here is plain, not a template.
    """

    rows: list[Row] = field(default_factory=list)
    palette: str | None = None
    look: str | None = None
    # The writer chooses `nerd` if a glyph needs it.
    glyphs: str | None = None
    separator: str | None = None
    joiner: str | None = None
    separator_style: str | None = None
    # The padding is a number of cells before each segment, and a number after it.
    padding: tuple[int, int] | None = None
    arrows: str | None = None
    # The caps are the glyphs at the start and at the end of a ribbon.
    caps: tuple[str, str] | None = None
    # A colour that nothing uses is not written.
    colors: dict[str, str | int] = field(default_factory=dict)
    icons: dict[str, str] = field(default_factory=dict)
    vars: dict[str, str | float] = field(default_factory=dict)
    # Each note tells what will look or count differently from the other tool, in the summary and the theme's head.
    notes: list[str] = field(default_factory=list)

    def replace(self, segment: Segment, other: Member) -> None:
        """Put `other` wherever this very segment object stands."""

        def swapped(item: RowItem) -> RowItem:
            """Return a row's item with `other` in place of the segment, also within a group."""
            if isinstance(item, list):
                return [other if member is segment else member for member in item]
            return other if item is segment else item

        for row in self.rows:
            row.left = [swapped(item) for item in row.left]
            row.right = [swapped(item) for item in row.right]

    def segments(self) -> list[Segment]:
        """Return the segments of all rows, in order."""
        return [member for row in self.rows for member in row.members() if isinstance(member, Segment)]

    def left_out(self) -> list[LeftOut]:
        """Return everything that could not be imported, in order."""
        return [member for row in self.rows for member in row.members() if isinstance(member, LeftOut)]
