"""A widget for a few lines of text, and the functions that lay such lines out."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget


def clickable(text: Text, key: str) -> Text:
    """Mark text so that a click on it presses the key. Return the same text."""
    text.stylize(Style.from_meta({"press": key}))
    return text


def left_and_right(left: Text, right: Text, width: int) -> Text:
    """Return a line with one text at each end. The left one is cut if they do not both fit."""
    left = left.copy()
    left.truncate(max(width - right.cell_len - 1, 0), overflow="ellipsis")
    return Text.assemble(left, " " * (width - left.cell_len - right.cell_len), right)


def render_strip(widget: Widget, text: Text, width: int) -> Strip:
    """Render text as one line of a widget, cut or padded to exactly this width."""
    if text.cell_len > width:
        text = text.copy()
        text.truncate(width, overflow="ellipsis")
    # Rich leaves out the style of a text that has no spans, unless it is part of another.
    segments = Text.assemble(text).render(widget.app.console)
    return Strip(segments).adjust_cell_length(width, Style()).apply_style(widget.rich_style)


class Lines(Widget):
    """Shows lines of text, and is as tall as they are. A click on a `clickable` part presses its key."""

    ALLOW_SELECT = False
    _lines: Sequence[Text] = ()

    def show(self, lines: Sequence[Text]) -> None:
        """Replace the lines. With none, the widget takes no room."""
        if lines and lines == self._lines:
            return
        self.display = bool(lines)
        if len(lines) != len(self._lines):
            self.styles.height = len(lines) + self.styles.gutter.height
        self._lines = lines
        self.refresh()

    def render_line(self, y: int) -> Strip:
        """Render one of the lines for Textual."""
        line = self._lines[y] if y < len(self._lines) else Text()
        return render_strip(self, line, self.size.width)

    def on_click(self, event: events.Click) -> None:
        """Press the key that the clicked text stands for, if any."""
        if key := event.style.meta.get("press"):
            self.app.post_message(events.Key(key, None))
