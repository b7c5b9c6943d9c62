"""The dialog for the numbers at which a segment changes colour."""

from functools import partial

from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding, MenuItem
from statusline_theme.editor.pages.ask import NumberDialog, TextDialog
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.pages.style import choose_color, color_block, edit_threshold_color
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.wording import format_number
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.sources.catalog import FIELDS

_NUMERIC_KINDS = ("percent", "number", "count", "seconds")


def edit_thresholds(editor: Editor) -> None:
    """Open the selected segment's thresholds. If it has no `value` for them to follow, ask for that first."""
    selection = Selection(editor)
    if selection.get("value"):
        editor.open(ThresholdsDialog(editor))
        return

    def open_thresholds() -> None:
        """Open the dialog of thresholds, if the segment has a `value`."""
        if selection.get("value"):
            editor.open(ThresholdsDialog(editor))

    dialog = TextDialog(
        editor,
        f"Thresholds of {selection.title}",
        _first_numeric_field(selection),
        partial(selection.key_change, "value"),
        description="First, which number should they follow?",
        completer=Completer(editor, is_template=False),
        on_accept=open_thresholds,
    )
    editor.open(dialog)


def _first_numeric_field(selection: Selection) -> str:
    """Return the first number that the segment's templates read, or "" if they read none."""
    for findings in selection.compiled.layout.segments[selection.name].findings:
        for field in findings.reads:
            if field in FIELDS and FIELDS[field].kind in _NUMERIC_KINDS:
                return field
    return ""


class ThresholdsDialog(Dialog):
    """Lists the selected segment's thresholds, to move, recolour, add and remove them."""

    accept_label = "change"

    def __init__(self, editor: Editor) -> None:
        selection = Selection(editor)
        description = f"The highest number that {selection.text('value')} has reached gives the colour."
        super().__init__(editor, f"Thresholds of {selection.title}", description)
        self._selection = selection
        # A threshold at zero is seldom the one to move, so the cursor starts on the first above it.
        self.menu.index = next((index for index, start in enumerate(selection.thresholds.values()) if start > 0), 0)

    def update(self) -> None:
        """List each threshold with its colour and number, and then an item that adds one."""
        items = []
        for style, start in self._selection.thresholds.items():
            detail = styled_text(color_block(self.editor, style), (" from ", QUIET), format_number(start))
            items.append(MenuItem(style, detail, partial(self._edit_number, style)))
        items.append(MenuItem("Add one…", action=self._add))
        self.menu.set_items(items)

    def keys(self) -> list[KeyBinding]:
        """Return the dialog's bindings, with those that add a threshold and that change the one under the cursor."""
        keys = [*super().keys(), KeyBinding("a", self._add, "add")]
        styles = list(self._selection.thresholds)
        if self.menu.index < len(styles):
            style = styles[self.menu.index]
            keys += [
                KeyBinding("0", partial(self._edit_number, style, "0"), "type its number", "0-9"),
                *(KeyBinding(digit, partial(self._edit_number, style, digit)) for digit in "123456789"),
                KeyBinding("c", partial(edit_threshold_color, self.editor, style, "Colour of the threshold"), "colour"),
                KeyBinding("d delete backspace", partial(self._remove, style), "remove"),
            ]
        return keys

    def _edit_number(self, style: str, first_digit: str = "") -> None:
        """Ask for the number from which a style applies. A new threshold starts at 10 above the highest, or at 50."""
        thresholds = self._selection.thresholds
        suggestion = max(thresholds.values(), default=40) + 10
        dialog = NumberDialog(
            self.editor,
            f"Threshold of {self._selection.title}",
            thresholds.get(style, suggestion),
            lambda number: self._selection.thresholds_change(thresholds | {style: number}),
            description=f"It turns {style} when {self._selection.text('value')} reaches:",
        )
        if first_digit:
            dialog.text_input.set_text(first_digit)
        self.editor.open(dialog)

    def _add(self) -> None:
        """Ask for a new threshold's colour, and then for its number."""
        unused = [style for style in ("warn", "danger", "ok") if style not in self._selection.thresholds]
        suggestion = unused[0] if unused else "accent"
        title = "Colour of the new threshold"
        choose_color(self.editor, title, suggestion, make_change=None, offers_none=False, on_accept=self._edit_number)

    def _remove(self, style: str) -> None:
        """Remove the threshold that has this style."""
        thresholds = self._selection.thresholds
        del thresholds[style]
        self.editor.session.change(self._selection.thresholds_change(thresholds))
