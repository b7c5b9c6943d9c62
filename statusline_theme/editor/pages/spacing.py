"""The dialog for what stands between and around the segments of the whole theme."""

from functools import partial
from typing import NamedTuple

from rich.text import Text

from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import MenuItem
from statusline_theme.editor.pages.ask import TextDialog
from statusline_theme.editor.pages.choose import ChoiceDialog, Option
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.pages.style import StyleParts, choose_color
from statusline_theme.editor.selection import Selection, set_or_remove
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.userfiles.toml_values import lookup
from statusline_theme.values import Value


class _Setting(NamedTuple):
    label: str
    description: str
    choices: list[Value]


# By the dotted key in the theme.
_SETTINGS = {
    "separator": _Setting(
        "Separator", "Between segments, in the plain look.", [" · ", " | ", " │ ", " • ", " / ", " › ", "  "]
    ),
    "joiner": _Setting("In a group", "Between the segments of a group.", [" ", " · ", "/", ":"]),
    "separator_style": _Setting("Their colour", "Of the separator, and of what joins a group.", []),
    "padding": _Setting("Padding", "Cells on each side of a segment, inside its background.", [0, 1, 2, 3]),
    "arrows": _Setting(
        "Arrows", "Where the arrows of the powerline and slant looks point.", ["inward", "right", "left"]
    ),
    "caps.start": _Setting(
        "Start cap", "Before a ribbon, in the powerline and slant looks.", ["", *"▐░▒◢\ue0b6\ue0b2"]
    ),
    "caps.end": _Setting("End cap", "After a ribbon, in the powerline and slant looks.", ["", *"▌░▒◤\ue0b4\ue0b0"]),
}
# The values of these keys are drawn as they are, so the user may type any other text.
_TEXT_KEYS = ("separator", "joiner", "caps.start", "caps.end")
_FIRST_NERD_GLYPH = "\ue000"


class SpacingDialog(Dialog):
    """Lists the theme's separator, padding and the like, and opens a list of choices for each."""

    accept_label = "change"

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "Separator, spacing and caps")
        # This raises UserError for a theme that cannot be compiled, which keeps the dialog from opening.
        self._tree = Selection(editor).compiled.tree

    def update(self) -> None:
        """List each setting with its present value."""
        self._tree = Selection(self.editor).compiled.tree
        items = []
        for key, setting in _SETTINGS.items():
            value = styled_text(_value_label(key, self._value(key)))
            items.append(MenuItem(setting.label, value, partial(self._edit, key), description=setting.description))
        self.menu.set_items(items)

    def _value(self, key: str) -> Value:
        """Return the value that a setting has now, or None if it is left to the look."""
        top, *inner = key.split(".")
        return lookup(self._tree.setting(top), tuple(inner))

    def _edit(self, key: str) -> None:
        """Open the list of values, or of colours, for one spacing setting."""
        editor = self.editor
        title, description, choices = _SETTINGS[key]
        current = self._value(key)
        if key == "separator_style":
            style = StyleParts.parse(editor, str(current or ""))
            choose_color(editor, title, style.color, lambda color: _key_change(key, style.with_color(color)))
            return
        options = [_option(key, value) for value in [None, *choices]]
        if key in _TEXT_KEYS:
            ask = TextDialog(editor, title, str(current or ""), partial(_key_change, key), description="Spaces count.")
            options.append(Option("your own…", on_accept=partial(editor.open, ask)))
        editor.open(ChoiceDialog(editor, title, options, _value_label(key, current), description=description))


def _option(key: str, value: Value) -> Option:
    """Return the option that gives a spacing setting this value, with an example if it is text."""
    example = Text()
    if key.startswith("caps.") and isinstance(value, str):
        fill = (" one ", "reverse")
        example = styled_text(value, fill) if key == "caps.start" else styled_text(fill, value)
        example.append("  needs a Nerd Font" if value >= _FIRST_NERD_GLYPH else "", QUIET)
    elif key in _TEXT_KEYS and value:
        example = styled_text("one", (str(value), QUIET), "two")
    return Option(_value_label(key, value), example, _key_change(key, value))


def _value_label(key: str, value: Value) -> str:
    """Return how the menu shows a setting's value: text in quotes, and "as usual" for None."""
    if value is None:
        return "as usual"
    return f'"{value}"' if key in _TEXT_KEYS else str(value)


def _key_change(key: str, value: Value) -> Change:
    """Return a change that sets a dotted key of the theme, or takes it away for None."""
    path = tuple(key.split("."))
    if key in _TEXT_KEYS and value == "":
        # An empty separator or cap draws nothing, which is not the same as the usual one.
        return lambda document: document.change(path, value)
    return lambda document: set_or_remove(document, path, value)
