"""Helpers that every preview shares: drawing as the host does, with errors as messages, and choosing widths."""

from collections.abc import Iterator
from typing import TypeVar

from statusline_theme.engine import Request, Result, render
from statusline_theme.errors import UserError
from statusline_theme.limits import LimitError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compilation, Compiled
from statusline_theme.userfiles.tree import place_of

T = TypeVar("T")

_NARROWER_WIDTHS = (80, 60, 40, 20)


def valid_theme_or_error(compilation: Compilation) -> Compiled:
    """Return the compiled theme, or raise a UserError with its first error.

    In a list of themes, a broken one has room for no more than that.
    """
    if not compilation.valid_theme:
        raise UserError(compilation.problems.errors()[0].summary())
    return compilation.valid_theme


def render_and_draw(request: Request, environment: Environment) -> Result:
    """Render a request, draw its line, and return the result.

    A theme that passes a limit raises a UserError here, where a host's call would show the default theme.
    """
    return drawn(render(request, environment))


def drawn(result: Result) -> Result:
    """Draw a result's line, and return the same result. Raise UserError if its theme passes a limit."""
    try:
        result.drawing()
    except LimitError as error:
        raise UserError(f"{place_of(error.origin)}: {error}" if error.origin else str(error)) from None
    return result


def rows_as_shown(result: Result, links: bool = True) -> list[str]:
    """Return the rows with escape codes that make a terminal show them as the host does."""
    shown = result.drawing().as_shown(result.host.text_grey(result.query.environment))
    return shown.encoded(links and result.settings.links, result.host.characters_per_row)


def samples_with_widths(chosen: list[T], widths: list[int], terminal: int, tour: bool) -> Iterator[tuple[T, int]]:
    """Yield each chosen sample with each width to preview it at.

    Without `widths`, these are the terminal's width and some narrower ones. In a `tour`, only the first sample gets
    the narrower ones.
    """
    narrower = [width for width in _NARROWER_WIDTHS if width < terminal]
    for index, sample in enumerate(chosen):
        default_widths = [terminal] if tour and index > 0 else [terminal, *narrower]
        for width in widths or default_widths:
            yield sample, width
