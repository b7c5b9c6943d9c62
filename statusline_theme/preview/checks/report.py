"""Collects the warnings about one theme."""

from statusline_theme.theme.compile import Compiled
from statusline_theme.userfiles.problems import Problems
from statusline_theme.userfiles.tree import Node


class Report:
    """Only the author's own files get warnings, and a bundled theme when it is the one being checked."""

    def __init__(self, compiled: Compiled, problems: Problems) -> None:
        self.problems = problems
        # The top table of each of those files; the one being checked is last.
        self.own_files = [*(node for node in compiled.lineage[:-1] if not node.file.is_bundled), compiled.lineage[-1]]

    def warn(self, node: Node, message: str, hint: str, at: int | None = None, on_key: bool = False) -> None:
        if any(node.file is root.file for root in self.own_files):
            self.problems.warn(node, message, hint, at=at, on_key=on_key)
