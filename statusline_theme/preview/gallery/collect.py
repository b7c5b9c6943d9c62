"""Gathers the page's data: every theme, evaluated for all that the page's controls can ask."""

import os
import shlex
from collections.abc import Iterable

from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.drawing.colors import rgb_of
from statusline_theme.drawing.spans import clean
from statusline_theme.drawing.styles import ATTRIBUTES
from statusline_theme.engine import render
from statusline_theme.errors import UserError
from statusline_theme.limits import LimitError
from statusline_theme.preview.gallery.colorings import Colorings, Exporter, palette_entry, usable_palettes
from statusline_theme.preview.gallery.inputs import printed_paths_in
from statusline_theme.preview.gallery.layouts import WIDTHS, Layouts
from statusline_theme.preview.gallery.model import BrokenTheme, Mistake, PageData, SegmentEntry, ThemeEntry
from statusline_theme.preview.gallery.samples import Samples
from statusline_theme.preview.gallery.shapes import is_block, is_sketch, shape_of, stretches
from statusline_theme.preview.gallery.tables import Packer
from statusline_theme.preview.last import last_payloads
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled, compile_theme
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.layout import Definition
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.problems import Problem
from statusline_theme.userfiles.tree import Node

_MOST_MISTAKES, _LONGEST_QUOTE = 5, 400
# The keys of a segment whose fields decide how it looks, but are not shown.
_CONDITIONS = (("when",), ("rules",), ("link",))


def collect(environment: Environment, names: Iterable[str], exporter: Exporter) -> tuple[PageData, list[str]]:
    """The page's data for these themes, and a warning for each file that is broken."""
    gallery = _Gallery(environment, exporter)
    for name in names:
        gallery.add(name)
    samples, characters = gallery.samples, sorted(gallery.packer.characters)
    data: PageData = {
        "themes": gallery.themes,
        "broken": gallery.broken,
        "palettes": [palette_entry(name, palette) for name, palette in gallery.palettes.items()],
        "hosts": samples.hosts,
        "samples": samples.entries(),
        "tables": gallery.packer.tables(),
        "looks": LOOKS,
        "glyphs": GLYPH_SETS,
        "attributes": list(ATTRIBUTES),
        "typicalColors": [rgb_of(index) for index in range(16)],
        "narrowest": WIDTHS[0],
        "widest": WIDTHS[-1],
        "shapes": {
            text: {"svg": svg, "block": is_block(text), "sketch": is_sketch(text), "stretches": stretches(text)}
            for text in characters
            if (svg := shape_of(text))
        },
        "firstHost": (host := _last_host(environment)),
        "firstGlyphs": load_settings(environment, host).appearance.get("glyphs"),
    }
    return data, gallery.warnings


class _Gallery:
    def __init__(self, environment: Environment, exporter: Exporter) -> None:
        self._exporter = exporter
        self._environment = environment
        self.samples, self.packer = Samples(environment), Packer()
        self._layouts = Layouts(self.samples, self.packer)
        self.palettes, broken_palettes = usable_palettes(environment)
        self.warnings = [f"left out the palette {name}: {cause}" for name, cause in broken_palettes.items()]
        self.themes: list[ThemeEntry] = []
        self.broken: list[BrokenTheme] = []

    def add(self, name: str) -> None:
        compilation = compile_theme(self._environment, name)
        if compiled := compilation.sound:
            try:
                self.themes.append(self._entry(name, compiled))
                return
            except LimitError as error:
                path, keys = error.origin or (compiled.lineage[-1].file.path, ())
                file = next(root.file for root in compiled.lineage if root.file.path == path)
                compilation.problems.error(Node(None, file, keys), str(error))
        errors = compilation.problems.errors()
        self.warnings.append(f"the theme {name} is broken: {errors[0].summary()}")
        mistakes = [_mistake(problem) for problem in errors[:_MOST_MISTAKES]]
        self.broken.append({"name": name, "argument": shlex.quote(name), "mistakes": mistakes})

    def _entry(self, name: str, compiled: Compiled) -> ThemeEntry:
        theme = compiled.theme
        # The limits are on a whole line, which the segments below would each pass alone.
        render(scenario_named("claude").request(theme, WIDTHS[-1]), self._environment).drawing()
        evaluated = {glyphs: self._layouts.of(self._with_glyphs(name, compiled, glyphs).theme) for glyphs in GLYPH_SETS}
        filled_on = evaluated[theme["glyphs"]][1]
        colorings = Colorings(self._environment, compiled, self.packer, self._exporter)
        return {
            "name": name,
            "argument": shlex.quote(name),
            "description": clean(compiled.tree.setting("description", "")),
            "yours": name in THEMES.user_names(self._environment),
            "palette": palette_entry(theme["palette"], colorings.own_palette),
            "glyphs": theme["glyphs"],
            "look": theme["look"],
            "namesLook": compiled.tree.get("look") is not None,
            "segments": [self._segment(compiled.layout.segments[key], hosts) for key, hosts in filled_on.items()],
            "layouts": {glyphs: layout for glyphs, (layout, _) in evaluated.items()},
            "own": colorings.own,
            "colorings": [colorings.in_palette(*named) for named in self.palettes.items()],
            "exports": colorings.exports,
        }

    def _with_glyphs(self, name: str, compiled: Compiled, glyphs: str) -> Compiled:
        if glyphs == compiled.theme["glyphs"]:
            return compiled
        return compile_theme(self._environment, name, {"glyphs": glyphs}).sound or compiled

    def _segment(self, definition: Definition, filled_on: set[str]) -> SegmentEntry:
        """A host cannot fill a segment that never shows on it, if that is for want of a field that other hosts have."""
        segment, findings = definition.segment, definition.findings
        is_inline = definition.node.path[:1] != ("segment",)
        texts = [found for found in findings if is_inline or found.source.path[2:3] not in _CONDITIONS]
        shown = sorted({field for found in texts for field in found.reads})
        printed = {
            ".".join(path[:2]) for path in printed_paths_in([segment["forms"], segment["value"], segment["each"]])
        }
        suppliers = [hosts for found in findings for field in found.reads if (hosts := self.samples.hosts_with(field))]
        lacks = any if filled_on else all
        unfilled = [host["name"] for host in self.samples.hosts if suppliers and host["name"] not in filled_on]
        return {
            "name": shown[0] if is_inline and shown else clean(segment["name"]),
            "fields": shown,
            "subjects": [field for field in shown if field in printed - {"width"}] or shown,
            "emptyOn": [host for host in unfilled if lacks(host not in hosts for hosts in suppliers)],
        }


def _mistake(problem: Problem) -> Mistake:
    return {
        # Only the name: a page may be sent to others, and a path tells them the user's.
        "file": clean(os.path.basename(problem.file.path)) if problem.file else "",
        "message": clean("; ".join(filter(None, [problem.message, problem.hint]))),
        "line": problem.line,
        "column": problem.column,
        "text": clean(problem.source_line[:_LONGEST_QUOTE]),
    }


def _last_host(environment: Environment) -> str:
    try:
        return last_payloads(environment)[0][0].name
    except UserError:
        return "claude"
