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
from statusline_theme.userfiles.tree import Node
from statusline_theme.values import Value

_WIDTH = 120


def check_by_drawing(compiled: Compiled, report: Report, environment: Environment) -> None:
    warned = set()
    for scenario in scenarios().values():
        try:
            render(scenario.request(compiled.theme, _WIDTH, surface="title"), environment).drawing()
            drawing = render(scenario.request(compiled.theme, _WIDTH), environment).drawing()
        except LimitError as error:
            path, key_path = error.origin or (compiled.lineage[-1].file.path, ())
            file = next(root.file for root in compiled.lineage if root.file.path == path)
            report.problems.error(Node(None, file, key_path), str(error))
            return
        for piece in (piece for row in drawing.rows for piece in row.all_pieces if piece.name not in warned):
            segment = compiled.layout.segments[piece.name]
            if (
                _warn_of_longer_form(piece, segment, report)
                or _warn_of_mismatch(piece, segment, report)
                or _warn_of_value(piece, segment, report)
            ):
                warned.add(piece.name)


def describe_mismatch(operation: str, operands: Sequence[Value]) -> tuple[str, str]:
    """The cause and the likely fix, for a filter or operator that was given the wrong kind of value."""
    nouns = (
        (str, "text"),
        (dict, "a group of fields"),
        (list, "a list"),
        (bool, "true or false"),
        (object, "a number"),
    )
    kinds = [next(noun for kind, noun in nouns if isinstance(operand, kind)) for operand in operands]
    hint = "`statusline-theme list fields` shows what each field holds"
    if isinstance(operands[0], dict):
        hint = f"name one of them: {', '.join(map(str, list(operands[0])[:10]))}"
    elif operation == "+":
        hint = "join text and numbers with ~"
    return f"'{operation}' cannot take {' and '.join(kinds)}, so this form is skipped", hint


def _warn_of_mismatch(piece: Piece, segment: Definition, report: Report) -> bool:
    if not piece.mismatch:
        return False
    form, (operation, operands) = piece.mismatch
    # A faulty format pattern already has a more exact warning from the compiler.
    if operation not in ("format", "%") or not any(found.mistakes for found in segment.findings):
        report.warn(segment.node.array("text")[form], *describe_mismatch(operation, operands))
    return True


def _warn_of_value(piece: Piece, segment: Definition, report: Report) -> bool:
    if not (segment.segment["thresholds"] and isinstance(piece.value, str | dict | list)):
        return False
    hint = "name the number itself, such as context.percent, and format it in `text`"
    report.warn(segment.node.value["value"], "the thresholds never apply, because this is not a number", hint)
    return True


def _warn_of_longer_form(piece: Piece, segment: Definition, report: Report) -> bool:
    for before, form in pairwise(piece.forms):
        if form.width > before.width:
            message = f"this form is longer than the one before it ({form.width} cells against {before.width})"
            report.warn(segment.node.array("text")[form.number], message, "order the forms from longest to shortest")
            return True
    return False
