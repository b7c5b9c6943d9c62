"""The panel that lists the theme's rows with their segments, laid out as the line is."""

from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message

from statusline_theme.editor.colors import ACCENT, CHANGED, QUIET
from statusline_theme.editor.rows import Place, Rows
from statusline_theme.editor.selection import segment_label
from statusline_theme.editor.snapshot import LineSnapshot
from statusline_theme.editor.widgets.lines import Lines, left_and_right
from statusline_theme.preview.styled_text import styled_text

_STYLE_BY_OUTCOME = {
    "shown": "",
    "no room": f"strike {CHANGED}",
    "no data": f"italic {QUIET}",
    "hidden": f"italic {QUIET}",
}


class RowsPanel(Lines):
    """Shows the name of each segment in its row. A click selects a segment or a row, and a drag moves it."""

    @dataclass
    class Dragged(Message):
        """The mouse was pressed on `place` and released on `target`. For a click, both are the same."""

        place: Place
        target: Place

    _pressed: Place | None = None

    def show_rows(self, snapshot: LineSnapshot, rows: Rows, is_moving: bool, width: int, max_lines: int) -> int:
        """Show the rows around the cursor, in `width` cells inside the frame. Return the panel's height."""
        cursor_style = f"bold reverse {CHANGED if is_moving else ACCENT}"
        lines: list[Text] = []
        for row in rows.numbers:
            lines += _row_lines(snapshot, rows, row, cursor_style, width)
        cursor_line = next((index for index, line in enumerate(lines) if snapshot.place in _places_in(line)), 0)
        top = max(min(cursor_line - max_lines // 2, len(lines) - max_lines), 0)
        visible = lines[top : top + max_lines]

        title = "Rows"
        if top > 0:
            title += " ↑"
        if top + max_lines < len(lines):
            title += " ↓"
        self.border_title = title
        self.border_subtitle = styled_text(_describe_absent_segments(snapshot, rows))
        self.show(visible)
        return len(visible) + self.styles.gutter.height

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Remember the place on which a click or a drag starts."""
        # Selecting it now could scroll another row under the pointer, and so turn a click into a move.
        self._pressed = _place_of(event.style)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Report the click or drag that ends here."""
        offset = event.get_content_offset(self)
        if self._pressed and offset:
            target = self._nearest_place(offset.x, event.screen_y)
            if target:
                self.post_message(self.Dragged(self._pressed, target))
        self._pressed = None

    def _nearest_place(self, column: int, screen_y: int) -> Place | None:
        """Return the place closest to this column on one line, so that a drop beside a segment counts."""
        for x in sorted(range(self.size.width), key=lambda x: abs(x - column)):
            style = self.screen.get_style_at(self.content_region.x + x, screen_y)
            if place := _place_of(style):
                return place
        return None

    def on_mouse_scroll_down(self) -> None:
        """Treat the wheel as the down arrow."""
        self.app.post_message(events.Key("down", None))

    def on_mouse_scroll_up(self) -> None:
        """Treat the wheel as the up arrow."""
        self.app.post_message(events.Key("up", None))


def _describe_absent_segments(snapshot: LineSnapshot, rows: Rows) -> str:
    """List the segments that do not show by their reason, as in "no room: cost, git; hidden: vim"."""
    labels_by_reason: dict[str, list[str]] = {}
    for place, outcome in snapshot.outcomes.items():
        if outcome.kind != "shown":
            label = segment_label(rows.name_at(place) or "")
            labels_by_reason.setdefault(outcome.kind, []).append(label)
    return "; ".join(f"{reason}: {', '.join(labels)}" for reason, labels in labels_by_reason.items())


def _row_lines(snapshot: LineSnapshot, rows: Rows, row: int, cursor_style: str, width: int) -> list[Text]:
    """Draw one row: its number, and then its two sides, on as many lines as they need."""
    margin = len(str(rows.numbers[-1])) + 2
    room = width - margin
    left = _wrap(_side_labels(snapshot, rows, Place(row, "left"), cursor_style), room)
    right = _wrap(_side_labels(snapshot, rows, Place(row, "right"), cursor_style), room)
    if left[-1].cell_len + right[0].cell_len < room:
        left[-1] = left_and_right(left[-1], right.pop(0), room)
    first, *rest = left + [left_and_right(Text(), line, room) for line in right]

    if snapshot.place == Place(row, "row"):
        number_style = cursor_style
    elif row == rows.new_row:
        number_style = QUIET
    else:
        number_style = f"bold {ACCENT}"
    number = _tag_with_place(styled_text((f"{row} ".rjust(margin), number_style)), rows.places(row)[0])
    return [styled_text(number, first), *(styled_text(" " * margin, line) for line in rest)]


def _side_labels(snapshot: LineSnapshot, rows: Rows, side: Place, cursor_style: str) -> list[Text]:
    """Return a label for each segment on one side, with brackets around groups. An empty side gets a plus sign."""
    slots = rows.slots(side)
    if not slots:
        plus = " + new row " if side.row == rows.new_row and side.side == "left" else " + "
        style = cursor_style if side == snapshot.place else QUIET
        return [_tag_with_place(styled_text((plus, style)), side)]
    labels = []
    for position, slot in enumerate(slots):
        place = side._replace(position=position)
        name = segment_label(slot.name)
        if place == snapshot.place:
            label = styled_text((f" {name} ", cursor_style))
        else:
            outcome = snapshot.outcomes.get(place)
            style = _STYLE_BY_OUTCOME[outcome.kind] if outcome else ""
            label = styled_text(" ", (name, style), " ")
        is_next_joined = position + 1 < len(slots) and slots[position + 1].joined
        opening = "[" if is_next_joined and not slot.joined else ""
        closing = "]" if slot.joined and not is_next_joined else ""
        labels.append(styled_text((opening, ACCENT), _tag_with_place(label, place), (closing, ACCENT)))
    return labels


def _wrap(labels: list[Text], width: int) -> list[Text]:
    """Join labels into lines that are narrower than the width, without breaking any label."""
    lines = [Text()]
    for label in labels:
        if lines[-1] and lines[-1].cell_len + label.cell_len >= width:
            lines.append(Text())
        lines[-1].append(label)
    return lines


def _tag_with_place(text: Text, place: Place) -> Text:
    """Store a place in the text's style, where a mouse event can find it. Return the same text."""
    text.stylize(Style.from_meta({"place": tuple(place)}))
    return text


def _place_of(style: Style | str) -> Place | None:
    """Return the place that `_tag_with_place` stored in a style, if there is one."""
    if isinstance(style, Style) and "place" in style.meta:
        return Place(*style.meta["place"])
    return None


def _places_in(line: Text) -> list[Place | None]:
    """Return the place that each span of the line is tagged with, or None for a span without one."""
    return [_place_of(span.style) for span in line.spans]
