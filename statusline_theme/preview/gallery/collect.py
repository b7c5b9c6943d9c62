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
from statusline_theme.preview.checks.trial import report_passed_limit
from statusline_theme.preview.gallery.colorings import Colorings, Exporter, page_palette, usable_palettes
from statusline_theme.preview.gallery.layouts import WIDTHS, Layouts
from statusline_theme.preview.gallery.model import BrokenTheme, Mistake, PageData, PageTheme, Shape
from statusline_theme.preview.gallery.samples import Samples
from statusline_theme.preview.gallery.shapes import is_block, is_sketch, shape_of, stretches
from statusline_theme.preview.gallery.summaries import Summarizer
from statusline_theme.preview.gallery.tables import Packer
from statusline_theme.preview.gallery.topics import TOPICS
from statusline_theme.preview.last import last_payloads
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled, compile_theme
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import PALETTES, THEMES
from statusline_theme.userfiles.problems import Problem

_MOST_MISTAKES = 5
_LONGEST_QUOTE = 400


def collect(environment: Environment, names: Iterable[str], exporter: Exporter) -> tuple[PageData, list[str]]:
    """Return the page's data for these themes, and a warning for each theme or palette that is broken or left out."""
    gallery = _Gallery(environment, exporter)
    for name in names:
        gallery.add(name)
    left_out = _left_out(environment, gallery.broken_palettes)
    first_host = _last_host(environment)
    data: PageData = {
        "themes": gallery.themes,
        "broken": gallery.broken,
        "leftOut": left_out,
        "palettes": [page_palette(name, palette) for name, palette in gallery.palettes.items()],
        "brokenPalettes": gallery.broken_palettes,
        "topics": [{"name": topic.name, "label": topic.label, "hasFilter": topic.has_filter} for topic in TOPICS],
        "hosts": gallery.samples.hosts,
        "samples": gallery.samples.for_page(),
        "tables": gallery.packer.tables(),
        "looks": LOOKS,
        "glyphs": GLYPH_SETS,
        "attributes": list(ATTRIBUTES),
        "typicalColors": [rgb_of(index) for index in range(16)],
        "narrowest": WIDTHS[0],
        "widest": WIDTHS[-1],
        "shapes": _shapes(gallery.packer.characters),
        "firstHost": first_host,
        "firstGlyphs": load_settings(environment, first_host).appearance.get("glyphs"),
    }
    return data, [f"left out {what}" for what in left_out] + gallery.warnings


class _Gallery:
    """The themes that have been evaluated for the page so far, and the tables that they share."""

    def __init__(self, environment: Environment, exporter: Exporter) -> None:
        self._exporter = exporter
        self._environment = environment
        self.samples = Samples(environment)
        self.packer = Packer()
        self._layouts = Layouts(self.samples, self.packer)
        self._summarizer = Summarizer(self.samples)
        self.palettes, self.broken_palettes = usable_palettes(environment)
        self.warnings: list[str] = []
        self.themes: list[PageTheme] = []
        self.broken: list[BrokenTheme] = []

    def add(self, name: str) -> None:
        """Evaluate a theme and add it to `themes` or, if it has errors or passes a limit, to `broken`."""
        compilation = compile_theme(self._environment, name)
        if compiled := compilation.valid_theme:
            try:
                self.themes.append(self._page_theme(name, compiled))
                return
            except LimitError as error:
                report_passed_limit(error, compiled, compilation.problems)
        errors = compilation.problems.errors()
        self.warnings.append(f"the theme {name} is broken: {errors[0].summary()}")
        mistakes = [_mistake(problem) for problem in errors[:_MOST_MISTAKES]]
        self.broken.append({"name": name, "argument": shlex.quote(name), "mistakes": mistakes})

    def _page_theme(self, name: str, compiled: Compiled) -> PageTheme:
        """Return a theme evaluated in every glyph set and palette. Raise LimitError if it passes a limit."""
        theme = compiled.theme
        # The limits are on a whole line, which the segments below would each pass alone.
        render(scenario_named("claude").request(theme, WIDTHS[-1]), self._environment).drawing()
        evaluated = {}
        for glyphs in GLYPH_SETS:
            evaluated[glyphs] = self._layouts.evaluate(self._with_glyphs(name, compiled, glyphs).theme)
        _, filled_on = evaluated[theme["glyphs"]]
        segments = [(compiled.layout.segments[key], hosts) for key, hosts in filled_on.items()]
        description = clean(compiled.tree.setting("description", ""))
        colorings = Colorings(self._environment, compiled, self.packer, self._exporter)
        return {
            "name": name,
            "argument": shlex.quote(name),
            "description": description,
            "yours": not compiled.lineage[-1].file.is_bundled,
            "palette": page_palette(theme["palette"], colorings.own_palette),
            "glyphs": theme["glyphs"],
            "look": theme["look"],
            "namesLook": compiled.tree.get("look") is not None,
            "summaries": self._summarizer.summaries(description, segments),
            "layouts": {glyphs: layout for glyphs, (layout, _) in evaluated.items()},
            "own": colorings.own,
            "colorings": [colorings.in_palette(*named) for named in self.palettes.items()],
            "exports": colorings.exports,
        }

    def _with_glyphs(self, name: str, compiled: Compiled, glyphs: str) -> Compiled:
        """Return a theme compiled with another glyph set, or as it is if it does not compile with that one."""
        if glyphs == compiled.theme["glyphs"]:
            return compiled
        return compile_theme(self._environment, name, {"glyphs": glyphs}).valid_theme or compiled


def _left_out(environment: Environment, broken_palettes: dict[str, str]) -> list[str]:
    """Return a phrase for each file of the user's that gets neither a card nor a place among the palettes."""
    phrases = [f"the palette {name}: {cause}" for name, cause in broken_palettes.items()]
    for library in (THEMES, PALETTES):
        for file_name, cause in library.ignored_files(environment).items():
            phrases.append(f"the {library.kind} {clean(file_name)}: {cause}")
    return phrases


def _shapes(characters: set[str]) -> dict[str, Shape]:
    """Return the shape of each of these characters that is drawn as one."""
    shapes: dict[str, Shape] = {}
    for text in sorted(characters):
        if svg := shape_of(text):
            shapes[text] = {
                "svg": svg,
                "block": is_block(text),
                "sketch": is_sketch(text),
                "stretches": stretches(text),
            }
    return shapes


def _mistake(problem: Problem) -> Mistake:
    """Return an error of a theme as the page shows it."""
    return {
        # The folder is left out, since a page may be sent to others and a path tells them the user's name.
        "file": clean(os.path.basename(problem.file.path)) if problem.file else "",
        "message": clean("; ".join(filter(None, [problem.message, problem.hint]))),
        "line": problem.line,
        "column": problem.column,
        "text": clean(problem.source_line[:_LONGEST_QUOTE]),
    }


def _last_host(environment: Environment) -> str:
    """Return the name of the host that called last, or `claude` if none has."""
    try:
        return last_payloads(environment)[0][0].name
    except UserError:
        return "claude"
