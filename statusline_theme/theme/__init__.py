"""Themes: find, merge, check and compile one, cache it, and evaluate its rows."""

from __future__ import annotations

import marshal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.hosts.surface import Surface
    from statusline_theme.theme.model import Line, Theme


def unpack_lines(theme: Theme, surface: Surface) -> list[Line]:
    lines: list[Line] = marshal.loads(theme["surfaces"][surface]["packed_lines"])
    return lines


def is_path(theme: str) -> bool:
    """Whether a theme is given by its path rather than by its name."""
    return "/" in theme or "\\" in theme or theme.endswith(".toml")
