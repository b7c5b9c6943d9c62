"""Walks the plain data that the compiler makes of a template. Absent is None throughout.

A node is a tuple whose first item names its kind. A template is a list of statements and literal strings.
"""

from __future__ import annotations

from statusline_theme.render import filters
from statusline_theme.render.spans import Styled, joined, restyled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from statusline_theme.render.run import Run

    Node = tuple[Any, ...]
    Template = list[Node | str]
    Scope = dict[str, Any]

NONSENSE = (ArithmeticError, LookupError, TypeError, ValueError)
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": lambda a, b: a == b,
    "ne": lambda a, b: a != b,
    "lt": lambda a, b: a < b,
    "lteq": lambda a, b: a <= b,
    "gt": lambda a, b: a > b,
    "gteq": lambda a, b: a >= b,
    "in": lambda a, b: a in b,
    "notin": lambda a, b: a not in b,
}


def render_template(run: Run, template: Template, scope: Scope) -> str | None:
    """The template's text; None if it would print something absent."""
    parts: list[str] = []
    if not execute(run, template, inner_scope(run, scope), parts):
        return None
    run.reserve(sum(map(len, parts)))
    return joined(parts)


def evaluate(run: Run, node: Node, scope: Scope) -> Any:
    run.spend(1)
    if node[0] not in _EXPRESSIONS:
        from statusline_theme.render.operators import EXPRESSIONS

        _EXPRESSIONS.update(EXPRESSIONS)
    try:
        return _EXPRESSIONS[node[0]](run, scope, *node[1:])
    except NONSENSE:
        return None


def items_of(run: Run, value: Any) -> list[Any]:
    """What a loop visits."""
    if not isinstance(value, (list, tuple, dict, str)):
        return []
    run.spend(len(value))
    return list(value)


def inner_scope(run: Run, scope: Scope) -> Scope:
    run.spend(1 + len(scope) // 64)
    return scope.copy()


def execute(run: Run, template: Template, scope: Scope, parts: list[str]) -> bool:
    for node in template:
        if isinstance(node, str):
            text: str | None = node
        elif node[0] == "print":
            text = run.text(evaluate(run, node[1], scope))
        elif _statement(node[0])(run, scope, parts, *node[1:]):
            continue
        else:
            return False
        if text is None:
            return False
        run.spend(1)
        run.weigh(text)
        parts.append(text)
    return True


def _statement(kind: str) -> Callable[..., bool]:
    if kind == "if":
        return _if
    from statusline_theme.render.statements import STATEMENTS

    return STATEMENTS[kind]


def _if(run: Run, scope: Scope, parts: list[str], branches: list[tuple[Node, Template]], otherwise: Template) -> bool:
    for test, body in branches:
        if evaluate(run, test, scope):
            return execute(run, body, scope, parts)
    return execute(run, otherwise, scope, parts)


def _field(run: Run, scope: Scope, *path: str) -> Any:
    value: Any = scope
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _concatenate(run: Run, scope: Scope, *operands: Node) -> Any:
    return render_template(run, [("print", operand) for operand in operands], scope)


def compare(run: Run, operator: str, left: Any, right: Any) -> bool:
    if left is None or right is None:
        return operator == "ne"
    run.weigh(left)
    run.weigh(right)
    try:
        return _COMPARISONS[operator](left, right)
    except TypeError:
        return False


def _compare(run: Run, scope: Scope, first: Node, *links: tuple[str, Node]) -> bool:
    left = evaluate(run, first, scope)
    for operator, operand in links:
        right = evaluate(run, operand, scope)
        if not compare(run, operator, left, right):
            return False
        left = right
    return True


def _call(
    run: Run, scope: Scope, table: str, name: str, subject: Node, positional: list[Node], named: dict[str, Node]
) -> Any:
    return call(
        run,
        table,
        name,
        evaluate(run, subject, scope),
        [evaluate(run, node, scope) for node in positional],
        {key: evaluate(run, node, scope) for key, node in named.items()},
    )


def call(run: Run, table: str, name: str, subject: Any, positional: list[Any], named: dict[str, Any]) -> Any:
    """Apply a filter, test or method from one of the tables in `filters`."""
    function = filters.table(table)[name]
    arguments = [subject, *positional, *named.values()]
    if None in arguments and not hasattr(function, "takes_absent"):
        return False if table == "predicates" else None
    for argument in arguments:
        run.weigh(argument)
    try:
        result = function(run, subject, *positional, **named)
    except NONSENSE as error:
        if isinstance(error, TypeError) and None not in arguments and table != "predicates":
            run.mismatch = name, arguments
        return False if table == "predicates" else None
    if type(result) is str and isinstance(subject, Styled):
        result = restyled(subject, result)
    return run.admit(result)


# What nearly every theme uses. The other kinds are in statements.py and operators.py.
_EXPRESSIONS: dict[str, Callable[..., Any]] = {
    "const": lambda run, scope, value: value,
    "field": _field,
    "defined": lambda run, scope, node: evaluate(run, node, scope) is not None,
    "not": lambda run, scope, node: not evaluate(run, node, scope),
    "and": lambda run, scope, left, right: evaluate(run, left, scope) and evaluate(run, right, scope),
    "or": lambda run, scope, left, right: evaluate(run, left, scope) or evaluate(run, right, scope),
    "choose": lambda run, scope, test, yes, no: evaluate(run, yes if evaluate(run, test, scope) else no, scope),
    "compare": _compare,
    "concatenate": _concatenate,
    "call": _call,
    "block": lambda run, scope, body: render_template(run, body, scope),
}
