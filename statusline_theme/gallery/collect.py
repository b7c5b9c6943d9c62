"""Draws every theme in every view that the gallery offers, since the page itself can only swap between lines."""

import shlex
import signal
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from statusline_theme.config.settings import load_settings
from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.drawing.colors import Shade
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import clean
from statusline_theme.errors import UserError
from statusline_theme.gallery.lines import Lines
from statusline_theme.gallery.model import PageData, PaletteEntry, ThemeEntry
from statusline_theme.gallery.screen import hex_of
from statusline_theme.gallery.shapes import is_block, shape_of
from statusline_theme.gallery.svg import FULL_COLOR
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import drawn, sound_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.template.color_names import Colors
from statusline_theme.theme.compile import Compiled, compile_theme, load_palette
from statusline_theme.theme.library import PALETTES, THEMES, Loader
from statusline_theme.tomlfile.problems import Problems
from statusline_theme.tomlfile.tree import Node

SCENARIOS = ("busy", "first-turn", "nearly-full", "quota-exhausted", "antigravity", "cjk")
WIDTHS = (30, 50, 80, 100, 120)


def collect(
    environment: Environment, names: list[str], progress: Callable[[list[str]], Iterable[str]] = iter
) -> tuple[PageData, dict[str, str]]:
    """The page's data for these themes, and why any file was left out. `progress` passes on the names."""
    palettes, skipped = _palettes(environment)
    themes, texts = [], set[str]()
    # Each theme takes hundreds of renders, so all cores help. Ctrl-C is left to this process, which ends the others.
    pool = ProcessPoolExecutor(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        drawings = {name: pool.submit(_draw_theme, environment, name, palettes) for name in names}
        for name in progress(names):
            try:
                entry, its_texts = drawings[name].result()
            except UserError as error:
                skipped[name] = str(error)
            else:
                themes.append(entry)
                texts |= its_texts
    finally:
        pool.shutdown(cancel_futures=True)
    data: PageData = {
        "themes": themes,
        "palettes": [_palette_entry(name, node, _shades(node.table("colors"))) for name, node in palettes.items()],
        "looks": LOOKS,
        "glyphs": GLYPH_SETS,
        "scenarios": [{"name": name, "description": scenario_named(name).description} for name in SCENARIOS],
        "widths": WIDTHS,
        "shapes": {text: {"svg": svg, "block": is_block(text)} for text in sorted(texts) if (svg := shape_of(text))},
        "configuredGlyphs": load_settings(environment).appearance.get("glyphs"),
    }
    return data, skipped


def _palettes(environment: Environment) -> tuple[dict[str, Node], dict[str, str]]:
    """Those that work with any theme, and what is wrong with the others."""
    palettes, skipped = {}, {}
    for name in PALETTES.names(environment):
        loader = Loader(environment)
        if palette := load_palette(loader, name):
            Colors(palette.table("colors"), loader.problems)
        if palette and not loader.problems.failed:
            palettes[name] = palette
        else:
            skipped[f"the palette {name}"] = loader.problems.errors()[0].summary()
    return palettes, skipped


def _draw_theme(environment: Environment, name: str, palettes: dict[str, Node]) -> tuple[ThemeEntry, set[str]]:
    """The theme's entry, and each run of text in its lines."""
    compiled = sound_or_error(compile_theme(environment, name))
    lines = _lines(environment, name, compiled)
    return _theme_entry(environment, name, compiled, lines, palettes), lines.texts


def _lines(environment: Environment, name: str, compiled: Compiled) -> Lines:
    lines = Lines()
    for glyphs in GLYPH_SETS:
        theme = compiled.theme
        if glyphs != theme["glyphs"]:
            theme = sound_or_error(compile_theme(environment, name, {"glyphs": glyphs})).theme
        for scenario, width, look in product(SCENARIOS, WIDTHS, LOOKS):
            lines.add(drawn(scenario_named(scenario).request(theme | {"look": look}, width, FULL_COLOR), environment))
    return lines


def _theme_entry(
    environment: Environment, name: str, compiled: Compiled, lines: Lines, palettes: dict[str, Node]
) -> ThemeEntry:
    theme = compiled.theme
    own_palette = palettes.get(theme["palette"]) or load_palette(Loader(environment), theme["palette"])
    assert own_palette
    private = {} if theme["palette"] in palettes else {theme["palette"]: own_palette}
    # Layered as the compiler does for a palette that the user chooses.
    shades = [
        _shades(own_palette.table("colors") | palette.table("colors") | compiled.tree.table("colors"))
        for palette in (palettes | private).values()
    ]
    return {
        "name": name,
        "argument": shlex.quote(name),
        "description": clean(compiled.tree.setting("description", "")),
        "yours": name in THEMES.user_names(environment),
        "source": "\n".join(map(clean, compiled.lineage[-1].file.text.split("\n"))),
        "palette": theme["palette"],
        "glyphs": theme["glyphs"],
        "look": theme["look"],
        **lines.packed(),
        "privatePalettes": [_palette_entry(own, node, theme["colors"]) for own, node in private.items()],
        "variables": [lines.variables(Palette(theme["colors"] | found)) for found in shades],
    }


def _shades(definitions: dict[str, Node]) -> dict[str, Shade]:
    return Colors(definitions, Problems()).shades


def _palette_entry(name: str, palette: Node, shades: dict[str, Shade]) -> PaletteEntry:
    ground = shades.get("background")
    background = None if ground is None else hex_of(ground)
    return {"name": name, "argument": shlex.quote(name), "mode": palette.setting("mode"), "background": background}
