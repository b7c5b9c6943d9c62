"""Compiles a merged theme's rows and segments."""

from dataclasses import dataclass, field
from typing import Any

from statusline_theme import limits
from statusline_theme.compiler.diagnostics import closest, quoted
from statusline_theme.compiler.document import Node
from statusline_theme.compiler.inputs import inputs_of
from statusline_theme.compiler.library import is_bundled
from statusline_theme.compiler.lower import Findings, Locals, Lowering, Surroundings, is_literal, literal_address
from statusline_theme.fields.table import FIELDS, ROOTS
from statusline_theme.render.links import FREE_ADDRESSES, TRUSTED_GROUPS
from statusline_theme.render.spans import clean
from statusline_theme.render.styles import PLAIN

_DEFAULT_PRIORITY = 50
TRUSTED_URLS = [f"{group}.url" for group in TRUSTED_GROUPS]


@dataclass
class Segment:
    node: Node
    data: dict[str, Any] = field(default_factory=dict)
    findings: list[Findings] = field(default_factory=list)


class Layout:
    def __init__(self, theme: Node, surroundings: Surroundings) -> None:
        # By name; an inline template's name is its own text.
        self.segments: dict[str, Segment] = {}
        self.row_findings: list[Findings] = []
        # By surface: its rows, and the names of the segments that they hold.
        self.rows: dict[str, list[Node]] = {}
        self.used: dict[str, dict[str, None]] = {}
        # The hidden names that a row holds.
        self.left_out: set[str] = set()
        self._theme = theme
        self._surroundings = surroundings
        self._problems = surroundings.problems
        self._defined = theme.table("segment")
        self.hidden = {node.value: node for node in theme.array("hide")}
        for name, node in self.hidden.items():
            if name not in self._defined:
                self._problems.unknown(node, "segment", name, self._defined)

    def surfaces(self) -> dict[str, dict[str, Any]]:
        lines = [node for _, node in sorted(self._theme.table("line").items(), key=lambda item: int(item[0]))]
        if len(lines) > limits.ROWS:
            self._problems.error(lines[limits.ROWS], f"a theme can have at most {limits.ROWS} rows", on_key=True)
        surfaces = {
            "line": self._surface("line", lines),
            "subagents": self._surface("subagents", self._theme.array("subagent")),
            "title": self._surface("title", self._theme.array("title")),
        }
        if len(self.addresses()) > FREE_ADDRESSES:  # those on the repository's host do not count
            for surface in surfaces.values():
                surface["reads"] |= {"git.url"}
        # Stock segments that no row uses cost nothing, but the author's own are always checked.
        for name, node in self._defined.items():
            if not is_bundled(node.document):
                self.segment(name, node)
        return surfaces

    def addresses(self) -> list[str]:
        """The distinct literal addresses that any surface links to, in the order of the rows."""
        findings = [found for names in self.used.values() for name in names for found in self.segments[name].findings]
        addresses = [literal_address(url) for found in findings + self.row_findings for url, _ in found.links]
        return list(dict.fromkeys(filter(None, addresses)))

    def _surface(self, surface: str, rows: list[Node]) -> dict[str, Any]:
        self.rows[surface] = rows
        used = self.used[surface] = {}
        findings: list[Findings] = []
        compiled = [
            {
                "when": self._lower(row.get("when"), {}, findings, "expression"),
                "left": [self._group(entry, used) for entry in row.array("left")],
                "right": [self._group(entry, used) for entry in row.array("right")],
                "wrap": row.setting("overflow") == "wrap",
                "origin": _origin(row.get("when") or row),
            }
            for row in rows
        ]
        self.row_findings += findings
        return {
            "rows": compiled,
            "inputs": inputs_of(compiled),
            "reads": reads_of(findings + [f for name in used for f in self.segments[name].findings]),
        }

    def _group(self, entry: Node, used: dict[str, None]) -> tuple[bool, list[dict[str, Any]]]:
        grouped, segments = isinstance(entry.value, list), []
        for member in entry.value if grouped else [entry]:
            name = member.value
            inline = "{{" in name or "{%" in name
            if not inline and name not in self._defined:
                self._report_unknown_entry(member)
            elif name in self.hidden:
                self.left_out.add(name)
            else:
                used[name] = None
                segments.append(
                    self.segment(name, member.holding({"text": member}) if inline else self._defined[name]).data
                )
        return grouped, segments

    def _report_unknown_entry(self, entry: Node) -> None:
        name = entry.value
        if name in FIELDS or ("." in name and name.partition(".")[0] in ROOTS):
            self._problems.error(entry, f"unknown segment {quoted(name)}", f'to show a field, write "{{{{ {name} }}}}"')
        else:
            self._problems.unknown(entry, "segment", name, self._defined)

    def segment(self, name: str, node: Node) -> Segment:
        if name not in self.segments:
            self.segments[name] = segment = Segment(node)
            segment.data.update(self._compile(name, node, segment.findings))
        return self.segments[name]

    def _compile(self, name: str, node: Node, findings: list[Findings]) -> dict[str, Any]:
        known: Locals = {}
        if each := self._lower(node.get("each"), known, findings, "expression"):
            known["item"] = findings[-1].item
        if value := self._lower(node.get("value"), known, findings, "expression"):
            known.update(value=findings[-1].declared, level=None)
        measured = FIELDS.get(known.get("value") or "")
        if not node.get("text") and not node.document.positions.has((*node.path, "text")):
            hint = "add 'text', or check the name if you meant to change a stock segment"
            self._problems.error(
                node, f"the segment {quoted(name)} has no 'text'", self._similar(name) or hint, on_key=True
            )
        link = self._lower(node.get("link"), known, findings, "template")
        if link is not None:
            findings[-1].links.append((link, 0))
        return {
            "name": name,
            "origin": _origin(node.get("text") or node),
            "each": each,
            "value": value,
            "percent": bool(measured and measured.kind == "percent"),
            "when": self._lower(node.get("when"), known, findings, "expression"),
            "forms": [self._lower(form, known, findings, "template") for form in node.array("text")],
            "missing": self._lower(node.get("missing"), known, findings, "template"),
            "icon": self._icon(node.get("icon")),
            "style": self._style(node.get("style")),
            "thresholds": self._thresholds(node),
            "rules": [
                (self._lower(rule.get("when"), known, findings, "expression"), self._style(rule.get("style")))
                for rule in node.array("rules")
            ],
            "link": link,
            "priority": node.setting("priority", _DEFAULT_PRIORITY),
        }

    def _similar(self, name: str) -> str:
        match = closest(name, [other for other, node in self._defined.items() if node.get("text")])
        return f"did you mean {quoted(match)}?" if match else ""

    def _lower(self, source: Node | None, known: Locals, findings: list[Findings], kind: str) -> Any:
        if source is None:
            return None
        lowering = Lowering(source, self._surroundings, known)
        findings.append(lowering.findings)
        return lowering.template() if kind == "template" else lowering.expression()

    def _style(self, node: Node | None) -> Any:
        return self._surroundings.colors.style(node.value, node) if node else PLAIN

    def _icon(self, node: Node | None) -> str:
        icons = self._surroundings.constants["icons"]
        if not node or not node.value:
            return ""
        if node.value not in icons and not node.value.isascii():
            hint = f'name it under [icons], as in mine = "{clean(node.value)}", then write icon = "mine"'
            self._problems.error(node, f"unknown glyph {quoted(node.value)}", hint)
        elif node.value not in icons:
            self._problems.unknown(node, "glyph", node.value, icons)
        return str(icons.get(node.value, ""))

    def _thresholds(self, segment: Node) -> list[Any]:
        steps: dict[float, Node] = {}
        for step in segment.table("thresholds").values():
            if other := steps.get(step.value):
                mine, theirs = (other, step) if is_bundled(step.document) else (step, other)
                names = f"{quoted(mine.path[-1])} and {quoted(theirs.path[-1])}"
                self._problems.error(mine, f"the thresholds {names} are both {step.value}", "give each its own number")
            steps[step.value] = step
        if steps and not segment.get("value"):
            hint = 'add one, such as value = "context.percent"'
            self._problems.error(segment.value["thresholds"], "thresholds need a 'value' to look at", hint, on_key=True)
        style = self._surroundings.colors.style
        return [(n, step.path[-1], style(str(step.path[-1]), step, on_key=True)) for n, step in sorted(steps.items())]


def reads_of(findings: list[Findings]) -> frozenset[str]:
    reads = {name for found in findings for name in found.reads}
    # The repository's host is one that links may point to.
    if any(not is_literal(url) and url_field(url) not in TRUSTED_URLS for found in findings for url, _ in found.links):
        reads.add("git.url")
    return frozenset(reads)


def url_field(url: list[Any]) -> str | None:
    """The field that a link's template starts with."""
    node = url[0] if url else ""
    while not isinstance(node, str) and node[0] in ("print", "concatenate"):
        node = node[1]
    return ".".join(node[1:]) if not isinstance(node, str) and node[0] == "field" else None


def _origin(node: Node) -> tuple[str, tuple[str | int, ...]]:
    return node.document.path, node.path
