"""Compiles a theme: load its files, merge them, check the result, and lower it to a `Theme`."""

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

BLANK = "the theme has no rows, so the line is blank", 'add [line.1] with some segments, or extends = "default"'
_HIDES_COST = re.compile(rb"^[^#\n]*\bhide\s*=[^\]=]*\bcost\b", re.MULTILINE)
_SEARCHED_BYTES = 1 << 20


class GlyphSet(TypedDict):
    description: str
    icons: dict[str, str]
    bars: dict[str, str]


@dataclass
class Compiled:
    """A theme, with what it was made from."""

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
    problems: Problems
    # Of every place that was looked at.
    stamps: files.Stamps
    # None if a file could not be read. With other errors it is there to be checked further, but not to be drawn.
    compiled: Compiled | None

    @property
    def sound(self) -> Compiled | None:
        """None if there is any error."""
        return None if self.problems.failed else self.compiled


def compile_theme(environment: Environment, theme: str | TomlFile, appearance: Appearance | None = None) -> Compilation:
    """`theme` is a name, a path, or a file that is already read."""
    loader = Loader(environment)
    lineage = loader.lineage(THEMES, loader.find_given(THEMES, theme) if isinstance(theme, str) else theme)
    return Compilation(loader.problems, loader.stamps, _compile(loader, lineage, appearance or {}) if lineage else None)


def compile_or_default(
    environment: Environment, reference: str, appearance: Appearance, default: str
) -> tuple[Loaded, files.Stamps]:
    asked = compile_theme(environment, reference, appearance)
    if asked.sound:
        return {"theme": asked.sound.theme, "notice": None, "details": ""}, asked.stamps
    stand_in = _stand_in(default, asked)
    fallback = compile_theme(environment, stand_in, appearance)
    stamps, errors = asked.stamps | fallback.stamps, asked.problems.errors()
    if not fallback.sound:  # the fault is in the palette
        fallback = compile_theme(environment, stand_in, appearance | {"palette": PALETTES.root})
    assert fallback.sound
    details = "\n".join(problem.details() for problem in errors)
    return {"theme": fallback.sound.theme, "notice": errors[0].summary(), "details": details}, stamps


def _stand_in(default: str, broken: Compilation) -> str | TomlFile:
    """Return the theme to draw in place of a broken one. A typo must not bring back money that the user has hidden."""
    # The files may not parse, so their text is searched.
    texts = [files.read(path, _SEARCHED_BYTES, follow=True) or b"" for path in broken.stamps if path.endswith(".toml")]
    if any(_HIDES_COST.search(text) for text in texts):
        return TomlFile(default, b'hide = ["cost"]\n' + Path(default).read_bytes())
    return default


def _compile(loader: Loader, lineage: list[Node], appearance: Appearance) -> Compiled:
    if not lineage[-1].file.text.strip():
        loader.problems.error(lineage[-1], "the file is empty", 'start with extends = "default"')
    tree = merged(lineage)
    colors = _colors(loader, tree, appearance.get("palette"))
    glyphs = load_glyphs(loader, glyph_set := appearance.get("glyphs") or tree.setting("glyphs", "unicode"))
    icons = glyphs["icons"] | {name: clean(node.value) for name, node in tree.table("icons").items()}
    variables, bars = tree.setting("vars", {}), ["auto", *glyphs["bars"]]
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
    style: Style | None = colored("muted")
    if words := tree.get("separator_style"):
        style = None if words.value == "previous" else layered(colored("text"), colors.style(words.value, words))
    padding = tree.setting("padding")
    sides = padding if isinstance(padding, dict) else {"left": padding, "right": padding}
    caps = {end: clean(node.value) for end, node in tree.table("caps").items()}
    return {
        "separator_style": style,
        "padding": None if padding is None else (sides.get("left", 0), sides.get("right", 0)),
        "arrows": tree.setting("arrows", "inward"),
        "start_cap": caps.get("start"),
        "end_cap": caps.get("end"),
    }


def load_palette(loader: Loader, name: str, asked_by: Node | None = None) -> Node | None:
    lineage = loader.lineage(PALETTES, loader.find(PALETTES, name, asked_by))
    return merged(lineage) if lineage else None


def _colors(loader: Loader, theme: Node, chosen_palette: str | None) -> Colors:
    """The theme's own palette stays beneath another, for any names that only it has."""
    own = theme.get("palette")
    palettes = [own and load_palette(loader, own.value, own), chosen_palette and load_palette(loader, chosen_palette)]
    definitions: dict[str, Node] = {}
    if not any(palettes):
        palettes = [load_palette(loader, PALETTES.root)]
    for palette in palettes:
        definitions |= palette.table("colors") if palette else {}
    return Colors(definitions | theme.table("colors"), loader.problems)


def load_glyphs(loader: Loader, name: str) -> GlyphSet:
    """Each set lists only where it differs from `unicode`."""
    glyphs: GlyphSet = {"description": "", "icons": {}, "bars": {}}
    for layer in dict.fromkeys(["unicode", name]):
        file = loader.read(f"{package.bundled('themes')}/glyphs/{layer}.toml")
        assert file
        found = tomllib.loads(file.text)
        glyphs["description"] = found["description"]
        glyphs["icons"] |= found.get("icons", {})
        glyphs["bars"] |= found.get("bars", {})
    return glyphs
