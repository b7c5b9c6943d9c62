"""Arranges ccstatusline's widgets as our rows and groups, with one separator, and chooses the look."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from statusline_theme.customize.importers.ccstatusline.catalog import is_drawn
from statusline_theme.customize.importers.ccstatusline.colors import Paint, Painter
from statusline_theme.customize.importers.ccstatusline.parts import (
    Part,
    Spacing,
    is_punctuation,
    merge_of,
    parts_of,
    with_labels_folded,
    without_punctuation,
)
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.line import Entry, Line, Member, Row, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import plain

T = TypeVar("T")

_ARROW = "\ue0b0"
_MOST_PADDING = 20


def line_of(rows: list[list[Widget]], settings: Options) -> Line:
    painter, spacing = Painter(settings), Spacing(settings)
    line = Line(colors=painter.definitions())
    # The left and the right side of each row, in turn.
    sides = [
        parts_of(side, spacing, painter.overridden(Paint()))
        for row in _painted(rows, painter, settings)
        for side in _split(row, line)
    ]
    paint = _separator_paint(sides, spacing)
    for part in (part for side in sides for part in side if isinstance(part.member, Segment)):
        _apply_paint(part, is_shaded=not painter.line_gradient)
    sides = [with_labels_folded(without_punctuation(side, spacing, paint), spacing) for side in sides]
    _choose_look(line, sides, settings, spacing, paint)
    for left, right in zip(sides[::2], sides[1::2], strict=True):
        _shade_row(left + right, painter)
        line.rows.append(Row(_entries(left, line, spacing), _entries(right, line, spacing)))
    _choose_joiner(line)
    line.notes += [note for row in rows for widget in row for note in widget.notes]
    if any(sides[1::2]) and settings.string("flexMode", "full") != "full":
        line.notes.append("The right side ends at the row's edge. `reserve = 36` in your config leaves the old room.")
    return line


def _painted(rows: list[list[Widget]], painter: Painter, settings: Options) -> Iterable[list[tuple[Widget, Paint]]]:
    turn = 0
    for row in rows:
        turn *= settings.is_on("powerline.continueThemeAcrossLines")
        painted = []
        for widget, following in zip(row, [*row[1:], None], strict=False):
            painted.append((widget, painter.paint(widget, turn)))
            is_merged = merge_of(widget) and following and not following.type.endswith("separator")
            turn += is_drawn(widget) and not is_merged
        yield painted


def _split(
    row: list[tuple[Widget, Paint]], line: Line
) -> tuple[list[tuple[Widget, Paint]], list[tuple[Widget, Paint]]]:
    """At the last flexible gap. Any before it become spaces."""
    gaps = [index for index, (widget, _) in enumerate(row) if widget.type == "flex-separator"]
    if not gaps:
        return row, []
    space = Widget(Options({"type": "separator", "character": "  "}), Options({})), Paint()
    if len(gaps) > 1:
        line.notes.append("A row has one flexible gap, so what stood between two now follows the left side.")
    return [space if index in gaps else item for index, item in enumerate(row[: gaps[-1]])], row[gaps[-1] + 1 :]


def _commonest(items: Iterable[T], default: T) -> T:
    return next((item for item, _ in Counter(items).most_common(1)), default)


def _separator_paint(sides: list[list[Part]], spacing: Spacing) -> Paint:
    boundaries = [part.before for side in sides for part in side[1:]]
    paints = [boundary.paint for boundary in boundaries if boundary.text.strip()]
    paints += [
        part.paint
        for side in sides
        for index, part in enumerate(side)
        if part.text.strip() and is_punctuation(side, index, spacing)
    ]
    return _commonest(paints, _commonest((boundary.paint for boundary in boundaries), Paint()))


def _apply_paint(part: Part, is_shaded: bool) -> None:
    assert isinstance(part.member, Segment)
    part.member.style = part.paint.style
    if is_shaded:
        part.member.text = [part.paint.shaded(form) for form in part.member.text]


def _shade_row(parts: list[Part], painter: Painter) -> None:
    """A gradient over the whole row gives each segment an equal share."""
    segments = [part.member for part in parts if isinstance(part.member, Segment)] if painter.line_gradient else []
    for index, segment in enumerate(segments):
        paint = Paint(stops=painter.along_line(index / len(segments), (index + 1) / len(segments)))
        segment.text = [paint.shaded(form) for form in segment.text]


def _choose_look(line: Line, sides: list[list[Part]], settings: Options, spacing: Spacing, paint: Paint) -> None:
    padding = min(len(spacing.before), _MOST_PADDING), min(len(spacing.after), _MOST_PADDING)
    if spacing.padding_text.strip():
        line.notes.append("The padding is spaces, not the characters that you had.")
    if not spacing.is_powerline:
        line.padding = padding if any(padding) else None
        _choose_separator(line, sides, spacing, paint)
        return
    powerline = settings.part("powerline")
    arrows = _glyphs(powerline, "separators") if powerline.has("separators") else [_ARROW]
    starts, ends = _glyphs(powerline, "startCaps"), _glyphs(powerline, "endCaps")
    fills = [part.paint.fill for side in sides for part in side if isinstance(part.member, Segment)]
    if not any(fills):
        line.padding, line.separator, line.separator_style = padding, arrows[0], "text"
        return
    inverted = powerline.items("separatorInvertBackground")[:1] == [True]
    line.look, line.caps = "powerline", (starts[0], ends[0])
    line.padding = None if padding == (1, 1) else padding
    line.arrows = "left" if inverted else "right" if any(sides[1::2]) else None
    side = "right" if inverted else "left"
    line.icons = {f"powerline_{side}": arrows[0], f"powerline_{side}_thin": arrows[0]}
    if any(part.paint.dim for side in sides for part in side):
        line.notes.append("Text on a fill is never dim.")
    if not all(fills):
        line.notes.append("A widget that had no background has one now, since a ribbon has no gaps.")
    if any(len(set(glyphs)) > 1 for glyphs in (arrows, starts, ends)):
        line.notes.append("The ribbon has your first separator and caps throughout, where they took turns.")
    if powerline.is_on("autoAlign") and sum(map(any, zip(sides[::2], sides[1::2], strict=True))) > 1:
        line.notes.append("The rows are not aligned in columns.")


def _glyphs(powerline: Options, key: str) -> list[str]:
    return [plain(glyph) for glyph in powerline.items(key) if isinstance(glyph, str)] or [""]


def _choose_separator(line: Line, sides: list[list[Part]], spacing: Spacing, paint: Paint) -> None:
    """The commonest, and a visible one before a blank one. The others become joiners."""
    boundaries = [part.before for side in sides for part in side[1:] if not part.before.merge]
    visible = [boundary for boundary in boundaries if boundary.text.strip()]
    line.separator = _commonest((boundary.text for boundary in visible or boundaries), " ")
    if spacing.inherits_colors and not (paint.color or paint.fill):
        line.separator_style = "previous"
    elif visible or paint.fill:
        line.separator_style = replace(paint, color=paint.color or "text").style
    if any(boundary.paint != paint for boundary in visible):
        line.notes.append("All separators have the colour that most of them had.")


def _entries(parts: list[Part], line: Line, spacing: Spacing) -> list[Entry]:
    groups: list[list[Member]] = []
    for part in parts:
        if groups and (part.before.merge or not (spacing.is_powerline or part.before.text == line.separator)):
            groups[-1].append(part.member)
            if isinstance(part.member, Segment):
                part.member.joiner = spacing.between(part.before)
        else:
            groups.append([part.member])
    return [group if len(group) > 1 else group[0] for group in groups]


def _choose_joiner(line: Line) -> None:
    """The commonest is the theme's, so that few segments need their own."""
    joiner = _commonest((segment.joiner for segment in line.segments() if segment.joiner is not None), " ")
    line.joiner = None if joiner == " " else joiner
    for segment in line.segments():
        if segment.joiner == joiner:
            segment.joiner = None
