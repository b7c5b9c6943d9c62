"""The rows with their segments, laid out as the line is. A click selects one, and a drag moves it."""

from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message

from statusline_theme.editor.page import ACCENT, CHANGED, QUIET, words
from statusline_theme.editor.rows import SIDES, Place, Rows
from statusline_theme.editor.selection import label_of
from statusline_theme.editor.survey import Survey
from statusline_theme.editor.widgets.lines import Lines, spread

_STYLES = {"shown": "", "no room": f"strike {CHANGED}", "no data": f"italic {QUIET}", "hidden": f"italic {QUIET}"}


class Board(Lines):
    @dataclass
    class Dragged(Message):
        """For a click, both places are the same."""

        place: Place
        target: Place

    _pressed: Place | None = None

    def show_rows(self, survey: Survey, rows: Rows, holding: bool, width: int, most_lines: int) -> int:
        """`width` is the room inside the frame. Returns its height."""
        margin = len(str(rows.numbers[-1])) + 2
        lines: list[Text] = []
        cursor = f"bold reverse {CHANGED if holding else ACCENT}"
        for row in rows.numbers:
            left, right = (_wrapped(_chips(survey, rows, Place(row, side), cursor), width - margin) for side in SIDES)
            if left[-1].cell_len + right[0].cell_len < width - margin:
                left[-1] = spread(left[-1], right.pop(0), width - margin)
            sides = left + [spread(Text(), line, width - margin) for line in right]
            number = f"{row:>{margin - 1}} "
            style = cursor if survey.place == (row, "row", 0) else QUIET if row == rows.new_row else f"bold {ACCENT}"
            head = _chip(rows.places(row)[0], words((number, style)))
            lines += [words(" " * margin if index else head, line) for index, line in enumerate(sides)]
        at = next((index for index, line in enumerate(lines) if survey.place in _places_in(line)), 0)
        first = min(max(at - most_lines // 2, 0), max(len(lines) - most_lines, 0))
        self.border_title = "Rows" + " ↑" * (first > 0) + " ↓" * (first + most_lines < len(lines))
        missing: dict[str, list[str]] = {}
        for place, outcome in survey.outcomes.items():
            if outcome.kind != "shown":
                missing.setdefault(outcome.kind, []).append(label_of(rows.name_at(place) or ""))
        self.border_subtitle = words("; ".join(f"{kind}: {', '.join(names)}" for kind, names in missing.items()))
        self.show(lines[first : first + most_lines])
        return min(len(lines), most_lines) + self.styles.gutter.height

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # Selecting it now could scroll another row under the pointer, and so turn a click into a move.
        self._pressed = _place_of(event.style)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        offset = event.get_content_offset(self)
        if self._pressed and offset:
            # A drop beside a segment counts for the nearest one on that line.
            columns = sorted(range(self.size.width), key=lambda x: abs(x - offset.x))
            styles = (self.screen.get_style_at(self.content_region.x + x, event.screen_y) for x in columns)
            if target := next(filter(None, map(_place_of, styles)), None):
                self.post_message(self.Dragged(self._pressed, target))
        self._pressed = None

    def on_mouse_scroll_down(self) -> None:
        self.app.post_message(events.Key("down", None))

    def on_mouse_scroll_up(self) -> None:
        self.app.post_message(events.Key("up", None))


def _place_of(style: Style | str) -> Place | None:
    found = style.meta.get("place") if isinstance(style, Style) else None
    return Place(*found) if found else None


def _places_in(line: Text) -> list[Place | None]:
    return [_place_of(span.style) for span in line.spans]


def _chip(place: Place, text: Text) -> Text:
    text.stylize(Style.from_meta({"place": tuple(place)}))
    return text


def _chips(survey: Survey, rows: Rows, side: Place, cursor: str) -> list[Text]:
    slots = rows.slots(side)
    if not slots:
        label = " + new row " if side == (rows.new_row, "left", 0) else " + "
        return [_chip(side, words((label, cursor if side == survey.place else QUIET)))]
    chips = []
    for position, slot in enumerate(slots):
        place, label = side._replace(position=position), label_of(slot.name)
        is_followed = position + 1 < len(slots) and slots[position + 1].joined
        style = _STYLES[survey.outcomes[place].kind] if place in survey.outcomes else ""
        chip = _chip(place, words((f" {label} ", cursor)) if place == survey.place else words(" ", (label, style), " "))
        opening, closing = "[" * (is_followed and not slot.joined), "]" * (slot.joined and not is_followed)
        chips.append(words((opening, ACCENT), chip, (closing, ACCENT)))
    return chips


def _wrapped(chips: list[Text], width: int) -> list[Text]:
    lines = [Text()]
    for chip in chips:
        if lines[-1] and lines[-1].cell_len + chip.cell_len >= width:
            lines.append(Text())
        lines[-1].append(chip)
    return lines
