"""Draws a theme in every scenario, to find what only a drawing shows, such as a passed limit or forms out of order."""

from collections.abc import Sequence
from itertools import pairwise

from statusline_theme.drawing.segments import Piece
from statusline_theme.engine import render
from statusline_theme.limits import LimitError
from statusline_theme.preview.checks.report import Report
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.layout import Definition
from statusline_theme.userfiles.problems import Problems
from statusline_theme.userfiles.tree import Node
from statusline_theme.values import Value

_WIDTH = 120


def check_by_drawing(compiled: Compiled, report: Report, environment: Environment) -> None:
    """Draw a theme in every scenario, and report a passed limit, or else at most one warning for each segment."""
    warned = set()
    for scenario in scenarios().values():
        try:
            render(scenario.request(compiled.theme, _WIDTH, surface="title"), environment).drawing()
            drawing = render(scenario.request(compiled.theme, _WIDTH), environment).drawing()
        except LimitError as error:
            report_passed_limit(error, compiled, report.problems)
            return
        pieces = [piece for row in drawing.rows for piece in row.all_pieces]
        for piece in pieces:
            if piece.name in warned:
                continue
            segment = compiled.layout.segments[piece.name]
            if (
                _warn_of_longer_form(piece, segment, report)
                or _warn_of_mismatch(piece, segment, report)
                or _warn_of_value_that_is_no_number(piece, segment, report)
            ):
                warned.add(piece.name)


def report_passed_limit(error: LimitError, compiled: Compiled, problems: Problems) -> None:
    """Add an error for a limit that a drawing passed, at the place in the theme that passed it if that is known."""
    path, key_path = error.origin or (compiled.lineage[-1].file.path, ())
    file = next(root.file for root in compiled.lineage if root.file.path == path)
    problems.error(Node(None, file, key_path), str(error))


def describe_mismatch(operation: str, operands: Sequence[Value]) -> tuple[str, str]:
    """Return a message and a likely fix for a filter or operator that was given the wrong kind of value."""
    kinds = " and ".join(map(_describe_kind, operands))
    if isinstance(operands[0], dict):
        some_keys = list(operands[0])[:10]
        hint = f"name one of them: {', '.join(map(str, some_keys))}"
    elif operation == "+":
        hint = "join text and numbers with ~"
    else:
        hint = "`statusline-theme list fields` shows what each field holds"
    return f"'{operation}' cannot take {kinds}, so this form is skipped", hint


def _describe_kind(value: Value) -> str:
    """Return the words by which a message calls a value's type."""
    if isinstance(value, str):
        return "text"
    if isinstance(value, dict):
        return "a group of fields"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, bool):
        return "true or false"
    return "a number"


def _warn_of_mismatch(piece: Piece, segment: Definition, report: Report) -> bool:
    """Warn if a form was skipped for a value of the wrong kind. Return whether one was."""
    if not piece.mismatch:
        return False
    form, (operation, operands) = piece.mismatch
    # A faulty format pattern already has a more exact warning from the compiler.
    if operation not in ("format", "%") or not any(found.mistakes for found in segment.findings):
        report.warn(segment.node.array("text")[form], *describe_mismatch(operation, operands))
    return True


def _warn_of_value_that_is_no_number(piece: Piece, segment: Definition, report: Report) -> bool:
    """Warn if a segment has thresholds but its `value` is no number. Return whether that is so."""
    if not (segment.segment["thresholds"] and isinstance(piece.value, str | dict | list)):
        return False
    hint = "name the number itself, such as context.percent, and format it in `text`"
    report.warn(segment.node.value["value"], "the thresholds never apply, because this is not a number", hint)
    return True


def _warn_of_longer_form(piece: Piece, segment: Definition, report: Report) -> bool:
    """Warn if a form is longer than the one before it. Return whether one is."""
    for before, form in pairwise(piece.forms):
        if form.width > before.width:
            message = f"this form is longer than the one before it ({form.width} cells against {before.width})"
            report.warn(segment.node.array("text")[form.number], message, "order the forms from longest to shortest")
            return True
    return False
