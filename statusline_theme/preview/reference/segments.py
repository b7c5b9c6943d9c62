"""The reference's segments: those that a theme defines or inherits."""

import re
from dataclasses import dataclass

from statusline_theme import hosts
from statusline_theme.drawing import COLORLESS
from statusline_theme.drawing.fit import fit_rows
from statusline_theme.drawing.output import Drawing
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.limits import LimitError
from statusline_theme.preview.reference.entry import Entry
from statusline_theme.preview.reference.samples import sample_fields, sample_fields_on
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.system.environment import Environment
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme import entries
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.draw import canvas_for
from statusline_theme.theme.evaluate import evaluate_lines
from statusline_theme.theme.model import Entry as RowEntry
from statusline_theme.theme.model import Line, Segment
from statusline_theme.values import Value

# A segment may be for wide terminals alone, or for narrow ones.
_SAMPLE_WIDTHS = (120, 250, 40)


@dataclass
class SegmentEntry(Entry):
    # Style by the number from which it applies, from the lowest up.
    thresholds: dict[str, float]
    priority: float
    # Its keys as the theme and its parents give them.
    keys: dict[str, Value]
    # The values of the `[vars]` that it reads.
    variables: dict[str, Value]
    # The numbers of the lines that show it.
    lines: list[int]
    # Whether it reads `task`, and so shows only in a subagent's row.
    for_subagents: bool


class Segments:
    """Of a theme without errors. Each is compiled and drawn when it is asked for."""

    def __init__(self, environment: Environment, compiled: Compiled) -> None:
        self._compiled = compiled
        self._defined = compiled.tree.table("segment")
        self._canvas = canvas_for(compiled.theme | {"look": "plain"}, Fields({}), Ruler(), COLORLESS, [])

    def names(self) -> list[str]:
        return list(self._defined)

    def entries(self) -> list[SegmentEntry]:
        return [self.entry(name) for name in self._defined]

    def entry(self, name: str) -> SegmentEntry:
        node, layout = self._defined[name], self._compiled.layout
        definition = layout.definition(name, node)
        segment = definition.segment
        for_subagents = any(read.startswith("task.") for found in definition.findings for read in found.reads)
        return SegmentEntry(
            name,
            node.setting("description", ""),
            self.example(name),
            self._hosts(segment, for_subagents),
            {step["level"]: step["start"] for step in segment["thresholds"]},
            segment["priority"],
            node.plain(),
            {key: value for key, value in self._compiled.theme["vars"].items() if key in variables_in(node.plain())},
            [
                int(str(row.path[-1]))
                for row in layout.rows["line"]
                if name not in layout.hidden and _holds(row.plain(), name)
            ],
            for_subagents,
        )

    def example(self, name: str) -> str:
        """As plain text, in the first scenario that shows it."""
        segment = self._compiled.layout.definition(name, self._defined[name]).segment
        return next(filter(None, (self._drawn(segment, sample_fields(scenario)) for scenario in scenarios())), "")

    def _hosts(self, segment: Segment, for_subagents: bool) -> list[str]:
        """Those on which some sample shows it. Where none does, as for a granted command, none is ruled out."""
        possible = [host.name for host in hosts.every() if not for_subagents or "subagents" in host.slots]
        showing = [
            host
            for host in possible
            if any(self._drawn(segment, sample_fields_on(host, scenario)) for scenario in scenarios())
        ]
        return showing or possible

    def _drawn(self, segment: Segment, fields: Fields) -> str:
        widths = _SAMPLE_WIDTHS if "width" in str(segment["when"]) else _SAMPLE_WIDTHS[:1]
        return next(filter(None, (self._drawn_at(segment, fields, width) for width in widths)), "")

    def _drawn_at(self, segment: Segment, fields: Fields, width: int) -> str:
        theme, drawing = self._compiled.theme, Drawing(self._canvas)
        scope: dict[str, Value] = {
            **fields.data,
            "vars": theme["vars"],
            "icons": theme["icons"],
            "width": width,
        }
        running = [
            task for task in fields.items("agents.all") if isinstance(task, dict) and task.get("status") == "running"
        ]
        scope["task"] = running[0] if running else None
        try:
            drawing.lines = fit_rows(
                evaluate_lines(Runtime(self._canvas), [line_of(segment)], scope), self._canvas, None, 1
            )
        except LimitError:  # `check` reports it
            return ""
        return "".join(drawing.plain())


def variables_in(keys: Value) -> list[str]:
    """The names of the `[vars]` that a segment's keys read."""
    return re.findall(r"\bvars\.(\w+)", str(keys))


def line_of(segment: Segment) -> Line:
    """A row that holds just this segment."""
    left: list[RowEntry] = [{"is_group": False, "segments": [segment]}]
    return {"origin": segment["origin"], "when": None, "left": left, "right": [], "wrap": False, "filler": ""}


def _holds(row: dict[str, list[str | list[str]]], name: str) -> bool:
    return name in entries.names(row.get("left", []) + row.get("right", []))
