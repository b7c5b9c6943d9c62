"""A type that a render needs only by name, and so never imports."""

from typing import Literal

# What a host can ask us to draw: the status line, a row for each subagent, or the window's title.
Surface = Literal["line", "subagents", "title"]
