"""Evaluates a compiled theme's lines on the fields, giving rows of pieces that are ready to be fitted."""

import itertools
from functools import partial

from statusline_theme.drawing.segments import MISSING, Form, Piece, Row
from statusline_theme.drawing.spans import clean, joined
from statusline_theme.drawing.styles import colored
from statusline_theme.limits import LimitError
from statusline_theme.template.evaluate import Scope, evaluate, render_template
from statusline_theme.template.filters.numbers import half_up
from statusline_theme.template.operators import items_of
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme.model import Line, Segment
from statusline_theme.theme.money import without_money
from statusline_theme.theme.reuse import PieceCache


def evaluate_lines(runtime: Runtime, lines: list[Line], scope: Scope, cache: PieceCache | None = None) -> list[Row]:
    """Return a row for each line. Raises LimitError, with the origin of the line or segment that caused it."""
    rows = []
    group = 0
    for row_number, line in enumerate(lines):
        pieces: list[Piece] = []
        origin = line["origin"]
        positions = ((row_number, number) for number in itertools.count())
        try:
            shown = line["when"] is None or evaluate(runtime, line["when"], scope)
            for right, entries in ((False, line["left"]), (True, line["right"])):
                for entry in entries if shown else ():
                    group += 1
                    for segment in entry["segments"]:
                        origin = segment["origin"]
                        anew = partial(_pieces, runtime, segment, scope, right)
                        for piece in cache.pieces(next(positions), runtime, segment, scope, anew) if cache else anew():
                            group += not entry["is_group"]
                            piece.group = group
                            piece.place = len(pieces)
                            pieces.append(piece)
        except LimitError as error:
            raise LimitError(str(error), origin) from None
        except RecursionError:
            raise LimitError("the template is nested too deep", origin) from None
        rows.append(Row(pieces, line["wrap"], line["filler"]))
    return rows


def notice_row(runtime: Runtime, text: str) -> Row:
    """A message of our own, which outranks every segment."""
    piece = Piece("notice", float("inf"), colored("danger"), right=False)
    piece.is_urgent = True
    _add_form(runtime, piece, 0, text, icon="")
    return Row([piece])


def _pieces(runtime: Runtime, segment: Segment, scope: Scope, right: bool) -> list[Piece]:
    def new_piece() -> Piece:
        return Piece(segment["name"], segment["priority"], segment["style"], right, segment["joiner"])

    if segment["hides_money"]:
        scope = without_money(scope)
    if segment["each"] is None:
        return [_filled(runtime, new_piece(), segment, scope.copy())]
    if items := items_of(runtime, evaluate(runtime, segment["each"], scope)):
        return [_filled(runtime, new_piece(), segment, {**scope, "item": item}) for item in items]
    _add_missing(runtime, piece := new_piece(), segment, scope)
    piece.hidden = None if piece.forms else "each"
    return [piece]


def _filled(runtime: Runtime, piece: Piece, segment: Segment, scope: Scope) -> Piece:
    runtime.spend(8 + len(segment["thresholds"]))
    if segment["value"] is not None:
        piece.value = scope["value"] = evaluate(runtime, segment["value"], scope)
        _apply_thresholds(piece, segment)
        scope["level"] = piece.level
    if segment["when"] is not None and not evaluate(runtime, segment["when"], scope):
        piece.hidden = "when"
        return piece
    templates = enumerate(segment["forms"])

    def add_forms(most: float = float("inf")) -> bool:
        """Goes on from where it last stopped. Whether any form had its data."""
        has_data = False
        try:
            for number, template in templates:
                runtime.mismatch = None
                if (text := render_template(runtime, template, scope)) is not None:
                    has_data = True
                    _add_form(runtime, piece, number, text, segment["icon"])
                elif runtime.mismatch:
                    piece.mismatch = piece.mismatch or (number, runtime.mismatch)
                if len(piece.forms) >= most:
                    break
        except LimitError as error:
            raise LimitError(str(error), segment["origin"]) from None
        return has_data

    piece.add_shorter_forms = add_forms
    if absent := not add_forms(most=1):
        _add_missing(runtime, piece, segment, scope)
    if not piece.forms:
        piece.hidden = "absent" if absent else "empty"
        return piece
    for number, rule in enumerate(segment["rules"]):
        if evaluate(runtime, rule["when"], scope):
            piece.rule = number
            piece.styles.append(rule["style"])
            break
    if segment["urgent"] is not None:
        piece.is_urgent = bool(evaluate(runtime, segment["urgent"], scope))
    if segment["link"] is not None:
        piece.link = runtime.canvas.links.target(render_template(runtime, segment["link"], scope) or "")
    return piece


def _apply_thresholds(piece: Piece, segment: Segment) -> None:
    figure = piece.value
    if not isinstance(figure, (int, float)):
        return
    if segment["value_is_percent"]:  # so that "60%" never shows in the colour of 59
        figure = half_up(figure)
    for threshold in reversed(segment["thresholds"]):
        if figure >= threshold["start"]:
            piece.level = threshold["level"]
            piece.styles.append(threshold["style"])
            return


def _add_missing(runtime: Runtime, piece: Piece, segment: Segment, scope: Scope) -> None:
    if segment["missing"] is not None:
        _add_form(runtime, piece, MISSING, render_template(runtime, segment["missing"], scope), segment["icon"])


def _add_form(runtime: Runtime, piece: Piece, number: int, text: str | None, icon: str) -> None:
    ruler = runtime.canvas.ruler
    text = ruler.detached(clean(text)) if text else ""
    if text.strip():
        if icon:
            runtime.weigh(icon)
            text = joined([icon, " ", text])
        piece.forms.append(Form(number, text, ruler.width(text)))
