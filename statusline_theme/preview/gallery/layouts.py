"""Evaluates each segment of a theme for every sample, width and look. The page chooses among the forms and joins them.

Whole lines would be millions. Segments come out alike in most samples and at most widths, and many themes share them.
"""

from dataclasses import dataclass

from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.links import TRUSTED_GROUPS
from statusline_theme.drawing.segments import MISSING
from statusline_theme.preview.gallery.inputs import WatchedGlyphs, alike_widths, paths_in
from statusline_theme.preview.gallery.model import Layout, RowEntry, Slot
from statusline_theme.preview.gallery.samples import Sample, Samples
from statusline_theme.preview.gallery.tables import Packer
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme.draw import canvas_for
from statusline_theme.theme.evaluate import evaluate_lines
from statusline_theme.theme.model import Line, Segment, Theme

WIDTHS = range(20, 201)

# A template can tell only whether the look is plain: by a gauge in the style "auto".
_KINDS_OF_LOOK = ("plain", "blocks")
_JOINTS = ("ellipsis", "capsule_", "powerline_", "slant_")


@dataclass
class _Series:
    number: int
    # The names of the hosts on which the segment showed something other than its `missing`.
    filled_on: set[str]


class Layouts:
    def __init__(self, samples: Samples, packer: Packer) -> None:
        self._samples = samples
        self._packer = packer
        self._known: dict[str, list[tuple[WatchedGlyphs, WatchedGlyphs, _Series]]] = {}

    def of(self, theme: Theme) -> tuple[Layout, dict[str, set[str]]]:
        """Also the hosts on which each segment is filled, by its name. Raises LimitError."""
        filled_on: dict[str, set[str]] = {}
        frame, style = theme["frame"], theme["frame"]["separator_style"]
        joints = {name: text for name, text in theme["icons"].items() if name.startswith(_JOINTS)}
        joints |= {"separator": theme["separator"], "joiner": theme["joiner"]}
        caps = {"start_cap": frame["start_cap"], "end_cap": frame["end_cap"]}
        layout: Layout = {
            "rows": [self._row(theme, line, filled_on) for line in theme["surfaces"]["line"]["lines"]],
            "joints": {name: self._text(text) for name, text in (joints | caps).items() if text is not None},
            "separatorStyle": None if style is None else self._packer.styles[style],
            "padding": frame["padding"],
            "arrows": frame["arrows"],
        }
        return layout, filled_on

    def _row(self, theme: Theme, line: Line, filled_on: dict[str, set[str]]) -> RowEntry:
        slots: list[Slot] = []
        for number, entry in enumerate([*line["left"], *line["right"]]):
            for segment in entry["segments"]:
                plain, filled = (self._series(theme, look, line, segment) for look in _KINDS_OF_LOOK)
                filled_on.setdefault(segment["name"], set()).update(plain.filled_on)
                slot: Slot = {
                    "right": number >= len(line["left"]),
                    "group": number if entry["is_group"] else None,
                    "priority": segment["priority"],
                    "joiner": None if segment["joiner"] is None else self._text(segment["joiner"]),
                    "plain": plain.number,
                    "filled": filled.number,
                }
                slots.append(slot)
        return {"wrap": line["wrap"], "filler": self._text(line["filler"]), "slots": slots}

    def _text(self, text: str) -> int:
        return self._packer.text(text, self._samples.rulers)

    def _series(self, theme: Theme, look: str, line: Line, segment: Segment) -> _Series:
        templates = [line["when"], {**segment, "name": None, "origin": None, "priority": None}]
        source, roots = repr(templates), {path[0] for path in paths_in(templates)}
        # The rest of the theme, as far as the templates can read it.
        surroundings = [
            look if "'auto'" in source or "vars" in roots else None,
            theme["icons"] if "icons" in roots else None,
            theme["vars"] if "vars" in roots else None,
            theme["addresses"],
            sorted(theme["colors"]),
        ]
        known = self._known.setdefault(source + repr(surroundings), [])
        for icons, bars, series in known:
            if icons.agrees_with(theme["icons"]) and bars.agrees_with(theme["bars"]):
                return series
        icons, bars = WatchedGlyphs(theme["icons"]), WatchedGlyphs(theme["bars"])
        alone: Line = {**line, "left": [{"is_group": False, "segments": [segment]}], "right": []}
        series = self._evaluated(theme | {"look": look, "icons": icons, "bars": bars}, alone, templates)
        known.append((icons, bars, series))
        return series

    def _evaluated(self, theme: Theme, line: Line, templates: object) -> _Series:
        paths = paths_in(templates)
        if "'name': 'link'" in repr(templates) or line["left"][0]["segments"][0]["link"]:
            paths |= {(group, "url") for group in TRUSTED_GROUPS}  # their hosts decide which links are allowed
        widths = alike_widths(templates, WIDTHS, _canvas(theme, self._samples.all[0]))
        columns = [self._samples.column(path) for path in paths]
        found: dict[object, tuple[int, bool]] = {}
        series, filled_on = [], set()
        for sample, *values in zip(self._samples.all, *columns, strict=True):
            if (key := (sample.ruler, *values)) not in found:
                found[key] = self._steps(theme, line, sample, widths)
            steps, is_filled = found[key]
            series.append(steps)
            if is_filled:
                filled_on.add(sample.scenario.host.name)
        return _Series(self._packer.series[tuple(series)], filled_on)

    def _steps(self, theme: Theme, line: Line, sample: Sample, widths: list[int]) -> tuple[int, bool]:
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
    return canvas_for(theme, sample.result.fields, sample.ruler, "truecolor", sample.result.settings.grants["links"])
