"""Checks the arguments of a call as far as they are known before a render."""

import inspect
from collections.abc import Collection
from typing import Protocol

from statusline_theme.template import filters
from statusline_theme.template.color_names import Colors
from statusline_theme.template.filters.decoration import ALIGNMENTS
from statusline_theme.template.filters.drawing import CUTS
from statusline_theme.template.filters.numbers import DURATION_FORMATS
from statusline_theme.template.literals import constants
from statusline_theme.template.nodes import Call, Expression
from statusline_theme.userfiles.problems import quoted

_CHOICES = {
    ("duration", "format"): DURATION_FORMATS,
    ("pad", "align"): ALIGNMENTS,
    ("shorten", "at"): CUTS,
    ("round", "method"): ("common", "ceil", "floor"),
}
_NUMBERS = ("width", "cells", "parts", "places", "precision", "length")


class Reporter(Protocol):
    colors: Colors
    bars: Collection[str]

    def error(self, at: int, message: str, hint: str = "") -> None: ...
    def unknown(self, at: int, kind: str, name: str, known: Collection[str]) -> None: ...
    def check_style(self, at: int, words: str) -> None: ...
    def check_color(self, at: int, word: str) -> None: ...
    def check_attribute(self, at: int, item: str | None, attribute: str) -> None: ...


def filter_names() -> list[str]:
    return [name for table in filters.FILTER_TABLES for name in filters.table(table)]


def check_call(report: Reporter, at: int, call: Call, item: str | None) -> None:
    """`item` is the declared name of the subject's items, if it is a known list."""
    table, name = call["table"], call["name"]
    signature = inspect.signature(filters.table(table)[name])
    try:
        bound = signature.bind(None, None, *call["positional"], **call["named"])
    except TypeError as error:
        accepted = [part for part in list(signature.parameters)[2:] if not part.startswith("_")]
        report.error(at, f"{quoted(name)}: {error}", f"it takes ({', '.join(accepted)})" if accepted else "")
        return
    if table not in filters.FILTER_TABLES:
        return
    for parameter, given in list(bound.arguments.items())[2:]:
        if (kind := signature.parameters[parameter].kind) is inspect.Parameter.VAR_KEYWORD:
            parameter, given = "attribute", given.get("attribute", {"kind": "const", "value": None})
        elif kind is inspect.Parameter.VAR_POSITIONAL:
            for extra in given[1:] if name == "gradient" else ():
                _check_argument(report, at, name, parameter, extra, item)
            given = given[0]
        _check_argument(report, at, name, parameter, given, item)


def _check_argument(report: Reporter, at: int, name: str, parameter: str, given: Expression, item: str | None) -> None:
    for value in constants(given):
        if not isinstance(value, str):
            continue
        if choices := _CHOICES.get((name, parameter)):
            if value not in choices:
                report.unknown(at, f"{name} {parameter}", value, choices)
        elif parameter in _NUMBERS:
            report.error(at, f"{quoted(name)}: {quoted(parameter)} must be a number, not text")
        elif name == "style":
            report.check_style(at, value)
        elif name == "gradient":
            report.check_color(at, value)
        elif (name, parameter) == ("bar", "style"):
            if value not in report.bars and (not value or (len(value) > 2 and value.isascii() and value.isalpha())):
                report.unknown(at, "bar style", value, report.bars)
        elif parameter == "test" and value not in filters.table("predicates"):
            report.unknown(at, "test", value, filters.table("predicates"))
        elif (name, parameter) == ("map", "arguments") and not filters.table_of_filter(value):
            report.unknown(at, "filter", value, filter_names())
        elif parameter == "attribute":
            report.check_attribute(at, item, value)
