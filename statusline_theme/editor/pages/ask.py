"""Changes one setting by typing it."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from statusline_theme.customize.edit_state import Change, State
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Action, Entry, Key, Page, words
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.errors import UserError

_NUDGE = 5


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
        self.editor.session.change(self._change(self.entry.text))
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
