"""Problems in a file, each with its place, cause and likely fix."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from typing import Literal

from statusline_theme.userfiles.habits import habit_hint
from statusline_theme.userfiles.tree import Node, TomlFile

Severity = Literal["error", "warning"]

_MOST_PROBLEMS = 200
# Suggestions cost time in the square of a theme's size.
_MOST_CANDIDATES = 500
_LOOK_UP = {
    "segment": "`statusline-theme list segments` shows them all",
    "field": "`statusline-theme list fields` shows them all",
    "filter": "`statusline-theme list filters` shows them all",
    "test": "`statusline-theme docs filters` lists the tests",
    "method": "`statusline-theme docs filters` lists the methods",
    "glyph": "`statusline-theme docs palettes` lists the glyphs, and [icons] adds your own",
    "colour or style": "use text, muted, accent, ok, warn, danger, info, a name such as red, or #ff8800",
}


@dataclass(frozen=True)
class Problem:
    severity: Severity
    message: str
    hint: str = ""
    # None for a problem with a flag or a name, rather than with a file.
    file: TomlFile | None = None
    offset: int = 0

    @property
    def line(self) -> int:
        return self.file.text.count("\n", 0, self.offset) + 1 if self.file else 0

    @property
    def column(self) -> int:
        return self.offset - self.file.text.rfind("\n", 0, self.offset) if self.file else 0

    @property
    def source_line(self) -> str:
        return self.file.text.split("\n")[self.line - 1] if self.file else ""

    @property
    def place(self) -> str:
        return f"{self.file.shown_as}:{self.line}:{self.column}: " if self.file else ""

    def details(self) -> str:
        return f"{self.place}{self.severity}: {self.message}{f'; {self.hint}' if self.hint else ''}"

    def summary(self) -> str:
        """One row, short enough for a status line: `FILE:LINE: cause`."""
        place = f"{os.path.basename(self.file.path)}:{self.line}: " if self.file else ""
        return f"{place}{self.message}{f'; {self.hint}' if self.hint else ''}"


class Problems:
    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}
        self.failed = False

    def add(self, problem: Problem) -> None:
        self.failed |= problem.severity == "error"
        self._found[problem] = None

    def is_full(self) -> bool:
        return self.failed and len(self._found) >= _MOST_PROBLEMS

    def error(self, node: Node, message: str, hint: str = "", *, on_key: bool = False, at: int | None = None) -> None:
        self._report("error", node, message, hint, on_key, at)

    def warn(self, node: Node, message: str, hint: str = "", *, on_key: bool = False, at: int | None = None) -> None:
        self._report("warning", node, message, hint, on_key, at)

    def unknown(
        self, node: Node, kind: str, name: str, known: Iterable[str], *, on_key: bool = False, at: int | None = None
    ) -> None:
        if not self.is_full():
            self.error(node, f"unknown {kind} {quoted(name)}", hint_for(kind, name, known), on_key=on_key, at=at)

    def _report(self, severity: Severity, node: Node, message: str, hint: str, on_key: bool, at: int | None) -> None:
        if not self.is_full():
            offset = node.file.positions.offset(node.path, on_key, at)
            self.add(Problem(severity, message, hint, node.file, offset))

    def all(self) -> list[Problem]:
        return sorted(self._found, key=lambda found: (found.file.path if found.file else "", found.offset))

    def errors(self) -> list[Problem]:
        return [problem for problem in self.all() if problem.severity == "error"]


def quoted(name: object) -> str:
    text = str(name)
    return f"'{text}'" if len(text) <= 80 else f"'{text[:77]}...'"


def closest(name: str, known: Iterable[str]) -> str | None:
    candidates = {candidate[:80].lower(): candidate for candidate in list(known)[:_MOST_CANDIDATES]}
    typed = name[:80].strip().lower()
    matches = [match for match in get_close_matches(typed, candidates) if _is_slip(typed, match)]
    # difflib takes two swapped letters for a worse slip than a missing one.
    return candidates[min(matches, key=lambda match: sorted(match) != sorted(typed))] if matches else None


def _is_slip(typed: str, name: str) -> bool:
    """difflib alone finds 'rest' for 'rocket', and a wrong guess is worse than none."""
    letters = iter(name)
    is_abbreviation = typed[:1] == name[:1] and all(letter in letters for letter in typed)
    is_abbreviation |= typed.startswith((f"{name}-", f"{name}_")) or name in (typed[:-1], typed[1:])
    is_one_off = len(typed) == len(name) and sum(map(str.__ne__, typed, name)) == 1
    return (
        is_abbreviation
        or is_one_off
        or sorted(typed) == sorted(name)
        or SequenceMatcher(None, typed, name).ratio() > 0.73
    )


def hint_for(kind: str, name: str, known: Iterable[str]) -> str:
    """For an unknown name: what was most likely meant, or else where to look it up."""
    known = list(known)
    return habit_hint(kind, name, known) or suggestion(name, known) or _LOOK_UP.get(kind, "")


def suggestion(name: str, known: Iterable[str]) -> str:
    known = list(known)
    if match := closest(name, known):
        return f"did you mean {quoted(match)}?"
    return f"choose from {', '.join(known)}" if 0 < len(known) <= 16 else ""
