"""The dialog that asks a question with a few answers."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Action, MenuItem
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.preview.styled_text import styled_text


class Answer(NamedTuple):
    """One way to answer a `QuestionDialog`."""

    shortcut: str
    label: str
    action: Action


class QuestionDialog(Dialog):
    """Asks a question. Any of its answers closes it, and then runs that answer's action."""

    def __init__(self, editor: Editor, title: str, description: str, answers: Sequence[Answer]) -> None:
        super().__init__(editor, title, description)
        items = [
            MenuItem(answer.label, action=partial(self._close_and_run, answer.action), shortcut=answer.shortcut)
            for answer in answers
        ]
        self.menu.set_items(items)

    def introduction(self) -> list[Text]:
        """Return why the question is asked, and a blank line."""
        return [*map(styled_text, self.description.split("\n")), Text()]

    def _close_and_run(self, action: Action) -> None:
        """Close the dialog, and then run the action."""
        self.editor.close()
        action()
