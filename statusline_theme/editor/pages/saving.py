"""Saving and leaving, and what is asked before either."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from statusline_theme.authoring.three_way import ConflictError
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Action, Entry, Item, Key, words
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.theme.library import stem

# Its key, its label and what it does.
Answer = tuple[str, str, Action]


class Question(Dialog):
    def __init__(self, editor: Editor, title: str, about: str, answers: Sequence[Answer]) -> None:
        super().__init__(editor, title, about)
        self.menu.fill([Item(label, choose=partial(self._answer, action), key=key) for key, label, action in answers])

    def introduction(self) -> list[Text]:
        return [words(self.about), Text()]

    def _answer(self, action: Action) -> None:
        self.editor.close()
        action()


class SaveAs(Dialog):
    accept_label = "save"

    def __init__(self, editor: Editor, why: str, then: Action) -> None:
        super().__init__(editor, "Save under another name", why)
        self.entry: Entry = Entry()
        self.entry.put(f"{stem(editor.work.state.theme)}-2", selected=True)
        self._then = then

    def introduction(self) -> list[Text]:
        return [words(self.about), words(("That file stays as it is. Yours is saved as the theme:", QUIET))]

    def keys(self) -> list[Key]:
        return [Key("enter", self.choose, "save"), Key("escape", self.editor.close, "back")]

    def choose(self) -> None:
        saved = self.editor.work.save(self.entry.text.strip() or "-")
        self.editor.close()
        self.editor.say(f"Saved as {saved.theme}, which is now in use.")
        self._then()


def save(editor: Editor, then: Action = lambda: None) -> None:
    work = editor.work
    if not work.has_changes:
        editor.say("There is nothing to save.", QUIET)
        then()
    elif others := [stem(theme) for theme in work.changed_themes() if theme != work.state.theme]:
        about = f"You changed {' and '.join(others)}, and then chose {stem(work.state.theme)}."
        answers: list[Answer] = [
            ("b", "Go back", lambda: None),
            ("d", "Drop those changes, and save", partial(_save, editor, then)),
        ]
        editor.open(Question(editor, "Drop your changes to the other theme?", about, answers))
    else:
        _save(editor, then)


def _save(editor: Editor, then: Action) -> None:
    work, edit = editor.work, editor.work.open()
    merges = not edit.is_new and edit.changed_on_disk()
    try:
        saved = work.save()
    except ConflictError as error:
        editor.open(SaveAs(editor, f"{edit.path.name} has changed on disk, and {error}.", then))
        return
    also = ", together with what had changed on disk" * merges
    editor.say(" ".join([f"Saved {stem(saved.theme)}{also}." if saved.path else "Saved your choice.", *saved.notes]))
    then()


def leave(editor: Editor) -> None:
    """A mere choice in `pick` is dropped without a question, as in any list."""
    work = editor.work
    if not (work.changed_themes() if editor.picking else work.has_changes):
        editor.finish()
    elif not isinstance(editor.page, Question):
        answers: list[Answer] = [
            ("y", "Save and leave", partial(save, editor, editor.finish)),
            ("n", "Leave without saving", editor.finish),
            ("b", "Go back", lambda: None),
        ]
        editor.open(Question(editor, "Save your changes?", "They are not written until you save.", answers))
