"""Works out a theme's colours in each palette, and what `export` prints for it in that palette."""

import shlex
from collections.abc import Callable

from statusline_theme.drawing.colors import Shade
from statusline_theme.preview.gallery.model import Coloring, Export, PagePalette
from statusline_theme.preview.gallery.tables import Packer
from statusline_theme.system.environment import Environment
from statusline_theme.template.color_names import Colors
from statusline_theme.theme.compile import Compiled, load_palette
from statusline_theme.theme.library import PALETTES, Loader
from statusline_theme.theme.model import Appearance
from statusline_theme.userfiles.problems import Problems
from statusline_theme.userfiles.tree import Node

# The page puts the reader's choice in the place of these.
_STAND_IN: Appearance = {"glyphs": "ascii", "look": "plain"}
_STAND_IN_LINES = '\nglyphs = "ascii"\nlook = "plain"\n'


def usable_palettes(environment: Environment) -> tuple[dict[str, Node], dict[str, str]]:
    """Return the palettes that work with any theme, and the first error of each other one, both by name."""
    palettes = {}
    broken = {}
    for name in PALETTES.names(environment):
        loader = Loader(environment)
        palette = load_palette(loader, name)
        if palette:
            Colors(palette.table("colors"), loader.problems)  # This reports each colour that does not resolve.
        if palette and not loader.problems.failed:
            palettes[name] = palette
        else:
            broken[name] = loader.problems.errors()[0].summary()
    return palettes, broken


def page_palette(name: str, palette: Node) -> PagePalette:
    """Return what the page is told about a palette."""
    return {"name": name, "argument": shlex.quote(name), "mode": palette.setting("mode")}


# An exporter returns the text that `export` prints for a theme.
Exporter = Callable[[Environment, Compiled, Appearance], str]


class Colorings:
    """The colours of one theme in each palette, with the distinct exports that those need."""

    def __init__(self, environment: Environment, compiled: Compiled, packer: Packer, exporter: Exporter) -> None:
        self._exporter = exporter
        self._environment = environment
        self._compiled = compiled
        self._packer = packer
        # A theme's own palette may take a colour from the theme, and so be of no use to any other.
        own = load_palette(Loader(environment), compiled.theme["palette"])
        assert own
        self.own_palette = own
        self.exports = [self._export(None, names_palette=False)]
        self.own: Coloring = {"shades": packer.shades(compiled.theme["colors"]), "export": 0}
        self._export_indexes: dict[object, int] = {}

    def in_palette(self, name: str, palette: Node) -> Coloring:
        """Return the theme's colouring in a palette, adding to `exports` if it needs an export of its own."""
        if name == self._compiled.theme["palette"]:
            return self.own
        # A bundled palette is only named, so its export differs just in the colours kept from the theme's own.
        kept = frozenset(self.own_palette.table("colors")).difference(palette.table("colors"))
        kind = kept if palette.file.is_bundled else name
        if kind not in self._export_indexes:
            self._export_indexes[kind] = len(self.exports)
            self.exports.append(self._export(name, palette.file.is_bundled))
        return {"shades": self._packer.shades(self._shades(palette)), "export": self._export_indexes[kind]}

    def _shades(self, palette: Node) -> dict[str, Shade]:
        """Return the theme's colours by name in a palette, layered as the compiler does for one that a user chooses."""
        layers = self.own_palette.table("colors") | palette.table("colors") | self._compiled.tree.table("colors")
        return Colors(layers, Problems()).shades

    def _export(self, palette: str | None, names_palette: bool) -> Export:
        """Return what `export` prints for the theme in a palette, cut at the lines that the page fills in."""
        appearance: Appearance = {**_STAND_IN, "palette": palette} if palette else _STAND_IN
        text = self._exporter(self._environment, self._compiled, appearance)
        head, found, tail = text.partition(_STAND_IN_LINES)
        assert found
        if names_palette:
            # The last line of the head names the palette, which the page fills in too.
            head = head.rpartition("\n")[0]
        return {"head": head, "tail": tail, "namesPalette": names_palette}
