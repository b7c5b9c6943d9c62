"""Compiles a merged theme's rows and segments."""

from collections.abc import Iterable
from dataclasses import dataclass

from statusline_theme import limits, sources
from statusline_theme.drawing.links import FREE_ADDRESSES
from statusline_theme.drawing.spans import clean
from statusline_theme.drawing.styles import PLAIN, Style
from statusline_theme.hosts.surface import Surface
from statusline_theme.sources.catalog import FIELDS, ROOTS
from statusline_theme.template.findings import Findings, Surroundings, reads_of
from statusline_theme.template.literals import literal_address
from statusline_theme.template.lower import Lowering
from statusline_theme.template.nodes import Expression, Template, names_in
from statusline_theme.template.resolver import Locals
from statusline_theme.theme.entries import is_template
from statusline_theme.theme.merge import inherited_entries
from statusline_theme.theme.model import CompiledEntry, Line, Rule, Segment, SurfaceLayout, Threshold
from statusline_theme.theme.money import COST_SEGMENT
from statusline_theme.userfiles.habits import habit_hint
from statusline_theme.userfiles.problems import closest_name, quoted
from statusline_theme.userfiles.tree import Node

_DEFAULT_PRIORITY = 50
# The theme itself gives these their values.
_CONSTANT_NAMES = ("vars", "icons")


@dataclass
class Definition:
    """A segment as it is written, as it is compiled, and what was found in its templates."""

    node: Node
    segment: Segment
    findings: list[Findings]


class Layout:
    """Compiles a theme's rows and segments, and keeps what the checks and the editor need to know of them."""

    def __init__(self, theme: Node, lineage: list[Node], surroundings: Surroundings) -> None:
        """Prepare to compile `theme`, which is the files of `lineage` merged into one."""
        # The segments compiled so far, by name. An inline template's name is its own text.
        self.segments: dict[str, Definition] = {}
        self.row_findings: list[Findings] = []
        # Each surface's rows, and the names of the segments that they hold, in order.
        self.rows: dict[Surface, list[Node]] = {}
        self.used: dict[Surface, dict[str, None]] = {}
        # The hidden names that a row holds.
        self.left_out: set[str] = set()
        self._theme = theme
        self._surroundings = surroundings
        self._problems = surroundings.problems
        self._defined = theme.table("segment")
        self.hidden = {node.value: node for node in theme.array("hide")}
        self._inherited_entries = inherited_entries(lineage, COST_SEGMENT)
        for name, node in self.hidden.items():
            if name not in self._defined:
                self._problems.unknown(node, "segment", name, self._defined)

    def surfaces(self) -> dict[Surface, SurfaceLayout]:
        """Compile the rows of the status line, the subagents and the title. Call this once, before `addresses`."""
        numbered = self._theme.table("line")
        lines = [numbered[number] for number in sorted(numbered, key=int)]
        if len(lines) > limits.ROWS:
            self._problems.error(lines[limits.ROWS], f"a theme can have at most {limits.ROWS} rows", on_key=True)
        surfaces: dict[Surface, SurfaceLayout] = {
            "line": self._surface("line", lines),
            "subagents": self._surface("subagents", self._theme.array("subagent")),
            "title": self._surface("title", self._theme.array("title")),
        }
        has_many_addresses = len(self.addresses()) > FREE_ADDRESSES
        for surface in surfaces.values():
            if has_many_addresses:
                # Addresses on the repository's host do not count towards the limit, so a render has to know it.
                surface["reads"] |= {"git.url"}
            surface["sources"] = sources.needed_for(surface["reads"])
        # Stock segments that no row uses cost nothing, but the author's own are always checked.
        for name, node in self._defined.items():
            if not node.file.is_bundled:
                self.definition(name, node)
        return surfaces

    def addresses(self) -> list[str]:
        """Return the distinct literal addresses that any surface links to, in the order of the rows."""
        findings: list[Findings] = []
        for names in self.used.values():
            findings += self._findings_of(names)
        findings += self.row_findings
        addresses = [literal_address(url) for found in findings for url, _ in found.links]
        return list(dict.fromkeys(filter(None, addresses)))

    def all_findings(self) -> list[Findings]:
        """Return the findings about every template of the rows and of the segments compiled so far."""
        return self.row_findings + self._findings_of(self.segments)

    def _findings_of(self, names: Iterable[str]) -> list[Findings]:
        """Return the findings about every template of these segments."""
        return [found for name in names for found in self.segments[name].findings]

    def _surface(self, surface: Surface, rows: list[Node]) -> SurfaceLayout:
        """Compile one surface's rows. `surfaces` fills in the sources afterwards."""
        self.rows[surface] = rows
        used = self.used[surface] = {}
        findings: list[Findings] = []
        lines: list[Line] = [
            {
                "when": self._expression(row.get("when"), {}, findings),
                "left": [self._entry(entry, used) for entry in row.array("left")],
                "right": [self._entry(entry, used) for entry in row.array("right")],
                "wrap": row.setting("overflow") == "wrap",
                "filler": clean(row.setting("filler", "")),
                "origin": _origin(row.get("when") or row),
            }
            for row in rows
        ]
        self.row_findings += findings
        reads = reads_of(findings + self._findings_of(used))
        return {"lines": lines, "reads": reads, "sources": []}

    def _entry(self, entry: Node, used: dict[str, None]) -> CompiledEntry:
        """Compile one item of `left` or `right`, and add the names of its segments to `used`."""
        is_group = isinstance(entry.value, list)
        members = entry.value if is_group else [entry]
        segments = []
        for member in members:
            name = member.value
            inline = is_template(name)
            if not inline and name not in self._defined:
                self._report_unknown_entry(member)
            elif name in self.hidden:
                self.left_out.add(name)
            else:
                used[name] = None
                node = member.with_value({"text": member}) if inline else self._defined[name]
                segments.append(self.definition(name, node).segment)
        return {"is_group": is_group, "segments": segments}

    def _hides_money(self, name: str) -> bool:
        """Whether `hide = ["cost"]` reaches this segment. It spares one added in place of an inherited cost."""
        if COST_SEGMENT not in self.hidden:
            return False
        return name in self._inherited_entries or COST_SEGMENT not in self._inherited_entries

    def _report_unknown_entry(self, entry: Node) -> None:
        """Report a name in a row that is no segment, with a hint if it is a field."""
        name = entry.value
        if name in FIELDS or ("." in name and name.partition(".")[0] in ROOTS):
            self._problems.error(entry, f"unknown segment {quoted(name)}", f'to show a field, write "{{{{ {name} }}}}"')
        else:
            self._problems.unknown(entry, "segment", name, self._defined)

    def definition(self, name: str, node: Node) -> Definition:
        """Return a segment's definition, compiling it from `node` the first time that it is asked for."""
        if name not in self.segments:
            findings: list[Findings] = []
            self.segments[name] = Definition(node, self._compile(name, node, findings), findings)
        return self.segments[name]

    def _compile(self, name: str, node: Node, findings: list[Findings]) -> Segment:
        """Compile one segment, and add what is found in its templates to `findings`."""
        known: Locals = {}
        if each := self._expression(node.get("each"), known, findings):
            known["item"] = findings[-1].item
        if value := self._expression(node.get("value"), known, findings):
            known.update(value=findings[-1].declared, level=None)
        measured = FIELDS.get(known.get("value") or "")
        if not node.get("text") and not node.file.positions.has((*node.path, "text")):
            hint = "add 'text', or check the name if you meant to change a stock segment"
            self._problems.error(
                node, f"the segment {quoted(name)} has no 'text'", self._misspelling_hint(name) or hint, on_key=True
            )
        link = self._template(node.get("link"), known, findings)
        if link is not None:
            findings[-1].links.append((link, 0))
        joiner = node.get("joiner")
        segment: Segment = {
            "name": name,
            "origin": _origin(node.get("text") or node),
            "each": each,
            "stack": node.setting("stack", False),
            "value": value,
            "value_is_percent": bool(measured and measured.kind == "percent"),
            "when": self._expression(node.get("when"), known, findings),
            "forms": [self._lowering(form, known, findings).template() for form in node.array("text")],
            "missing": self._template(node.get("missing"), known, findings),
            "icon": self._icon(node.get("icon")),
            "style": self._style(node.get("style")),
            "thresholds": self._thresholds(node),
            "rules": [self._rule(rule, known, findings) for rule in node.array("rules")],
            "link": link,
            "joiner": clean(joiner.value) if joiner else None,
            "priority": node.setting("priority", _DEFAULT_PRIORITY),
            # The stock conditions read `level`, and still have to compile in a child that removes `value`.
            "urgent": self._expression(node.get("urgent"), known | {"level": None}, findings),
            "hides_money": self._hides_money(name),
            "inputs": [],
        }
        segment["inputs"] = sorted(path for path in names_in(segment) if path[0] not in _CONSTANT_NAMES)
        return segment

    def _rule(self, rule: Node, known: Locals, findings: list[Findings]) -> Rule:
        """Compile one of a segment's `rules`: its condition and its style."""
        when = self._lowering(rule.value["when"], known, findings).expression()
        return {"when": when, "style": self._style(rule.get("style"))}

    def _misspelling_hint(self, name: str) -> str:
        """Return a hint that names the segment that was probably meant, or "" if none is like it."""
        known = [other for other, node in self._defined.items() if node.get("text")]
        if hint := habit_hint("segment", name, known):
            return hint
        match = closest_name(name, known)
        return f"did you mean {quoted(match)}?" if match else ""

    def _lowering(self, source: Node, known: Locals, findings: list[Findings]) -> Lowering:
        """Return a compiler for one template or expression, and add its findings to the list."""
        lowering = Lowering(source, self._surroundings, known)
        findings.append(lowering.findings)
        return lowering

    def _expression(self, source: Node | None, known: Locals, findings: list[Findings]) -> Expression | None:
        """Compile a key's expression, or return None if the key is absent."""
        return self._lowering(source, known, findings).expression() if source else None

    def _template(self, source: Node | None, known: Locals, findings: list[Findings]) -> Template | None:
        """Compile a key's template, or return None if the key is absent."""
        return self._lowering(source, known, findings).template() if source else None

    def _style(self, node: Node | None) -> Style:
        """Parse a key's style, or return the plain style if the key is absent."""
        return self._surroundings.colors.style(node.value, node) if node else PLAIN

    def _icon(self, node: Node | None) -> str:
        """Return the glyph that a segment's `icon` names, and report a name that is unknown."""
        icons = self._surroundings.icons
        if not node or not node.value:
            return ""
        if node.value not in icons and not node.value.isascii():
            hint = f'name it under [icons], as in mine = "{clean(node.value)}", then write icon = "mine"'
            self._problems.error(node, f"unknown glyph {quoted(node.value)}", hint)
        elif node.value not in icons:
            self._problems.unknown(node, "glyph", node.value, icons)
        return str(icons.get(node.value, ""))

    def _thresholds(self, segment: Node) -> list[Threshold]:
        """Compile a segment's thresholds, from the lowest up."""
        steps: dict[float, Node] = {}
        for step in segment.table("thresholds").values():
            if other := steps.get(step.value):
                self._report_equal_thresholds(step, other)
            steps[step.value] = step
        if steps and not segment.get("value"):
            hint = 'add one, such as value = "context.percent"'
            self._problems.error(segment.value["thresholds"], "thresholds need a 'value' to look at", hint, on_key=True)
        thresholds: list[Threshold] = []
        for start, step in sorted(steps.items()):
            level = str(step.path[-1])
            style = self._surroundings.colors.style(level, step, on_key=True)
            thresholds.append({"start": start, "level": level, "style": style})
        return thresholds

    def _report_equal_thresholds(self, step: Node, other: Node) -> None:
        """Report two thresholds with the same number, at the one that the author can change."""
        number = step.value
        if step.file.is_bundled:
            step, other = other, step
        names = f"{quoted(step.path[-1])} and {quoted(other.path[-1])}"
        self._problems.error(step, f"the thresholds {names} are both {number}", "give each its own number")


def _origin(node: Node) -> limits.Origin:
    """Return where a value is written, in a form that can be cached."""
    return node.file.path, node.path
