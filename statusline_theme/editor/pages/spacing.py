"""What stands between and around the segments of the whole theme."""

from functools import partial

from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Item, words
from statusline_theme.editor.pages.ask import Ask
from statusline_theme.editor.pages.choose import Choose, Option
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.pages.style import StyleWords, choose_color
from statusline_theme.editor.selection import Selection, put
from statusline_theme.values import Value

_USUAL = "as usual"
# By key: its label, what it is for, and the values to offer. Where those are texts to draw, any other can be typed.
_KEYS: dict[str, tuple[str, str, list[Value]]] = {
    "separator": (
        "Separator",
        "Between segments, in the plain look.",
        [" · ", " | ", " │ ", " • ", " / ", " › ", "  "],
    ),
    "joiner": ("In a group", "Between the segments of a group.", [" ", " · ", "/", ":"]),
    "separator_style": ("Their colour", "Of the separator, and of what joins a group.", []),
    "padding": ("Padding", "Cells on each side of a segment, inside its background.", [0, 1, 2, 3]),
    "arrows": ("Arrows", "Where the arrows of the powerline and slant looks point.", ["inward", "right", "left"]),
}
_DRAWN = ("separator", "joiner")


class Spacing(Dialog):
    accept_label = "change"

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "Separator and spacing")
        self._tree = Selection(editor).compiled.tree

    def update(self) -> None:
        self._tree = Selection(self.editor).compiled.tree
        self.menu.fill(
            [
                Item(label, words(_label(key, self._tree.setting(key))), partial(self._edit, key), about=about)
                for key, (label, about, _) in _KEYS.items()
            ]
        )

    def _edit(self, key: str) -> None:
        editor, (title, about, values), now = self.editor, _KEYS[key], self._tree.setting(key)
        if key == "separator_style":
            style = StyleWords(Selection(editor), now or "")
            choose_color(editor, title, style.color, lambda name: _setting(key, style.with_parts(color=name)))
            return
        options = [
            Option(
                _label(key, value),
                words("one", (str(value), QUIET), "two") if key in _DRAWN and value else words(),
                _setting(key, value),
            )
            for value in [None, *values]
        ]
        if key in _DRAWN:
            own = Ask(editor, title, now or "", partial(_setting, key), about="Spaces count.")
            options.append(Option("your own…", then=partial(editor.open, own)))
        editor.open(Choose(editor, title, options, _label(key, now), about=about))


def _label(key: str, value: Value) -> str:
    return _USUAL if value is None else f'"{value}"' if key in _DRAWN else str(value)


def _setting(key: str, value: Value) -> Change:
    if key in _DRAWN and value == "":  # nothing between them, which is not the usual
        return lambda document: document.change((key,), value)
    return lambda document: put(document, (key,), value)
