"""The base of the pages that open over a tab."""

from collections.abc import Callable

from rich.text import Text

from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.colors import BAD, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding, Page
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import Grant
from statusline_theme.preview.styled_text import styled_text


class Dialog(Page):
    """A page over a tab, which Enter accepts and Escape closes. The line shows its change before that is accepted."""

    # What the list of keys says that Enter does.
    accept_label = "choose"

    def __init__(self, editor: Editor, title: str, description: str = "") -> None:
        super().__init__()
        self.editor = editor
        self.title = title
        self.description = description
        # Why the change that is being tried cannot be made.
        self.error = ""

    def introduction(self) -> list[Text]:
        """Return the dialog's description, if it has one."""
        return [styled_text((paragraph, QUIET)) for paragraph in self.description.split("\n") if paragraph]

    def note(self) -> list[Text]:
        """Return the error of the change that is being tried, or else the description of the current item."""
        return [styled_text((self.error, BAD))] if self.error else super().note()

    def keys(self) -> list[KeyBinding]:
        """Return the bindings of Enter, Escape and the menu."""
        return self.dialog_keys() + self.menu_keys()

    def dialog_keys(self) -> list[KeyBinding]:
        """Return the bindings of Enter and Escape."""
        return [KeyBinding("enter", self.accept, self.accept_label), KeyBinding("escape", self.editor.close, "back")]

    def accept(self) -> None:
        """Do what Enter does: by default, choose the item under the cursor."""
        self.choose()

    def try_change(self, make_change: Callable[[], Change | None], grant: Grant | None = None) -> None:
        """Preview a change and a grant without making them. If that fails, show why, and keep the last preview."""
        try:
            change = make_change()
            self.trial = self.editor.session.state_after(change, grant) if change or grant else None
            self.error = ""
        except UserError as error:
            self.error = str(error)
