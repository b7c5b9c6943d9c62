"""The box that text is typed into."""

import re

from rich.text import Text
from textual import events
from textual.widgets import TextArea
from textual.widgets.text_area import Selection

from statusline_theme.drawing.spans import clean
from statusline_theme.editor.page import ACCENT, CHANGED, GOOD, Entry

_CODE = re.compile(r"\{\{.*?(?:\}\}|$)|\{%.*?(?:%\}|$)")
_PARTS = re.compile(r"""('[^']*'|"[^"]*")|\|\s*(\w+)""")


class TextBox(TextArea):
    """It mirrors a page's `Entry`: `show` copies that here, and `read` copies it back."""

    _entry: Entry | None = None

    def __init__(self) -> None:
        super().__init__(highlight_cursor_line=False)
        self.cursor_blink = self.match_cursor_bracket = False

    def show(self, entry: Entry | None) -> None:
        is_new, self._entry = entry is not self._entry, entry
        self.display = entry is not None
        if not entry:
            self.screen.set_focus(None)
            return
        self.placeholder = entry.placeholder
        if is_new:
            self.load_text(entry.text)
            self.screen.set_focus(self, scroll_visible=False)
        elif self.text != entry.text:
            self.replace(entry.text, (0, 0), self.document.end)
        elif self._cursor() == entry.cursor and not entry.selected:
            return
        before = entry.text[: entry.cursor].split("\n")
        cursor = len(before) - 1, len(before[-1])
        self.selection = Selection((0, 0) if entry.selected else cursor, cursor)
        entry.selected = False

    def read(self) -> bool:
        """Whether anything had changed."""
        entry, now = self._entry, (self.text, self._cursor())
        if not entry or (entry.text, entry.cursor) == now:
            return False
        entry.text, entry.cursor = now
        return True

    async def take(self, event: events.Key) -> None:
        """At once, where Textual would queue the key behind those that follow it."""
        if event.is_printable and event.character:
            self.replace(event.character, *self.selection, maintain_selection_offset=False)
        elif (found := self.screen.active_bindings.get(event.key)) and found.node is self:
            await self.app.run_action(found.binding.action, self)

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        # A theme's text must not act on the terminal. One mark for each character keeps the cursor in step.
        line.plain = "".join(character if clean(character) else "\ufffd" for character in line.plain)
        for code in _CODE.finditer(line.plain) if self._entry and self._entry.is_template else ():
            line.stylize(ACCENT, *code.span())
            for part in _PARTS.finditer(line.plain, *code.span()):
                line.stylize(GOOD if part[1] else CHANGED, *part.span(1 if part[1] else 2))
        return line

    def _cursor(self) -> int:
        return len(self.get_text_range((0, 0), self.cursor_location))
