"""Printing and asking. Text is never read as markup, and never reaches the terminal with control characters."""

import shutil
import sys

import typer
from rich.console import Console

from statusline_theme.drawing.spans import clean
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import Part, styled_text


def console(error: bool = False) -> Console:
    """Return a Rich console that takes text literally, for standard output or else standard error."""
    return Console(stderr=error, markup=False, emoji=False, highlight=False)


def say(*parts: Part, error: bool = False, wraps: bool = False) -> None:
    """Print the parts as one line.

    Prose that `wraps` is broken between words. Otherwise the line stays whole, so that a command in it can be copied.
    """
    screen = console(error)
    screen.print(styled_text(*parts), soft_wrap=not (wraps and screen.is_terminal))


def show_note(text: str, error: bool = False, wraps: bool = False) -> None:
    """Print a line that begins with "note:"."""
    say(("note: ", "yellow"), text, error=error, wraps=wraps)


def show_warning(text: str) -> None:
    """Print a line that begins with "warning:" on standard error."""
    say(("warning: ", "bold yellow"), text, error=True)


def show_error(text: str) -> None:
    """Print a line that begins with "error:" on standard error."""
    say(("error: ", "bold red"), text, error=True)


def show_rows(rows: list[str], indent: str = "") -> None:
    """Print rows that the engine has drawn, with their escape codes."""
    for row in rows:
        print(indent + row, flush=True)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 error" or "2 errors"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def terminal_width(indent: str = "") -> int:
    """Return how many cells a row of the terminal has, after this indent."""
    columns = shutil.get_terminal_size((100, 24)).columns
    return max(columns - len(indent), 1)


def can_ask() -> bool:
    """Whether standard input is a terminal, at which the user can answer a question."""
    if sys.platform == "win32":
        from statusline_theme.system import windows_console

        return windows_console.is_console(0)
    return sys.stdin.isatty()


def is_interactive() -> bool:
    """Whether both standard input and standard output are a terminal."""
    return can_ask() and sys.stdout.isatty()


def confirmed(question: str, yes: bool, default: bool = False) -> bool:
    """Whether the user agrees, by `--yes` or when asked. Raises UserError if there is no terminal to ask in."""
    if yes:
        return True
    if not can_ask():
        raise UserError("nothing was changed: there is no terminal to ask in; pass --yes to go ahead")
    return typer.confirm(clean(question), default=default)
