"""The numbers at which a segment changes colour."""

from functools import partial

from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Item, Key, words
from statusline_theme.editor.pages.ask import Ask, AskNumber, number_text
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.pages.style import choose_color, edit_step_color
from statusline_theme.editor.samples import swatch
from statusline_theme.editor.selection import Selection
from statusline_theme.sources.catalog import FIELDS

_NUMERIC = ("percent", "number", "count", "seconds")


def edit_thresholds(editor: Editor) -> None:
    selection = Selection(editor)
    if selection.get("value"):
        editor.open(Thresholds(editor))
        return
    reads = [field for found in selection.compiled.layout.segments[selection.name].findings for field in found.reads]
    editor.open(
        Ask(
            editor,
            f"Thresholds of {selection.title}",
            next((field for field in reads if field in FIELDS and FIELDS[field].kind in _NUMERIC), ""),
            partial(selection.setting, "value"),
            about="First, which number should they follow?",
            completer=Completer(editor, is_template=False),
            then=lambda: editor.open(Thresholds(editor)) if selection.get("value") else None,
        )
    )


class Thresholds(Dialog):
    accept_label = "change"

    def __init__(self, editor: Editor) -> None:
        self._selection = selection = Selection(editor)
        about = f"The highest number that {selection.text('value')} has reached gives the colour."
        super().__init__(editor, f"Thresholds of {selection.title}", about)
        self.menu.index = next((index for index, start in enumerate(selection.steps.values()) if start > 0), 0)

    def update(self) -> None:
        colors, depth = self._selection.compiled.colors, self.editor.session.settings.color
        items = [
            Item(
                style,
                words(swatch(colors, depth, ("██", style)), (" from ", QUIET), number_text(start)),
                partial(self._ask, style),
            )
            for style, start in self._selection.steps.items()
        ]
        self.menu.fill([*items, Item("Add one…", choose=self._add)])

    def keys(self) -> list[Key]:
        keys = [Key("a", self._add, "add")]
        if step := [*self._selection.steps, None][self.menu.index]:
            keys += [
                Key("0", partial(self._ask, step, "0"), "type its number", "0-9"),
                *(Key(digit, partial(self._ask, step, digit)) for digit in "123456789"),
                Key("c", partial(edit_step_color, self.editor, step, "Colour of the threshold"), "colour"),
                Key("d delete backspace", partial(self._remove, step), "remove"),
            ]
        return [*super().keys(), *keys]

    def _ask(self, style: str, typed: str = "") -> None:
        steps = self._selection.steps
        dialog = AskNumber(
            self.editor,
            f"Threshold of {self._selection.title}",
            steps.get(style, max(steps.values(), default=40) + 10),
            lambda number: self._selection.setting_steps(steps | {style: number}),
            about=f"It turns {style} when {self._selection.text('value')} reaches:",
        )
        if typed:
            dialog.entry.put(typed)
        self.editor.open(dialog)

    def _add(self) -> None:
        usual = next((style for style in ("warn", "danger", "ok") if style not in self._selection.steps), "accent")
        choose_color(self.editor, "Colour of the new threshold", usual, None, optional=False, then=self._ask)

    def _remove(self, step: str) -> None:
        steps = {style: start for style, start in self._selection.steps.items() if style != step}
        self.editor.session.change(self._selection.setting_steps(steps))
