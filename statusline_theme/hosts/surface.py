"""The type that names what a host can ask us to draw."""

from typing import Literal

# A host asks for the status line, a row for each subagent, or the window's title.
Surface = Literal["line", "subagents", "title"]
