"""Checks the arguments of a call as far as they are known before a render, and notes its colours and links."""

import inspect
from collections.abc import Collection

from statusline_theme.drawing.links import TRUSTED_GROUPS
from statusline_theme.template import filters
from statusline_theme.template.filters.decoration import ALIGNMENTS
from statusline_theme.template.filters.drawing import CUTS
from statusline_theme.template.filters.numbers import DURATION_FORMATS, ROUNDINGS
from statusline_theme.template.literals import constants, is_literal, literal_address
from statusline_theme.template.nodes import ABSENT, Call, Expression, Template
from statusline_theme.template.reporter import Reporter
from statusline_theme.userfiles.problems import quoted

# Each of these parameters, named after its filter, takes one of a few words.
_CHOICES = {
    ("duration", "format"): DURATION_FORMATS,
    ("pad", "align"): ALIGNMENTS,
    ("shorten", "at"): CUTS,
    ("round", "method"): ROUNDINGS,
    ("bar", "round"): ROUNDINGS,
    ("pct", "round"): ROUNDINGS,
    ("tokens", "round"): ROUNDINGS,
}
_NUMBER_PARAMETERS = ("width", "cells", "parts", "places", "precision", "length", "pad")


def filter_names() -> list[str]:
    """Return the name of every filter."""
    return [name for table in filters.FILTER_TABLES for name in filters.table(table)]


def check_call(report: Reporter, at: int, call: Call, item: str | None) -> None:
    """Report arguments that the called function does not take, and constant text that a filter cannot use.

    `item` is the declared name of the subject's items, if the subject is a known list.
    """
    name = call["name"]
    signature = inspect.signature(filters.table(call["table"])[name])
    # The first two parameters are the runtime and the subject, which the author does not write.
    try:
        bound = signature.bind(None, None, *call["positional"], **call["named"])
    except TypeError as error:
        accepted = [part for part in list(signature.parameters)[2:] if not part.startswith("_")]
        report.error(at, f"{quoted(name)}: {error}", f"it takes ({', '.join(accepted)})" if accepted else "")
        return
    if call["table"] not in filters.FILTER_TABLES:
        return
    for parameter, given in list(bound.arguments.items())[2:]:
        kind = signature.parameters[parameter].kind
        if kind is inspect.Parameter.VAR_KEYWORD:
            _check_argument(report, at, name, "attribute", given.get("attribute", ABSENT), item)
        elif kind is inspect.Parameter.VAR_POSITIONAL:
            # All of a gradient's arguments are colours. Elsewhere only the first is known: it names a test or a filter.
            checked = given if name == "gradient" else given[:1]
            for argument in checked:
                _check_argument(report, at, name, parameter, argument, item)
        else:
            _check_argument(report, at, name, parameter, given, item)


def _check_argument(report: Reporter, at: int, name: str, parameter: str, given: Expression, item: str | None) -> None:
    """Check each constant text that one argument of the filter `name` is seen to take."""
    for value in constants(given):
        if not isinstance(value, str):
            continue
        if choices := _CHOICES.get((name, parameter)):
            if value not in choices:
                report.unknown(at, f"{name} {parameter}", value, choices)
        elif parameter in _NUMBER_PARAMETERS:
            report.error(at, f"{quoted(name)}: {quoted(parameter)} must be a number, not text")
        elif name == "style":
            report.check_style(at, value)
        elif name == "gradient":
            report.check_color(at, value)
        elif (name, parameter) == ("bar", "style"):
            if value not in report.surroundings.bars and not _may_be_bar_characters(value):
                report.unknown(at, "bar style", value, report.surroundings.bars)
        elif parameter == "test" and value not in filters.table("predicates"):
            report.unknown(at, "test", value, filters.table("predicates"))
        elif (name, parameter) == ("map", "arguments") and not filters.table_of_filter(value):
            report.unknown(at, "filter", value, filter_names())
        elif parameter == "attribute":
            report.check_attribute(at, item, value)


def _may_be_bar_characters(style: str) -> bool:
    """Whether a bar's style could be the author's own characters, and not a misspelt name."""
    is_word = len(style) > 2 and style.isascii() and style.isalpha()
    return bool(style) and not is_word


def note_colors(report: Reporter, call: Call) -> None:
    """Add to the theme's colours those of Rich's names that this filter call may ask for in a render."""
    name, arguments = _applied_filter(call)
    if name not in ("style", "gradient", None):
        return
    colors = report.surroundings.colors
    for argument in arguments:
        if name and argument["kind"] == "const":
            for word in str(argument["value"]).split():
                colors.knows(word)
        else:
            colors.learn_every_name()


def note_link(report: Reporter, at: int, call: Call, local_names: Collection[str]) -> None:
    """Add to the findings the address that this filter call may link to."""
    name, arguments = _applied_filter(call)
    if name not in ("link", None) or not arguments:
        return
    url: Template = [{"kind": "print", "value": call["named"].get("url", arguments[-1])}]
    if not is_literal(url) and any(group in local_names for group in TRUSTED_GROUPS):
        # Here `pr.url` may be a local and not the trusted field. Inside a block, nothing takes it for the field.
        url = [{"kind": "print", "value": {"kind": "block", "body": url}}]
    if name or not is_literal(url) or literal_address(url):
        report.findings.links.append((url, at))


def _applied_filter(call: Call) -> tuple[str | None, list[Expression]]:
    """Return the name and the arguments of the filter that a call applies, looking through `map`.

    The name is None if it is worked out from data, and so could be any.
    """
    name: str | None = call["name"]
    positional = call["positional"]
    while name == "map" and positional:
        first, *positional = positional
        name = str(first["value"]) if first["kind"] == "const" else None
    return name, [*positional, *call["named"].values()]
