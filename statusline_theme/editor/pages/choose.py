"""The dialog in which a setting is chosen from a list that can be searched."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rich.text import Text

from statusline_theme.customize.edit_state import Change, EditState
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Action, Detail, MenuItem, TextInput
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.preview.grants import Grant
from statusline_theme.preview.styled_text import styled_text


@dataclass
class Option:
    """One entry of a `ChoiceDialog`, and what choosing it does."""

    label: str
    detail: Detail = field(default_factory=Text)
    change: Change | None = None
    # This runs after the change, once the dialog has closed.
    on_accept: Action | None = None
    description: str = ""
    # What a search looks through, besides the label.
    keywords: str = ""
    # The state to go to, for an option that does not change the theme's text, such as another palette.
    state: EditState | None = None
    # What choosing it allows, in one step with its change.
    grant: Grant | None = None


class ChoiceDialog(Dialog):
    """Offers a list of options, and previews the one under the cursor.

    The cursor starts on the option labelled `current`. `extra_options` makes further options from the text of the
    search, such as a colour of the user's own.
    """

    def __init__(
        self,
        editor: Editor,
        title: str,
        options: Sequence[Option],
        current: str = "",
        *,
        description: str = "",
        placeholder: str = "Type to search",
        extra_options: Callable[[str], Sequence[Option]] = lambda search: (),
    ) -> None:
        super().__init__(editor, title, description)
        self.text_input: TextInput = TextInput(placeholder=placeholder)
        self._options = options
        self._extra_options = extra_options
        # The search that the matches are for, or None if they have to be found again.
        self._search: str | None = ""
        self._matches = list(options)
        self.menu.index = next((index for index, option in enumerate(options) if option.label == current), 0)

    def update(self) -> None:
        """List the options that match the search, and preview the one under the cursor."""
        search = self.text_input.text.strip()
        if search != self._search:
            self._matches = search_options(self._options, search)
            if search:
                self._matches += self._extra_options(search)
            self._search = search
            self.menu.index = 0
        self.menu.set_items([self._menu_item(option) for option in self._matches])
        option = self._matches[self.menu.index] if self._matches else Option("")
        self.try_change(lambda: option.change, option.grant)
        if option.state:
            self.trial = option.state

    def set_options(self, options: Sequence[Option]) -> None:
        """Replace the options, and keep the search."""
        self._options = options
        self._search = None

    def note(self) -> list[Text]:
        """Return the note on the current option, or say that the search found none."""
        return super().note() if self._matches else [styled_text(("Nothing matches.", QUIET))]

    def click(self, column: int, index: int) -> None:
        """Preview an option at the first click, and choose it at the second."""
        if index == self.menu.index:
            self.choose()
        else:
            self.set_cursor(index)

    def _menu_item(self, option: Option) -> MenuItem:
        """Return the menu item that shows an option and applies it when chosen."""
        return MenuItem(option.label, option.detail, partial(self._apply, option), description=option.description)

    def _apply(self, option: Option) -> None:
        """Make the option's change, close the dialog, and run the option's `on_accept`."""
        if option.change:
            self.editor.session.go_to(self.editor.session.state_after(option.change, option.grant))
        if option.state:
            self.editor.session.go_to(option.state)
        self.editor.close()
        if option.on_accept:
            option.on_accept()


def search_options(options: Sequence[Option], search: str) -> list[Option]:
    """Return the options whose label and keywords hold every word of the search, the best match of the label first."""
    search = _normalize(search)

    def matches(option: Option) -> bool:
        """Whether the option's label and keywords hold every word of the search."""
        searchable = _normalize(f"{option.label} {option.keywords}")
        return all(word in searchable for word in search.split())

    def rank(option: Option) -> int:
        """Return a sort key: 0 if the label is the search, 1 if it starts with it, 2 if it holds it, else 3."""
        label = _normalize(option.label)
        if label == search:
            return 0
        if label.startswith(search):
            return 1
        if search in label:
            return 2
        return 3

    return sorted(filter(matches, options), key=rank)


def _normalize(text: str) -> str:
    """Return the text in lower case and with spaces for underscores, as a search compares it."""
    return text.lower().replace("_", " ")
