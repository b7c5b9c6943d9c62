"""Lists what the rows and segments of a compiled theme hold, for the code that checks and explains a theme."""

from statusline_theme.template.findings import Findings
from statusline_theme.userfiles.tree import Node


def row_members(row: Node) -> list[Node]:
    """Return the nodes of the segment names and inline templates in a row, from left to right, with groups opened."""
    members: list[Node] = []
    for entry in row.array("left") + row.array("right"):
        is_group = isinstance(entry.value, list)
        members += entry.value if is_group else [entry]
    return members


def names_read(findings: list[Findings]) -> list[str]:
    """Return the dotted names that these templates read, each once, in the order in which they first appear."""
    return list(dict.fromkeys(name for found in findings for name in found.reads))
