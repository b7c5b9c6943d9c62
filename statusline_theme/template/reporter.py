"""Reports the problems of one template, each at the place where its author can fix it."""

from collections.abc import Collection

import jinja2.nodes

from statusline_theme.template import names
from statusline_theme.template.findings import Findings, Surroundings
from statusline_theme.userfiles.problems import quoted
from statusline_theme.userfiles.tree import Node


class Reporter:
    """Records the errors and likely mistakes of one template. Each `at` is an offset in the template's text."""

    def __init__(self, source: Node, surroundings: Surroundings) -> None:
        self.source = source
        self.surroundings = surroundings
        self.findings = Findings(source)
        # The text variables that the template reads and that the theme's author has set.
        self.authors_variables: list[Node] = []

    def error(self, at: int, message: str, hint: str = "") -> None:
        """Record an error, which keeps the theme from being drawn."""
        node, place = self._place_to_blame(at)
        self.surroundings.problems.error(node, message, hint, at=place)

    def unknown(self, at: int, kind: str, name: str, known: Collection[str]) -> None:
        """Record the error that a name is not among the known ones of its kind."""
        node, place = self._place_to_blame(self.find(name, at), name)
        self.surroundings.problems.unknown(node, kind, name, known, at=place)

    def mistake(self, at: int, cause_and_fix: tuple[str, str] | None) -> None:
        """Record a likely mistake for `check`, if there is one. The theme is still drawn."""
        if cause_and_fix:
            cause, fix = cause_and_fix
            self.findings.mistakes.append((cause, fix, at))

    def check_style(self, at: int, words: str) -> None:
        """Record an error if the words are not a style."""
        node, place = self._place_to_blame(at, words)
        self.surroundings.colors.style(words, node, place)

    def check_color(self, at: int, word: str) -> None:
        """Record an error if the word is not a colour."""
        if not self.surroundings.colors.knows(word):
            self.surroundings.colors.report_unknown(word, self.source, at)

    def check_attribute(self, at: int, item: str | None, attribute: str) -> None:
        """Record an error for each name in a filter's `attribute` that items of the declared name `item` lack."""
        known = names.members(item) if item else None
        for key in attribute.split(","):
            if self.check_public(at, key) and known is not None and key.partition(".")[0] not in known:
                self.unknown(at, "field", key, known)

    def check_public(self, at: int, name: str) -> bool:
        """Return whether a template may use this name, and record an error if it starts with an underscore."""
        if name.startswith("_"):
            self.error(self.find(name, at), f"names that start with '_' are not supported: {quoted(name)}")
            return False
        return True

    def find(self, text: str, start: int) -> int:
        """Return the offset of the text in the template from `start` on, or `start` if it is not there."""
        return max(self.source.value.find(text, start), start)

    def _place_to_blame(self, at: int, value: str | None = None) -> tuple[Node, int | None]:
        """Return the value and the offset in it at which to report a problem.

        A bundled template goes wrong only through a variable that the author has set, so that variable is blamed.
        """
        for variable in self.authors_variables:
            if value in (None, variable.value) and self.source.file.is_bundled:
                return variable, None
        return self.source, at


def start_of(node: jinja2.nodes.Node) -> int:
    """Return the offset at which an expression begins. Its own `lineno` may be that of an operator inside it."""
    return min([node.lineno, *(name.lineno for name in node.find_all(jinja2.nodes.Name))])
