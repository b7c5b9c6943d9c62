"""Walks the plain data that the compiler makes of a template. Absent is None throughout.

A node is a tuple whose first item names its kind. A template is a list of statements and literal strings.
"""

from __future__ import annotations

from statusline_theme.render import filters
from statusline_theme.render.operators import ARITHMETIC, NONSENSE, compare, item_of
from statusline_theme.render.spans import Styled, joined, restyled, sliced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from statusline_theme.render.run import Run

    Node = tuple[Any, ...]
    Template = list[Node | str]
    Scope = dict[str, Any]


def render_template(run: Run, template: Template, scope: Scope) -> str | None:
    """The template's text; None if it would print something absent."""
    parts: list[str] = []
    if not _execute(run, template, _inner(run, scope), parts):
        return None
    run.reserve(sum(map(len, parts)))
    return joined(parts)


def evaluate(run: Run, node: Node, scope: Scope) -> Any:
    run.spend(1)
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


def _inner(run: Run, scope: Scope) -> Scope:
    run.spend(1 + len(scope) // 64)
    return scope.copy()


def _execute(run: Run, template: Template, scope: Scope, parts: list[str]) -> bool:
    for node in template:
        if isinstance(node, str):
            text: str | None = node
        elif node[0] == "print":
            text = run.text(evaluate(run, node[1], scope))
        elif _STATEMENTS[node[0]](run, scope, parts, *node[1:]):
            continue
        else:
            return False
        if text is None:
            return False
        run.spend(1)
        run.weigh(text)
        parts.append(text)
    return True


def _if(run: Run, scope: Scope, parts: list[str], branches: list[tuple[Node, Template]], otherwise: Template) -> bool:
    for test, body in branches:
        if evaluate(run, test, scope):
            return _execute(run, body, scope, parts)
    return _execute(run, otherwise, scope, parts)


def _for(
    run: Run,
    scope: Scope,
    parts: list[str],
    target: Any,
    source: Node,
    test: Node | None,
    body: Template,
    empty: Template,
) -> bool:
    def scope_of(item: Any) -> Scope:
        inner = _inner(run, scope)
        _assign(run, inner, target, item)
        return inner

    items = items_of(run, evaluate(run, source, scope))
    if test:
        items = [item for item in items if evaluate(run, test, scope_of(item))]
    count = len(items)
    for index, item in enumerate(items):
        inner = scope_of(item)
        inner["loop"] = {
            "index": index + 1,
            "index0": index,
            "revindex": count - index,
            "revindex0": count - index - 1,
            "first": index == 0,
            "last": index == count - 1,
            "length": count,
            "previtem": items[index - 1] if index else None,
            "nextitem": item_of(items, index + 1),
        }
        if not _execute(run, body, inner, parts):
            return False
    return bool(items) or _execute(run, empty, _inner(run, scope), parts)


def _set(run: Run, scope: Scope, parts: list[str], target: Any, value: Node) -> bool:
    _assign(run, scope, target, evaluate(run, value, scope))
    return True


def _with(run: Run, scope: Scope, parts: list[str], bindings: list[tuple[Any, Node]], body: Template) -> bool:
    inner = _inner(run, scope)
    for target, value in bindings:
        _assign(run, inner, target, evaluate(run, value, scope))
    return _execute(run, body, inner, parts)


def _assign(run: Run, scope: Scope, target: Any, value: Any) -> None:
    if isinstance(target, str):
        scope[target] = value
        return
    run.spend(len(target))
    values = items_of(run, value)
    for index, part in enumerate(target):
        _assign(run, scope, part, values[index] if len(values) == len(target) else None)


def _field(run: Run, scope: Scope, *path: str) -> Any:
    value: Any = scope
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _item(run: Run, scope: Scope, container: Node, key: Node) -> Any:
    index = evaluate(run, key, scope)
    run.weigh(index)
    return item_of(evaluate(run, container, scope), index)


def _slice(run: Run, scope: Scope, container: Node, *bounds: Node | None) -> Any:
    value = evaluate(run, container, scope)
    numbers = [bound and evaluate(run, bound, scope) for bound in bounds]
    if any(bound and number is None for bound, number in zip(bounds, numbers, strict=True)):
        return None
    if isinstance(value, Styled) and numbers[2] is None:
        run.weigh(value)
        return sliced(value, *slice(*numbers).indices(len(value))[:2])
    return run.admit(value[slice(*numbers)])


def _arithmetic(run: Run, scope: Scope, operator: str, left: Node, right: Node) -> Any:
    one, other = evaluate(run, left, scope), evaluate(run, right, scope)
    return None if one is None or other is None else run.admit(ARITHMETIC[operator](run, one, other))


def _concatenate(run: Run, scope: Scope, *operands: Node) -> Any:
    return render_template(run, [("print", operand) for operand in operands], scope)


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
    except NONSENSE:
        return False if table == "predicates" else None
    if type(result) is str and isinstance(subject, Styled):
        result = restyled(subject, result)
    return run.admit(result)


def _sequence(run: Run, scope: Scope, nodes: tuple[Node, ...]) -> list[Any]:
    return [evaluate(run, node, scope) for node in nodes]


def _mapping(run: Run, scope: Scope, *pairs: tuple[Node, Node]) -> Any:
    return run.admit(dict(run.admit([_sequence(run, scope, pair) for pair in pairs])))


_STATEMENTS: dict[str, Callable[..., bool]] = {"if": _if, "for": _for, "set": _set, "with": _with}

_EXPRESSIONS: dict[str, Callable[..., Any]] = {
    "const": lambda run, scope, value: value,
    "field": _field,
    "item": _item,
    "slice": _slice,
    "list": lambda run, scope, *nodes: run.admit(_sequence(run, scope, nodes)),
    "tuple": lambda run, scope, *nodes: run.admit(tuple(_sequence(run, scope, nodes))),
    "dict": _mapping,
    "defined": lambda run, scope, node: evaluate(run, node, scope) is not None,
    "not": lambda run, scope, node: not evaluate(run, node, scope),
    "negative": lambda run, scope, node: -evaluate(run, node, scope),
    "positive": lambda run, scope, node: +evaluate(run, node, scope),
    "and": lambda run, scope, left, right: evaluate(run, left, scope) and evaluate(run, right, scope),
    "or": lambda run, scope, left, right: evaluate(run, left, scope) or evaluate(run, right, scope),
    "choose": lambda run, scope, test, yes, no: evaluate(run, yes if evaluate(run, test, scope) else no, scope),
    "arithmetic": _arithmetic,
    "concatenate": _concatenate,
    "compare": _compare,
    "call": _call,
    "block": lambda run, scope, body: render_template(run, body, scope),
}
