"""The flags of `render`, read by hand because a CLI library takes longer to import than a whole render."""

from __future__ import annotations

from statusline_theme import hosts, limits
from statusline_theme.render import DEPTHS, GLYPH_SETS, LOOKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SURFACES = ("line", "subagents", "title")
_CHOICES = {"glyphs": GLYPH_SETS, "look": LOOKS, "color": DEPTHS, "surface": SURFACES}


def parse_options(words: list[str]) -> tuple[dict[str, Any], str | None]:
    """The flags that make sense, and a complaint about the first that does not."""
    options: dict[str, Any] = {}
    complaints = []
    remaining = iter(words)
    for word in remaining:
        name, has_value, value = word.removeprefix("--").partition("=")
        if word == "--read-only":
            options[name] = True
        elif word.startswith("--") and name in ("theme", "palette", "host", "width", "now", "chain", *_CHOICES):
            try:
                options[name] = _converted(name, value if has_value else next(remaining, ""))
            except ValueError as error:
                complaints.append(f"--{name} takes {error}")
        else:
            complaints.append(f"unknown option {word}")
    return options, complaints[0] if complaints else None


def _converted(name: str, value: str) -> Any:
    if name in ("width", "now"):
        if not value.removeprefix("-").replace(".", "", 1).isdecimal() or len(value) > 30:
            raise ValueError("a number")
        # Like COLUMNS, a width below 1 means that it is unknown.
        return float(value) if name == "now" else min(max(int(float(value)), 0), limits.COLUMNS)
    choices = hosts.names() if name == "host" else _CHOICES.get(name)
    if not value or (choices and value not in choices):
        raise ValueError(f"one of {', '.join(choices)}" if choices else "a name")
    return value
