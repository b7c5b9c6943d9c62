"""Changes one setting by a choice from a list that can be searched."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rich.text import Text

from statusline_theme.customize.edit_state import Change, State
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Action, Entry, Item, words
from statusline_theme.editor.pages.dialog import Dialog


@dataclass
class Option:
    label: str
    detail: Text | Callable[[], Text] = field(default_factory=Text)
    change: Change | None = None
    # After the change, once the dialog has closed.
    then: Action | None = None
    about: str = ""
    # What a search looks through, beside the label.
    tags: str = ""
    # In place of a change to the theme's text.
    state: State | None = None


class Choose(Dialog):
    """`typed` gives further options for the text of the search, such as a colour of the user's own."""

    def __init__(
        self,
        editor: Editor,
        title: str,
        options: Sequence[Option],
        current: str = "",
        *,
        about: str = "",
        placeholder: str = "Type to search",
        typed: Callable[[str], Sequence[Option]] = lambda text: (),
    ) -> None:
        super().__init__(editor, title, about)
        self.entry = Entry(placeholder=placeholder)
        self._options, self._typed, self._searched = options, typed, ""
        self._found = list(options)
        self.menu.index = next((index for index, option in enumerate(options) if option.label == current), 0)

    def update(self) -> None:
        assert self.entry
        if self._searched != (search := self.entry.text.strip()):
            self._found = [*matching(self._options, search), *(self._typed(search) if search else ())]
            self._searched, self.menu.index = search, 0
        self.menu.fill(
            [Item(found.label, found.detail, partial(self._take, found), about=found.about) for found in self._found]
        )
        option = self._found[self.menu.index] if self._found else Option("")
        self.attempt(lambda: option.change)
        self.trial = option.state or self.trial

    def note(self) -> list[Text]:
        return super().note() if self._found else [words(("Nothing matches.", QUIET))]

    def _take(self, option: Option) -> None:
        if option.change:
            self.editor.session.change(option.change)
        if option.state:
            self.editor.session.go_to(option.state)
        self.editor.close()
        if option.then:
            option.then()

    def click(self, menu: int, index: int) -> None:
        """The first click tries an option, and the second takes it."""
        if index == self.menu.index:
            self.choose()
        else:
            self.point_at(index)


def matching(options: Sequence[Option], search: str) -> list[Option]:
    """Those that have every word, the best match of the label first."""
    search = search.lower().replace("_", " ")

    def rank(option: Option) -> int:
        label = option.label.lower().replace("_", " ")
        tests = [label == search, label.startswith(search), search in label, True]
        everything = f"{label} {option.tags.lower().replace('_', ' ')}"
        return tests.index(True) if all(word in everything for word in search.split()) else -1

    return sorted((option for option in options if rank(option) >= 0), key=rank)
