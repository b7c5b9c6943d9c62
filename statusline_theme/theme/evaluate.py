"""Evaluates a compiled theme's lines on the fields, giving rows of pieces that are ready to be fitted."""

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

# Each piece costs this many steps beside those of its templates and thresholds.
_STEPS_PER_PIECE = 8


def evaluate_lines(runtime: Runtime, lines: list[Line], scope: Scope, cache: PieceCache | None = None) -> list[Row]:
    """Return a row for each line. Raises LimitError, with the origin of the line or segment that caused it."""
    rows = []
    group = 0
    for row_number, line in enumerate(lines):
        pieces: list[Piece] = []
        origin = line["origin"]
        segment_number = 0
        try:
            sides = [(False, line["left"]), (True, line["right"])]
            if line["when"] is not None and not evaluate(runtime, line["when"], scope):
                sides = []
            for right, entries in sides:
                for entry in entries:
                    group += 1
                    for segment in entry["segments"]:
                        origin = segment["origin"]
                        evaluate_segment = partial(_evaluate_segment, runtime, segment, scope, right)
                        if cache:
                            position = row_number, segment_number
                            new_pieces = cache.pieces(position, runtime, segment, scope, evaluate_segment)
                        else:
                            new_pieces = evaluate_segment()
                        segment_number += 1
                        for piece in new_pieces:
                            # Outside a group, each piece of a segment with `each` stands alone.
                            if not entry["is_group"]:
                                group += 1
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
    """Return a row with a message of our own, which outranks every segment."""
    piece = Piece("notice", float("inf"), colored("danger"), right=False)
    piece.is_urgent = True
    _add_form(runtime, piece, 0, text, icon="")
    return Row([piece])


def _evaluate_segment(runtime: Runtime, segment: Segment, scope: Scope, right: bool) -> list[Piece]:
    """Return a segment's piece or, if it has `each`, a piece for each item."""

    def new_piece() -> Piece:
        """Return a piece of this segment that has no forms yet."""
        return Piece(segment["name"], segment["priority"], segment["style"], right, segment["joiner"])

    if segment["hides_money"]:
        scope = without_money(scope)
    if segment["each"] is None:
        return [_evaluate_piece(runtime, new_piece(), segment, scope.copy())]
    items = items_of(runtime, evaluate(runtime, segment["each"], scope))
    if items:
        pieces = [_evaluate_piece(runtime, new_piece(), segment, {**scope, "item": item}) for item in items]
        if segment["stack"]:
            for piece in [piece for piece in pieces if piece.forms][1:]:
                piece.has_own_row = True
        return pieces
    piece = new_piece()
    _add_missing(runtime, piece, segment, scope)
    if not piece.forms:
        piece.hidden = "each"
    return [piece]


def _evaluate_piece(runtime: Runtime, piece: Piece, segment: Segment, scope: Scope) -> Piece:
    """Give a new piece its longest form, styles and link, and return it. This adds `value` and `level` to the scope."""
    runtime.spend(_STEPS_PER_PIECE + len(segment["thresholds"]))
    if segment["value"] is not None:
        piece.value = scope["value"] = evaluate(runtime, segment["value"], scope)
        _apply_thresholds(piece, segment)
        scope["level"] = piece.level
    if segment["when"] is not None and not evaluate(runtime, segment["when"], scope):
        piece.hidden = "when"
        return piece
    templates = enumerate(segment["forms"])

    def add_forms(most: float = float("inf")) -> bool:
        """Add forms until there are `most`, going on from the last call. Return whether any had its data."""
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
    is_absent = not add_forms(most=1)
    if is_absent:
        _add_missing(runtime, piece, segment, scope)
    if not piece.forms:
        piece.hidden = "absent" if is_absent else "empty"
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
    """Give the piece the level and style of the highest threshold that its value has reached."""
    figure = piece.value
    if not isinstance(figure, (int, float)):
        return
    if segment["value_is_percent"]:
        # The rounded figure counts, so that "60%" never shows in the colour of 59.
        figure = half_up(figure)
    for threshold in reversed(segment["thresholds"]):
        if figure >= threshold["start"]:
            piece.level = threshold["level"]
            piece.styles.append(threshold["style"])
            return


def _add_missing(runtime: Runtime, piece: Piece, segment: Segment, scope: Scope) -> None:
    """Add the segment's `missing` text as a form, if it has one."""
    if segment["missing"] is not None:
        _add_form(runtime, piece, MISSING, render_template(runtime, segment["missing"], scope), segment["icon"])


def _add_form(runtime: Runtime, piece: Piece, number: int, text: str | None, icon: str) -> None:
    """Add the text, cleaned and with the icon before it, to the piece's forms. Blank text adds none."""
    ruler = runtime.canvas.ruler
    text = ruler.detached(clean(text)) if text else ""
    if text.strip():
        if icon:
            runtime.weigh(icon)
            text = joined([icon, " ", text])
        piece.forms.append(Form(number, text, ruler.width(text)))
