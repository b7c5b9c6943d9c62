"""Evaluates Jinja's arithmetic. A result's size is checked before it is built."""

from collections.abc import Callable, Iterable
from operator import add, floordiv, mod, mul, sub, truediv

from statusline_theme.drawing.spans import Styled, joined
from statusline_theme.template.runtime import Runtime, reserve_bits
from statusline_theme.values import Value

# Python decides which kinds of value each one takes, and raises TypeError for the others.
_OPERATORS: dict[str, Callable[..., Value]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": truediv,
    "//": floordiv,
    "%": mod,
    "**": pow,
}


def calculate(runtime: Runtime, operator: str, left: Value, right: Value) -> Value:
    """Return the result of an operator such as `+`. It is absent if an operand is absent or of the wrong kind."""
    if left is None or right is None:
        return None
    try:
        return runtime.admit(_result(runtime, operator, left, right))
    except TypeError:
        runtime.note_mismatch(operator, [left, right])
        return None


def _result(runtime: Runtime, operator: str, left: Value, right: Value) -> Value:
    """Apply an operator, keeping text's styles and refusing a result that would be too large."""
    if operator == "+" and isinstance(left, str) and isinstance(right, str):
        return joined([left, right])
    if operator == "%" and isinstance(left, str):
        return fill_pattern(runtime, left, right)
    if operator == "**" and isinstance(left, int) and isinstance(right, int) and abs(left) > 1:
        reserve_bits((left.bit_length() - 1) * right)
    if operator == "*":
        for sequence, times in ((left, right), (right, left)):
            if isinstance(sequence, (str, list, tuple)) and isinstance(times, int):
                runtime.reserve(runtime.weigh(sequence) * times)
                if sequence and isinstance(sequence, Styled):
                    runtime.spend(len(sequence.spans) * max(times, 0))
                    return joined([sequence] * times)
    return _OPERATORS[operator](left, right)


def fill_pattern(runtime: Runtime, pattern: str, given: Value) -> str | None:
    """Fill a printf pattern, as `pattern % given` does. The result is absent if one of the values is."""
    values: Iterable[Value]
    if isinstance(given, dict):
        values = given.values()
    elif isinstance(given, tuple):
        values = given
    else:
        values = (given,)
    sizes = [0]
    for value in values:
        text = runtime.text(value)
        if text is None:
            return None
        sizes.append(len(text))
    # A mapping's value can be printed once for every % in the pattern.
    size = max(sizes) * pattern.count("%") if isinstance(given, dict) else sum(sizes)
    runtime.spend(len(pattern))
    integers = [abs(value) for value in values if isinstance(value, int)]
    runtime.reserve(size + _padding(pattern, integers))
    return pattern % given


def _padding(pattern: str, integers: list[int]) -> int:
    """Return the sum of the widths and precisions that a printf pattern asks for. A `*` may take any integer."""
    total = 0
    for directive in pattern.replace("%%", "").split("%")[1:]:
        if directive.startswith("("):
            key, closed, directive = directive[1:].partition(")")
            if not closed or "(" in key:
                # A key like that would hide its width from this check.
                raise ValueError(pattern)
        size = directive[: len(directive) - len(directive.lstrip("#0-+ 123456789.*"))]
        for number in size.lstrip("#0-+ ").split("."):
            total += max(integers, default=0) if "*" in number else int(number or 0)
    return total
