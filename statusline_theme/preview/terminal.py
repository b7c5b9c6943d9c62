"""What every preview shares: drawing with errors as messages, and the widths to show."""

from collections.abc import Iterator
from typing import TypeVar

from statusline_theme.engine import Request, Result, render
from statusline_theme.errors import UserError
from statusline_theme.limits import LimitError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compilation, Compiled
from statusline_theme.userfiles.tree import place_of

T = TypeVar("T")

_NARROWER = (80, 60, 40, 20)


def sound_or_error(compilation: Compilation) -> Compiled:
    """For a list of themes, where a broken one has room only for its first error."""
    if not compilation.sound:
        raise UserError(compilation.problems.errors()[0].summary())
    return compilation.sound


def drawn(request: Request, environment: Environment) -> Result:
    """Rendered and drawn. A theme that passes a limit is an error here, where a host's call would show the default."""
    result = render(request, environment)
    try:
        result.drawing()
    except LimitError as error:
        raise UserError(f"{place_of(error.origin)}: {error}" if error.origin else str(error)) from None
    return result


def views(chosen: list[T], widths: list[int], terminal: int, tour: bool) -> Iterator[tuple[T, int]]:
    """Each sample at each width. Without `widths`, from the terminal's down; in a `tour`, only for the first sample."""
    narrowing = [terminal, *(width for width in _NARROWER if width < terminal)]
    for index, sample in enumerate(chosen):
        for width in widths or ([terminal] if tour and index else narrowing):
            yield sample, width
