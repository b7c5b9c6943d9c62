"""Describes each segment that a theme defines or inherits, for the reference."""

import re
from dataclasses import dataclass

from statusline_theme import hosts
from statusline_theme.drawing import COLORLESS
from statusline_theme.drawing.fit import fit_rows
from statusline_theme.drawing.output import Drawing
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.limits import LimitError
from statusline_theme.preview.layout_parts import names_read, row_members
from statusline_theme.preview.reference.entry import ReferenceEntry
from statusline_theme.preview.reference.samples import sample_fields, sample_fields_on
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.system.environment import Environment
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.draw import canvas_for
from statusline_theme.theme.evaluate import evaluate_lines
from statusline_theme.theme.model import CompiledEntry, Line, Segment
from statusline_theme.values import Value

# A segment may be for wide terminals alone, or for narrow ones.
_SAMPLE_WIDTHS = (120, 250, 40)
# The answers of `shows_on`, by a segment's keys and a host's name.
_SHOWS_ON: dict[tuple[str, str], bool] = {}
# The hosts of a segment, by its keys.
_HOSTS_OF: dict[str, list[str]] = {}


@dataclass
class SegmentEntry(ReferenceEntry):
    """One segment of the reference."""

    # Each threshold's style maps to the number from which it applies, from the lowest up.
    thresholds: dict[str, float]
    priority: float
    # These are its keys as the theme and its parents give them.
    keys: dict[str, Value]
    # These are the values of the `[vars]` that it reads.
    variables: dict[str, Value]
    # These are the numbers of the lines that show it.
    lines: list[int]
    # Whether it reads `task`, and so shows only in a subagent's row.
    for_subagents: bool


class SegmentReference:
    """The reference to the segments of a theme without errors. Each is compiled and drawn when it is asked for."""

    def __init__(self, environment: Environment, compiled: Compiled) -> None:
        self._compiled = compiled
        self._defined = compiled.tree.table("segment")
        self._canvas = canvas_for(compiled.theme | {"look": "plain"}, Fields({}), Ruler(), COLORLESS, [])

    def names(self) -> list[str]:
        """Return the names of all the segments that the theme defines or inherits."""
        return list(self._defined)

    def entries(self) -> list[SegmentEntry]:
        """Return an entry of the reference for every segment."""
        return [self.entry(name) for name in self._defined]

    def entry(self, name: str) -> SegmentEntry:
        """Return the reference's entry for one segment."""
        node = self._defined[name]
        definition = self._compiled.layout.definition(name, node)
        segment = definition.segment
        for_subagents = any(read.startswith("task.") for read in names_read(definition.findings))
        variables_read = variables_in(node.plain())
        return SegmentEntry(
            name=name,
            meaning=node.setting("description", ""),
            example=self.example(name),
            hosts=self._hosts(segment, for_subagents),
            thresholds={step["level"]: step["start"] for step in segment["thresholds"]},
            priority=segment["priority"],
            keys=node.plain(),
            variables={key: value for key, value in self._compiled.theme["vars"].items() if key in variables_read},
            lines=self._lines_showing(name),
            for_subagents=for_subagents,
        )

    def example(self, name: str) -> str:
        """Return a segment as plain text, drawn in the first scenario that shows it. It is empty if none does."""
        segment = self._compiled.layout.definition(name, self._defined[name]).segment
        for scenario in scenarios():
            if text := self._draw(segment, sample_fields(scenario)):
                return text
        return ""

    def shows_on(self, name: str, host: str) -> bool:
        """Whether a host is among those of a segment's entry.

        The answer is kept for every theme in which the segment has the same keys, so that it need not be compiled.
        """
        key = (repr(self._defined[name].plain()), host)
        if key not in _SHOWS_ON:
            segment = self._compiled.layout.definition(name, self._defined[name]).segment
            _SHOWS_ON[key] = self._shows_on(segment, host) or host in self.hosts_of(name)
        return _SHOWS_ON[key]

    def hosts_of(self, name: str) -> list[str]:
        """Return the hosts of a segment's entry. The answer is kept, as that of `shows_on` is."""
        key = repr(self._defined[name].plain())
        if key not in _HOSTS_OF:
            _HOSTS_OF[key] = self.entry(name).hosts
        return _HOSTS_OF[key]

    def _lines_showing(self, name: str) -> list[int]:
        """Return the numbers of the theme's lines that hold a segment. There are none if `hide` names it."""
        layout = self._compiled.layout
        if name in layout.hidden:
            return []
        numbers = []
        for row in layout.rows["line"]:
            if any(member.value == name for member in row_members(row)):
                numbers.append(int(str(row.path[-1])))
        return numbers

    def _hosts(self, segment: Segment, for_subagents: bool) -> list[str]:
        """Return the names of the hosts on which some sample shows a segment.

        Where no sample does, as for a granted command, no host is ruled out.
        """
        possible = [host.name for host in hosts.every() if not for_subagents or "subagents" in host.slots]
        showing = [host for host in possible if self._shows_on(segment, host)]
        return showing or possible

    def _shows_on(self, segment: Segment, host: str) -> bool:
        """Whether the segment draws anything in some scenario on this host."""
        return any(self._draw(segment, sample_fields_on(host, scenario)) for scenario in scenarios())

    def _draw(self, segment: Segment, fields: Fields) -> str:
        """Return a segment as plain text, at the first sample width that shows it. It is empty if none does."""
        widths = _SAMPLE_WIDTHS if "width" in str(segment["when"]) else _SAMPLE_WIDTHS[:1]
        for width in widths:
            if text := self._draw_at(segment, fields, width):
                return text
        return ""

    def _draw_at(self, segment: Segment, fields: Fields, width: int) -> str:
        """Return a segment's longest form as plain text, where its templates see this `width`."""
        theme = self._compiled.theme
        tasks = fields.items("agents.all")
        running = [task for task in tasks if isinstance(task, dict) and task.get("status") == "running"]
        scope: dict[str, Value] = {
            **fields.data,
            "vars": theme["vars"],
            "icons": theme["icons"],
            "width": width,
            "task": running[0] if running else None,
        }
        drawing = Drawing(self._canvas)
        try:
            rows = evaluate_lines(Runtime(self._canvas), [line_of(segment)], scope)
            drawing.lines = fit_rows(rows, self._canvas, None, 1)
        except LimitError:  # `check` reports it.
            return ""
        return "".join(drawing.plain())


def variables_in(keys: Value) -> list[str]:
    """Return the names of the `[vars]` that a segment's keys read."""
    return re.findall(r"\bvars\.(\w+)", str(keys))


def line_of(segment: Segment) -> Line:
    """Return a compiled row that holds just this segment."""
    left: list[CompiledEntry] = [{"is_group": False, "segments": [segment]}]
    return {"origin": segment["origin"], "when": None, "left": left, "right": [], "wrap": False, "filler": ""}
