"""Checks Jinja's tree, and lowers it to our own `nodes`."""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from jinja2 import nodes as jinja

from statusline_theme import limits
from statusline_theme.drawing.links import TRUSTED_GROUPS
from statusline_theme.sources.catalog import FIELDS, ROOTS
from statusline_theme.template import filters, names
from statusline_theme.template.arguments import check_call, filter_names
from statusline_theme.template.findings import Findings, Surroundings
from statusline_theme.template.likely_mistakes import (
    COMPARES_TEXT,
    FORMATTING_FILTERS,
    clock_mistake,
    fraction_mistake,
    is_share,
    pattern_mistake,
    unbraced_mistake,
)
from statusline_theme.template.literals import constants, is_literal, literal_address
from statusline_theme.template.nodes import Block, Call, Const, Expression, Statement, Target, Template, Unary
from statusline_theme.template.parse import TOO_DEEP, ParseError, parse
from statusline_theme.template.syntax_hints import syntax_hint
from statusline_theme.userfiles.problems import quoted
from statusline_theme.userfiles.tree import Node
from statusline_theme.values import Value

# Names that a segment or a template has set, each with the declared name of what it holds, where that is known.
Locals = dict[str, str | None]

ABSENT: Const = {"kind": "const", "value": None}
_UNSUPPORTED = {
    jinja.Include: "'include'",
    jinja.Import: "'import'",
    jinja.FromImport: "'import'",
    jinja.Extends: "'extends'",
    jinja.Block: "'block'",
    jinja.Macro: "'macro'",
    jinja.CallBlock: "'call'",
    jinja.For: "a recursive loop",
    jinja.Scope: "'autoescape'",
    jinja.NSRef: "'namespace'",
}


class Lowering:
    def __init__(self, source: Node, surroundings: Surroundings, known: Locals) -> None:
        self.findings = Findings(source)
        self.colors = surroundings.colors
        self.bars = surroundings.bars
        self._source = source
        self._problems = surroundings.problems
        self._constants: dict[str, Value] = {"icons": surroundings.icons, "vars": surroundings.variables}
        self._locals = dict(known)
        # The locals that are set whichever branches ran. Where another is not, its name still means the field.
        self._certain = set(known)
        self._declared: dict[int, str | None] = {}
        self._depth = 0
        self._variables = surroundings.variable_nodes
        self._texts_from_the_author: list[Node] = []

    def template(self) -> Template:
        try:
            self.findings.tree = tree = parse(self._source.value)
            return self._body(list(tree.iter_child_nodes()))
        except ParseError as error:
            self.error(error.offset, str(error), syntax_hint(self._source.value, is_expression=False))
            return []

    def expression(self) -> Expression:
        text = self._source.value
        if isinstance(text, bool):
            return _const(text)
        if text.lstrip().startswith(("{{", "{%")):
            self.error(0, "this is an expression, not a template", "leave out the {{ and }}")
            return ABSENT
        try:
            self.findings.tree = tree = parse(text, expression=True)
            lowered = self._value(tree)
        except ParseError as error:
            self.error(error.offset, str(error), syntax_hint(text, is_expression=True))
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
        return (suspects[0], None) if suspects and self._source.file.is_bundled else (self._source, at)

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

    def _refuse(self, node: jinja.Node, what: str = "") -> Expression:
        what = what or _UNSUPPORTED.get(type(node), quoted(type(node).__name__))
        at = node.lineno if node.lineno is not None else max(self._source.value.find(what.strip("'")), 0)
        self.error(at, f"{what} is not supported in a theme")
        return ABSENT

    @contextmanager
    def _nested(self, node: jinja.Node) -> Iterator[None]:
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

    def _body(self, statements: list[jinja.Node]) -> Template:
        body: Template = []
        for statement in statements:
            with self._nested(statement):
                if isinstance(statement, jinja.Output):
                    body += [self._printed(part) for part in statement.nodes]
                else:
                    body.append(self._statement(statement))
        return body

    def _printed(self, node: jinja.Node) -> Statement | str:
        if isinstance(node, jinja.TemplateData):
            if mistake := unbraced_mistake(node.data, is_whole=node.data == self._source.value):
                self.findings.mistakes.append((*mistake, node.lineno))
            return node.data
        value = self._value(node)
        if (declared := self._declared.get(id(node))) and (known := names.members(declared)):
            example = "percent" if "percent" in known else "name" if "name" in known else next(iter(known))
            written = ".".join(value["path"]) if value["kind"] == "name" else declared
            self.error(
                _start(node), f"{quoted(written)} is a group of fields", f"print one, such as {written}.{example}"
            )
        if names.item_of(declared):
            hint = "print its `| length`, one item such as [0].name, or give the segment `each`"
            self.findings.mistakes.append(
                (f"{quoted(declared)} is a list, and is printed as raw data", hint, _start(node))
            )
        if value["kind"] == "const" and isinstance(value["value"], str):
            return value["value"]
        return {"kind": "print", "value": value}

    def _statement(self, node: jinja.Node) -> Statement:
        match node:
            case jinja.If():
                before, certain = dict(self._locals), list[set[str]]()
                branches = [(self._value(each.test), self._branch(each.body, certain)) for each in (node, *node.elif_)]
                otherwise = self._branch(node.else_, certain)
                self._certain = set.intersection(*certain)
                # Which branch ran is unknown, so what they set could hold anything.
                self._locals = {name: held if before.get(name) == held else None for name, held in self._locals.items()}
                return {"kind": "if", "branches": branches, "otherwise": otherwise}
            case jinja.For(recursive=False):
                return self._loop(node)
            case jinja.Assign():
                value = self._value(node.node)
                return {
                    "kind": "set",
                    "target": self._target(node.target, self._declared.get(id(node.node))),
                    "value": value,
                }
            case jinja.AssignBlock():
                value = self._filtered(node.filter, self._block(node.body))
                return {"kind": "set", "target": self._target(node.target, None), "value": value}
            case jinja.FilterBlock():
                return {"kind": "print", "value": self._filtered(node.filter, self._block(node.body))}
            case jinja.With():
                values = [self._value(value) for value in node.values]
                with self._scope():
                    bindings = list(zip([self._target(target, None) for target in node.targets], values, strict=True))
                    return {"kind": "with", "bindings": bindings, "body": self._body(node.body)}
        return {"kind": "print", "value": self._refuse(node)}

    def _loop(self, node: jinja.For) -> Statement:
        source = self._value(node.iter)
        with self._scope():
            target = self._target(node.target, self._item_of(node.iter))
            test = self._value(node.test) if node.test else None
            self._locals["loop"] = "loop"
            body = self._body(node.body)
        otherwise = self._block(node.else_)["body"]
        return {"kind": "for", "target": target, "source": source, "test": test, "body": body, "otherwise": otherwise}

    def _branch(self, statements: list[jinja.Node], certain: list[set[str]]) -> Template:
        """Adds to `certain` the locals that are set once this branch has run."""
        before, self._certain = self._certain, set(self._certain)
        body = self._body(statements)
        certain.append(self._certain)
        self._certain = before
        return body

    def _block(self, statements: list[jinja.Node]) -> Block:
        with self._scope():
            return {"kind": "block", "body": self._body(statements)}

    def _target(self, node: jinja.Node, declared: str | None) -> Target:
        if isinstance(node, jinja.Tuple):
            return tuple(self._target(item, None) for item in node.items)
        if not isinstance(node, jinja.Name):
            self._refuse(node)
            return ""
        self._is_public(node.name, node.lineno)
        self._locals[node.name] = declared
        self._certain.add(node.name)
        return node.name

    def _item_of(self, node: jinja.Node | None) -> str | None:
        keeps_items = ("select", "reject", "selectattr", "rejectattr", "sort", "reverse", "unique", "list")
        while isinstance(node, jinja.Filter) and node.name in keeps_items:
            node = node.node
        return names.item_of(self._declared.get(id(node)))

    def _value(self, node: jinja.Node) -> Expression:
        with self._nested(node):
            return self._expression(node)

    def _expression(self, node: jinja.Node) -> Expression:
        match node:
            case jinja.Const(value=int(number)) if number.bit_length() > limits.NUMBER_BITS:
                return self._refuse(node, f"a number longer than {limits.NUMBER_BITS:,} bits")
            case jinja.Const():
                return ABSENT if node.value == math.inf else _const(node.value)
            case jinja.Getitem(arg=jinja.Slice() as part):
                start, stop, step = (
                    self._value(bound) if bound else None for bound in (part.start, part.stop, part.step)
                )
                return {
                    "kind": "slice",
                    "container": self._value(node.node),
                    "start": start,
                    "stop": stop,
                    "step": step,
                }
            case jinja.Name() | jinja.Getattr() | jinja.Getitem(arg=jinja.Const(value=str())):
                return self._path(node)
            case jinja.Getitem():
                container, key = self._value(node.node), self._value(node.arg)
                self._declared[id(node)] = self._item_of(node.node)
                return {"kind": "item", "container": container, "key": key}
            case jinja.List():
                return {"kind": "list", "items": [*map(self._value, node.items)]}
            case jinja.Tuple():
                return {"kind": "tuple", "items": [*map(self._value, node.items)]}
            case jinja.Dict():
                return {
                    "kind": "dict",
                    "pairs": [(self._value(pair.key), self._value(pair.value)) for pair in node.items],
                }
            case jinja.Not():
                return {"kind": "not", "operand": self._value(node.node)}
            case jinja.Neg() | jinja.Pos():
                return Unary(kind="negative" if node.operator == "-" else "positive", operand=self._value(node.node))
            case jinja.And():
                return {"kind": "and", "left": self._value(node.left), "right": self._value(node.right)}
            case jinja.Or():
                return {"kind": "or", "left": self._value(node.left), "right": self._value(node.right)}
            case jinja.BinExpr():
                return self._arithmetic(node)
            case jinja.Concat():
                return {"kind": "concatenate", "parts": [*map(self._value, node.nodes)]}
            case jinja.Compare():
                return self._comparison(node)
            case jinja.CondExpr():
                otherwise = self._value(node.expr2) if node.expr2 else _const("")
                test, then = self._value(node.test), self._value(node.expr1)
                return {"kind": "choose", "test": test, "then": then, "otherwise": otherwise}
            case jinja.Filter():
                return self._filtered(node, ABSENT)
            case jinja.Test(name="defined", args=[], kwargs=[]):  # so common that it is worth a kind of its own
                return {"kind": "defined", "operand": self._value(node.node)}
            case jinja.Test():
                return self._call(node, "test", "predicates", node.name, self._value(node.node), node.args)
            case jinja.Call(node=jinja.Getattr() as method) if method.attr != "range":
                return self._call(node, "method", "methods", method.attr, self._value(method.node), node.args)
            case jinja.Call(node=jinja.Name(name="range"), args=[first, *rest]):
                return self._call(node, "function", "methods", "range", self._value(first), rest)
            case jinja.Call(node=jinja.Name(name=name)) if filters.table_of_filter(name) or name == "len":
                self.error(
                    _start(node),
                    f"{quoted(name)} is not a function",
                    f"write x | {'length' if name == 'len' else name}",
                )
                return ABSENT
            case jinja.Call(node=jinja.Name(name="now" | "env" as name)):
                hint = "write now | clock" if name == "now" else "write env.NAME"
                self.error(_start(node), f"{quoted(name)} is not a function", hint)
                return ABSENT
            case jinja.Call():
                return self._refuse(node, f"calling {quoted(getattr(node.node, 'name', 'a value'))}")
        return self._refuse(node)

    def _filtered(self, node: jinja.Node | None, block: Expression) -> Expression:
        """In a filter block's chain, the innermost filter has no subject of its own."""
        if not isinstance(node, jinja.Filter):
            return block if node is None else self._value(node)
        with self._nested(node):
            subject = self._filtered(node.node, block)
        if node.name in ("first", "last", "min", "max"):
            self._declared[id(node)] = self._item_of(node.node)
        call = self._call(node, "filter", filters.table_of_filter(node.name), node.name, subject, node.args)
        if call["kind"] == "call":
            self._note_links_and_colors(call, node.lineno)
            for pattern in call["positional"][:1] if node.name == "clock" else ():
                if pattern["kind"] == "const" and (mistake := clock_mistake(pattern["value"])):
                    self.findings.mistakes.append((*mistake, node.lineno))
            if node.name == "format":
                self._check_pattern(subject, None if call["named"] else len(call["positional"]), _start(node))
        return call

    def _note_links_and_colors(self, call: Call, at: int) -> None:
        """Through `map` too. A filter whose name is worked out from data is None here, and could be any."""
        name: str | None = call["name"]
        positional, named = call["positional"], call["named"]
        while name == "map" and positional:
            first, *positional = positional
            name = str(first["value"]) if first["kind"] == "const" else None
        arguments = [*positional, *named.values()]
        for given in arguments if name in ("style", "gradient", None) else ():
            if name and given["kind"] == "const":
                for word in str(given["value"]).split():
                    self.colors.knows(word)
            else:
                self.colors.learn_every_name()
        if name in ("link", None) and arguments:
            url: Template = [{"kind": "print", "value": named.get("url", arguments[-1])}]
            if not is_literal(url) and not self._locals.keys().isdisjoint(TRUSTED_GROUPS):
                url = [{"kind": "print", "value": {"kind": "block", "body": url}}]  # `pr.url` may not be the field here
            if name or not is_literal(url) or literal_address(url):
                self.findings.links.append((url, at))

    def _check_pattern(self, pattern: Expression, values: int | None, at: int) -> None:
        for text in constants(pattern):
            if isinstance(text, str) and (mistake := pattern_mistake(text, values)):
                self.findings.mistakes.append((*mistake, max(self._source.value.find(text), 0) or at))

    def _arithmetic(self, node: jinja.BinExpr) -> Expression:
        left, right = self._value(node.left), self._value(node.right)
        if node.operator == "%":
            known = FIELDS.get(self._declared.get(id(node.right)) or "")
            single = right["kind"] == "const" or (known and known.kind != "table")
            self._check_pattern(
                left, len(right["items"]) if right["kind"] == "tuple" else 1 if single else None, _start(node)
            )
        return {"kind": "arithmetic", "operator": node.operator, "left": left, "right": right}

    def _comparison(self, node: jinja.Compare) -> Expression:
        sides = [node.expr, *(link.expr for link in node.ops)]
        lowered = [self._value(side) for side in sides]
        if any(is_share(self._declared.get(id(side))) for side in sides):
            for side, value in zip(sides, lowered, strict=True):
                if value["kind"] == "const" and (mistake := fraction_mistake(value["value"])):
                    self.findings.mistakes.append((*mistake, side.lineno))
        for link, (left, right) in zip(node.ops, pairwise(sides), strict=True):
            if link.op not in ("in", "notin") and {self._sort_of(left), self._sort_of(right)} == {"text", "number"}:
                self.findings.mistakes.append((*COMPARES_TEXT, _start(left)))
        rest = [(link.op, value) for link, value in zip(node.ops, lowered[1:], strict=True)]
        return {"kind": "compare", "first": lowered[0], "rest": rest}

    def _sort_of(self, node: jinja.Node) -> str | None:
        """Either "text" or "number", where that is certain."""
        if isinstance(node, jinja.Const):
            return {str: "text", int: "number", float: "number"}.get(type(node.value))
        if isinstance(node, jinja.Filter):
            return "text" if node.name in FORMATTING_FILTERS else None
        field = FIELDS.get(self._declared.get(id(node)) or "")
        return (
            None
            if not field or field.kind in ("flag", "list", "table")
            else "text"
            if field.kind == "text"
            else "number"
        )

    def _call(
        self,
        node: jinja.Call | jinja.Filter | jinja.Test,
        kind: str,
        table: str | None,
        name: str,
        subject: Expression,
        arguments: Sequence[jinja.Node],
    ) -> Expression:
        positional = [self._value(argument) for argument in arguments]
        given = {str(pair.key): pair.value for pair in node.kwargs}
        named = {key: self._value(value) for key, value in given.items() if self._is_public(key, node.lineno)}
        at = node.node.lineno if isinstance(node, jinja.Call) else node.lineno
        if node.dyn_args or node.dyn_kwargs:
            return self._refuse(node, "unpacking arguments with *")
        if not self._is_public(name, at):
            return ABSENT
        if table is None or name not in filters.table(table):
            self.unknown(at, kind, name, filters.table(table) if table else filter_names())
            return ABSENT
        call = Call(kind="call", table=table, name=name, subject=subject, positional=positional, named=named)
        check_call(self, at, call, self._item_of(node.node))
        return call

    def _path(self, whole: jinja.Node) -> Expression:
        """A name, or anything else, followed by fixed keys."""
        steps: list[tuple[str, int]] = []
        node = whole
        while isinstance(node, jinja.Getattr | jinja.Getitem) and isinstance(key := _key_of(node), str):
            steps.insert(0, (key, node.lineno))
            node = node.node
        if isinstance(node, jinja.Name):
            steps.insert(0, (node.name, node.lineno))
        if not all([self._is_public(key, at) for key, at in steps]):  # noqa: C419 - each is to be reported
            return ABSENT
        if len(steps) > limits.NESTING:
            raise ParseError(TOO_DEEP, whole.lineno)
        path = [key for key, _ in steps]
        if not isinstance(node, jinja.Name):
            lowered = self._value(node)
            self._declared[id(whole)] = self._follow(self._declared.get(id(node)), steps, 0)
            for key in path:
                lowered = {"kind": "item", "container": lowered, "key": _const(key)}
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
        return {"kind": "name", "path": tuple(path)}

    def _follow(self, declared: str | None, steps: list[tuple[str, int]], first: int) -> str | None:
        for index in range(first, len(steps)):
            if declared is None or (known := names.members(declared)) is None:
                return None
            if steps[index][0] not in known:
                self._no_such_field(steps, index, known, declared)
                return None
            declared = known[steps[index][0]]
        return declared

    def _no_such_field(
        self, steps: list[tuple[str, int]], wrong: int, known: Collection[str], holder: str | None = None
    ) -> None:
        path = [key for key, _ in steps]
        before = self._source.value[: steps[0][1]]
        hint = "" if self._problems.is_full() else names.hint_for(path, wrong, known, holder, before)
        self.error(self._find(*steps[wrong]), f"unknown field {quoted('.'.join(path))}", hint)

    def _constant(self, steps: list[tuple[str, int]]) -> Expression:
        value = self._constants[steps[0][0]]
        for key, at in steps[1:]:
            if not isinstance(value, dict) or key not in value:
                kind = "glyph" if steps[0][0] == "icons" else "variable"
                self.unknown(at, kind, key, value if isinstance(value, dict) else ())
                return ABSENT
            value = value[key]
        if steps[0][0] == "vars" and isinstance(value, str) and not self._variables[steps[1][0]].file.is_bundled:
            self._texts_from_the_author.append(self._variables[steps[1][0]])
        return _const(value)


def _const(value: Value) -> Const:
    return {"kind": "const", "value": value}


def _key_of(node: jinja.Getattr | jinja.Getitem) -> object:
    return node.attr if isinstance(node, jinja.Getattr) else isinstance(node.arg, jinja.Const) and node.arg.value


def _start(node: jinja.Node) -> int:
    return min([node.lineno, *(name.lineno for name in node.find_all(jinja.Name))])
