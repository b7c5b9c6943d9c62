"""Evaluates comparisons, subscripts and iteration, allowing for absent values."""

from collections.abc import Callable

from statusline_theme.drawing.spans import Styled, sliced
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

# Python raises these for an operation that makes no sense.
NONSENSE = (ArithmeticError, LookupError, TypeError, ValueError)
# The keys are Jinja's names for the operators.
_COMPARISONS: dict[str, Callable[..., bool]] = {
    "eq": lambda a, b: a == b,
    "ne": lambda a, b: a != b,
    "lt": lambda a, b: a < b,
    "lteq": lambda a, b: a <= b,
    "gt": lambda a, b: a > b,
    "gteq": lambda a, b: a >= b,
    "in": lambda a, b: a in b,
    "notin": lambda a, b: a not in b,
}


def compare(runtime: Runtime, operator: str, left: Value, right: Value) -> bool:
    """Whether a comparison holds. With an absent operand only `!=` does, and none does between unlike kinds."""
    if left is None or right is None:
        return operator == "ne"
    runtime.weigh(left)
    runtime.weigh(right)
    try:
        return _COMPARISONS[operator](left, right)
    except TypeError:
        return False


def item_of(container: Value, key: Value) -> Value:
    """Return `container[key]`, or None if there is no such item. No Python attribute is ever reached."""
    try:
        if isinstance(container, dict):
            item: Value = container[key]
            return item
        return container[key] if isinstance(container, (str, list, tuple)) and isinstance(key, int) else None
    except NONSENSE:
        return None


def slice_of(runtime: Runtime, value: Value, bounds: slice) -> Value:
    """Return a slice of a text or a list, keeping the text's styles. That of any other value is absent."""
    if isinstance(value, Styled) and bounds.step is None:
        runtime.weigh(value)
        start, stop, _ = bounds.indices(len(value))
        return sliced(value, start, stop)
    return runtime.admit(value[bounds]) if isinstance(value, (str, list, tuple)) else None


def items_of(runtime: Runtime, value: Value) -> list[Value]:
    """Return the items that a loop over this value visits. An absent value or a number has none."""
    if not isinstance(value, (list, tuple, dict, str)):
        return []
    runtime.spend(len(value))
    return list(value)
