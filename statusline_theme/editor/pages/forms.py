"""A segment's templates, from the longest form to the shortest."""

from functools import partial

from rich.text import Text

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.edit_state import Change, State
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Item, Key, words
from statusline_theme.editor.pages.ask import Ask
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.rows import Rows
from statusline_theme.editor.samples import segment_sample
from statusline_theme.editor.selection import Selection
from statusline_theme.errors import UserError

TEMPLATE_HELP = "Plain text, with fields in braces: {{ context.percent | pct }}"


class Forms(Dialog):
    accept_label = "edit"

    def __init__(self, editor: Editor) -> None:
        self._selection = Selection(editor)
        super().__init__(editor, f"Text of {self._selection.title}", "The first form that fits is shown.")

    def update(self) -> None:
        forms = self._selection.forms
        items = [
            Item(f"Form {index + 1}", self._sample(index), partial(self._edit, index), about=form)
            for index, form in enumerate(forms)
        ]
        self.menu.fill([*items, Item("Add one…", choose=partial(self._edit, len(forms)), about="A shorter form")])

    def keys(self) -> list[Key]:
        count = len(self._selection.forms)
        keys = [Key("a", partial(self._edit, count), "add")]
        if self.menu.index < count:
            keys += [
                Key("e", self.choose),
                Key("d delete backspace", self._remove, "remove"),
                Key("shift+up K", partial(self._move, -1), "move", "shift+↑↓"),
                Key("shift+down J", partial(self._move, 1)),
            ]
        return [*super().keys(), *keys]

    def _sample(self, index: int, state: State | None = None) -> Text:
        """The line may be showing another form."""
        session = self.editor.session
        if not (compiled := session.compilation(state).sound):
            return words((self._selection.forms[min(index, len(self._selection.forms) - 1)], QUIET))
        # A template that stands in a row is named by its text, so its name changes with it.
        name = Rows(session.document_of(state).rows()).name_at(self.editor.place)
        segment = compiled.layout.segments[name or ""].segment.copy()
        segment["forms"], segment["missing"], segment["when"] = segment["forms"][index : index + 1], None, None
        return segment_sample(self.editor.viewer, compiled, segment)

    def _edit(self, index: int) -> None:
        forms = self._selection.forms

        def replaced(text: str) -> Change:
            def change(document: ThemeDocument) -> None:
                if not text:
                    raise UserError("a form needs some text")
                self._selection.setting_forms([*forms[:index], text, *forms[index + 1 :]])(document)

            return change

        title = f"Form {index + 1} of {self._selection.title}"
        text = forms[min(index, len(forms) - 1)]
        self.editor.open(
            Ask(
                self.editor,
                title,
                text,
                replaced,
                about=TEMPLATE_HELP,
                completer=Completer(self.editor),
                sample=partial(self._sample, index),
            )
        )

    def _remove(self) -> None:
        forms = self._selection.forms
        if len(forms) == 1:
            raise UserError("a segment needs one form at least")
        del forms[self.menu.index]
        self.editor.session.change(self._selection.setting_forms(forms))

    def _move(self, step: int) -> None:
        forms, index = self._selection.forms, self.menu.index
        if 0 <= index + step < len(forms):
            forms.insert(index + step, forms.pop(index))
            self.editor.session.change(self._selection.setting_forms(forms))
            self.menu.index += step
