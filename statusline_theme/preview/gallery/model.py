"""The types of the data that the page's scripts, in gallery/page/, are given.

Whatever occurs more than once stands in one of the `Tables`, and elsewhere an `int` gives its index there.
"""

from collections.abc import Sequence
from typing import TypedDict

from statusline_theme.drawing.colors import Shade
from statusline_theme.drawing.recipes import Color

# A run is ASCII text, or one other character with its cells and how often it repeats.
Run = str | tuple[str, int, int]
Runs = tuple[Run, ...]
# Each step is a width from which a segment gives other pieces, with the indexes of those pieces.
Steps = tuple[tuple[int, tuple[int, ...]], ...]
# A span has a style, a link, and its text.
PackedSpan = tuple[int, str | None, Runs]
# A form has its width in cells, and its spans.
PackedForm = tuple[int, tuple[int, ...]]
# A piece has styles from the bottom up, a link, forms from the longest down, and two flags: whether it is urgent, and
# whether it has a row of its own.
PackedPiece = tuple[tuple[int, ...], str | None, tuple[int, ...], bool, bool]


class Tables(TypedDict):
    """All that the templates gave. Each distinct thing stands once, for all themes."""

    # A style has an ink, a fill, and the attributes turned on and off, as bits in the order of `PageData.attributes`.
    styles: list[tuple[Color, Color, int, int]]
    spans: list[PackedSpan]
    forms: list[PackedForm]
    pieces: list[PackedPiece]
    # Each of these is for one segment in one sample.
    steps: list[Steps]
    # A series holds the steps of one segment in each of `PageData.samples`.
    series: list[tuple[int, ...]]
    # These texts go between pieces. Each has its runs for every `ambiguous_width`.
    texts: list[dict[int, Runs]]
    # Each of these holds colours by name.
    shades: list[dict[str, Shade]]
    # These are the colours that styles spell out, such as "#ff8800".
    literals: dict[str, Shade]


class PageSlot(TypedDict):
    """A segment's place in a row. Those with the same `group` are joined."""

    right: bool
    group: int | None
    priority: float
    # This is an index into `Tables.texts`, if the segment has a joiner of its own.
    joiner: int | None
    # These are indexes into `Tables.series`: for the plain look, and for the looks that fill.
    plain: int
    filled: int


class PageRow(TypedDict):
    """One row of a theme's line."""

    wrap: bool
    # This is an index into `Tables.texts`.
    filler: int
    slots: list[PageSlot]


class PageLayout(TypedDict):
    """A theme in one glyph set."""

    rows: list[PageRow]
    # A look puts these texts between pieces. Each name has an index into `Tables.texts`.
    joints: dict[str, int]
    # These three are as in drawing/frame.py. The first is an index into `Tables.styles`.
    separatorStyle: int | None
    padding: tuple[int, int] | None
    arrows: str


class PageTopic(TypedDict):
    """Something that a theme can show. `Topic`, in topics.py, explains the keys."""

    name: str
    label: str
    hasFilter: bool


class Summary(TypedDict):
    """What a theme comes to on one host."""

    # These are the names of the topics that it shows.
    topics: list[str]
    # For want of these facts, in users' words, some of its segments never show.
    missing: list[str]
    # These are the names of the topics that it is made for, if it shows none of them.
    lostPurpose: list[str]
    # A search looks through these.
    words: str


class Export(TypedDict):
    """What `export` prints, around the lines that name the glyph set and the look."""

    head: str
    tail: str
    # Whether a line that names the chosen palette goes before those.
    namesPalette: bool


class Coloring(TypedDict):
    """A theme in one palette."""

    # This is an index into `Tables.shades`. The page lays those over the theme's own shades.
    shades: int
    # This is an index into the theme's `exports`.
    export: int


class PagePalette(TypedDict):
    """A palette that the page offers."""

    name: str
    # This is the name, quoted for a shell.
    argument: str
    mode: str | None


class PageTheme(TypedDict):
    """A theme that the page offers, in every glyph set and palette."""

    name: str
    argument: str
    description: str
    yours: bool
    palette: PagePalette
    glyphs: str
    look: str
    namesLook: bool
    # Each summary is under the name of its host.
    summaries: dict[str, Summary]
    layouts: dict[str, PageLayout]
    own: Coloring
    # There is one for each of `PageData.palettes`.
    colorings: list[Coloring]
    exports: list[Export]


class Mistake(TypedDict):
    """One error in a broken theme."""

    # This is the file's name, without its folder.
    file: str
    # The message gives the cause and its likely fix.
    message: str
    # An error with no place in a file has 0 for both numbers, and no text.
    line: int
    column: int
    text: str


class BrokenTheme(TypedDict):
    """A theme that cannot be drawn, with its first errors."""

    name: str
    argument: str
    mistakes: list[Mistake]


class PageSample(TypedDict):
    """A scenario, or a moment of the played session, on one host."""

    name: str
    description: str
    prompt: str
    ambiguousWidth: int
    links: bool


class PageHost(TypedDict):
    """A host that the page offers, with its samples."""

    name: str
    title: str
    mostRows: int
    # Whether it has only the colours and attributes of drawing/codex_tree.py.
    hasCodexStyles: bool
    # Whether it draws text without a colour in a grey of its own.
    greysText: bool
    # These are indexes into `PageData.samples`.
    scenarios: list[int]
    moments: list[int]


class Shape(TypedDict):
    """A character that the page draws as SVG. The functions of shapes.py explain the flags."""

    svg: str
    block: bool
    sketch: bool
    stretches: bool


class PageData(TypedDict):
    """Everything that the page is given, as one JSON object."""

    themes: list[PageTheme]
    broken: list[BrokenTheme]
    # Each of these sentences names a file of the user's that is not on the page, and says why.
    leftOut: list[str]
    palettes: list[PagePalette]
    # The first error of each broken palette is under its name.
    brokenPalettes: dict[str, str]
    topics: list[PageTopic]
    hosts: list[PageHost]
    samples: list[PageSample]
    tables: Tables
    looks: Sequence[str]
    glyphs: Sequence[str]
    attributes: list[str]
    # These are the terminal's 16 colours, as the engine takes them to be when it judges contrast.
    typicalColors: list[tuple[int, int, int]]
    narrowest: int
    widest: int
    # Each shape is under the character that it stands for.
    shapes: dict[str, Shape]
    # The page shows these when its address says nothing.
    firstHost: str
    firstGlyphs: str | None
