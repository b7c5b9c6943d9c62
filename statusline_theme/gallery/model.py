"""The data that the gallery's script, gallery/page/gallery.js, is given."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict


class TextSpan(TypedDict):
    # Text, its cells, and how often it repeats.
    runs: list[tuple[str, int, int]]
    # The numbers of the CSS variables for its ink and its fill.
    colors: tuple[int, int]
    attributes: NotRequired[list[str]]
    link: NotRequired[str]


class JointSpan(TypedDict):
    """Between two fills of a ribbon. The palette's variables of this number show either the arrow or the divider."""

    joint: int
    either: tuple[TextSpan, TextSpan]


class PackedLines(TypedDict):
    # For each glyph set, scenario, width and look, nested in that order: indexes into `rows`.
    views: list[list[int]]
    # Indexes into `spans`.
    rows: list[tuple[int, ...]]
    spans: list[TextSpan | JointSpan]


class PaletteEntry(TypedDict):
    name: str
    # The name, quoted for a shell.
    argument: str
    mode: str | None
    background: str | None


class ThemeEntry(PackedLines):
    name: str
    argument: str
    description: str
    yours: bool
    source: str
    palette: str
    glyphs: str
    look: str
    # Its own palette, if that takes a colour from this theme and so works with no other.
    privatePalettes: list[PaletteEntry]
    # CSS declarations for each of the page's palettes, and then for the private one.
    variables: list[str]


class ScenarioEntry(TypedDict):
    name: str
    description: str


class Shape(TypedDict):
    svg: str
    block: bool


class PageData(TypedDict):
    themes: list[ThemeEntry]
    palettes: list[PaletteEntry]
    looks: Sequence[str]
    glyphs: Sequence[str]
    scenarios: list[ScenarioEntry]
    widths: Sequence[int]
    # By the character that each stands for.
    shapes: dict[str, Shape]
    configuredGlyphs: str | None
