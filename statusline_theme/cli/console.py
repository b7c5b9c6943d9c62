"""Printing and asking. Text is never read as markup, and never reaches the terminal with control characters."""

import shutil
import sys

import typer
from rich.console import Console
from rich.text import Text
from wcwidth import width

from statusline_theme.drawing.spans import clean
from statusline_theme.errors import UserError
from statusline_theme.userfiles.problems import Problem

_CONTEXT_CHARACTERS = 60

# Text, or text and its Rich style.
Part = str | tuple[str, str]


def console(error: bool = False) -> Console:
    return Console(stderr=error, markup=False, emoji=False, highlight=False)


def text_of(*parts: Part) -> Text:
    return Text.assemble(*[clean(part) if isinstance(part, str) else (clean(part[0]), part[1]) for part in parts])


def say(*parts: Part, error: bool = False, wraps: bool = False) -> None:
    """Prose that `wraps` is broken between words. Otherwise a line stays whole, so that a command can be copied."""
    screen = console(error)
    screen.print(text_of(*parts), soft_wrap=not (wraps and screen.is_terminal))


def show_rows(rows: list[str], indent: str = "") -> None:
    """Rows that the engine has drawn, with their escape codes."""
    for row in rows:
        print(indent + row, flush=True)


def terminal_width() -> int:
    return shutil.get_terminal_size((100, 24)).columns


def can_ask() -> bool:
    if sys.platform == "win32":
        from statusline_theme.system import windows_console

        return windows_console.is_console(0)
    return sys.stdin.isatty()


def confirmed(question: str, yes: bool, default: bool = False) -> bool:
    if yes:
        return True
    if not can_ask():
        raise UserError("nothing was changed: there is no terminal to ask in; pass --yes to go ahead")
    return typer.confirm(clean(question), default=default)


def show_problems(problems: list[Problem], error: bool = False, in_file: bool = True) -> None:
    """Without `in_file`, for a change that the user made without seeing the file, no place in it is named."""
    for problem in problems:
        style = "bold red" if problem.severity == "error" else "bold yellow"
        say((problem.place * in_file, "bold"), (f"{problem.severity}: ", style), problem.message, error=error)
        if problem.file:
            line, column = problem.source_line, problem.column - 1
            start = max(column - _CONTEXT_CHARACTERS, 0) if len(line) > 2 * _CONTEXT_CHARACTERS else 0
            before = "…" * bool(start) + line[start:column]
            after = line[column : start + 2 * _CONTEXT_CHARACTERS] + "…" * (len(line) > start + 2 * _CONTEXT_CHARACTERS)
            say((f"{problem.line if in_file else '':>5} | ", "blue"), before + after, error=error)
            say(("      | ", "blue"), " " * width(clean(before)), ("^", style), error=error)
        if problem.hint:
            say(("      = ", "blue"), problem.hint, error=error)
