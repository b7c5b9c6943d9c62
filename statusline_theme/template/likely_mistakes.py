"""Recognizes what compiles but cannot be meant. `check` shows each cause and fix, and the theme still renders."""

import re

from statusline_theme.sources.catalog import FIELDS, ROOTS
from statusline_theme.userfiles.problems import quoted

_DIRECTIVE = re.compile(r"%%|%(\([^()]*\))?[-#0 +]*(\*|\d*)(?:\.(\*|\d*))?[hlL]?(.?)", re.DOTALL)
_CONVERSIONS = frozenset("diouxXeEfFgGcrsa")
_IN_OTHER_SYNTAX = re.compile(r"\$?\{ ?([a-z_.]{1,60}) ?\}|\$([a-z_.]{1,60})")

FORMATTING_FILTERS = ("pct", "tokens", "money", "duration", "clock", "thousands", "in_units")
COMPARES_TEXT = (
    "this compares text with a number, so the data makes no difference",
    "compare the field itself with a number: no quotes, and no filter such as pct",
)


def unbraced_mistake(text: str, is_whole: bool) -> tuple[str, str] | None:
    """Return a cause and a fix if fixed text seems to name a field, or to hold another tool's markup.

    `is_whole` says that the text is all of its template.
    """
    if is_whole and "." in text and text in FIELDS:
        return f"this shows the words {quoted(text)}, not the field", f"write {{{{ {text} }}}}"
    for found in _IN_OTHER_SYNTAX.finditer(text):
        name = found[1] or found[2]
        if name in FIELDS or name in ROOTS:
            return f"{quoted(found[0])} is shown just as it is written", "a field goes in two braces: {{ model.name }}"
    if re.search(r"\[/(red|green|yellow|blue|bold|dim)\]", text):
        return "tags are shown just as they are written", "use the `style` key, or {{ 'part' | style('red') }}"
    return None


def clock_mistake(pattern: object) -> tuple[str, str] | None:
    """Return a cause and a fix if a format for the `clock` filter holds no part of the time."""
    if isinstance(pattern, str) and pattern and "%" not in pattern:
        return f"the format {quoted(pattern)} holds no part of the time", "write it as for strftime, such as '%H:%M'"
    return None


def pattern_mistake(pattern: str, values: int | None) -> tuple[str, str] | None:
    """Return a cause and a fix if a printf pattern can never be filled. `values` is how many it gets, if known."""
    places = 0
    hint = "write one %s, %d or %.1f for each value, and %% for a percent sign"
    for found in _DIRECTIVE.finditer(pattern):
        if found[0] == "%%":
            continue
        key, width, precision, conversion = found.groups()
        if conversion not in _CONVERSIONS:
            if conversion in (",", "_", "'"):
                hint = "a pattern cannot group thousands: write %d, or use the `tokens` filter"
            return f"the pattern {quoted(pattern)} can never be filled: {quoted(found[0])} means nothing", hint
        if key:
            values = None
        places += 1 + [width, precision].count("*")
    if values is not None and values != places:
        return f"the pattern {quoted(pattern)} can never be filled: it takes {places} and is given {values}", hint
    return None


def is_percent_of_whole(declared: str | None) -> bool:
    """Whether a field runs from 0 to 100. A pace is a difference, for which half a point is a fair limit."""
    return declared in FIELDS and FIELDS[declared].kind == "percent" and declared != "window.pace"


def fraction_mistake(figure: object) -> tuple[str, str] | None:
    """Return a cause and a fix if a figure that a percent is compared with looks like a fraction of 1."""
    if isinstance(figure, float) and 0 < figure < 1:
        return f"a percent runs from 0 to 100, so {figure:g} is less than 1%", f"write {figure * 100:g}"
    return None
