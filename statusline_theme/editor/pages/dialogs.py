"""The two ways to change one setting: choose from a list, or type. The line shows the result before it is accepted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rich.text import Text

from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import BAD, QUIET, Action, Entry, Item, Key, Page, words
from statusline_theme.editor.work import Change, State
from statusline_theme.errors import UserError

_NUDGE = 5


class Dialog(Page):
    """A page above a tab, which Escape closes."""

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
            self.trial, self.error = found and self.editor.work.after(found), ""
        except UserError as error:
            self.error = str(error)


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
            self.editor.work.change(option.change)
        if option.state:
            self.editor.work.go_to(option.state)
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


class Ask(Dialog):
    """`change` says what a text would do, or raises UserError. With a `completer`, the text is a template or a part."""

    accept_label = "accept"

    def __init__(
        self,
        editor: Editor,
        title: str,
        text: str,
        change: Callable[[str], Change],
        *,
        about: str = "",
        completer: Completer | None = None,
        then: Action | None = None,
        sample: Callable[[State], Text] | None = None,
    ) -> None:
        super().__init__(editor, title, about)
        self._sample = sample
        self.entry: Entry = Entry(is_template=bool(completer and completer.is_template))
        self.entry.put(text, selected=not completer)
        self._change, self._completer, self._then = change, completer, then
        self._seen = text, len(text)
        self._browsing = False

    def update(self) -> None:
        entry = self.entry
        if self._seen != (entry.text, entry.cursor):
            self._seen, self.menu.index, self._browsing = (entry.text, entry.cursor), 0, False
        self.attempt(lambda: self._change(entry.text))
        self.menu.fill(self._completer.items(entry) if self._completer else [])

    def note(self) -> list[Text]:
        if self._sample and self.trial and not self.error and not self.menu.items:
            return [words(("It gives  ", QUIET), self._sample(self.trial))]
        return super().note()

    def keys(self) -> list[Key]:
        keys = [Key("enter", self._accept, self.accept_label), Key("escape", self.editor.close, "back")]
        if self.menu.items:  # else the arrows move through the text
            return [*keys, Key("tab", self.choose, "complete"), *Page.keys(self)]
        if self._completer and self._completer.is_template:
            keys.append(Key("tab", partial(self._completer.open_braces, self.entry), "insert a field"))
        return keys

    def step(self, step: int) -> None:
        self._browsing = True
        super().step(step)

    def _accept(self) -> None:
        if self.menu.items and (self.error or self._browsing):
            self.choose()
            return
        self.editor.work.change(self._change(self.entry.text))
        self.editor.close()
        if self._then:
            self._then()


class AskNumber(Ask):
    def __init__(
        self, editor: Editor, title: str, number: float, change: Callable[[float], Change], *, about: str = ""
    ) -> None:
        super().__init__(editor, title, number_text(number), lambda text: change(number_in(text)), about=about)

    def keys(self) -> list[Key]:
        def nudge(step: int) -> None:
            self.entry.put(number_text(number_in(self.entry.text) + step), selected=True)

        return [
            *super().keys(),
            Key("up", lambda: nudge(_NUDGE), f"by {_NUDGE}", "↑↓"),
            Key("down", lambda: nudge(-_NUDGE)),
        ]


def number_text(number: float) -> str:
    return f"{number:.12g}"


def number_in(text: str) -> float:
    """A whole number is an int, so that it is saved without a point."""
    try:
        number = float(text.strip().removesuffix("%"))
        return int(number) if number == int(number) else number
    except (ValueError, OverflowError):
        raise UserError("type a number, such as 50 or 2.5") from None
