"""Evaluates each segment of a theme for every sample, width and look. The page chooses among the forms and joins them.

Whole lines would be millions. Segments come out alike in most samples and at most widths, and many themes share them.
"""

from dataclasses import dataclass

from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.links import TRUSTED_GROUPS
from statusline_theme.drawing.segments import MISSING
from statusline_theme.preview.gallery.dependencies import (
    WatchedColors,
    WatchedGlyphs,
    distinct_widths,
    paths_in,
    value_at,
)
from statusline_theme.preview.gallery.model import PageLayout, PageRow, PageSlot
from statusline_theme.preview.gallery.samples import Sample, Samples
from statusline_theme.preview.gallery.tables import Packer
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme.draw import canvas_for
from statusline_theme.theme.evaluate import evaluate_lines
from statusline_theme.theme.model import Line, Segment, Theme

WIDTHS = range(20, 201)

# The looks put the icons whose names start like this between pieces.
_JOINT_PREFIXES = ("ellipsis", "capsule_", "powerline_", "slant_")


@dataclass
class _Series:
    """One segment evaluated in every sample, as its index in `Tables.series`."""

    index: int
    # On the hosts of these names, the segment showed something other than its `missing`.
    filled_on: set[str]


class Layouts:
    """Evaluates themes for the page. A segment that several themes or glyph sets share is evaluated only once."""

    def __init__(self, samples: Samples, packer: Packer) -> None:
        self._samples = samples
        self._packer = packer
        self._cached_series: dict[str, list[tuple[WatchedGlyphs, WatchedGlyphs, WatchedColors, _Series]]] = {}

    def evaluate(self, theme: Theme) -> tuple[PageLayout, dict[str, set[str]]]:
        """Return a theme's layout for the page and, by segment name, the hosts on which each segment is filled.

        Raise LimitError if a segment passes a limit.
        """
        filled_on: dict[str, set[str]] = {}
        rows = [self._row(theme, line, filled_on) for line in theme["surfaces"]["line"]["lines"]]
        frame = theme["frame"]
        style = frame["separator_style"]
        joints: dict[str, str | None] = {
            **{name: text for name, text in theme["icons"].items() if name.startswith(_JOINT_PREFIXES)},
            "separator": theme["separator"],
            "joiner": theme["joiner"],
            "start_cap": frame["start_cap"],
            "end_cap": frame["end_cap"],
        }
        layout: PageLayout = {
            "rows": rows,
            "joints": {name: self._text(text) for name, text in joints.items() if text is not None},
            "separatorStyle": None if style is None else self._packer.styles[style],
            "padding": frame["padding"],
            "arrows": frame["arrows"],
        }
        return layout, filled_on

    def _row(self, theme: Theme, line: Line, filled_on: dict[str, set[str]]) -> PageRow:
        """Return one row for the page, and add to `filled_on` the hosts on which its segments are filled."""
        slots: list[PageSlot] = []
        for number, entry in enumerate([*line["left"], *line["right"]]):
            for segment in entry["segments"]:
                # A template can tell only whether the look is plain, by a gauge in the style "auto". So "blocks" stands
                # for all the looks that fill.
                plain = self._series(theme, "plain", line, segment)
                filled = self._series(theme, "blocks", line, segment)
                filled_on.setdefault(segment["name"], set()).update(plain.filled_on)
                slot: PageSlot = {
                    "right": number >= len(line["left"]),
                    "group": number if entry["is_group"] else None,
                    "priority": segment["priority"],
                    "joiner": None if segment["joiner"] is None else self._text(segment["joiner"]),
                    "plain": plain.index,
                    "filled": filled.index,
                }
                slots.append(slot)
        return {"wrap": line["wrap"], "filler": self._text(line["filler"]), "slots": slots}

    def _text(self, text: str) -> int:
        """Pack a text that goes between pieces, and return its index."""
        return self._packer.text(text, self._samples.rulers)

    def _series(self, theme: Theme, look: str, line: Line, segment: Segment) -> _Series:
        """Return a segment's series in one look. It is evaluated only if no like segment has been before."""
        templates = [line["when"], {**segment, "name": None, "origin": None, "priority": None}]
        source = repr(templates)
        paths = paths_in(templates)
        reads_vars = any(path[0] == "vars" for path in paths)
        # The cache's key includes the rest of the theme, as far as the templates can read it.
        surroundings = [
            look if "'auto'" in source or reads_vars else None,
            {path: value_at(theme, path[:2]) for path in sorted(paths) if path[0] in ("icons", "vars")},
            theme["addresses"],
        ]
        cached = self._cached_series.setdefault(source + repr(surroundings), [])
        for icons, bars, colors, series in cached:
            has_same_glyphs = icons.agrees_with(theme["icons"]) and bars.agrees_with(theme["bars"])
            if has_same_glyphs and colors.agrees_with(theme["colors"]):
                return series
        icons = WatchedGlyphs(theme["icons"])
        bars = WatchedGlyphs(theme["bars"])
        colors = WatchedColors(theme["colors"])
        watched = theme | {"look": look, "icons": icons, "bars": bars, "colors": colors}
        alone: Line = {**line, "left": [{"is_group": False, "segments": [segment]}], "right": []}
        series = self._evaluate_series(watched, alone, templates)
        cached.append((icons, bars, colors, series))
        return series

    def _evaluate_series(self, theme: Theme, line: Line, templates: object) -> _Series:
        """Evaluate a row of one segment in every sample, but only once for samples that agree on all that it reads."""
        paths = paths_in(templates)
        segment = line["left"][0]["segments"][0]
        if segment["link"] or "'name': 'link'" in repr(templates):
            # The hosts of these addresses decide which links are allowed.
            paths |= {(group, "url") for group in TRUSTED_GROUPS}
        widths = distinct_widths(templates, WIDTHS, _canvas(theme, self._samples.all[0]))
        columns = [self._samples.value_numbers(path) for path in paths]
        steps_by_inputs: dict[object, tuple[int, bool]] = {}
        series = []
        filled_on = set()
        for sample, *values in zip(self._samples.all, *columns, strict=True):
            inputs = (sample.ruler, *values)
            if inputs not in steps_by_inputs:
                steps_by_inputs[inputs] = self._evaluate_steps(theme, line, sample, widths)
            steps, is_filled = steps_by_inputs[inputs]
            series.append(steps)
            if is_filled:
                filled_on.add(sample.scenario.host.name)
        return _Series(self._packer.series[tuple(series)], filled_on)

    def _evaluate_steps(self, theme: Theme, line: Line, sample: Sample, widths: list[int]) -> tuple[int, bool]:
        """Evaluate a row of one segment in one sample at each width.

        Return the index of its steps, and whether it showed anything other than its `missing`.
        """
        canvas = _canvas(theme, sample)
        scope = {**sample.result.fields.data, "vars": theme["vars"], "icons": theme["icons"], "task": None}
        steps: list[tuple[int, tuple[int, ...]]] = []
        is_filled = False
        for width in widths:
            [row] = evaluate_lines(Runtime(canvas), [line], scope | {"width": width})
            for piece in row.pieces:
                piece.add_shorter_forms()
                is_filled |= piece.forms[0].number != MISSING
            pieces = tuple(self._packer.piece(piece, sample.ruler) for piece in row.pieces)
            if not steps or steps[-1][1] != pieces:
                steps.append((width, pieces))
        return self._packer.steps[tuple(steps)], is_filled


def _canvas(theme: Theme, sample: Sample) -> Canvas:
    """Return the canvas on which a theme is evaluated for a sample, in true colour."""
    return canvas_for(theme, sample.result.fields, sample.ruler, "truecolor", sample.result.settings.grants["links"])
