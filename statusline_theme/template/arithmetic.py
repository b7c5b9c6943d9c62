"""Jinja's arithmetic. A result's size is checked before it is built."""

from collections.abc import Callable
from operator import add, floordiv, mod, mul, sub, truediv

from statusline_theme.drawing.spans import Styled, joined
from statusline_theme.template.runtime import Runtime, reserve_bits
from statusline_theme.values import Value

# Python decides which kinds of value each one takes, and raises TypeError for the others.
_PYTHONS: dict[str, Callable[..., Value]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": truediv,
    "//": floordiv,
    "%": mod,
    "**": pow,
}


def calculate(runtime: Runtime, operator: str, left: Value, right: Value) -> Value:
    if left is None or right is None:
        return None
    try:
        return runtime.admit(_result(runtime, operator, left, right))
    except TypeError:
        runtime.note_mismatch(operator, [left, right])
        return None


def _result(runtime: Runtime, operator: str, left: Value, right: Value) -> Value:
    if operator == "+" and isinstance(left, str) and isinstance(right, str):
        return joined([left, right])
    if operator == "%" and isinstance(left, str):
        return fill_pattern(runtime, left, right)
    if operator == "**" and isinstance(left, int) and isinstance(right, int) and abs(left) > 1:
        reserve_bits((left.bit_length() - 1) * right)
    for sequence, times in ((left, right), (right, left)) if operator == "*" else ():
        if isinstance(sequence, (str, list, tuple)) and isinstance(times, int):
            runtime.reserve(runtime.weigh(sequence) * times)
            if sequence and isinstance(sequence, Styled):
                runtime.spend(len(sequence.spans) * max(times, 0))
                return joined([sequence] * times)
    return _PYTHONS[operator](left, right)


def fill_pattern(runtime: Runtime, left: str, right: Value) -> str | None:
    """printf, as `left % right`."""
    values = right.values() if isinstance(right, dict) else right if isinstance(right, tuple) else (right,)
    sizes = [0]
    for value in values:
        if (text := runtime.text(value)) is None:
            return None
        sizes.append(len(text))
    # A mapping's value can be printed once for every % in the format.
    size = max(sizes) * left.count("%") if isinstance(right, dict) else sum(sizes)
    runtime.spend(len(left))
    runtime.reserve(size + _padding(left, [abs(value) for value in values if isinstance(value, int)]))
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
