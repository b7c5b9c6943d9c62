"""Evaluates a row's segments into pieces, ready to be fitted."""

from __future__ import annotations

from statusline_theme.limits import LimitError
from statusline_theme.render.evaluate import evaluate, items_of, render_template
from statusline_theme.render.filters.numbers import half_up
from statusline_theme.render.spans import clean, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.render.evaluate import Scope
    from statusline_theme.render.run import Run
    from statusline_theme.render.styles import Style

MISSING = -1


class Form:
    """One way to show a piece. `number` is its place in the segment's `text`, or MISSING."""

    def __init__(self, number: int, text: str, width: int) -> None:
        self.number = number
        self.text = text
        self.width = width


class Piece:
    """A segment as it stands in this render. One with no forms is hidden, and `hidden` says by what."""

    def __init__(self, segment: dict[str, Any], right: bool) -> None:
        self.segment = segment
        self.group = 0
        self.right = right
        self.priority: float = segment["priority"]
        self.styles: list[Style] = [segment["style"]]
        self.forms: list[Form] = []
        self.hidden = ""
        self.value: Any = None
        self.level: str | None = None
        self.rule: int | None = None
        self.link: str | None = None
        self.shown: Form | None = None
        # The first form that was skipped for a value of the wrong kind.
        self.mismatch: tuple[int, tuple[str, list[Any]]] | None = None


class Row:
    def __init__(self, pieces: list[Piece], wrap: bool = False) -> None:
        self.all_pieces = pieces
        self.pieces = [piece for piece in pieces if piece.forms]
        self.wrap = wrap


def evaluate_rows(run: Run, rows: list[dict[str, Any]], scope: Scope) -> list[Row]:
    """A LimitError leaves with the origin of the row or segment that caused it as its second argument."""
    evaluated, group = [], 0
    for row in rows:
        pieces: list[Piece] = []
        origin = row["origin"]
        try:
            shown = row["when"] is None or evaluate(run, row["when"], scope)
            for right, groups in ((False, row["left"]), (True, row["right"])):
                for grouped, segments in groups if shown else ():
                    group += 1
                    for segment in segments:
                        origin = segment["origin"]
                        for piece in _pieces(run, segment, scope, right):
                            group += not grouped
                            piece.group = group
                            pieces.append(piece)
        except LimitError as error:
            raise LimitError(error.args[0], origin) from None
        except RecursionError:
            raise LimitError("the template is nested too deep", origin) from None
        evaluated.append(Row(pieces, row["wrap"]))
    return evaluated


def _pieces(run: Run, segment: dict[str, Any], scope: Scope, right: bool) -> list[Piece]:
    if segment["each"] is None:
        return [_piece(run, segment, scope.copy(), right)]
    items = items_of(run, evaluate(run, segment["each"], scope))
    pieces = [_piece(run, segment, {**scope, "item": item}, right) for item in items]
    if not pieces:
        piece = Piece(segment, right)
        _add_missing(run, piece, scope)
        piece.hidden = "" if piece.forms else "each"
        return [piece]
    return pieces


def _piece(run: Run, segment: dict[str, Any], scope: Scope, right: bool) -> Piece:
    run.spend(8 + len(segment["thresholds"]))
    piece = Piece(segment, right)
    if segment["value"] is not None:
        piece.value = scope["value"] = evaluate(run, segment["value"], scope)
        _apply_thresholds(piece)
        scope["level"] = piece.level
    if segment["when"] is not None and not evaluate(run, segment["when"], scope):
        piece.hidden = "when"
        return piece
    absent = True
    for number, template in enumerate(segment["forms"]):
        run.mismatch = None
        if (text := render_template(run, template, scope)) is not None:
            absent = False
            _add_form(run, piece, number, text)
        elif run.mismatch:
            piece.mismatch = piece.mismatch or (number, run.mismatch)
    if absent:
        _add_missing(run, piece, scope)
    if not piece.forms:
        piece.hidden = "absent" if absent else "empty"
        return piece
    for number, (condition, style) in enumerate(segment["rules"]):
        if evaluate(run, condition, scope):
            piece.rule = number
            piece.styles.append(style)
            break
    if segment["link"] is not None:
        piece.link = run.links.target(render_template(run, segment["link"], scope) or "")
    return piece


def _apply_thresholds(piece: Piece) -> None:
    figure = piece.value
    if not isinstance(figure, (int, float)):
        return
    if piece.segment["percent"]:
        figure = half_up(figure)
    for start, level, style in reversed(piece.segment["thresholds"]):
        if figure >= start:
            piece.level = level
            piece.styles.append(style)
            return


def _add_missing(run: Run, piece: Piece, scope: Scope) -> None:
    if piece.segment["missing"] is not None:
        _add_form(run, piece, MISSING, render_template(run, piece.segment["missing"], scope))


def _add_form(run: Run, piece: Piece, number: int, text: str | None) -> None:
    text = run.ruler.detached(clean(text)) if text else ""
    if text.strip():
        if icon := piece.segment["icon"]:
            run.weigh(icon)
            text = joined([icon, " ", text])
        piece.forms.append(Form(number, text, run.ruler.width(text)))


def notice_row(run: Run, text: str) -> Row:
    """A message of our own, which outranks every segment."""
    piece = Piece({"priority": float("inf"), "style": ("danger", None, 0, 0), "icon": ""}, False)
    _add_form(run, piece, 0, text)
    return Row([piece])
