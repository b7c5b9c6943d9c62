"""Jinja's tests: what may follow `is`."""

from collections.abc import Callable

from statusline_theme.template.filters import as_text, named
from statusline_theme.template.operators import compare


def _comparison(operator: str) -> Callable[..., bool]:
    """Return the test that compares its subject with its argument by this operator."""
    return lambda runtime, value, other: compare(runtime, operator, value, other)


def _remainder(value: float, divisor: float) -> float:
    """Return `value % divisor` for numbers, and raise TypeError for text."""
    # Adding zero keeps text from being read as a printf pattern.
    return (value + 0) % divisor


named("defined", takes_absent=True)(lambda runtime, value: value is not None)
named("undefined", "none", takes_absent=True)(lambda runtime, value: value is None)
named("boolean")(lambda runtime, value: isinstance(value, bool))
named("true")(lambda runtime, value: value is True)
named("false")(lambda runtime, value: value is False)
named("number")(lambda runtime, value: isinstance(value, (int, float)))
named("integer")(lambda runtime, value: type(value) is int)
named("float")(lambda runtime, value: isinstance(value, float))
named("string")(lambda runtime, value: isinstance(value, str))
named("mapping")(lambda runtime, value: isinstance(value, dict))
named("sequence", "iterable")(lambda runtime, value: isinstance(value, (str, list, tuple, dict)))
named("lower")(lambda runtime, value: as_text(runtime, value).islower())
named("upper")(lambda runtime, value: as_text(runtime, value).isupper())
named("odd")(lambda runtime, value: _remainder(value, 2) == 1)
named("even")(lambda runtime, value: _remainder(value, 2) == 0)
named("divisibleby")(lambda runtime, value, num: _remainder(value, num) == 0)
named("in")(_comparison("in"))
named("eq", "equalto", "==")(_comparison("eq"))
named("ne", "!=", takes_absent=True)(_comparison("ne"))
named("lt", "lessthan", "<")(_comparison("lt"))
named("le", "<=")(_comparison("lteq"))
named("gt", "greaterthan", ">")(_comparison("gt"))
named("ge", ">=")(_comparison("gteq"))
