"""Text and colours from another tool's file, made safe to stand in a template."""

import json
import re

from statusline_theme.drawing.ansi import without_codes
from statusline_theme.drawing.spans import clean


def plain(text: str) -> str:
    """On one row, and without escape codes."""
    return clean(without_codes(text))


def quoted(text: str) -> str:
    """As a string in an expression."""
    text = plain(text)
    return json.dumps(text, ensure_ascii=False) if "'" in text or "\\" in text else f"'{text}'"


def literal(text: str) -> str:
    """As a template that prints just that text, whatever stands next to it."""
    return shown(quoted(text)) if "{" in text else plain(text)


def shown(expression: str) -> str:
    """As a template."""
    return f"{{{{ {expression} }}}}"


def filtered(template: str, call: str) -> str:
    """All that the template prints, through a filter such as `style('dim')`."""
    return f"{{% filter {call} %}}{template}{{% endfilter %}}"


def hex_color(text: str) -> str | None:
    """`#rrggbb`, from three or six digits with or without the `#`. None for anything else."""
    if not (match := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", text.strip().lower())):
        return None
    return "#" + "".join(digit * (6 // len(match[1])) for digit in match[1])


def style_of(color: str | None = None, fill: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """Style words, from colours that are known to be sound."""
    return " ".join(filter(None, ["bold" * bold, "dim" * dim, color, fill and f"on {fill}"]))
