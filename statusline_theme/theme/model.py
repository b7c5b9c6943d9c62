"""The types of a compiled theme, which is plain data so that it can be cached."""

from typing import TypedDict

from statusline_theme.drawing.colors import Shade
from statusline_theme.drawing.frame import Frame
from statusline_theme.drawing.styles import Style
from statusline_theme.hosts.surface import Surface
from statusline_theme.limits import Origin
from statusline_theme.template.nodes import Expression, Template
from statusline_theme.values import Value


class Appearance(TypedDict, total=False):
    """The user's choices that beat a theme's own."""

    palette: str
    glyphs: str
    look: str


class Threshold(TypedDict):
    """One step of a segment's `thresholds`: from `start` up, the segment has this level and style."""

    start: float
    level: str
    style: Style


class Rule(TypedDict):
    """One of a segment's `rules`: a style that applies while a condition is true."""

    when: Expression
    style: Style


class Segment(TypedDict):
    """A compiled `[segment.NAME]`, whose keys mean what they do there. An inline template's name is its own text."""

    name: str
    origin: Origin
    each: Expression | None
    stack: bool
    value: Expression | None
    value_is_percent: bool
    when: Expression | None
    forms: list[Template]
    missing: Template | None
    icon: str
    style: Style
    # The lowest comes first.
    thresholds: list[Threshold]
    rules: list[Rule]
    link: Template | None
    joiner: str | None
    priority: float
    urgent: Expression | None
    # Whether it is evaluated without the fields that are amounts of money.
    hides_money: bool
    # The path of every name that its templates read, if that can change from one call to the next.
    inputs: list[tuple[str, ...]]


class CompiledEntry(TypedDict):
    """One item of `left` or `right`: a segment, or a group of them."""

    is_group: bool
    segments: list[Segment]


class Line(TypedDict):
    """A compiled row: `[line.N]`, `[subagent]` or `[title]`."""

    origin: Origin
    when: Expression | None
    left: list[CompiledEntry]
    right: list[CompiledEntry]
    wrap: bool
    filler: str


class SurfaceLayout(TypedDict):
    """The rows of one surface, and the data that they need."""

    lines: list[Line]
    # The fields that those read, and the names of the sources that give them.
    reads: frozenset[str]
    sources: list[str]


class Theme(TypedDict):
    """All that a render needs of a theme, with the user's appearance already applied."""

    # The id differs for each compilation.
    id: bytes
    palette: str
    glyphs: str
    look: str
    colors: dict[str, Shade]
    icons: dict[str, str]
    bars: dict[str, str]
    vars: dict[str, Value]
    separator: str
    joiner: str
    frame: Frame
    # Every literal address that it links to, in the order of its rows.
    addresses: list[str]
    surfaces: dict[Surface, SurfaceLayout]


class Loaded(TypedDict):
    """A theme to draw with. For a broken one it is the default, with a notice and the details of every error."""

    theme: Theme
    notice: str | None
    details: str
