"""The widget that shows the status line itself."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message

from statusline_theme.editor.colors import ACCENT, BAD, QUIET, RULE
from statusline_theme.editor.positions import SegmentPosition, segment_positions
from statusline_theme.editor.snapshot import LineSnapshot
from statusline_theme.editor.viewer import Viewer, rows_as_text
from statusline_theme.editor.widgets.lines import Lines
from statusline_theme.preview.styled_text import styled_text

# There is always room for this many rows, so that the screen does not jump between themes of one row and of two.
_MIN_ROWS = 2


class Preview(Lines):
    """Shows the line between two rules that are as wide as it may be. A mark runs along the selected segment."""

    @dataclass
    class Clicked(Message):
        """The segment of this name was clicked."""

        segment: str

    _positions: list[SegmentPosition] = []

    def show_line(self, snapshot: LineSnapshot, viewer: Viewer, max_rows: int) -> int:
        """Show the line, or the error that keeps it from being drawn. Return the widget's height."""
        if snapshot.result:
            self._positions = segment_positions(snapshot.result)
            rows = rows_as_text(snapshot.result) or [styled_text(("Nothing shows here.", QUIET))]
        else:
            self._positions = []
            rows = list(styled_text((snapshot.error, BAD)).wrap(self.app.console, viewer.terminal_width))
        if len(rows) > max_rows:
            kept = rows[: max_rows - 1]
            rows = [*kept, styled_text((f"and {len(rows) - len(kept)} more rows", QUIET))]

        above = below = styled_text(("─" * viewer.width, RULE))
        selected = next((position for position in self._positions if position.name == snapshot.selected_name), None)
        if selected:
            cells = selected.cells
            if len(rows) < _MIN_ROWS:
                rows.append(styled_text(" " * cells.start, ("▔" * len(cells), ACCENT)))
            elif selected.line == 0:
                above = _marked_rule(cells, viewer.width)
            else:
                below = _marked_rule(cells, viewer.width)
        padding = [Text()] * (_MIN_ROWS - len(rows))
        lines = [above, *rows, *padding, below]
        self.show(lines)
        return len(lines)

    def on_click(self, event: events.Click) -> None:
        """Report which segment was clicked."""
        line = event.y - 1  # The upper rule comes before the first row.
        for position in self._positions:
            if position.line == line and event.x in position.cells:
                self.post_message(self.Clicked(position.name))


def _marked_rule(cells: range, width: int) -> Text:
    """Return a rule that is thick along these cells."""
    return styled_text(("─" * cells.start, RULE), ("━" * len(cells), ACCENT), ("─" * (width - cells.stop), RULE))
