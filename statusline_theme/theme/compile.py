"""Compiles a theme: loads its files, merges them, checks the result, and turns it into a `Theme`."""

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from statusline_theme.drawing.frame import Frame
from statusline_theme.drawing.spans import clean
from statusline_theme.drawing.styles import Style, colored, layered
from statusline_theme.system import files, package
from statusline_theme.system.environment import Environment
from statusline_theme.template.color_names import Colors
from statusline_theme.template.findings import Surroundings
from statusline_theme.theme.layout import Layout
from statusline_theme.theme.library import PALETTES, THEMES, Loader
from statusline_theme.theme.merge import merged
from statusline_theme.theme.model import Appearance, Loaded, Theme
from statusline_theme.userfiles.problems import Problems
from statusline_theme.userfiles.tree import Node, TomlFile

# The cause and the fix to report for a theme that shows nothing.
BLANK_LINE_PROBLEM = (
    "the theme has no rows, so the line is blank",
    'add [line.1] with some segments, or extends = "default"',
)
_HIDES_COST = re.compile(rb"^[^#\n]*\bhide\s*=[^\]=]*\bcost\b", re.MULTILINE)
_SEARCHED_BYTES = 1 << 20


class GlyphSet(TypedDict):
    """The icons and bar styles of one glyph set, each by its name."""

    description: str
    icons: dict[str, str]
    bars: dict[str, str]


@dataclass
class Compiled:
    """A compiled theme, with what it was made from."""

    theme: Theme
    # The file and its ancestors, `base` first, and those merged into one.
    lineage: list[Node]
    tree: Node
    layout: Layout
    colors: Colors

    @property
    def is_blank(self) -> bool:
        """Whether the line has no segment but `permissions`, which is empty in an ordinary mode."""
        return self.layout.used["line"].keys() <= {"permissions"}


@dataclass
class Compilation:
    """The outcome of compiling a theme, whether or not it has errors."""

    problems: Problems
    # There is a stamp for every path that was looked at, even one with no file.
    stamps: files.Stamps
    # This is None if a file could not be read. After other errors it can be checked further, but not drawn.
    compiled: Compiled | None

    @property
    def valid_theme(self) -> Compiled | None:
        """The compiled theme if it has no error, and otherwise None."""
        return None if self.problems.failed else self.compiled


def compile_theme(
    environment: Environment, theme: str | TomlFile, appearance: Appearance | None = None, loader: Loader | None = None
) -> Compilation:
    """Compile a theme, given by name, by path or as a file that is already read, and collect its problems.

    A `loader` of the caller's can supply files that are not saved yet.
    """
    loader = loader or Loader(environment)
    file = loader.find_given(THEMES, theme) if isinstance(theme, str) else theme
    lineage = loader.lineage(THEMES, file)
    compiled = _compile(loader, lineage, appearance or {}) if lineage else None
    return Compilation(loader.problems, loader.stamps, compiled)


def compile_or_default(
    environment: Environment, reference: str, appearance: Appearance, default: str
) -> tuple[Loaded, files.Stamps]:
    """Compile a theme or, if it has errors, the `default` file with a notice. Also return the files' stamps."""
    asked = compile_theme(environment, reference, appearance)
    if asked.valid_theme:
        return {"theme": asked.valid_theme.theme, "notice": None, "details": ""}, asked.stamps
    stand_in = _stand_in(default, asked)
    fallback = compile_theme(environment, stand_in, appearance)
    stamps = asked.stamps | fallback.stamps
    errors = asked.problems.errors()
    if not fallback.valid_theme:
        # The default theme has no fault of its own, so the fault is in the chosen palette.
        fallback = compile_theme(environment, stand_in, appearance | {"palette": PALETTES.root})
    assert fallback.valid_theme
    details = "\n".join(problem.details() for problem in errors)
    return {"theme": fallback.valid_theme.theme, "notice": errors[0].summary(), "details": details}, stamps


def _stand_in(default: str, broken: Compilation) -> str | TomlFile:
    """Return the theme to draw in place of a broken one. A typo must not bring back money that the user has hidden."""
    # The files may not parse, so their text is searched.
    texts = [files.read(path, _SEARCHED_BYTES, follow=True) or b"" for path in broken.stamps if path.endswith(".toml")]
    if any(_HIDES_COST.search(text) for text in texts):
        return TomlFile(default, b'hide = ["cost"]\n' + Path(default).read_bytes())
    return default


def _compile(loader: Loader, lineage: list[Node], appearance: Appearance) -> Compiled:
    """Merge a theme with its ancestors, and compile the result. Problems go to the loader."""
    if not lineage[-1].file.text.strip():
        loader.problems.error(lineage[-1], "the file is empty", 'start with extends = "default"')
    tree = merged(lineage)
    colors = _colors(loader, tree, appearance.get("palette"))
    glyph_set = appearance.get("glyphs") or tree.setting("glyphs", "unicode")
    glyphs = load_glyphs(loader, glyph_set)
    icons = glyphs["icons"] | {name: clean(node.value) for name, node in tree.table("icons").items()}
    variables = tree.setting("vars", {})
    bars = ["auto", *glyphs["bars"]]
    surroundings = Surroundings(loader.problems, colors, icons, bars, variables, tree.table("vars"))
    layout = Layout(tree, lineage, surroundings)
    theme: Theme = {
        "id": os.urandom(8),
        "palette": appearance.get("palette") or tree.setting("palette", PALETTES.root),
        "glyphs": glyph_set,
        "look": appearance.get("look") or tree.setting("look", "plain"),
        "surfaces": layout.surfaces(),
        "addresses": layout.addresses(),
        "colors": colors.shades,
        "icons": icons,
        "bars": glyphs["bars"],
        "vars": variables,
        "separator": clean(tree.setting("separator", icons["separator"])),
        "joiner": clean(tree.setting("joiner", " ")),
        "frame": _frame(tree, colors),
    }
    return Compiled(theme, lineage, tree, layout, colors)


def _frame(tree: Node, colors: Colors) -> Frame:
    """Compile the keys by which a theme adjusts its look."""
    caps = {end: clean(node.value) for end, node in tree.table("caps").items()}
    return {
        "separator_style": _separator_style(tree.get("separator_style"), colors),
        "padding": _padding(tree.setting("padding")),
        "arrows": tree.setting("arrows", "inward"),
        "start_cap": caps.get("start"),
        "end_cap": caps.get("end"),
    }


def _separator_style(words: Node | None, colors: Colors) -> Style | None:
    """Return the separators' style, or None if each takes that of the segment before it."""
    if words is None:
        return colored("muted")
    if words.value == "previous":
        return None
    return layered(colored("text"), colors.style(words.value, words))


def _padding(setting: int | dict[str, int] | None) -> tuple[int, int] | None:
    """Return the cells before and after a group, or None if the theme leaves that to the look."""
    if setting is None:
        return None
    if isinstance(setting, dict):
        return setting.get("left", 0), setting.get("right", 0)
    return setting, setting


def load_palette(loader: Loader, name: str, asked_by: Node | None = None) -> Node | None:
    """Return a palette merged with its ancestors, or None after reporting why it cannot be read."""
    lineage = loader.lineage(PALETTES, loader.find(PALETTES, name, asked_by))
    return merged(lineage) if lineage else None


def _colors(loader: Loader, theme: Node, chosen_palette: str | None) -> Colors:
    """Return the theme's colours: its `[colors]` over the palette that the user chose, over its own palette.

    The theme's own palette stays beneath the chosen one, for any names that only it has.
    """
    palettes = []
    if own := theme.get("palette"):
        palettes.append(load_palette(loader, own.value, own))
    if chosen_palette:
        palettes.append(load_palette(loader, chosen_palette))
    if not any(palettes):
        palettes = [load_palette(loader, PALETTES.root)]
    definitions: dict[str, Node] = {}
    for palette in palettes:
        if palette:
            definitions |= palette.table("colors")
    return Colors(definitions | theme.table("colors"), loader.problems)


def load_glyphs(loader: Loader, name: str) -> GlyphSet:
    """Return a bundled glyph set. Each set's file lists only where it differs from `unicode`."""
    glyphs: GlyphSet = {"description": "", "icons": {}, "bars": {}}
    for layer in dict.fromkeys(["unicode", name]):
        file = loader.read(f"{package.bundled('themes')}/glyphs/{layer}.toml")
        assert file
        found = tomllib.loads(file.text)
        glyphs["description"] = found["description"]
        glyphs["icons"] |= found.get("icons", {})
        glyphs["bars"] |= found.get("bars", {})
    return glyphs
