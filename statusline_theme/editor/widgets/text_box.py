"""The box that text is typed into."""

import re

from rich.text import Text
from textual import events
from textual.widgets import TextArea
from textual.widgets.text_area import Selection

from statusline_theme.drawing.spans import clean
from statusline_theme.editor.colors import ACCENT, CHANGED, GOOD
from statusline_theme.editor.page import TextInput

# A template's tag, which may not have been closed yet.
_TAG = re.compile(r"\{\{.*?(?:\}\}|$)|\{%.*?(?:%\}|$)")
_STRING_OR_FILTER = re.compile(r"""(?P<string>'[^']*'|"[^"]*")|\|\s*(?P<filter>\w+)""")


class TextBox(TextArea):
    """Mirrors a page's `TextInput`: `show` copies that into the box, and `copy_to_input` copies it back."""

    _input: TextInput | None = None

    def __init__(self) -> None:
        super().__init__(highlight_cursor_line=False)
        self.cursor_blink = False
        self.match_cursor_bracket = False

    def show(self, text_input: TextInput | None) -> None:
        """Make the box show this input's text, cursor and selection. None hides the box."""
        is_new = text_input is not self._input
        self._input = text_input
        self.display = text_input is not None
        if not text_input:
            self.screen.set_focus(None)
            return
        self.placeholder = text_input.placeholder
        if is_new:
            self.load_text(text_input.text)
            self.screen.set_focus(self, scroll_visible=False)
        elif self.text != text_input.text:
            self.replace(text_input.text, (0, 0), self.document.end)
        elif self._characters_before_cursor() == text_input.cursor and not text_input.selected:
            return
        lines_before = text_input.text[: text_input.cursor].split("\n")
        cursor = (len(lines_before) - 1, len(lines_before[-1]))
        start = (0, 0) if text_input.selected else cursor
        self.selection = Selection(start, cursor)
        text_input.selected = False

    def copy_to_input(self) -> bool:
        """Copy the box's text and cursor to the page's input. Return whether either had changed."""
        cursor = self._characters_before_cursor()
        if not self._input or (self._input.text == self.text and self._input.cursor == cursor):
            return False
        self._input.text = self.text
        self._input.cursor = cursor
        return True

    async def apply_key(self, event: events.Key) -> None:
        """Type or edit as the key says, at once. Textual itself would queue the key behind those that follow it."""
        if event.is_printable and event.character:
            self.replace(event.character, *self.selection, maintain_selection_offset=False)
            return
        active = self.screen.active_bindings.get(event.key)
        if active and active.node is self:
            await self.app.run_action(active.binding.action, self)

    def get_line(self, line_index: int) -> Text:
        """Return a line as it is displayed: harmless, and with its code coloured if it is a template."""
        line = super().get_line(line_index)
        # A theme's text must not act on the terminal. One mark for each character keeps the cursor in step.
        line.plain = "".join(character if clean(character) else "\ufffd" for character in line.plain)
        if self._input and self._input.is_template:
            _highlight_template(line)
        return line

    def _characters_before_cursor(self) -> int:
        """Return the cursor's offset from the start of the text."""
        return len(self.get_text_range((0, 0), self.cursor_location))


def _highlight_template(line: Text) -> None:
    """Colour the tags in a line of a template, and the strings and filters inside them, in place."""
    for tag in _TAG.finditer(line.plain):
        line.stylize(ACCENT, *tag.span())
        for match in _STRING_OR_FILTER.finditer(line.plain, *tag.span()):
            if match["string"]:
                line.stylize(GOOD, *match.span("string"))
            else:
                line.stylize(CHANGED, *match.span("filter"))
