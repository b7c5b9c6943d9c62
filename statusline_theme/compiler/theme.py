"""Compiles a theme: load, merge, check, lower."""

import tomllib
from dataclasses import dataclass, field
from typing import Any

from statusline_theme.compiler.document import Document, Node
from statusline_theme.compiler.layout import Layout
from statusline_theme.compiler.library import PALETTES, THEMES, Loader
from statusline_theme.compiler.lower import Surroundings
from statusline_theme.compiler.merge import merged
from statusline_theme.compiler.palettes import Colors, load_palette
from statusline_theme.render.spans import clean
from statusline_theme.system import folders

# The user's choice of "palette", "glyphs" and "look", which beats the theme's.
Overrides = dict[str, str]

BLANK = "the theme has no rows, so the line is blank", 'add [line.1] with some segments, or extends = "default"'


@dataclass
class Compiled:
    loader: Loader
    # What a render needs: plain data only. Empty if a file could not be read, and not to be used after an error.
    data: dict[str, Any] = field(default_factory=dict)
    lineage: list[Node] = field(default_factory=list)
    tree: Node | None = None
    layout: Layout | None = None
    colors: Colors | None = None

    @property
    def failed(self) -> bool:
        return self.loader.problems.failed

    @property
    def is_blank(self) -> bool:
        return not any(row["left"] or row["right"] for row in self.data["surfaces"]["line"]["rows"])


def compile_theme(theme: str | Document, overrides: Overrides | None = None) -> Compiled:
    """`theme` is a name, a path, or a file that is already read."""
    loader, overrides = Loader(), overrides or {}
    lineage = loader.lineage(THEMES, loader.find_given(THEMES, theme) if isinstance(theme, str) else theme)
    if lineage is None:
        return Compiled(loader)
    if not lineage[-1].document.text.strip():
        loader.problems.error(lineage[-1], "the file is empty", 'start with extends = "default"')
    tree = merged(lineage)
    chosen = {"palette": PALETTES.root, "glyphs": "unicode", "look": "plain"}
    chosen = {key: overrides.get(key) or tree.setting(key, default) for key, default in chosen.items()}
    colors = theme_colors(loader, tree, overrides.get("palette"))
    glyphs = load_glyphs(loader, chosen["glyphs"])
    icons = glyphs["icons"] | {name: clean(node.value) for name, node in tree.table("icons").items()}
    constants = {"icons": icons, "vars": tree.setting("vars", {})}
    layout = Layout(
        tree, Surroundings(loader.problems, colors, constants, ["auto", *glyphs["bars"]], tree.table("vars"))
    )
    data = {
        **chosen,
        **constants,
        "surfaces": layout.surfaces(),
        "addresses": layout.addresses(),
        "bars": glyphs["bars"],
        "colors": colors.shades,
        "separator": clean(tree.setting("separator", icons["separator"])),
        "joiner": clean(tree.setting("joiner", " ")),
    }
    return Compiled(loader, data, lineage, tree, layout, colors)


def theme_colors(loader: Loader, theme: Node, override: str | None) -> Colors:
    """The theme's own palette stays beneath another, for any names that only it has."""
    own = theme.get("palette")
    palettes = [own and load_palette(loader, own.value, own), override and load_palette(loader, override)]
    definitions: dict[str, Node] = {}
    if not any(palettes):
        palettes = [load_palette(loader, PALETTES.root)]
    for palette in palettes:
        definitions |= palette.table("colors") if palette else {}
    return Colors(definitions | theme.table("colors"), loader.problems)


def load_glyphs(loader: Loader, name: str) -> dict[str, Any]:
    """Each set lists only where it differs from `unicode`."""
    glyphs: dict[str, Any] = {"icons": {}, "bars": {}}
    for layer in dict.fromkeys(["unicode", name]):
        document = loader.read(f"{folders.bundled('themes')}/glyphs/{layer}.toml")
        assert document
        found = tomllib.loads(document.text)
        glyphs = found | {table: glyphs[table] | found.get(table, {}) for table in ("icons", "bars")}
    return glyphs
