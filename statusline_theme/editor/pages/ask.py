"""The dialogs in which a setting is typed, as text or as a number."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from statusline_theme.customize.edit_state import Change, EditState
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.completion import Completer, insert_braces
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Action, KeyBinding, TextInput
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.pages.grants import ask_for_changed_grants
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.wording import format_number
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import styled_text

# How much the up and down arrows change a number by.
_ARROW_STEP = 5


class TextDialog(Dialog):
    """Asks for a setting's text, and previews it as it is typed.

    `make_change` returns the change that a text would make, or raises UserError. With a `completer`, the text is a
    template or an expression. `draw_result` draws what the text gives, for the note under it.
    """

    accept_label = "accept"

    def __init__(
        self,
        editor: Editor,
        title: str,
        text: str,
        make_change: Callable[[str], Change],
        *,
        description: str = "",
        completer: Completer | None = None,
        on_accept: Action | None = None,
        draw_result: Callable[[EditState], Text] | None = None,
    ) -> None:
        super().__init__(editor, title, description)
        self.text_input: TextInput = TextInput(is_template=bool(completer and completer.is_template))
        self.text_input.set_text(text, selected=not completer)
        self._make_change = make_change
        self._completer = completer
        self._on_accept = on_accept
        self._draw_result = draw_result
        self._last_text_and_cursor = (text, len(text))
        # Whether the user has moved through the suggestions since the text last changed.
        self._is_browsing = False

    def update(self) -> None:
        """Preview the text as it is now, and list the suggestions for the word at the cursor."""
        text_and_cursor = (self.text_input.text, self.text_input.cursor)
        if text_and_cursor != self._last_text_and_cursor:
            self._last_text_and_cursor = text_and_cursor
            self.menu.index = 0
            self._is_browsing = False
        self.try_change(lambda: self._make_change(self.text_input.text))
        if self._completer:
            self.menu.set_items(self._completer.suggestions(self.text_input))

    def note(self) -> list[Text]:
        """Return what the text gives, unless there is an error or a suggestion to describe."""
        if self._draw_result and self.trial and not self.error and not self.menu.items:
            return [styled_text(("It gives  ", QUIET), self._draw_result(self.trial))]
        return super().note()

    def keys(self) -> list[KeyBinding]:
        """Return the dialog's bindings. The arrows move through the suggestions, or through the text without any."""
        keys = self.dialog_keys()
        if self.menu.items:
            keys.append(KeyBinding("tab", self.choose, "complete"))
            keys += self.menu_keys()
        elif self.text_input.is_template:
            keys.append(KeyBinding("tab", partial(insert_braces, self.text_input), "insert a field"))
        return keys

    def move_cursor(self, step: int) -> None:
        """Move through the suggestions, after which Enter takes one."""
        self._is_browsing = True
        super().move_cursor(step)

    def accept(self) -> None:
        """Make the change and close, or take the current suggestion if it was moved to or the text has an error.

        A template or an expression then asks for any grant that it lacks.
        """
        if self.menu.items and (self.error or self._is_browsing):
            self.choose()
            return
        templates_before = Selection(self.editor).templates if self._completer else []
        self.editor.session.change(self._make_change(self.text_input.text))
        self.editor.close()
        if self._on_accept:
            self._on_accept()
        if self._completer:
            ask_for_changed_grants(self.editor, templates_before)


class NumberDialog(TextDialog):
    """Asks for a number, which the up and down arrows also change."""

    def __init__(
        self,
        editor: Editor,
        title: str,
        number: float,
        make_change: Callable[[float], Change],
        *,
        description: str = "",
    ) -> None:
        super().__init__(
            editor, title, format_number(number), lambda text: make_change(_parse_number(text)), description=description
        )

    def keys(self) -> list[KeyBinding]:
        """Return the dialog's bindings, with the arrows that raise and lower the number."""
        return [
            *super().keys(),
            KeyBinding("up", partial(self._increase, _ARROW_STEP), f"by {_ARROW_STEP}", "↑↓"),
            KeyBinding("down", partial(self._increase, -_ARROW_STEP)),
        ]

    def _increase(self, amount: int) -> None:
        """Add an amount to the typed number, and select the result."""
        number = _parse_number(self.text_input.text) + amount
        self.text_input.set_text(format_number(number), selected=True)


def _parse_number(text: str) -> float:
    """Read a typed number, with or without a `%`. A whole number becomes an int, so that it is saved with no point."""
    try:
        number = float(text.strip().removesuffix("%"))
        return int(number) if number == int(number) else number
    except (ValueError, OverflowError):
        raise UserError("type a number, such as 50 or 2.5") from None
