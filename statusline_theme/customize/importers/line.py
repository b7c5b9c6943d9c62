"""Another tool's status line, in our terms. An importer returns one, and `writer.py` makes a theme of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

# Stands for a segment's own command in its templates, until the command has a name. No imported text can hold a NUL.
OUTPUT = "command.\0"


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
    """The keys of `[segment.NAME]`. Any text from the other tool's file has been through `literal` or `quoted`.

    With `text`, it is the whole segment, and the other keys of a stock segment of that name are turned off. Without, it
    is that stock segment, with these changes.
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
    # Each is a condition and a style.
    rules: Sequence[tuple[str, str]] = ()
    joiner: str | None = None
    # None keeps that of the stock segment.
    priority: int | None = None
    description: str = ""
    # What it needs the user's consent for: the command behind OUTPUT, and the names that it reads under `env`.
    command: Command | None = None
    variables: Sequence[str] = ()


@dataclass
class LeftOut:
    """The summary lists it, and the theme has a comment in its place."""

    widget: str
    why: str


Member = Segment | LeftOut
Entry = Member | list[Member]


@dataclass
class Row:
    left: list[Entry] = field(default_factory=list)
    right: list[Entry] = field(default_factory=list)
    when: str = ""
    wrap: bool = False
    filler: str = ""

    def members(self) -> Iterator[Member]:
        for entry in self.left + self.right:
            yield from entry if isinstance(entry, list) else [entry]


@dataclass
class Line:
    """The top-level keys of a theme; what is None or empty keeps our default. Text here is plain, not a template."""

    rows: list[Row] = field(default_factory=list)
    palette: str | None = None
    look: str | None = None
    # The writer chooses `nerd` if a glyph needs it.
    glyphs: str | None = None
    separator: str | None = None
    joiner: str | None = None
    separator_style: str | None = None
    # Cells before and after.
    padding: tuple[int, int] | None = None
    arrows: str | None = None
    # The start and the end.
    caps: tuple[str, str] | None = None
    # A colour that nothing uses is not written.
    colors: dict[str, str | int] = field(default_factory=dict)
    icons: dict[str, str] = field(default_factory=dict)
    vars: dict[str, str | float] = field(default_factory=dict)
    # What will look or count differently from the other tool: a sentence each, for the summary and the theme's head.
    notes: list[str] = field(default_factory=list)

    def replace(self, segment: Segment, other: Member) -> None:
        def swapped(entry: Entry) -> Entry:
            if isinstance(entry, list):
                return [other if member is segment else member for member in entry]
            return other if entry is segment else entry

        for row in self.rows:
            row.left, row.right = list(map(swapped, row.left)), list(map(swapped, row.right))

    def segments(self) -> list[Segment]:
        return [member for row in self.rows for member in row.members() if isinstance(member, Segment)]

    def left_out(self) -> list[LeftOut]:
        return [member for row in self.rows for member in row.members() if isinstance(member, LeftOut)]
