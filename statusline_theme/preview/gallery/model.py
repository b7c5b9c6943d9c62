"""The data that the page's scripts, in gallery/page/, are given. An `int` named for a table is an index into it."""

from collections.abc import Sequence
from typing import TypedDict

from statusline_theme.drawing.colors import Shade
from statusline_theme.drawing.recipes import Color

# ASCII text, or one other character with its cells and how often it repeats.
Run = str | tuple[str, int, int]
Runs = tuple[Run, ...]


class Tables(TypedDict):
    """What the templates gave. Each distinct thing stands once, for all themes."""

    # Ink, fill, and the attributes turned on and off, as bits in the order of `PageData.attributes`.
    styles: list[tuple[Color, Color, int, int]]
    # A style, a link, and the text.
    spans: list[tuple[int, str | None, Runs]]
    # Cells, and spans.
    forms: list[tuple[int, tuple[int, ...]]]
    # Styles from the bottom up, a link, forms from the longest, and whether it is urgent.
    pieces: list[tuple[tuple[int, ...], str | None, tuple[int, ...], bool]]
    # For one segment in one sample: each width from which it gives other pieces, with those.
    steps: list[tuple[tuple[int, tuple[int, ...]], ...]]
    # For one segment: its steps in each of `PageData.samples`.
    series: list[tuple[int, ...]]
    # What goes between pieces, for each `ambiguous_width`.
    texts: list[dict[int, Runs]]
    # Colours by name.
    shades: list[dict[str, Shade]]
    # The colours that styles spell out, such as "#ff8800".
    literals: dict[str, Shade]


class Slot(TypedDict):
    """A segment's place in a row. Those with the same `group` are joined."""

    right: bool
    group: int | None
    priority: float
    # A text, if it has a joiner of its own.
    joiner: int | None
    # Its series in the plain look, and in the looks that fill.
    plain: int
    filled: int


class RowEntry(TypedDict):
    wrap: bool
    # A text.
    filler: int
    slots: list[Slot]


class Layout(TypedDict):
    """A theme in one glyph set."""

    rows: list[RowEntry]
    # The texts that a look puts between pieces, by name.
    joints: dict[str, int]
    # As in drawing/frame.py. The first is a style.
    separatorStyle: int | None
    padding: tuple[int, int] | None
    arrows: str


class SegmentEntry(TypedDict):
    name: str
    # Those that its text reads, and those of them that it is about: the ones that it prints, if any.
    fields: list[str]
    subjects: list[str]
    # The names of the hosts that have nothing to fill it with.
    emptyOn: list[str]


class Export(TypedDict):
    """What `export` prints, around the lines that name the glyph set and the look."""

    head: str
    tail: str
    # Whether a line that names the chosen palette goes before those.
    namesPalette: bool


class Coloring(TypedDict):
    """A theme in one palette."""

    # To lay over the theme's own shades.
    shades: int
    # An index into the theme's `exports`.
    export: int


class PaletteEntry(TypedDict):
    name: str
    # The name, quoted for a shell.
    argument: str
    mode: str | None


class ThemeEntry(TypedDict):
    name: str
    argument: str
    description: str
    yours: bool
    palette: PaletteEntry
    glyphs: str
    look: str
    namesLook: bool
    segments: list[SegmentEntry]
    layouts: dict[str, Layout]
    own: Coloring
    # For each of `PageData.palettes`.
    colorings: list[Coloring]
    exports: list[Export]


class Mistake(TypedDict):
    # The file's name, and the cause with its likely fix.
    file: str
    message: str
    # 0 and no text where it has no place in a file.
    line: int
    column: int
    text: str


class BrokenTheme(TypedDict):
    name: str
    argument: str
    mistakes: list[Mistake]


class SampleEntry(TypedDict):
    name: str
    description: str
    prompt: str
    ambiguousWidth: int
    links: bool


class HostEntry(TypedDict):
    name: str
    title: str
    mostRows: int
    # Indexes into `PageData.samples`.
    scenarios: list[int]
    moments: list[int]


class Shape(TypedDict):
    svg: str
    # As the functions of shapes.py say.
    block: bool
    sketch: bool
    stretches: bool


class PageData(TypedDict):
    themes: list[ThemeEntry]
    broken: list[BrokenTheme]
    palettes: list[PaletteEntry]
    hosts: list[HostEntry]
    samples: list[SampleEntry]
    tables: Tables
    looks: Sequence[str]
    glyphs: Sequence[str]
    attributes: list[str]
    # The terminal's 16 colours, as the engine takes them to be when it judges contrast.
    typicalColors: list[tuple[int, int, int]]
    narrowest: int
    widest: int
    # By the character that each stands for.
    shapes: dict[str, Shape]
    # What the page shows when its address says nothing.
    firstHost: str
    firstGlyphs: str | None
