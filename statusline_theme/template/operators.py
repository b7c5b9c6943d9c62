"""Comparisons, subscripts and iteration, with absent values."""

from collections.abc import Callable

from statusline_theme.drawing.spans import Styled, sliced
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

# What Python raises for an operation that makes no sense.
NONSENSE = (ArithmeticError, LookupError, TypeError, ValueError)
# By Jinja's name for the operator.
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
    if left is None or right is None:
        return operator == "ne"
    runtime.weigh(left)
    runtime.weigh(right)
    try:
        return _COMPARISONS[operator](left, right)
    except TypeError:
        return False


def item_of(container: Value, key: Value) -> Value:
    """Keys and indexes only: no Python attribute is ever reached."""
    try:
        if isinstance(container, dict):
            item: Value = container[key]
            return item
        return container[key] if isinstance(container, (str, list, tuple)) and isinstance(key, int) else None
    except NONSENSE:
        return None


def slice_of(runtime: Runtime, value: Value, bounds: slice) -> Value:
    if isinstance(value, Styled) and bounds.step is None:
        runtime.weigh(value)
        return sliced(value, *bounds.indices(len(value))[:2])
    return runtime.admit(value[bounds]) if isinstance(value, (str, list, tuple)) else None


def items_of(runtime: Runtime, value: Value) -> list[Value]:
    """What a loop visits."""
    if not isinstance(value, (list, tuple, dict, str)):
        return []
    runtime.spend(len(value))
    return list(value)
