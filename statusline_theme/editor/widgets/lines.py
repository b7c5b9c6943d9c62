"""A few lines of text, parts of which stand for a key when they are clicked."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget


def pressing(text: Text, key: str) -> Text:
    """A click on this text presses the key."""
    text.stylize(Style.from_meta({"press": key}))
    return text


def spread(left: Text, right: Text, width: int) -> Text:
    """One at each end of a line. The left one is cut if they do not both fit."""
    left = left.copy()
    left.truncate(max(width - right.cell_len - 1, 0), overflow="ellipsis")
    return Text.assemble(left, " " * (width - left.cell_len - right.cell_len), right)


def strip_of(widget: Widget, text: Text, width: int) -> Strip:
    if text.cell_len > width:
        text = text.copy()
        text.truncate(width, overflow="ellipsis")
    # Rich leaves out the style of a text that has no spans, unless it is part of another.
    segments = Text.assemble(text).render(widget.app.console)
    return Strip(segments).adjust_cell_length(width, Style()).apply_style(widget.rich_style)


class Lines(Widget):
    ALLOW_SELECT = False
    _lines: Sequence[Text] = ()

    def show(self, lines: Sequence[Text]) -> None:
        """With no lines, it takes no room."""
        if lines and lines == self._lines:
            return
        self.display = bool(lines)
        if len(lines) != len(self._lines):
            self.styles.height = len(lines) + self.styles.gutter.height
        self._lines = lines
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return strip_of(self, self._lines[y] if y < len(self._lines) else Text(), self.size.width)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            self.app.post_message(events.Key(key, None))
