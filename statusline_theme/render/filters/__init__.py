"""The functions that a template can reach. Each module is a table, imported only if a theme calls into it.

A function takes the Run, then its subject. Its docstring is its entry in docs/filters.md.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Function = TypeVar("Function", bound=Callable[..., Any])
    Table = dict[str, Callable[..., Any]]

FILTER_TABLES = ("numbers", "drawing", "decoration", "strings", "lists")
_TABLES: dict[str, Table] = {}


def table(name: str) -> Table:
    module = f"{__name__}.{name}"
    if module not in sys.modules:
        __import__(module)
    return _TABLES[module]


def table_of_filter(name: str) -> str | None:
    return next((candidate for candidate in FILTER_TABLES if name in table(candidate)), None)


def named(*names: str, takes_absent: bool = False) -> Callable[[Function], Function]:
    """Enter a function in its module's table. Unless it takes absent arguments, one makes its result absent."""

    def register(function: Function) -> Function:
        if takes_absent:
            function.__dict__["takes_absent"] = True
        _TABLES.setdefault(function.__module__, {}).update(dict.fromkeys(names, function))
        return function

    return register


def as_text(run: Any, value: Any) -> str:
    text: str | None = run.text(value)
    if text is None:
        raise ValueError("absent")
    return text
