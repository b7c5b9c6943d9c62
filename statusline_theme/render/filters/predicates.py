"""Jinja's tests: what may follow `is`."""

from __future__ import annotations

from statusline_theme.render.evaluate import compare
from statusline_theme.render.filters import as_text, named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _comparison(operator: str) -> Callable[..., bool]:
    return lambda run, value, other: compare(run, operator, value, other)


def _remainder(value: Any, divisor: Any) -> Any:
    return (value + 0) % divisor  # adding zero keeps text from being read as a printf pattern


named("defined", takes_absent=True)(lambda run, value: value is not None)
named("undefined", "none", takes_absent=True)(lambda run, value: value is None)
named("boolean")(lambda run, value: isinstance(value, bool))
named("true")(lambda run, value: value is True)
named("false")(lambda run, value: value is False)
named("number")(lambda run, value: isinstance(value, (int, float)))
named("integer")(lambda run, value: type(value) is int)
named("float")(lambda run, value: isinstance(value, float))
named("string")(lambda run, value: isinstance(value, str))
named("mapping")(lambda run, value: isinstance(value, dict))
named("sequence", "iterable")(lambda run, value: isinstance(value, (str, list, tuple, dict)))
named("lower")(lambda run, value: as_text(run, value).islower())
named("upper")(lambda run, value: as_text(run, value).isupper())
named("odd")(lambda run, value: _remainder(value, 2) == 1)
named("even")(lambda run, value: _remainder(value, 2) == 0)
named("divisibleby")(lambda run, value, num: _remainder(value, num) == 0)
named("in")(_comparison("in"))
named("eq", "equalto", "==")(_comparison("eq"))
named("ne", "!=", takes_absent=True)(_comparison("ne"))
named("lt", "lessthan", "<")(_comparison("lt"))
named("le", "<=")(_comparison("lteq"))
named("gt", "greaterthan", ">")(_comparison("gt"))
named("ge", ">=")(_comparison("gteq"))
