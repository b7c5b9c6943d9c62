"""The dialog for a segment's text: its forms, from the longest to the shortest."""

from functools import partial

from rich.text import Text

from statusline_theme.customize.edit_state import Change, EditState
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding, MenuItem
from statusline_theme.editor.pages.ask import TextDialog
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.thumbnails import form_thumbnail
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import styled_text

TEMPLATE_HELP = "Plain text, with fields in braces: {{ context.percent | pct }}"


class FormsDialog(Dialog):
    """Lists the selected segment's forms, to edit, add, remove and reorder them."""

    accept_label = "edit"

    def __init__(self, editor: Editor) -> None:
        self._selection = Selection(editor)
        super().__init__(editor, f"Text of {self._selection.title}", "The first form that fits is shown.")

    def update(self) -> None:
        """List each form as it is drawn, and then an item that adds one."""
        forms = self._selection.forms
        items = [
            MenuItem(f"Form {index + 1}", self._draw_form(index), partial(self._edit, index), description=form)
            for index, form in enumerate(forms)
        ]
        items.append(MenuItem("Add one…", action=partial(self._edit, len(forms)), description="A shorter form"))
        self.menu.set_items(items)

    def keys(self) -> list[KeyBinding]:
        """Return the dialog's bindings, with those that add a form and that change the one under the cursor."""
        count = len(self._selection.forms)
        keys = [*super().keys(), KeyBinding("a", partial(self._edit, count), "add")]
        if self.menu.index < count:
            keys += [
                KeyBinding("e", self.choose),
                KeyBinding("d delete backspace", self._remove, "remove"),
                KeyBinding("shift+up K", partial(self._move, -1), "move", "shift+↑↓"),
                KeyBinding("shift+down J", partial(self._move, 1)),
            ]
        return keys

    def _template(self, index: int) -> str:
        """Return a form's template. A new form starts as a copy of the last."""
        forms = self._selection.forms
        return forms[min(index, len(forms) - 1)]

    def _draw_form(self, index: int, state: EditState | None = None) -> Text:
        """Draw one form alone, since the line may be showing another. If the theme has errors, give its template."""
        session = self.editor.session
        compiled = session.compilation(state).valid_theme
        if not compiled:
            return styled_text((self._template(index), QUIET))
        segment = compiled.layout.segments[self._selection.name_in(state)].segment
        return form_thumbnail(self.editor.viewer, compiled, segment, index)

    def _edit(self, index: int) -> None:
        """Ask for the template of the form with this index. The index after the last adds a form."""
        forms = self._selection.forms

        def make_change(text: str) -> Change:
            """Return the change that gives the form this template, or raise UserError if it is empty."""
            if not text:
                raise UserError("a form needs some text")
            return self._selection.forms_change([*forms[:index], text, *forms[index + 1 :]])

        dialog = TextDialog(
            self.editor,
            f"Form {index + 1} of {self._selection.title}",
            self._template(index),
            make_change,
            description=TEMPLATE_HELP,
            completer=Completer(self.editor),
            draw_result=partial(self._draw_form, index),
        )
        self.editor.open(dialog)

    def _remove(self) -> None:
        """Remove the form under the cursor, or raise UserError if it is the only one."""
        forms = self._selection.forms
        if len(forms) == 1:
            raise UserError("a segment needs one form at least")
        del forms[self.menu.index]
        self.editor.session.change(self._selection.forms_change(forms))

    def _move(self, step: int) -> None:
        """Move the form under the cursor up (-1) or down (1), and the cursor with it."""
        forms = self._selection.forms
        target = self.menu.index + step
        if 0 <= target < len(forms):
            forms.insert(target, forms.pop(self.menu.index))
            self.editor.session.change(self._selection.forms_change(forms))
            self.menu.index = target
