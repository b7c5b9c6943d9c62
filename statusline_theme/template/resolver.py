"""Works out what each name in a template refers to: a local, a constant of the theme, or a field.

A *declared name* is a key of the catalogue's `FIELDS`, or a group of them. It serves as an expression's type.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from jinja2 import nodes as jinja

from statusline_theme.sources.catalog import ROOTS
from statusline_theme.template import names
from statusline_theme.template.nodes import ABSENT, Expression, const
from statusline_theme.template.reporter import Reporter
from statusline_theme.userfiles.problems import quoted
from statusline_theme.values import Value

# The names that a segment or a template has set, each with the declared name of what it holds, where that is known.
Locals = dict[str, str | None]

# The result of each of these filters has the same kind of items as its subject.
_KEEP_ITEMS = ("select", "reject", "selectattr", "rejectattr", "sort", "reverse", "unique", "list")


class PathPart(NamedTuple):
    """One key of a dotted path such as `quota.week.percent`, and its offset in the template."""

    key: str
    at: int


class Resolver:
    """Follows the names in scope while one template is lowered, and notes the fields that it reads."""

    def __init__(self, report: Reporter, known: Locals) -> None:
        self.locals = dict(known)
        # These locals are set whichever branches ran. Where another is not, its name still means the field.
        self.certainly_set = set(known)
        self._report = report
        # Jinja's nodes compare by their content, so each is known here by its id.
        self._declared: dict[int, str | None] = {}

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Forget, at the end of the block, the locals that are set inside it."""
        outer_locals = self.locals
        outer_certainly_set = self.certainly_set
        self.locals = dict(outer_locals)
        self.certainly_set = set(outer_certainly_set)
        yield
        self.locals = outer_locals
        self.certainly_set = outer_certainly_set

    def set_local(self, name: str, declared: str | None) -> None:
        """Record that the template sets this name."""
        self.locals[name] = declared
        self.certainly_set.add(name)

    def declare(self, node: jinja.Node, declared: str | None) -> None:
        """Record the declared name of an expression's value."""
        self._declared[id(node)] = declared

    def declared_name(self, node: jinja.Node | None) -> str | None:
        """Return the declared name of an expression that is already lowered, if it is known."""
        return self._declared.get(id(node))

    def declared_item(self, node: jinja.Node | None) -> str | None:
        """Return the declared name of an expression's items, if it is a known list."""
        while isinstance(node, jinja.Filter) and node.name in _KEEP_ITEMS:
            node = node.node
        return names.item_of(self.declared_name(node))

    def resolve(self, node: jinja.Node, parts: list[PathPart]) -> Expression:
        """Lower a dotted path that starts with a name, and report a part of it that does not exist."""
        path = [part.key for part in parts]
        name, at = parts[0]
        reads = self._report.findings.reads
        if name in self.locals:
            held = self.locals[name]
            self.declare(node, self.follow(held, parts, 1))
            if name in ROOTS and name not in self.certainly_set:
                reads.setdefault(".".join(path[:2]), at)
            if held and held in reads and held in ROOTS:
                # The local is another name for a whole group of fields.
                reads.setdefault(".".join([held, *path[1:2]]), at)
        elif name in ("icons", "vars") and len(parts) > 1:
            return self._constant(parts)
        elif name in ROOTS:
            self.declare(node, self.follow(name, parts, 1))
            reads.setdefault(".".join(path[:2]), at)
        else:
            self._report_unknown_field(parts, 0, [*ROOTS, *self.locals])
        return {"kind": "name", "path": tuple(path)}

    def follow(self, declared: str | None, parts: list[PathPart], first: int) -> str | None:
        """Return the declared name that the parts from index `first` lead to, and report one that leads nowhere."""
        for index in range(first, len(parts)):
            known = None if declared is None else names.members(declared)
            if known is None:
                return None
            key = parts[index].key
            if key not in known:
                self._report_unknown_field(parts, index, known, declared)
                return None
            declared = known[key]
        return declared

    def _report_unknown_field(
        self, parts: list[PathPart], wrong: int, known: Collection[str], holder: str | None = None
    ) -> None:
        """Report the part at index `wrong`, which is not among the `known` members of `holder`."""
        path = [part.key for part in parts]
        hint = ""
        if not self._report.surroundings.problems.is_full():
            text_before = self._report.source.value[: parts[0].at]
            hint = names.hint_for(path, wrong, known, holder, text_before)
        at = self._report.find(parts[wrong].key, parts[wrong].at)
        self._report.error(at, f"unknown field {quoted('.'.join(path))}", hint)

    def _constant(self, parts: list[PathPart]) -> Expression:
        """Return the value of an `icons.x` or a `vars.x`, which is known before any render."""
        surroundings = self._report.surroundings
        is_icon = parts[0].key == "icons"
        value: Value = surroundings.icons if is_icon else surroundings.variables
        for key, at in parts[1:]:
            table = value if isinstance(value, dict) else {}
            if key not in table:
                self._report.unknown(at, "glyph" if is_icon else "variable", key, table)
                return ABSENT
            value = table[key]
        if not is_icon and isinstance(value, str):
            variable = surroundings.variable_nodes[parts[1].key]
            if not variable.file.is_bundled:
                self._report.authors_variables.append(variable)
        return const(value)
