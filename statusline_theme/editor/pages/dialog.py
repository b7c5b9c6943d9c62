"""A page above a tab. The line shows what it would change before that is accepted."""

from collections.abc import Callable

from rich.text import Text

from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import BAD, QUIET, Key, Page, words
from statusline_theme.errors import UserError


class Dialog(Page):
    """Escape closes it."""

    accept_label = "choose"

    def __init__(self, editor: Editor, title: str, about: str = "") -> None:
        super().__init__()
        self.editor, self.title, self.about = editor, title, about
        self.error = ""

    def introduction(self) -> list[Text]:
        return [words((self.about, QUIET))] if self.about else []

    def note(self) -> list[Text]:
        return [words((self.error, BAD))] if self.error else super().note()

    def keys(self) -> list[Key]:
        return [Key("enter", self.choose, self.accept_label), Key("escape", self.editor.close, "back"), *super().keys()]

    def attempt(self, change: Callable[[], Change | None]) -> None:
        """After an error, the line stays as it last was."""
        try:
            found = change()
            self.trial, self.error = found and self.editor.session.after(found), ""
        except UserError as error:
            self.error = str(error)
