"""Arranges ccstatusline's widgets as our rows and groups, with one separator, and chooses the look."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import TypeVar

from statusline_theme.customize.importers.ccstatusline.catalog import is_drawn
from statusline_theme.customize.importers.ccstatusline.colors import Paint, Painter
from statusline_theme.customize.importers.ccstatusline.parts import (
    PaintedWidget,
    Part,
    Spacing,
    is_punctuation,
    merge_of,
    parts_of,
    with_labels_folded,
    without_punctuation,
)
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.line import Line, Member, Row, RowItem, Segment, row_items
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.templates import POWERLINE_ARROW
from statusline_theme.customize.importers.text import plain

T = TypeVar("T")


def line_of(rows: list[list[Widget]], settings: Options) -> Line:
    """Convert rows of widgets, with the settings that apply to all of them, to a line."""
    painter = Painter(settings)
    spacing = Spacing(settings)
    line = Line(colors=painter.definitions())

    # This list has the left and the right side of each row, in turn.
    sides: list[list[Part]] = []
    for row in _painted_rows(rows, painter, settings):
        for widgets in _split_at_flexible_gap(row, line):
            sides.append(parts_of(widgets, spacing, painter.overridden(Paint())))
    separator_paint = _separator_paint(sides, spacing)
    for part in chain.from_iterable(sides):
        _apply_paint(part, with_gradient=not painter.line_gradient)
    sides = [without_punctuation(side, spacing, separator_paint) for side in sides]
    sides = [with_labels_folded(side, spacing) for side in sides]

    if spacing.padding_text.strip():
        line.notes.append("The padding is spaces, not the characters that you had.")
    if spacing.is_powerline:
        _choose_powerline_look(line, sides, settings.part("powerline"), spacing)
    else:
        line.padding = spacing.padding if any(spacing.padding) else None
        _choose_separator(line, sides, spacing, separator_paint)

    for left, right in _side_pairs(sides):
        _apply_line_gradient(left + right, painter)
        line.rows.append(Row(_grouped(left, line, spacing), _grouped(right, line, spacing)))
    _choose_joiner(line)
    for widget in chain.from_iterable(rows):
        line.notes += widget.notes
    if _has_right_side(sides) and settings.string("flexMode", "full") != "full":
        line.notes.append("The right side ends at the row's edge. `reserve = 36` in your config leaves the old room.")
    return line


def _side_pairs(sides: list[list[Part]]) -> list[tuple[list[Part], list[Part]]]:
    """Return the left and the right side of each row."""
    return list(zip(sides[::2], sides[1::2], strict=True))


def _has_right_side(sides: list[list[Part]]) -> bool:
    """Whether any row has something on its right side."""
    return any(right for _, right in _side_pairs(sides))


def _painted_rows(rows: list[list[Widget]], painter: Painter, settings: Options) -> Iterator[list[PaintedWidget]]:
    """Yield each row with a paint for every widget. Merged widgets share one turn of a powerline theme's colours."""
    turn = 0
    for row in rows:
        if not settings.is_on("powerline.continueThemeAcrossLines"):
            turn = 0
        painted = []
        for widget, following in zip_longest(row, row[1:]):
            painted.append((widget, painter.paint(widget, turn)))
            is_merged = merge_of(widget) and following and not following.type.endswith("separator")
            if is_drawn(widget) and not is_merged:
                turn += 1
        yield painted


def _split_at_flexible_gap(row: list[PaintedWidget], line: Line) -> tuple[list[PaintedWidget], list[PaintedWidget]]:
    """Split a row into its left and right side at the last flexible gap. Any gaps before that become spaces."""
    gaps = [index for index, (widget, _) in enumerate(row) if widget.type == "flex-separator"]
    if not gaps:
        return row, []
    *earlier, last = gaps
    if earlier:
        line.notes.append("A row has one flexible gap, so what stood between two now follows the left side.")
    space = Widget(Options({"type": "separator", "character": "  "}), Options({}))
    left = row[:last]
    for index in earlier:
        left[index] = (space, Paint())
    return left, row[last + 1 :]


def _commonest(items: Iterable[T], default: T) -> T:
    """Return the item that occurs most often, or the default if there are no items."""
    return next((item for item, _ in Counter(items).most_common(1)), default)


def _separator_paint(sides: list[list[Part]], spacing: Spacing) -> Paint:
    """Return the commonest paint of the visible separators, or else of the blank ones."""
    boundaries = [part.before for side in sides for part in side[1:]]
    visible_paints = [boundary.paint for boundary in boundaries if boundary.text.strip()]
    for side in sides:
        for index, part in enumerate(side):
            if part.text.strip() and is_punctuation(side, index, spacing):
                visible_paints.append(part.paint)
    all_paints = [boundary.paint for boundary in boundaries]
    return _commonest(visible_paints or all_paints, Paint())


def _apply_paint(part: Part, with_gradient: bool) -> None:
    """Give the part's segment the style of its paint, and if asked for, the paint's gradient."""
    if not isinstance(part.member, Segment):
        return
    part.member.style = part.paint.style
    if with_gradient:
        part.member.text = [part.paint.with_gradient(form) for form in part.member.text]


def _apply_line_gradient(parts: list[Part], painter: Painter) -> None:
    """Give each segment of a row an equal share of the gradient over the whole line, if there is one."""
    if not painter.line_gradient:
        return
    segments = [part.member for part in parts if isinstance(part.member, Segment)]
    for index, segment in enumerate(segments):
        paint = Paint(stops=painter.along_line(index / len(segments), (index + 1) / len(segments)))
        segment.text = [paint.with_gradient(form) for form in segment.text]


def _choose_powerline_look(line: Line, sides: list[list[Part]], powerline: Options, spacing: Spacing) -> None:
    """Set the line's look, arrows and caps from the `powerline` settings, and note what will differ."""
    arrows = _glyphs(powerline, "separators") if powerline.has("separators") else [POWERLINE_ARROW]
    starts = _glyphs(powerline, "startCaps")
    ends = _glyphs(powerline, "endCaps")
    parts = list(chain.from_iterable(sides))
    fills = [part.paint.fill for part in parts if isinstance(part.member, Segment)]
    if not any(fills):
        # Without fills there is no ribbon, so the arrow is an ordinary separator.
        line.padding = spacing.padding
        line.separator = arrows[0]
        line.separator_style = "text"
        return

    line.look = "powerline"
    line.caps = (starts[0], ends[0])
    line.padding = None if spacing.padding == (1, 1) else spacing.padding
    is_inverted = powerline.items("separatorInvertBackground")[:1] == [True]
    if is_inverted:
        line.arrows = "left"
    elif _has_right_side(sides):
        line.arrows = "right"
    side = "right" if is_inverted else "left"
    line.icons = {f"powerline_{side}": arrows[0], f"powerline_{side}_thin": arrows[0]}

    if any(part.paint.dim for part in parts):
        line.notes.append("Text on a fill is never dim.")
    if not all(fills):
        line.notes.append("A widget that had no background has one now, since a ribbon has no gaps.")
    if any(len(set(glyphs)) > 1 for glyphs in (arrows, starts, ends)):
        line.notes.append("The ribbon has your first separator and caps throughout, where they took turns.")
    filled_rows = [pair for pair in _side_pairs(sides) if any(pair)]
    if powerline.is_on("autoAlign") and len(filled_rows) > 1:
        line.notes.append("The rows are not aligned in columns.")


def _glyphs(powerline: Options, key: str) -> list[str]:
    """Return the glyphs that are listed under `key`, or one empty glyph if there are none."""
    return [plain(glyph) for glyph in powerline.items(key) if isinstance(glyph, str)] or [""]


def _choose_separator(line: Line, sides: list[list[Part]], spacing: Spacing, paint: Paint) -> None:
    """Make the commonest separator the line's, preferring a visible one. The others become joiners later."""
    boundaries = [part.before for side in sides for part in side[1:] if not part.before.merge]
    visible = [boundary for boundary in boundaries if boundary.text.strip()]
    line.separator = _commonest((boundary.text for boundary in visible or boundaries), " ")
    if spacing.inherits_colors and not (paint.color or paint.fill):
        line.separator_style = "previous"
    elif visible or paint.fill:
        line.separator_style = replace(paint, color=paint.color or "text").style
    if any(boundary.paint != paint for boundary in visible):
        line.notes.append("All separators have the colour that most of them had.")


def _grouped(parts: list[Part], line: Line, spacing: Spacing) -> list[RowItem]:
    """Return one side's items. Parts are grouped if they are merged, or if another separator stands between them."""
    groups: list[list[Member]] = []
    for part in parts:
        has_usual_separator = spacing.is_powerline or part.before.text == line.separator
        if groups and (part.before.merge or not has_usual_separator):
            groups[-1].append(part.member)
            if isinstance(part.member, Segment):
                part.member.joiner = spacing.between(part.before)
        else:
            groups.append([part.member])
    return row_items(groups)


def _choose_joiner(line: Line) -> None:
    """Make the commonest joiner the line's, so that few segments need their own."""
    joiner = _commonest((segment.joiner for segment in line.segments() if segment.joiner is not None), " ")
    line.joiner = None if joiner == " " else joiner
    for segment in line.segments():
        if segment.joiner == joiner:
            segment.joiner = None
