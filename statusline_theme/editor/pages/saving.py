"""Saving and leaving, and what is asked before either."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.text import Text

from statusline_theme.customize import user_themes
from statusline_theme.customize.edit_session import EmptyLineError, Saved
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import CHANGED, GOOD, QUIET, Action, Entry, Item, Key, words
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.errors import UserError
from statusline_theme.theme import is_path
from statusline_theme.theme.library import THEMES, stem
from statusline_theme.userfiles.files import read_only_part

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
    """Keeps the work when it cannot go into its own file: as a theme of another name, or as a file anywhere."""

    def __init__(self, editor: Editor, why: str, then: Action) -> None:
        super().__init__(editor, "Save under another name", f"Not saved: {why}.")
        environment = editor.session.environment
        name = user_themes.free_name(environment, stem(editor.session.open().name))
        if name in THEMES.bundled_names():
            name = user_themes.free_name(environment, f"my-{name}")
        is_folder_read_only = read_only_part(Path(THEMES.user_path(environment, name)))
        self.entry: Entry = Entry()
        self.entry.put(f"~/{name}.toml" if is_folder_read_only else name, selected=True)
        self._then = then

    def introduction(self) -> list[Text]:
        return [words(self.about), words(("To keep your work, give a new theme's name, or a path for a copy:", QUIET))]

    def keys(self) -> list[Key]:
        return [Key("enter", self.choose, "save"), Key("escape", self.editor.close, "back")]

    def choose(self) -> None:
        editor = self.editor
        typed = self.entry.text.strip() or "-"
        if is_path(typed):
            path = Path(os.path.expanduser(typed)).absolute()
            editor.session.save_copy(path)
            editor.copies.append(path)
            editor.say(f"Wrote a copy to {path}.")
        else:
            _say_saved(editor, editor.session.save("edit", typed))
        editor.close()
        self._then()


def save(editor: Editor, then: Action = lambda: None) -> None:
    session = editor.session
    if not session.has_changes:
        editor.say("There is nothing to save.", QUIET)
        then()
    elif others := [stem(theme) for theme in session.changed_themes() if theme != session.state.theme]:
        about = f"You changed {' and '.join(others)}, and then chose {stem(session.state.theme)}."
        answers: list[Answer] = [
            ("b", "Go back", lambda: None),
            ("d", "Drop those changes, and save", partial(_save, editor, then)),
        ]
        editor.open(Question(editor, "Drop your changes to the other theme?", about, answers))
    else:
        _save(editor, then)


def _save(editor: Editor, then: Action) -> None:
    session = editor.session
    try:
        saved = session.save("edit")
    except (UserError, OSError) as error:
        if isinstance(error, EmptyLineError) or session.state.theme not in session.changed_themes():
            raise
        editor.open(SaveAs(editor, str(error), then))
        return
    _say_saved(editor, saved)
    then()


def _say_saved(editor: Editor, saved: Saved) -> None:
    also = ", together with what had changed on disk" if saved.is_merged else ""
    done = f"Saved {stem(saved.theme)}{also}." if saved.path else "Saved your choice."
    editor.say(" ".join([done, *saved.notes]), CHANGED if saved.notes else GOOD)


def leave(editor: Editor) -> None:
    """A mere choice in `pick` is dropped without a question, as in any list."""
    session = editor.session
    if not (session.changed_themes() if editor.picking else session.has_changes):
        editor.finish()
    elif not isinstance(editor.page, Question):
        answers: list[Answer] = [
            ("y", "Save and leave", partial(save, editor, editor.finish)),
            ("n", "Leave without saving", editor.finish),
            ("b", "Go back", lambda: None),
        ]
        editor.open(Question(editor, "Save your changes?", "They are not written until you save.", answers))
