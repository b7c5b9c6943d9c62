"""The functions that a template can reach. Each module is a table, imported only if a theme calls into it.

A function takes the Runtime, then its subject. Its annotations say what it expects. A template may pass anything else,
and the TypeError that follows makes the result absent. Its docstring is its entry in docs/filters.md.
"""

import importlib
from collections.abc import Callable
from typing import TypeVar

from statusline_theme.drawing.spans import Styled, restyled
from statusline_theme.template.operators import NONSENSE
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

Function = TypeVar("Function", bound=Callable[..., Value])
Table = dict[str, Callable[..., Value]]

FILTER_TABLES = ("numbers", "drawing", "decoration", "strings", "lists")
_TABLES: dict[str, Table] = {}


def table(name: str) -> Table:
    """Return the functions of one module of this package by their names in templates, importing it if need be."""
    module = f"{__name__}.{name}"
    if module not in _TABLES:
        importlib.import_module(module)
    return _TABLES[module]


def table_of_filter(name: str) -> str | None:
    """Return the name of the table that has this filter, or None if there is no such filter."""
    return next((candidate for candidate in FILTER_TABLES if name in table(candidate)), None)


def named(*names: str, takes_absent: bool = False) -> Callable[[Function], Function]:
    """Return a decorator that enters a function in its module's table under these names.

    Unless the function `takes_absent` arguments, one of those makes its result absent.
    """

    def register(function: Function) -> Function:
        """Enter the function in its module's table, and return it."""
        if takes_absent:
            function.__dict__["takes_absent"] = True
        _TABLES.setdefault(function.__module__, {}).update(dict.fromkeys(names, function))
        return function

    return register


def call(
    runtime: Runtime, table_name: str, name: str, subject: Value, positional: list[Value], named: dict[str, Value]
) -> Value:
    """Apply a filter, test or method. If that makes no sense, a test is false and any other result is absent."""
    function = table(table_name)[name]
    is_test = table_name == "predicates"
    arguments = [subject, *positional, *named.values()]
    if None in arguments and not hasattr(function, "takes_absent"):
        return False if is_test else None
    for argument in arguments:
        runtime.weigh(argument)
    try:
        result = function(runtime, subject, *positional, **named)
    except NONSENSE as error:
        if isinstance(error, TypeError) and not is_test:
            runtime.note_mismatch(name, arguments)
        return False if is_test else None
    if type(result) is str and isinstance(subject, Styled):
        result = restyled(subject, result)
    return runtime.admit(result)


def as_text(runtime: Runtime, value: Value) -> str:
    """Return a value as text. Raises ValueError if it is absent, which makes the filter's result absent."""
    text = runtime.text(value)
    if text is None:
        raise ValueError("absent")
    return text
