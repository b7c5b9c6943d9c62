"""Builds the gallery: one HTML file that needs no network."""

import base64
import hashlib
import json
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from statusline_theme.compiler.diagnostics import Problems
from statusline_theme.compiler.document import Node
from statusline_theme.compiler.library import PALETTES, THEMES, Loader
from statusline_theme.compiler.palettes import Colors, load_palette
from statusline_theme.compiler.theme import compile_theme
from statusline_theme.errors import UserError
from statusline_theme.gallery.lines import SCENARIOS, WIDTHS, Lines
from statusline_theme.gallery.screen import FONTS, SCHEMES, hex_of
from statusline_theme.gallery.shapes import is_block, shape_of
from statusline_theme.limits import LimitError
from statusline_theme.pipeline.settings import APPEARANCE, load_settings
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.render import GLYPH_SETS, LOOKS
from statusline_theme.render.colors import Palette, Shade
from statusline_theme.render.ruler import Ruler
from statusline_theme.render.spans import clean
from statusline_theme.system import folders


def build_page(progress: Callable[[list[str]], Iterable[str]] = iter) -> tuple[str, dict[str, str]]:
    """The page, and why any of the user's files was left out."""
    skipped: dict[str, str] = {}
    palettes = _palettes(skipped)
    themes, texts, ruler = [], set[str](), Ruler()
    for name in progress(THEMES.names()):
        lines = Lines(ruler)
        try:
            themes.append(_theme(name, lines, palettes))
        except (LimitError, UserError) as error:
            skipped[name] = error.args[0]
        else:
            texts |= lines.texts()
    data = {
        "themes": themes,
        "palettes": [
            _about_palette(name, node, Colors(node.table("colors"), Problems()).shades)
            for name, node in palettes.items()
        ],
        "looks": LOOKS,
        "glyphs": GLYPH_SETS,
        "scenarios": [{"name": name, "description": scenario_named(name).description} for name in SCENARIOS],
        "widths": WIDTHS,
        "shapes": {
            text: {"svg": shape, "block": is_block(text)} for text in sorted(texts) if (shape := shape_of(text))
        },
        "configuredGlyphs": load_settings(None, {})["glyphs"],
    }
    return _html(data), skipped


def is_gallery(text: str) -> bool:
    return "<title>statusline-theme gallery</title>" in text and '<script id="data" type="application/json">' in text


def _palettes(skipped: dict[str, str]) -> dict[str, Node]:
    palettes = {}
    for name in PALETTES.names():
        loader = Loader()
        if palette := load_palette(loader, name):
            Colors(palette.table("colors"), loader.problems)
        if palette and not loader.problems.failed:
            palettes[name] = palette
        else:
            skipped[f"the palette {name}"] = loader.problems.errors()[0].summary()
    return palettes


def _about_palette(name: str, palette: Node, shades: dict[str, Shade]) -> dict[str, Any]:
    ground = shades.get("background")
    background = None if ground is None else hex_of(ground)
    return {"name": name, "argument": shlex.quote(name), "mode": palette.setting("mode"), "background": background}


def _theme(name: str, lines: Lines, palettes: dict[str, Node]) -> dict[str, Any]:
    own = compile_theme(name)
    if own.failed or own.tree is None:
        raise UserError(own.loader.problems.errors()[0].summary())
    for glyphs in GLYPH_SETS:
        data = (own if glyphs == own.data["glyphs"] else compile_theme(name, {"glyphs": glyphs})).data
        for scenario in SCENARIOS:
            lines.draw(data, scenario_named(scenario))
    palette_name = own.data["palette"]
    own_palette = palettes.get(palette_name) or load_palette(Loader(), palette_name)
    assert own_palette
    # A palette that takes a colour from this theme works with no other, so it comes after those on offer.
    private = {} if palette_name in palettes else {palette_name: own_palette}
    packed, beneath = lines.packed(), own_palette.table("colors")
    shades = [
        Colors(beneath | palette.table("colors") | own.tree.table("colors"), Problems()).shades
        for palette in (palettes | private).values()
    ]
    return {
        "name": name,
        "argument": shlex.quote(name),
        "description": clean(own.tree.setting("description", "")),
        "yours": name in THEMES.user_names(),
        "source": "\n".join(map(clean, own.lineage[-1].document.text.split("\n"))),
        **{key: own.data[key] for key in APPEARANCE},
        **packed,
        "privatePalettes": [_about_palette(name, node, own.data["colors"]) for name, node in private.items()],
        "variables": [lines.variables(Palette(own.data["colors"] | found)) for found in shades],
    }


def _html(data: dict[str, Any]) -> str:
    def source(name: str) -> str:
        return Path(folders.bundled("gallery/page"), name).read_text(encoding="utf-8")

    schemes = "".join(
        f":root[data-mode={mode}]{{--screen:{scheme.background};--ink:{scheme.foreground};"
        + "".join(f"--ansi{index}:{color};" for index, color in enumerate(scheme.ansi))
        + "}\n"
        for mode, scheme in SCHEMES.items()
    )
    script = source("gallery.js")
    # The data goes in last, so that no text from a theme is ever searched for these markers.
    parts = {
        "/* styles */": f":root{{--mono:{FONTS}}}\n{schemes}{source('gallery.css')}",
        "SCRIPT-HASH": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "/* script */": script,
        '"data"</': json.dumps(data, separators=(",", ":")).replace("<", "\\u003c") + "</",
    }
    page = source("index.html")
    for marker, text in parts.items():
        page = page.replace(marker, text, 1)
    return page
