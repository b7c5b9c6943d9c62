"""The base of the pages that are only read, such as the help."""

from rich.text import Text

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import MenuItem, Page


class ReadOnlyPage(Page):
    """Lines of text to scroll through. They are a menu whose items have no label and no action."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor

    def set_lines(self, lines: list[Text]) -> None:
        """Replace the text of the page."""
        self.menu.set_items([MenuItem("", line) for line in lines])

    def move_cursor(self, step: int) -> None:
        """Move the cursor by `step` lines, and stop at either end of the text."""
        self.set_cursor(min(self.menu.index + step, len(self.menu.items) - 1))
