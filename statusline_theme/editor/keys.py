"""The keys that work on any page."""

from functools import partial
from typing import NamedTuple

from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Action, KeyBinding
from statusline_theme.editor.pages.alerts import AlertsDialog
from statusline_theme.editor.pages.help import HelpPage
from statusline_theme.editor.pages.saving import leave, save
from statusline_theme.errors import UserError


class ViewKeys(NamedTuple):
    """The bindings that change how the line is previewed, and leave the theme as it is."""

    next_host: KeyBinding
    next_sample: KeyBinding
    previous_sample: KeyBinding
    narrow: KeyBinding
    widen: KeyBinding


def view_keys(editor: Editor) -> ViewKeys:
    """Return the bindings for the preview's host, sample and width. While text is typed, only function keys work."""
    viewer = editor.viewer

    def binding(names: str, display: str, function_key: str, action: Action) -> KeyBinding:
        """Bind an action to its function key and, unless text is being typed, to its other keys too."""
        if editor.page.is_typing:
            return KeyBinding(function_key, action, display=function_key.upper())
        return KeyBinding(f"{function_key} {names}", action, display=display)

    return ViewKeys(
        next_host=binding("o", "o", "f2", viewer.next_host),
        next_sample=binding("s", "s", "f3", viewer.next_sample),
        previous_sample=binding("S", "S", "shift+f3", partial(viewer.next_sample, -1)),
        narrow=binding("minus underscore", "-", "f4", viewer.narrow),
        widen=binding("plus equals_sign", "+", "f5", viewer.widen),
    )


def common_keys(editor: Editor) -> list[KeyBinding]:
    """Return the bindings to save and quit and, unless a dialog is open, those for the tabs, undo, alerts and help."""
    save_changes = partial(save, editor)
    quit_editor = partial(leave, editor)
    keys = [KeyBinding("ctrl+c ctrl+q", quit_editor)]
    if editor.dialogs and editor.page.is_typing:
        return [*keys, KeyBinding("ctrl+s", _refuse_to_save)]
    if editor.dialogs:
        return [*keys, KeyBinding("ctrl+s", save_changes), KeyBinding("q", quit_editor)]

    for number, tab in enumerate(editor.tabs, 1):
        keys.append(KeyBinding(str(number), partial(editor.show, tab)))
    keys.append(KeyBinding("u ctrl+z", partial(_undo, editor), "undo"))
    keys.append(KeyBinding("U ctrl+y ctrl+r", editor.session.redo, "redo"))
    if editor.picking and editor.tab == "Theme":
        # The page lists Enter as the key that saves.
        keys.append(KeyBinding("ctrl+s", save_changes))
        keys.append(KeyBinding("escape q ctrl+d", quit_editor, "cancel"))
    else:
        keys.append(KeyBinding("ctrl+s", save_changes, "save"))
        keys.append(KeyBinding("q", quit_editor, "quit"))
    keys.append(KeyBinding("A", lambda: editor.open(AlertsDialog(editor)), "" if editor.picking else "alerts"))
    keys.append(KeyBinding("question_mark f1", lambda: editor.open(HelpPage(editor)), "all keys", "?"))
    return keys


def _undo(editor: Editor) -> None:
    """Undo the last change, and say so."""
    editor.session.undo()
    editor.say("Undone. U redoes it.", QUIET)


def _refuse_to_save() -> None:
    """Raise the UserError that tells the user to finish the open dialog before saving."""
    raise UserError("finish this first: Enter accepts it, and Escape leaves it")
