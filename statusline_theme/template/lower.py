"""Lowers a template: turns Jinja's tree into our own `nodes`, and refuses what a theme may not use."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from jinja2 import nodes as jinja

from statusline_theme import limits
from statusline_theme.template import filters
from statusline_theme.template.arguments import check_call, filter_names, note_colors, note_link
from statusline_theme.template.expression_checks import ExpressionChecks
from statusline_theme.template.findings import Surroundings
from statusline_theme.template.nodes import ABSENT, Block, Call, Expression, Statement, Target, Template, const
from statusline_theme.template.parse import TOO_DEEP, ParseError, parse
from statusline_theme.template.reporter import Reporter, start_of
from statusline_theme.template.resolver import Locals, PathPart, Resolver
from statusline_theme.template.syntax_hints import syntax_hint
from statusline_theme.userfiles.problems import quoted
from statusline_theme.userfiles.tree import Node

# An error message calls each of these nodes by the word that its author wrote.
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
# Authors try to call these as functions, as they do the filters.
_NOT_FUNCTIONS = {"len": "write x | length", "now": "write now | clock", "env": "write env.NAME"}


class Lowering:
    """Compiles one template or expression. A part with an error is reported, and compiles to an absent value."""

    def __init__(self, source: Node, surroundings: Surroundings, known: Locals) -> None:
        self._source = source
        self._report = Reporter(source, surroundings)
        self._resolver = Resolver(self._report, known)
        self._checks = ExpressionChecks(self._report, self._resolver)
        self._depth = 0
        self.findings = self._report.findings

    def template(self) -> Template:
        """Compile the source as a template: text with `{{ }}` and `{% %}` in it."""
        try:
            tree = parse(self._source.value)
            self.findings.tree = tree
            return self._body(list(tree.iter_child_nodes()))
        except ParseError as error:
            self._report.error(error.offset, str(error), syntax_hint(self._source.value, is_expression=False))
            return []

    def expression(self) -> Expression:
        """Compile the source as an expression, which is written without braces."""
        text = self._source.value
        if isinstance(text, bool):
            return const(text)
        if text.lstrip().startswith(("{{", "{%")):
            self._report.error(0, "this is an expression, not a template", "leave out the {{ and }}")
            return ABSENT
        try:
            tree = parse(text, expression=True)
            self.findings.tree = tree
            lowered = self._value(tree)
        except ParseError as error:
            self._report.error(error.offset, str(error), syntax_hint(text, is_expression=True))
            return ABSENT
        self.findings.declared = self._resolver.declared_name(tree)
        self.findings.item = self._resolver.declared_item(tree)
        return lowered

    def _refuse(self, node: jinja.Node, what: str = "") -> Expression:
        """Report a node as not supported, and return the absent value that stands in for it."""
        what = what or _UNSUPPORTED.get(type(node), quoted(type(node).__name__))
        at = node.lineno if node.lineno is not None else self._report.find(what.strip("'"), 0)
        self._report.error(at, f"{what} is not supported in a theme")
        return ABSENT

    @contextmanager
    def _nested(self, node: jinja.Node) -> Iterator[None]:
        """Count one level of nesting for the block, and raise ParseError beyond the limit."""
        self._depth += 1
        if self._depth > limits.NESTING:
            raise ParseError(TOO_DEEP, node.lineno or 0)
        yield
        self._depth -= 1

    def _body(self, statements: list[jinja.Node]) -> Template:
        """Lower a run of statements, with the text between them."""
        body: Template = []
        for statement in statements:
            with self._nested(statement):
                if isinstance(statement, jinja.Output):
                    body += [self._printed(part) for part in statement.nodes]
                else:
                    body.append(self._statement(statement))
        return body

    def _printed(self, node: jinja.Node) -> Statement | str:
        """Lower fixed text or a `{{ value }}`. A value that is constant text becomes fixed text."""
        if isinstance(node, jinja.TemplateData):
            self._checks.check_text(node)
            return node.data
        value = self._value(node)
        self._checks.check_printed(node, value)
        if value["kind"] == "const" and isinstance(value["value"], str):
            return value["value"]
        return {"kind": "print", "value": value}

    def _statement(self, node: jinja.Node) -> Statement:
        """Lower one `{% %}` statement."""
        match node:
            case jinja.If():
                return self._if(node)
            case jinja.For(recursive=False):
                return self._for(node)
            case jinja.Assign():
                value = self._value(node.node)
                target = self._target(node.target, self._resolver.declared_name(node.node))
                return {"kind": "set", "target": target, "value": value}
            case jinja.AssignBlock():
                value = self._filter_chain(node.filter, self._block(node.body))
                return {"kind": "set", "target": self._target(node.target, None), "value": value}
            case jinja.FilterBlock():
                return {"kind": "print", "value": self._filter_chain(node.filter, self._block(node.body))}
            case jinja.With():
                values = self._values(node.values)
                with self._resolver.scope():
                    targets = [self._target(target, None) for target in node.targets]
                    bindings = list(zip(targets, values, strict=True))
                    return {"kind": "with", "bindings": bindings, "body": self._body(node.body)}
        return {"kind": "print", "value": self._refuse(node)}

    def _if(self, node: jinja.If) -> Statement:
        """Lower an `if` with its `elif` and `else` branches, and work out which locals are set after it."""
        resolver = self._resolver
        locals_before = dict(resolver.locals)
        set_by_branch: list[set[str]] = []
        branches = []
        for branch in (node, *node.elif_):
            test = self._value(branch.test)
            branches.append((test, self._branch(branch.body, set_by_branch)))
        otherwise = self._branch(node.else_, set_by_branch)
        resolver.certainly_set = set.intersection(*set_by_branch)
        # Which branch ran is unknown, so what they set could hold anything.
        for name, declared in resolver.locals.items():
            if locals_before.get(name) != declared:
                resolver.locals[name] = None
        return {"kind": "if", "branches": branches, "otherwise": otherwise}

    def _branch(self, statements: list[jinja.Node], set_by_branch: list[set[str]]) -> Template:
        """Lower one branch of an `if`, and add to `set_by_branch` the locals that are set once it has run."""
        set_before = self._resolver.certainly_set
        self._resolver.certainly_set = set(set_before)
        body = self._body(statements)
        set_by_branch.append(self._resolver.certainly_set)
        self._resolver.certainly_set = set_before
        return body

    def _for(self, node: jinja.For) -> Statement:
        """Lower a `for` loop with its filter and its `else`, giving the body a scope of its own."""
        source = self._value(node.iter)
        with self._resolver.scope():
            target = self._target(node.target, self._resolver.declared_item(node.iter))
            test = self._optional_value(node.test)
            self._resolver.locals["loop"] = "loop"
            body = self._body(node.body)
        otherwise = self._block(node.else_)["body"]
        return {"kind": "for", "target": target, "source": source, "test": test, "body": body, "otherwise": otherwise}

    def _block(self, statements: list[jinja.Node]) -> Block:
        """Lower statements that have a scope of their own, as an expression for their text."""
        with self._resolver.scope():
            return {"kind": "block", "body": self._body(statements)}

    def _target(self, node: jinja.Node, declared: str | None) -> Target:
        """Lower the name or names that a statement sets, and bring them into scope."""
        if isinstance(node, jinja.Tuple):
            return tuple(self._target(item, None) for item in node.items)
        if not isinstance(node, jinja.Name):
            self._refuse(node)
            return ""
        self._report.check_public(node.lineno, node.name)
        self._resolver.set_local(node.name, declared)
        return node.name

    def _value(self, node: jinja.Node) -> Expression:
        """Lower an expression, one level deeper."""
        with self._nested(node):
            return self._expression(node)

    def _optional_value(self, node: jinja.Node | None) -> Expression | None:
        """Lower an expression that may be left out, and return None if it is."""
        return self._value(node) if node else None

    def _values(self, nodes: Sequence[jinja.Node]) -> list[Expression]:
        """Lower each of these expressions."""
        return [self._value(node) for node in nodes]

    def _expression(self, node: jinja.Node) -> Expression:
        """Lower an expression by its kind. Only `_value` calls this, so that the depth is counted."""
        match node:
            case jinja.Const(value=int(number)) if number.bit_length() > limits.NUMBER_BITS:
                return self._refuse(node, f"a number longer than {limits.NUMBER_BITS:,} bits")
            case jinja.Const():
                return ABSENT if node.value == math.inf else const(node.value)
            case jinja.Getitem(arg=jinja.Slice() as bounds):
                start = self._optional_value(bounds.start)
                stop = self._optional_value(bounds.stop)
                step = self._optional_value(bounds.step)
                container = self._value(node.node)
                return {"kind": "slice", "container": container, "start": start, "stop": stop, "step": step}
            case jinja.Name() | jinja.Getattr() | jinja.Getitem(arg=jinja.Const(value=str())):
                return self._path(node)
            case jinja.Getitem():
                container = self._value(node.node)
                key = self._value(node.arg)
                self._resolver.declare(node, self._resolver.declared_item(node.node))
                return {"kind": "item", "container": container, "key": key}
            case jinja.List():
                return {"kind": "list", "items": self._values(node.items)}
            case jinja.Tuple():
                return {"kind": "tuple", "items": self._values(node.items)}
            case jinja.Dict():
                pairs = [(self._value(pair.key), self._value(pair.value)) for pair in node.items]
                return {"kind": "dict", "pairs": pairs}
            case jinja.Not():
                return {"kind": "not", "operand": self._value(node.node)}
            case jinja.Neg():
                return {"kind": "negative", "operand": self._value(node.node)}
            case jinja.Pos():
                return {"kind": "positive", "operand": self._value(node.node)}
            case jinja.And():
                return {"kind": "and", "left": self._value(node.left), "right": self._value(node.right)}
            case jinja.Or():
                return {"kind": "or", "left": self._value(node.left), "right": self._value(node.right)}
            case jinja.BinExpr():
                return self._arithmetic(node)
            case jinja.Concat():
                return {"kind": "concatenate", "parts": self._values(node.nodes)}
            case jinja.Compare():
                return self._comparison(node)
            case jinja.CondExpr():
                otherwise = self._value(node.expr2) if node.expr2 else const("")
                test = self._value(node.test)
                then = self._value(node.expr1)
                return {"kind": "choose", "test": test, "then": then, "otherwise": otherwise}
            case jinja.Filter():
                return self._filter_chain(node, ABSENT)
            case jinja.Test(name="defined", args=[], kwargs=[]):
                # This test is so common that it is worth a kind of its own.
                return {"kind": "defined", "operand": self._value(node.node)}
            case jinja.Test():
                return self._call(node, "test", "predicates", node.name, self._value(node.node), node.args)
            case jinja.Call(node=jinja.Getattr() as method) if method.attr != "range":
                return self._call(node, "method", "methods", method.attr, self._value(method.node), node.args)
            case jinja.Call(node=jinja.Name(name="range"), args=[first, *rest]):
                return self._call(node, "function", "methods", "range", self._value(first), rest)
            case jinja.Call(node=jinja.Name(name=name)) if name in _NOT_FUNCTIONS or filters.table_of_filter(name):
                hint = _NOT_FUNCTIONS.get(name, f"write x | {name}")
                self._report.error(start_of(node), f"{quoted(name)} is not a function", hint)
                return ABSENT
            case jinja.Call():
                return self._refuse(node, f"calling {quoted(getattr(node.node, 'name', 'a value'))}")
        return self._refuse(node)

    def _filter_chain(self, node: jinja.Node | None, block: Expression) -> Expression:
        """Lower `x | a | b`. In a filter block, the innermost filter has no subject of its own, and takes `block`."""
        if node is None:
            return block
        if not isinstance(node, jinja.Filter):
            return self._value(node)
        with self._nested(node):
            subject = self._filter_chain(node.node, block)
        if node.name in ("first", "last", "min", "max"):
            self._resolver.declare(node, self._resolver.declared_item(node.node))
        call = self._call(node, "filter", filters.table_of_filter(node.name), node.name, subject, node.args)
        if call["kind"] == "call":
            note_colors(self._report, call)
            note_link(self._report, node.lineno, call, self._resolver.locals)
            self._checks.check_filter(node, call)
        return call

    def _arithmetic(self, node: jinja.BinExpr) -> Expression:
        """Lower a binary operation such as `a + b`, and check the pattern of a `%`."""
        left = self._value(node.left)
        right = self._value(node.right)
        if node.operator == "%":
            self._checks.check_percent_operator(node, left, right)
        return {"kind": "arithmetic", "operator": node.operator, "left": left, "right": right}

    def _comparison(self, node: jinja.Compare) -> Expression:
        """Lower a chain of comparisons such as `a < b <= c`, and check it for likely mistakes."""
        first = self._value(node.expr)
        rest = [(link.op, self._value(link.expr)) for link in node.ops]
        self._checks.check_comparison(node, [first, *(operand for _, operand in rest)])
        return {"kind": "compare", "first": first, "rest": rest}

    def _call(
        self,
        node: jinja.Call | jinja.Filter | jinja.Test,
        kind: str,
        table: str | None,
        name: str,
        subject: Expression,
        arguments: Sequence[jinja.Node],
    ) -> Expression:
        """Lower the call of a filter, test, method or function. `kind` is that word, for an error message."""
        positional = self._values(arguments)
        keywords = {str(pair.key): pair.value for pair in node.kwargs}
        named = {}
        for key, value in keywords.items():
            if self._report.check_public(node.lineno, key):
                named[key] = self._value(value)
        at = node.node.lineno if isinstance(node, jinja.Call) else node.lineno
        if node.dyn_args or node.dyn_kwargs:
            return self._refuse(node, "unpacking arguments with *")
        if not self._report.check_public(at, name):
            return ABSENT
        if table is None or name not in filters.table(table):
            self._report.unknown(at, kind, name, filters.table(table) if table else filter_names())
            return ABSENT
        call = Call(kind="call", table=table, name=name, subject=subject, positional=positional, named=named)
        check_call(self._report, at, call, self._resolver.declared_item(node.node))
        return call

    def _path(self, node: jinja.Node) -> Expression:
        """Lower a name, or any other expression, followed by fixed keys."""
        start, parts = _split_path(node)
        # Every private name is to be reported, and not only the first.
        are_public = [self._report.check_public(at, key) for key, at in parts]
        if not all(are_public):
            return ABSENT
        if len(parts) > limits.NESTING:
            raise ParseError(TOO_DEEP, node.lineno)
        if isinstance(start, jinja.Name):
            return self._resolver.resolve(node, parts)
        lowered = self._value(start)
        declared = self._resolver.follow(self._resolver.declared_name(start), parts, 0)
        self._resolver.declare(node, declared)
        for part in parts:
            lowered = {"kind": "item", "container": lowered, "key": const(part.key)}
        return lowered


def _split_path(node: jinja.Node) -> tuple[jinja.Node, list[PathPart]]:
    """Return the expression that `x.a["b"]` starts with, and its keys. A name at the start is the first of those."""
    parts: list[PathPart] = []
    while True:
        match node:
            case jinja.Getattr(attr=key) | jinja.Getitem(arg=jinja.Const(value=str(key))):
                parts.insert(0, PathPart(key, node.lineno))
                node = node.node
            case jinja.Name():
                return node, [PathPart(node.name, node.lineno), *parts]
            case _:
                return node, parts
