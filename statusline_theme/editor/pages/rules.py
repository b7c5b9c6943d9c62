"""The dialog for the rules that colour a segment while a condition holds."""

from functools import partial

from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding, MenuItem
from statusline_theme.editor.pages.ask import TextDialog
from statusline_theme.editor.pages.conditions import CONDITION_HELP
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.pages.style import StyleParts, choose_color, labelled_color
from statusline_theme.editor.selection import Selection
from statusline_theme.preview.styled_text import styled_text


class RulesDialog(Dialog):
    """Lists the selected segment's rules, to edit, add and remove them."""

    accept_label = "change"

    def __init__(self, editor: Editor) -> None:
        self._selection = Selection(editor)
        description = "The first rule that is true gives the colour, over the thresholds."
        super().__init__(editor, f"Rules of {self._selection.title}", description)

    def update(self) -> None:
        """List each rule with its colour and condition, and then an item that adds one."""
        rules = self._selection.rules
        items = []
        for index, rule in enumerate(rules):
            color = labelled_color(self.editor, str(rule["style"]))
            detail = styled_text(color, (" when ", QUIET), str(rule["when"]))
            items.append(MenuItem(f"Rule {index + 1}", detail, partial(self._edit_condition, index)))
        items.append(MenuItem("Add one…", action=partial(self._edit_condition, len(rules))))
        self.menu.set_items(items)

    def keys(self) -> list[KeyBinding]:
        """Return the dialog's bindings, with those that add a rule and that change the one under the cursor."""
        count = len(self._selection.rules)
        index = self.menu.index
        keys = [*super().keys(), KeyBinding("a", partial(self._edit_condition, count), "add")]
        if index < count:
            keys.append(KeyBinding("c", partial(self._edit_color, index), "colour"))
            keys.append(KeyBinding("d delete backspace", partial(self._remove, index), "remove"))
        return keys

    def _rule_change(self, index: int, key: str, value: str) -> Change:
        """Return a change that sets one key of a rule. The index after the last adds a rule."""
        rules = self._selection.rules
        if index == len(rules):
            rules.append({"when": "", "style": "warn"})
        rules[index][key] = value
        return self._selection.key_change("rules", rules)

    def _edit_condition(self, index: int) -> None:
        """Ask for a rule's condition and, if the rule is new, then for its colour."""
        rules = self._selection.rules
        is_new = index == len(rules)
        dialog = TextDialog(
            self.editor,
            f"Rule {index + 1} applies when",
            "" if is_new else str(rules[index]["when"]),
            partial(self._rule_change, index, "when"),
            description=CONDITION_HELP,
            completer=Completer(self.editor, is_template=False),
            on_accept=partial(self._edit_color, index) if is_new else None,
        )
        self.editor.open(dialog)

    def _edit_color(self, index: int) -> None:
        """Open the list of colours for the rule with this index."""
        style = StyleParts.parse(self.editor, str(self._selection.rules[index]["style"]))
        choose_color(
            self.editor,
            f"Colour of rule {index + 1}",
            style.color,
            lambda color: self._rule_change(index, "style", style.with_color(color)),
            offers_none=False,
        )

    def _remove(self, index: int) -> None:
        """Remove the rule with this index from the segment."""
        rules = self._selection.rules
        del rules[index]
        self.editor.session.change(self._selection.key_change("rules", rules))
