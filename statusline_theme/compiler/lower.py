"""Checks Jinja's tree and lowers it to the plain data that render/evaluate.py walks."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from jinja2 import nodes

from statusline_theme import limits
from statusline_theme.compiler import names
from statusline_theme.compiler.arguments import Lowered, check_call, constants, filter_names
from statusline_theme.compiler.diagnostics import Problems, quoted
from statusline_theme.compiler.document import Node
from statusline_theme.compiler.doubts import fraction_doubt, is_share, pattern_doubt
from statusline_theme.compiler.library import is_bundled
from statusline_theme.compiler.palettes import Colors
from statusline_theme.compiler.parse import TOO_DEEP, ParseError, parse
from statusline_theme.fields.table import FIELDS, ROOTS
from statusline_theme.render import filters
from statusline_theme.render.links import LONGEST_URL, TRUSTED_GROUPS, host_of, tidied

# Names that a segment or a template has set, each with the declared name of what it holds, where that is known.
Locals = dict[str, str | None]

ABSENT: Lowered = ("const", None)
_UNSUPPORTED = {
    nodes.Include: "'include'",
    nodes.Import: "'import'",
    nodes.FromImport: "'import'",
    nodes.Extends: "'extends'",
    nodes.Block: "'block'",
    nodes.Macro: "'macro'",
    nodes.CallBlock: "'call'",
    nodes.Scope: "'autoescape'",
    nodes.NSRef: "'namespace'",
}
_UNARY = {nodes.Not: "not", nodes.Neg: "negative", nodes.Pos: "positive"}


@dataclass
class Surroundings:
    """What the templates of one theme are checked against."""

    problems: Problems
    colors: Colors
    constants: dict[str, dict[str, Any]]
    bars: Collection[str]
    variables: dict[str, Node] = field(default_factory=dict)


@dataclass
class Findings:
    """What lowering one source came across."""

    source: Node
    tree: nodes.Node | None = None
    # The declared name of the whole expression, or of its items if it is a list.
    declared: str | None = None
    item: str | None = None
    # Each field that is read, and where it first is.
    reads: dict[str, int] = field(default_factory=dict)
    # Each link's URL as a lowered template, and where it is.
    links: list[tuple[list[Any], int]] = field(default_factory=list)
    # What compiles but cannot be meant, for `check`: the cause, the fix and the place.
    doubts: list[tuple[str, str, int]] = field(default_factory=list)


def is_literal(node: Any) -> bool:
    """Whether a lowered template or expression is the same whatever the data."""
    if isinstance(node, str):
        return True
    parts = node if isinstance(node, list) else node[1:] if node[0] in ("print", "concatenate") else None
    return bool(node[0] == "const") if parts is None else all(map(is_literal, parts))


def literal_start(template: list[Any]) -> str:
    """The text up to the first part that depends on data, or up to where it is too long for an address."""
    text = ""
    for part in template:
        if isinstance(part, str) or part[0] == "const":
            text += part if isinstance(part, str) else str(part[1])
        elif part[0] in ("print", "concatenate"):
            text += literal_start(list(part[1:]))
        if len(text) > 2 * LONGEST_URL or not is_literal(part):
            break
    return text[: 2 * LONGEST_URL]


def literal_address(url: list[Any]) -> str | None:
    """The https address of a link that is wholly literal."""
    address = tidied(literal_start(url))
    return address if is_literal(url) and host_of(address) else None


class Lowering:
    def __init__(self, source: Node, surroundings: Surroundings, known: Locals) -> None:
        self.findings = Findings(source)
        self.colors = surroundings.colors
        self.bars = surroundings.bars
        self._source = source
        self._problems = surroundings.problems
        self._constants = surroundings.constants
        self._locals = dict(known)
        # The locals that are set whichever branches ran. Where another is not, its name still means the field.
        self._certain = set(known)
        self._declared: dict[int, str | None] = {}
        self._depth = 0
        self._variables = surroundings.variables
        self._texts_from_the_author: list[Node] = []

    def template(self) -> list[Any]:
        try:
            self.findings.tree = tree = parse(self._source.value)
            return self._body(list(tree.iter_child_nodes()))
        except ParseError as error:
            self.error(error.offset, str(error))
            return []

    def expression(self) -> Lowered:
        text = self._source.value
        if isinstance(text, bool):
            return "const", text
        if text.lstrip().startswith(("{{", "{%")):
            self.error(0, "this is an expression, not a template", "leave out the {{ and }}")
            return ABSENT
        try:
            self.findings.tree = tree = parse(text, expression=True)
            lowered = self._value(tree)
        except ParseError as error:
            self.error(error.offset, str(error))
            return ABSENT
        self.findings.declared, self.findings.item = self._declared.get(id(tree)), self._item_of(tree)
        return lowered

    def error(self, at: int, message: str, hint: str = "") -> None:
        node, place = self._culprit(at)
        self._problems.error(node, message, hint, at=place)

    def unknown(self, at: int, kind: str, name: str, known: Collection[str]) -> None:
        node, place = self._culprit(self._find(name, at), name)
        self._problems.unknown(node, kind, name, known, at=place)

    def _culprit(self, at: int, value: str | None = None) -> tuple[Node, int | None]:
        """A bundled template goes wrong only through a variable that the author has set."""
        suspects = [node for node in self._texts_from_the_author if value in (None, node.value)]
        return (suspects[0], None) if suspects and is_bundled(self._source.document) else (self._source, at)

    def check_style(self, at: int, words: str) -> None:
        self.colors.style(words, *self._culprit(at, words))

    def check_color(self, at: int, word: str) -> None:
        if not self.colors.knows(word):
            self.colors.report_unknown(word, self._source, at)

    def check_attribute(self, at: int, item: str | None, attribute: str) -> None:
        for key in attribute.split(","):
            known = names.members(item) if item else None
            if self._is_public(key, at) and known is not None and key.partition(".")[0] not in known:
                self.unknown(at, "field", key, known)

    def _find(self, text: str, start: int) -> int:
        return max(self._source.value.find(text, start), start)

    def _is_public(self, name: str, at: int) -> bool:
        if name.startswith("_"):
            self.error(self._find(name, at), f"names that start with '_' are not supported: {quoted(name)}")
        return not name.startswith("_")

    def _refuse(self, node: nodes.Node, what: str = "") -> Lowered:
        what = what or _UNSUPPORTED.get(type(node), quoted(type(node).__name__))
        at = node.lineno if node.lineno is not None else max(self._source.value.find(what.strip("'")), 0)
        self.error(at, f"{what} is not supported in a theme")
        return ABSENT

    @contextmanager
    def _nested(self, node: nodes.Node) -> Iterator[None]:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise ParseError(TOO_DEEP, node.lineno or 0)
        yield
        self._depth -= 1

    @contextmanager
    def _scope(self) -> Iterator[None]:
        outer = self._locals, self._certain
        self._locals, self._certain = dict(self._locals), set(self._certain)
        yield
        self._locals, self._certain = outer

    def _body(self, statements: list[nodes.Node]) -> list[Any]:
        body: list[Any] = []
        for statement in statements:
            with self._nested(statement):
                if isinstance(statement, nodes.Output):
                    body += [self._printed(part) for part in statement.nodes]
                else:
                    body.append(self._statement(statement))
        return body

    def _printed(self, node: nodes.Node) -> Any:
        if isinstance(node, nodes.TemplateData):
            return node.data
        lowered = self._value(node)
        if (declared := self._declared.get(id(node))) and (known := names.members(declared)):
            example = "percent" if "percent" in known else "name" if "name" in known else next(iter(known))
            written = ".".join(lowered[1:])
            self.error(
                _start(node), f"{quoted(written)} is a group of fields", f"print one, such as {written}.{example}"
            )
        return lowered[1] if lowered[0] == "const" and isinstance(lowered[1], str) else ("print", lowered)

    def _statement(self, node: nodes.Node) -> Lowered:
        match node:
            case nodes.If():
                before, branches = dict(self._locals), [node, *node.elif_]
                certain: list[set[str]] = []
                lowered = [(self._value(branch.test), self._branch(branch.body, certain)) for branch in branches]
                otherwise = self._branch(node.else_, certain)
                self._certain = set.intersection(*certain)
                # Which branch ran is unknown, so what they set could hold anything.
                self._locals = {name: held if before.get(name) == held else None for name, held in self._locals.items()}
                return "if", lowered, otherwise
            case nodes.For(recursive=True):
                return self._refuse(node, "a recursive loop")
            case nodes.For():
                source = self._value(node.iter)
                with self._scope():
                    target = self._target(node.target, self._item_of(node.iter))
                    test = node.test and self._value(node.test)
                    self._locals["loop"] = "loop"
                    body = self._body(node.body)
                return "for", target, source, test, body, self._block(node.else_)[1]
            case nodes.Assign():
                value = self._value(node.node)
                return "set", self._target(node.target, self._declared.get(id(node.node))), value
            case nodes.AssignBlock():
                value = self._filtered(node.filter, self._block(node.body))
                return "set", self._target(node.target, None), value
            case nodes.FilterBlock():
                return "print", self._filtered(node.filter, self._block(node.body))
            case nodes.With():
                values = [self._value(value) for value in node.values]
                with self._scope():
                    targets = [self._target(target, None) for target in node.targets]
                    return "with", list(zip(targets, values, strict=True)), self._body(node.body)
        return self._refuse(node)

    def _branch(self, statements: list[nodes.Node], certain: list[set[str]]) -> list[Any]:
        """Adds to `certain` the locals that are set once this branch has run."""
        before, self._certain = self._certain, set(self._certain)
        body = self._body(statements)
        certain.append(self._certain)
        self._certain = before
        return body

    def _block(self, statements: list[nodes.Node]) -> Lowered:
        with self._scope():
            return "block", self._body(statements)

    def _target(self, node: nodes.Node, declared: str | None) -> Any:
        if isinstance(node, nodes.Tuple):
            return tuple(self._target(item, None) for item in node.items)
        if not isinstance(node, nodes.Name):
            return self._refuse(node)
        self._is_public(node.name, node.lineno)
        self._locals[node.name] = declared
        self._certain.add(node.name)
        return node.name

    def _item_of(self, node: nodes.Node | None) -> str | None:
        keeps_items = ("select", "reject", "selectattr", "rejectattr", "sort", "reverse", "unique", "list")
        while isinstance(node, nodes.Filter) and node.name in keeps_items:
            node = node.node
        return names.item_of(self._declared.get(id(node)))

    def _value(self, node: nodes.Node) -> Lowered:
        with self._nested(node):
            return self._expression(node)

    def _expression(self, node: nodes.Node) -> Lowered:
        match node:
            case nodes.Const(value=int(number)) if number.bit_length() > limits.NUMBER_BITS:
                return self._refuse(node, f"a number longer than {limits.NUMBER_BITS:,} bits")
            case nodes.Const():
                return ABSENT if node.value == math.inf else ("const", node.value)
            case nodes.Getitem(arg=nodes.Slice() as part):
                bounds = [bound and self._value(bound) for bound in (part.start, part.stop, part.step)]
                return "slice", self._value(node.node), *bounds
            case nodes.Name() | nodes.Getattr() | nodes.Getitem(arg=nodes.Const(value=str())):
                return self._path(node)
            case nodes.Getitem():
                lowered = "item", self._value(node.node), self._value(node.arg)
                self._declared[id(node)] = self._item_of(node.node)
                return lowered
            case nodes.List() | nodes.Tuple():
                return type(node).__name__.lower(), *map(self._value, node.items)
            case nodes.Dict():
                return "dict", *[(self._value(pair.key), self._value(pair.value)) for pair in node.items]
            case nodes.UnaryExpr():
                return _UNARY[type(node)], self._value(node.node)
            case nodes.And() | nodes.Or():
                return node.operator, self._value(node.left), self._value(node.right)
            case nodes.BinExpr():
                return self._arithmetic(node)
            case nodes.Concat():
                return "concatenate", *map(self._value, node.nodes)
            case nodes.Compare():
                return self._comparison(node)
            case nodes.CondExpr():
                otherwise = self._value(node.expr2) if node.expr2 else ("const", "")
                return "choose", self._value(node.test), self._value(node.expr1), otherwise
            case nodes.Filter():
                return self._filtered(node, ABSENT)
            case nodes.Test(name="defined", args=[], kwargs=[]):  # so common that it is worth a kind of its own
                return "defined", self._value(node.node)
            case nodes.Test():
                return self._call(node, "test", "predicates", node.name, self._value(node.node), node.args)
            case nodes.Call(node=nodes.Getattr() as method) if method.attr != "range":
                return self._call(node, "method", "methods", method.attr, self._value(method.node), node.args)
            case nodes.Call(node=nodes.Name(name="range"), args=[first, *rest]):
                return self._call(node, "function", "methods", "range", self._value(first), rest)
            case nodes.Call(node=nodes.Name(name=name)) if filters.table_of_filter(name) or name == "len":
                self.error(
                    _start(node),
                    f"{quoted(name)} is not a function",
                    f"write x | {'length' if name == 'len' else name}",
                )
                return ABSENT
            case nodes.Call():
                return self._refuse(node, f"calling {quoted(getattr(node.node, 'name', 'a value'))}")
        return self._refuse(node)

    def _filtered(self, node: nodes.Node | None, block: Lowered) -> Lowered:
        """In a filter block's chain, the innermost filter has no subject of its own."""
        if not isinstance(node, nodes.Filter):
            return block if node is None else self._value(node)
        with self._nested(node):
            subject = self._filtered(node.node, block)
        if node.name in ("first", "last", "min", "max"):
            self._declared[id(node)] = self._item_of(node.node)
        call = self._call(node, "filter", filters.table_of_filter(node.name), node.name, subject, node.args)
        if call is not ABSENT:
            self._note_filter(node.name, call[4], call[5], node.lineno)
            if node.name == "format":
                self._check_pattern(subject, None if call[5] else len(call[4]), _start(node))
        return call

    def _note_filter(self, name: str | None, positional: list[Lowered], named: dict[str, Lowered], at: int) -> None:
        """The links and colours that a filter can make. One whose name is worked out from data is None."""
        while name == "map" and positional:
            first, *positional = positional
            name = str(first[1]) if first[0] == "const" else None
        arguments = [*positional, *named.values()]
        if name in ("style", "gradient", None) and any(name is None or given[0] != "const" for given in arguments):
            self.colors.learn_every_name()
        elif name in ("style", "gradient"):
            for given in arguments:
                for word in str(given[1]).split():
                    self.colors.knows(word)
        if name in ("link", None) and arguments:
            url: list[Any] = [("print", named.get("url", arguments[-1]))]
            if not is_literal(url) and not self._locals.keys().isdisjoint(TRUSTED_GROUPS):
                url = [("block", url)]  # `pr.url` may not be the field here
            if name or not is_literal(url) or literal_address(url):
                self.findings.links.append((url, at))

    def _check_pattern(self, pattern: Lowered, values: int | None, at: int) -> None:
        for text in constants(pattern):
            if isinstance(text, str) and (doubt := pattern_doubt(text, values)):
                self.findings.doubts.append((*doubt, max(self._source.value.find(text), 0) or at))

    def _arithmetic(self, node: nodes.BinExpr) -> Lowered:
        left, right = self._value(node.left), self._value(node.right)
        if node.operator == "%":
            known = FIELDS.get(self._declared.get(id(node.right)) or "")
            single = right[0] == "const" or (known and known.kind != "table")
            self._check_pattern(left, len(right) - 1 if right[0] == "tuple" else 1 if single else None, _start(node))
        return "arithmetic", node.operator, left, right

    def _comparison(self, node: nodes.Compare) -> Lowered:
        sides = [node.expr, *(link.expr for link in node.ops)]
        lowered = [self._value(side) for side in sides]
        if any(is_share(self._declared.get(id(side))) for side in sides):
            for side, value in zip(sides, lowered, strict=True):
                if value[0] == "const" and (doubt := fraction_doubt(value[1])):
                    self.findings.doubts.append((*doubt, side.lineno))
        return "compare", lowered[0], *[(link.op, value) for link, value in zip(node.ops, lowered[1:], strict=True)]

    def _call(
        self, node: Any, kind: str, table: str | None, name: str, subject: Lowered, arguments: list[Any]
    ) -> Lowered:
        positional = [self._value(argument) for argument in arguments]
        named = {pair.key: self._value(pair.value) for pair in node.kwargs if self._is_public(pair.key, node.lineno)}
        at = node.node.lineno if isinstance(node, nodes.Call) else node.lineno
        if node.dyn_args or node.dyn_kwargs:
            return self._refuse(node, "unpacking arguments with *")
        if not self._is_public(name, at):
            return ABSENT
        if table is None or name not in filters.table(table):
            self.unknown(at, kind, name, filters.table(table) if table else filter_names())
            return ABSENT
        call = "call", table, name, subject, positional, named
        check_call(self, at, call, self._item_of(node.node))
        return call

    def _path(self, whole: nodes.Node) -> Lowered:
        """A name, or anything else, followed by fixed keys."""
        steps: list[tuple[str, int]] = []
        node = whole
        while isinstance(node, nodes.Getattr | nodes.Getitem) and isinstance(key := _key_of(node), str):
            steps.insert(0, (key, node.lineno))
            node = node.node
        if isinstance(node, nodes.Name):
            steps.insert(0, (node.name, node.lineno))
        if not all([self._is_public(key, at) for key, at in steps]):  # noqa: C419 - each is to be reported
            return ABSENT
        if len(steps) > limits.NESTING:
            raise ParseError(TOO_DEEP, whole.lineno)
        path = [key for key, _ in steps]
        if not isinstance(node, nodes.Name):
            lowered = self._value(node)
            self._declared[id(whole)] = self._follow(self._declared.get(id(node)), steps, 0)
            for key in path:
                lowered = "item", lowered, ("const", key)
            return lowered
        if node.name in self._locals:
            self._declared[id(whole)] = self._follow(held := self._locals[node.name], steps, 1)
            if node.name in ROOTS and node.name not in self._certain:
                self.findings.reads.setdefault(".".join(path[:2]), node.lineno)
            if held and held in self.findings.reads and held in ROOTS:  # another name for a whole group
                self.findings.reads.setdefault(".".join([held, *path[1:2]]), node.lineno)
        elif node.name in self._constants and steps[1:]:
            return self._constant(steps)
        elif node.name in ROOTS:
            self._declared[id(whole)] = self._follow(node.name, steps, 1)
            self.findings.reads.setdefault(".".join(path[:2]), node.lineno)
        else:
            self._no_such_field(steps, 0, [*ROOTS, *self._locals])
        return "field", *path

    def _follow(self, declared: str | None, steps: list[tuple[str, int]], first: int) -> str | None:
        for index in range(first, len(steps)):
            if declared is None or (known := names.members(declared)) is None:
                return None
            if steps[index][0] not in known:
                self._no_such_field(steps, index, known)
                return None
            declared = known[steps[index][0]]
        return declared

    def _no_such_field(self, steps: list[tuple[str, int]], wrong: int, known: Collection[str]) -> None:
        path = [key for key, _ in steps]
        hint = "" if self._problems.is_full() else names.hint_for(path, wrong, known)
        self.error(self._find(*steps[wrong]), f"unknown field {quoted('.'.join(path))}", hint)

    def _constant(self, steps: list[tuple[str, int]]) -> Lowered:
        value: Any = self._constants[steps[0][0]]
        for key, at in steps[1:]:
            if not isinstance(value, dict) or key not in value:
                kind = "glyph" if steps[0][0] == "icons" else "variable"
                self.unknown(at, kind, key, value if isinstance(value, dict) else ())
                return ABSENT
            value = value[key]
        if steps[0][0] == "vars" and isinstance(value, str) and not is_bundled(self._variables[steps[1][0]].document):
            self._texts_from_the_author.append(self._variables[steps[1][0]])
        return "const", value


def _key_of(node: nodes.Getattr | nodes.Getitem) -> object:
    return node.attr if isinstance(node, nodes.Getattr) else isinstance(node.arg, nodes.Const) and node.arg.value


def _start(node: nodes.Node) -> int:
    return min([node.lineno, *(name.lineno for name in node.find_all(nodes.Name))])
