"""Collects the warnings about one theme."""

from statusline_theme.theme.compile import Compiled
from statusline_theme.userfiles.problems import Problems
from statusline_theme.userfiles.tree import Node


class Report:
    """Collects the warnings about a theme, keeping only those that its author can act on.

    These are the warnings in the author's own files, and in a bundled theme when that is the one being checked.
    """

    def __init__(self, compiled: Compiled, problems: Problems) -> None:
        self.problems = problems
        *parents, checked = compiled.lineage
        own_parents = [node for node in parents if not node.file.is_bundled]
        # This holds the top table of each of those files. The one being checked is last.
        self.own_files = [*own_parents, checked]

    def warn(self, node: Node, message: str, hint: str, at: int | None = None, on_key: bool = False) -> None:
        """Add a warning at a node, unless the node is in a file that is not the author's."""
        if any(node.file is root.file for root in self.own_files):
            self.problems.warn(node, message, hint, at=at, on_key=on_key)
