"""Collects the errors and warnings of a file, each with its place, cause and likely fix."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from itertools import islice
from typing import Literal

from statusline_theme.userfiles.habits import habit_hint
from statusline_theme.userfiles.tree import Node, TomlFile

Severity = Literal["error", "warning"]

_MOST_PROBLEMS = 200
# Without this bound, suggestions would cost time in the square of a theme's size.
_MOST_CANDIDATES = 500
_WHERE_TO_LOOK_UP = {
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
    """One error or warning: what is wrong, how to mend it, and where it is."""

    severity: Severity
    message: str
    hint: str = ""
    # A problem with a flag or a name has no file.
    file: TomlFile | None = None
    offset: int = 0

    @property
    def line(self) -> int:
        """The number of the problem's line, from 1. Without a file it is 0."""
        return self.file.text.count("\n", 0, self.offset) + 1 if self.file else 0

    @property
    def column(self) -> int:
        """The number of the problem's column, from 1. Without a file it is 0."""
        return self.offset - self.file.text.rfind("\n", 0, self.offset) if self.file else 0

    @property
    def source_line(self) -> str:
        """The text of the line that the problem is on."""
        return self.file.text.split("\n")[self.line - 1] if self.file else ""

    @property
    def place(self) -> str:
        """The start of a message, `PATH:LINE:COLUMN: `. Without a file it is empty."""
        return f"{self.file.shown_as}:{self.line}:{self.column}: " if self.file else ""

    def details(self) -> str:
        """Return the problem in full: `PATH:LINE:COLUMN: severity: cause; hint`."""
        return f"{self.place}{self.severity}: {self._message_with_hint()}"

    def summary(self) -> str:
        """Return the problem in a form short enough for a status line: `FILE:LINE: cause; hint`."""
        place = f"{os.path.basename(self.file.path)}:{self.line}: " if self.file else ""
        return f"{place}{self._message_with_hint()}"

    def _message_with_hint(self) -> str:
        """Return the message, followed by the hint if there is one."""
        return f"{self.message}; {self.hint}" if self.hint else self.message


class Problems:
    """The problems found so far, each only once. `failed` says whether any of them is an error."""

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}
        self.failed = False

    def add(self, problem: Problem) -> None:
        """Record a problem."""
        if problem.severity == "error":
            self.failed = True
        self._problems[problem] = None

    def is_full(self) -> bool:
        """Whether there is an error among so many problems that no more are worth recording."""
        return self.failed and len(self._problems) >= _MOST_PROBLEMS

    def error(self, node: Node, message: str, hint: str = "", *, on_key: bool = False, at: int | None = None) -> None:
        """Record an error at the node's value, at its key, or at the index `at` in its text."""
        self._report("error", node, message, hint, on_key, at)

    def warn(self, node: Node, message: str, hint: str = "", *, on_key: bool = False, at: int | None = None) -> None:
        """Record a warning at the node's value, at its key, or at the index `at` in its text."""
        self._report("warning", node, message, hint, on_key, at)

    def unknown(
        self, node: Node, kind: str, name: str, known: Iterable[str], *, on_key: bool = False, at: int | None = None
    ) -> None:
        """Record an error for a name that is not among the known ones, with a hint at what was meant."""
        if not self.is_full():
            self.error(node, f"unknown {kind} {quoted(name)}", hint_for(kind, name, known), on_key=on_key, at=at)

    def _report(self, severity: Severity, node: Node, message: str, hint: str, on_key: bool, at: int | None) -> None:
        """Record a problem at its place in the node's file, unless there are too many already."""
        if not self.is_full():
            offset = node.file.positions.offset(node.path, on_key, at)
            self.add(Problem(severity, message, hint, node.file, offset))

    def all(self) -> list[Problem]:
        """Return the errors and warnings, sorted by file and by place in it."""
        return sorted(self._problems, key=lambda found: (found.file.path if found.file else "", found.offset))

    def errors(self) -> list[Problem]:
        """Return only the errors, sorted by file and by place in it."""
        return [problem for problem in self.all() if problem.severity == "error"]


def quoted(name: object) -> str:
    """Return a name in single quotes for a message, cut to 80 characters."""
    text = str(name)
    return f"'{text}'" if len(text) <= 80 else f"'{text[:77]}...'"


def closest_name(name: str, known: Iterable[str]) -> str | None:
    """Return the known name of which this one is most likely a misspelling, or None if none is near enough."""
    candidates = {candidate[:80].lower(): candidate for candidate in islice(known, _MOST_CANDIDATES)}
    typed = name[:80].strip().lower()
    matches = [match for match in get_close_matches(typed, candidates) if _is_likely_typo(typed, match)]
    if not matches:
        return None
    # The same letters in another order come first, since difflib takes a swap for a worse typo than a missing letter.
    best = min(matches, key=lambda match: sorted(match) != sorted(typed))
    return candidates[best]


def _is_likely_typo(typed: str, name: str) -> bool:
    """Whether someone who typed this probably meant the name.

    difflib alone finds 'rest' for 'rocket', and a wrong guess is worse than none.
    """
    # Each `in` uses up the iterator as far as its letter, so the letters must come in order.
    letters = iter(name)
    is_abbreviation = typed[:1] == name[:1] and all(letter in letters for letter in typed)
    has_extra_word = typed.startswith((f"{name}-", f"{name}_"))
    has_extra_letter = name in (typed[:-1], typed[1:])
    has_one_wrong_letter = len(typed) == len(name) and sum(map(str.__ne__, typed, name)) == 1
    has_swapped_letters = sorted(typed) == sorted(name)
    if is_abbreviation or has_extra_word or has_extra_letter or has_one_wrong_letter or has_swapped_letters:
        return True
    return SequenceMatcher(None, typed, name).ratio() > 0.73


def hint_for(kind: str, name: str, known: Iterable[str]) -> str:
    """Return a hint for an unknown name: what was most likely meant, or else where to look it up."""
    known = list(known)
    return habit_hint(kind, name, known) or suggestion(name, known) or _WHERE_TO_LOOK_UP.get(kind, "")


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return "did you mean …?" for a misspelt name, or else the known names if they are few, or else nothing."""
    known = list(known)
    if match := closest_name(name, known):
        return f"did you mean {quoted(match)}?"
    return f"choose from {', '.join(known)}" if 0 < len(known) <= 16 else ""
