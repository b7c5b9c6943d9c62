"""Turns text and colours from another tool's file into safe parts of templates and styles."""

import json
import re

from statusline_theme.drawing.ansi import without_codes
from statusline_theme.drawing.spans import clean


def plain(text: str) -> str:
    """Return the text on one row, without escape codes or control characters."""
    return clean(without_codes(text))


def quoted(text: str) -> str:
    """Return the text as a string literal for a template's expression."""
    text = plain(text)
    return json.dumps(text, ensure_ascii=False) if "'" in text or "\\" in text else f"'{text}'"


def literal(text: str) -> str:
    """Return a template that prints exactly this text, whatever stands next to it."""
    return as_template(quoted(text)) if "{" in text else plain(text)


def as_template(expression: str) -> str:
    """Return a template that prints the expression: `{{ expression }}`."""
    return f"{{{{ {expression} }}}}"


def filtered(template: str, call: str) -> str:
    """Return a template that passes all that `template` prints through a filter, such as `style('dim')`."""
    return f"{{% filter {call} %}}{template}{{% endfilter %}}"


def snake_case(name: str) -> str:
    """Return a camel-case name as we write it: `bright_blue` for `brightBlue`."""
    return re.sub("(?<=.)([A-Z])", r"_\1", name).lower()


def hex_color(text: str) -> str | None:
    """Return `#rrggbb` for three or six hex digits, with or without a `#`, and None for anything else."""
    match = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text.strip().lower())
    if not match:
        return None
    digits = match[1]
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    return f"#{digits}"


def style_of(color: str | None = None, fill: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """Return a style such as `bold red on blue`. The colours are not checked, so they must be valid."""
    words = []
    if bold:
        words.append("bold")
    if dim:
        words.append("dim")
    if color:
        words.append(color)
    if fill:
        words.append(f"on {fill}")
    return " ".join(words)
