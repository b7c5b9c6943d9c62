"""Prints the problems of a theme or of the config as a compiler would, with a mark under the faulty text."""

from wcwidth import width

from statusline_theme.cli.console import say
from statusline_theme.drawing.spans import clean
from statusline_theme.userfiles.problems import Problem

# A longer line of the file is cut down to the part around the problem.
_EXCERPT_CHARACTERS = 120


def show_problems(problems: list[Problem], error: bool = False, in_file: bool = True) -> None:
    """Print each problem with its place, its line of the file and its hint.

    Without `in_file` no place is named, which suits a change that the user made without seeing the file.
    """
    for problem in problems:
        style = "bold red" if problem.severity == "error" else "bold yellow"
        place = problem.place if in_file else ""
        say((place, "bold"), (f"{problem.severity}: ", style), problem.message, error=error)
        if problem.file:
            line_number = problem.line if in_file else ""
            before, after = _excerpt(problem.source_line, problem.column - 1)
            say((f"{line_number:>5} | ", "blue"), before + after, error=error)
            say(("      | ", "blue"), " " * width(clean(before)), ("^", style), error=error)
        if problem.hint:
            say(("      = ", "blue"), problem.hint, error=error)


def _excerpt(line: str, index: int) -> tuple[str, str]:
    """Return the text before and after a place in a line, with an ellipsis at each end that was cut."""
    start = 0
    if len(line) > _EXCERPT_CHARACTERS:
        start = max(index - _EXCERPT_CHARACTERS // 2, 0)
    end = start + _EXCERPT_CHARACTERS
    before = line[start:index]
    after = line[index:end]
    if start > 0:
        before = "…" + before
    if end < len(line):
        after += "…"
    return before, after
