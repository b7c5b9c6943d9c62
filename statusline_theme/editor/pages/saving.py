"""Saving and leaving, and the questions that come before either."""

import os
from functools import partial
from pathlib import Path

from rich.text import Text

from statusline_theme.customize import user_themes
from statusline_theme.customize.edit_session import EmptyLineError, SaveResult
from statusline_theme.editor.colors import CHANGED, GOOD, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Action, KeyBinding, TextInput
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.pages.question import Answer, QuestionDialog
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.theme import is_path
from statusline_theme.theme.library import THEMES, stem
from statusline_theme.userfiles.files import read_only_part

_LEAVING_TITLE = "Save your changes?"
_GO_BACK = Answer("b", "Go back", lambda: None)


class SaveAsDialog(Dialog):
    """Keeps the work when it cannot go into its own file: as a theme of another name, or as a file anywhere."""

    accept_label = "save"

    def __init__(self, editor: Editor, reason: str, on_saved: Action) -> None:
        super().__init__(editor, "Save under another name", f"Not saved: {reason}.")
        self._on_saved = on_saved
        environment = editor.session.environment
        name = user_themes.free_theme_name(environment, stem(editor.session.open().name))
        if name in THEMES.bundled_names():
            name = user_themes.free_theme_name(environment, f"my-{name}")
        is_folder_read_only = read_only_part(Path(THEMES.user_path(environment, name)))
        self.text_input: TextInput = TextInput()
        self.text_input.set_text(f"~/{name}.toml" if is_folder_read_only else name, selected=True)

    def introduction(self) -> list[Text]:
        """Return why the save failed, and what to type."""
        prompt = "To keep your work, give a new theme's name, or a path for a copy:"
        return [styled_text(self.description), styled_text((prompt, QUIET))]

    def keys(self) -> list[KeyBinding]:
        """Return the bindings of Enter and Escape alone, since there is no menu."""
        return self.dialog_keys()

    def accept(self) -> None:
        """Save the theme under the name that was typed, or write a copy if that is a path."""
        editor = self.editor
        typed = self.text_input.text.strip()
        if not typed:
            raise UserError("type a name for the theme, or a path for a copy")
        if is_path(typed):
            path = Path(os.path.expanduser(typed)).absolute()
            editor.session.save_copy(path)
            editor.copies.append(path)
            editor.say(f"Wrote a copy to {path}.")
        else:
            _report_save(editor, editor.session.save("edit", typed))
        editor.close()
        self._on_saved()


def save(editor: Editor, on_saved: Action = lambda: None) -> None:
    """Save the changes, and then run `on_saved`. Ask first if that would drop changes to another theme."""
    session = editor.session
    if not session.has_changes:
        editor.say("There is nothing to save.", QUIET)
        on_saved()
    elif others := editor.other_changed_themes():
        names = " and ".join(map(stem, others))
        description = f"You changed {names}, and then chose {stem(session.state.theme)}."
        answers = [_GO_BACK, Answer("d", "Drop those changes, and save", partial(_save_now, editor, on_saved))]
        editor.open(QuestionDialog(editor, "Drop your changes to the other theme?", description, answers))
    else:
        _save_now(editor, on_saved)


def _save_now(editor: Editor, on_saved: Action) -> None:
    """Save the changes, or offer another name if the theme's own file cannot take them."""
    session = editor.session
    try:
        saved = session.save("edit")
    except (UserError, OSError) as error:
        # Another name does not help a line that is empty, or a save that changes only the config.
        if isinstance(error, EmptyLineError) or session.state.theme not in session.changed_themes():
            raise
        editor.open(SaveAsDialog(editor, str(error), on_saved))
        return
    _report_save(editor, saved)
    on_saved()


def _report_save(editor: Editor, saved: SaveResult) -> None:
    """Show a message that says what was saved, with the save's notes."""
    if not saved.path:
        message = "Saved your choice."
    elif saved.is_merged:
        message = f"Saved {stem(saved.theme)}, together with what had changed on disk."
    else:
        message = f"Saved {stem(saved.theme)}."
    editor.say(" ".join([message, *saved.notes]), CHANGED if saved.notes else GOOD)


def leave(editor: Editor) -> None:
    """Quit the editor, but ask first if there are unsaved changes."""
    session = editor.session
    # In `pick`, a mere choice is dropped without a question, as in any list.
    needs_asking = bool(session.changed_themes()) if editor.picking else session.has_changes
    if not needs_asking:
        editor.finish()
    elif editor.page.title != _LEAVING_TITLE:
        answers = [
            Answer("y", "Save and leave", partial(save, editor, editor.finish)),
            Answer("n", "Leave without saving", editor.finish),
            _GO_BACK,
        ]
        editor.open(QuestionDialog(editor, _LEAVING_TITLE, "They are not written until you save.", answers))
