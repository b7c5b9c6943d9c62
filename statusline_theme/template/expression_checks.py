"""Looks at each expression, as it is lowered, for what its author cannot have meant."""

from dataclasses import dataclass
from itertools import pairwise

from jinja2 import nodes as jinja

from statusline_theme.sources.catalog import FIELDS
from statusline_theme.template import likely_mistakes, names
from statusline_theme.template.literals import constants
from statusline_theme.template.nodes import Call, Expression
from statusline_theme.template.reporter import Reporter, start_of
from statusline_theme.template.resolver import Resolver
from statusline_theme.userfiles.problems import quoted


@dataclass
class ExpressionChecks:
    """Each check takes Jinja's node, for its place and its declared name, and what that was lowered to."""

    report: Reporter
    resolver: Resolver

    def check_text(self, node: jinja.TemplateData) -> None:
        """Report fixed text that seems to name a field, or to hold another tool's markup."""
        is_whole = node.data == self.report.source.value
        self.report.mistake(node.lineno, likely_mistakes.unbraced_mistake(node.data, is_whole))

    def check_printed(self, node: jinja.Node, value: Expression) -> None:
        """Report printing a whole group of fields, or a list."""
        declared = self.resolver.declared_name(node)
        if not declared:
            return
        if members := names.members(declared):
            example = next(name for name in ("percent", "name", *members) if name in members)
            written = ".".join(value["path"]) if value["kind"] == "name" else declared
            hint = f"print one, such as {written}.{example}"
            self.report.error(start_of(node), f"{quoted(written)} is a group of fields", hint)
        if names.item_of(declared):
            hint = "print its `| length`, one item such as [0].name, or give the segment `each`"
            self.report.mistake(start_of(node), (f"{quoted(declared)} is a list, and is printed as raw data", hint))

    def check_filter(self, node: jinja.Filter, call: Call) -> None:
        """Report a `clock` format without a time in it, and a `format` pattern that cannot be filled."""
        if node.name == "clock" and call["positional"]:
            pattern = call["positional"][0]
            if pattern["kind"] == "const":
                self.report.mistake(node.lineno, likely_mistakes.clock_mistake(pattern["value"]))
        elif node.name == "format":
            value_count = None if call["named"] else len(call["positional"])
            self._check_pattern(start_of(node), call["subject"], value_count)

    def check_percent_operator(self, node: jinja.BinExpr, left: Expression, right: Expression) -> None:
        """Report a `pattern % values` whose pattern cannot be filled."""
        field = FIELDS.get(self.resolver.declared_name(node.right) or "")
        value_count = None
        if right["kind"] == "tuple":
            value_count = len(right["items"])
        elif right["kind"] == "const" or (field and field.kind != "table"):
            value_count = 1
        self._check_pattern(start_of(node), left, value_count)

    def check_comparison(self, node: jinja.Compare, operands: list[Expression]) -> None:
        """Report a percent that is compared with a fraction, and text that is compared with a number."""
        sides = [node.expr, *(link.expr for link in node.ops)]
        if any(likely_mistakes.is_percent_of_whole(self.resolver.declared_name(side)) for side in sides):
            for side, operand in zip(sides, operands, strict=True):
                if operand["kind"] == "const":
                    self.report.mistake(side.lineno, likely_mistakes.fraction_mistake(operand["value"]))
        for link, (left, right) in zip(node.ops, pairwise(sides), strict=True):
            types = {self._type_of(left), self._type_of(right)}
            if link.op not in ("in", "notin") and types == {"text", "number"}:
                self.report.mistake(start_of(left), likely_mistakes.COMPARES_TEXT)

    def _check_pattern(self, at: int, pattern: Expression, value_count: int | None) -> None:
        """Report each constant printf pattern in the expression that can never be filled."""
        for text in constants(pattern):
            if isinstance(text, str):
                place = self.report.find(text, 0) or at
                self.report.mistake(place, likely_mistakes.pattern_mistake(text, value_count))

    def _type_of(self, node: jinja.Node) -> str | None:
        """Return "text" or "number" if the expression is certain to be one."""
        if isinstance(node, jinja.Const):
            return {str: "text", int: "number", float: "number"}.get(type(node.value))
        if isinstance(node, jinja.Filter):
            return "text" if node.name in likely_mistakes.FORMATTING_FILTERS else None
        field = FIELDS.get(self.resolver.declared_name(node) or "")
        if not field or field.kind in ("flag", "list", "table"):
            return None
        return "text" if field.kind == "text" else "number"
