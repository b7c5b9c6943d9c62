"""The keys that work on any page."""

from functools import partial

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Key
from statusline_theme.editor.pages.reading import Help
from statusline_theme.editor.pages.saving import leave, save
from statusline_theme.errors import UserError


def view_keys(editor: Editor) -> dict[str, Key]:
    """What changes the drawing, not the theme. While text is typed, only the function keys do."""
    viewer, letters = editor.viewer, editor.page.entry is None

    def key(names: str, shown: str, function_key: str, action: partial[None]) -> Key:
        return Key(f"{function_key} {names * letters}", action, shown=shown if letters else function_key.upper())

    return {
        "host": key("o", "o", "f2", partial(viewer.next_host)),
        "scenario": key("s", "s", "f3", partial(viewer.next_sample)),
        "earlier": key("S", "S", "shift+f3", partial(viewer.next_sample, -1)),
        "narrower": key("minus underscore", "-", "f4", partial(viewer.narrower)),
        "wider": key("plus equals_sign", "+", "f5", partial(viewer.wider)),
    }


def common_keys(editor: Editor) -> list[Key]:
    def undo() -> None:
        editor.session.undo()
        editor.say("Undone. U redoes it.", QUIET)

    def unfinished() -> None:
        raise UserError("finish this first: Enter accepts it, and Escape leaves it")

    quitting = Key("ctrl+c ctrl+q", partial(leave, editor))
    if editor.dialogs:
        saving = unfinished if editor.page.entry else partial(save, editor)
        return [quitting, Key("ctrl+s", saving), Key("q" * (editor.page.entry is None), partial(leave, editor))]
    picking = editor.picking and editor.tab == "Theme"
    return [
        quitting,
        *(Key(str(number), partial(editor.show, tab)) for number, tab in enumerate(editor.tabs, 1)),
        Key("u ctrl+z", undo, "undo"),
        Key("U ctrl+y ctrl+r", editor.session.redo, "redo"),
        Key("ctrl+s", partial(save, editor), "save" * (not picking)),
        Key("escape q ctrl+d" if picking else "q", partial(leave, editor), "cancel" if picking else "quit"),
        Key("question_mark f1", lambda: editor.open(Help(editor)), "all keys", "?"),
    ]
