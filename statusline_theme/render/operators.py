"""Jinja's operators, subscripts and literals, with absent values and bounds. A TypeError or the like gives absent."""

from __future__ import annotations

from statusline_theme.render.evaluate import NONSENSE, evaluate
from statusline_theme.render.run import reserve_bits
from statusline_theme.render.spans import Styled, joined, sliced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from statusline_theme.render.evaluate import Node, Scope
    from statusline_theme.render.run import Run


def item_of(container: Any, key: Any) -> Any:
    """Keys and indexes only: no Python attribute is ever reached."""
    try:
        return container[key]
    except NONSENSE:
        return None


def _add(run: Run, left: Any, right: Any) -> Any:
    return joined([left, right]) if isinstance(left, str) and isinstance(right, str) else left + right


def _multiply(run: Run, left: Any, right: Any) -> Any:
    for sequence, times in ((left, right), (right, left)):
        if isinstance(sequence, (str, list, tuple)) and isinstance(times, int):
            run.reserve(run.weigh(sequence) * times)
            if sequence and isinstance(sequence, Styled):
                run.spend(len(sequence.spans) * max(times, 0))
                return joined([sequence] * times)
    return left * right


def _power(run: Run, base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and abs(base) > 1:
        reserve_bits((base.bit_length() - 1) * exponent)
    return base**exponent


def modulo(run: Run, left: Any, right: Any) -> Any:
    if not isinstance(left, str):
        return left % right
    values = right.values() if isinstance(right, dict) else right if isinstance(right, tuple) else (right,)
    sizes = [0]
    for value in values:
        if (text := run.text(value)) is None:
            return None
        sizes.append(len(text))
    # A mapping's value can be printed once for every % in the format.
    size = max(sizes) * left.count("%") if isinstance(right, dict) else sum(sizes)
    run.spend(len(left))
    run.reserve(size + _padding(left, [abs(value) for value in values if isinstance(value, int)]))
    return left % right


def _padding(pattern: str, integers: list[int]) -> int:
    """The sum of the widths and precisions that a printf pattern asks for."""
    total = 0
    for directive in pattern.replace("%%", "").split("%")[1:]:
        if directive.startswith("("):
            key, closed, directive = directive[1:].partition(")")
            if not closed or "(" in key:  # a key like that would hide its width from this check
                raise ValueError(pattern)
        size = directive[: len(directive) - len(directive.lstrip("#0-+ 123456789.*"))]
        for number in size.lstrip("#0-+ ").split("."):
            total += max(integers, default=0) if "*" in number else int(number or 0)
    return total


_ARITHMETIC: dict[str, Callable[[Run, Any, Any], Any]] = {
    "+": _add,
    "-": lambda run, left, right: left - right,
    "*": _multiply,
    "/": lambda run, left, right: left / right,
    "//": lambda run, left, right: left // right,
    "%": modulo,
    "**": _power,
}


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
    try:
        return None if one is None or other is None else run.admit(_ARITHMETIC[operator](run, one, other))
    except TypeError:
        run.mismatch = operator, [one, other]
        return None


def _sequence(run: Run, scope: Scope, nodes: tuple[Node, ...]) -> list[Any]:
    return [evaluate(run, node, scope) for node in nodes]


def _mapping(run: Run, scope: Scope, *pairs: tuple[Node, Node]) -> Any:
    return run.admit(dict(run.admit([_sequence(run, scope, pair) for pair in pairs])))


EXPRESSIONS: dict[str, Callable[..., Any]] = {
    "item": _item,
    "slice": _slice,
    "list": lambda run, scope, *nodes: run.admit(_sequence(run, scope, nodes)),
    "tuple": lambda run, scope, *nodes: run.admit(tuple(_sequence(run, scope, nodes))),
    "dict": _mapping,
    "negative": lambda run, scope, node: -evaluate(run, node, scope),
    "positive": lambda run, scope, node: +evaluate(run, node, scope),
    "arithmetic": _arithmetic,
}
