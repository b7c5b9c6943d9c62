"""The segment or row under the cursor: what its keys hold, and the changes that set them."""

import re
from collections.abc import Mapping
from itertools import count

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.rows import Rows
from statusline_theme.errors import UserError
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.entries import is_template
from statusline_theme.userfiles.toml_values import Key
from statusline_theme.values import Value

# Style = the number from which it applies, from the lowest up.
Steps = dict[str, float]


class Selection:
    """It follows the editor, so a page can hold one while the theme changes."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    @property
    def rows(self) -> Rows:
        """A copy, which may be rearranged."""
        return Rows(self._editor.session.document.rows())

    @property
    def compiled(self) -> Compiled:
        compilation = self._editor.session.compilation()
        if not compilation.compiled:
            raise UserError(compilation.problems.errors()[0].summary())
        return compilation.compiled

    @property
    def name(self) -> str:
        """Empty where there is no segment."""
        return self.rows.name_at(self._editor.place) or ""

    @property
    def title(self) -> str:
        place = self._editor.place
        return f"row {place.row}" if place.side == "row" else label_of(self.name)

    def get(self, key: str) -> Value:
        """With what is inherited."""
        if is_template(name := self.name):
            return name if key == "text" else None
        kind, name = self._table()
        table = self.compiled.tree.table(kind).get(name)
        found: Value = table.setting(key) if table else None
        return found

    def text(self, key: str) -> str:
        value = self.get(key)
        return "" if value is None or value is True else "false" if value is False else str(value)

    def inherited(self, key: str) -> Value:
        return self._editor.session.document.inherited((*self._table(), key))

    @property
    def forms(self) -> list[str]:
        text = self.get("text")
        return [str(form) for form in text] if isinstance(text, list) else [str(text or "")]

    @property
    def steps(self) -> Steps:
        steps = self.get("thresholds")
        found = steps.items() if isinstance(steps, Mapping) else ()
        return _in_order({style: start for style, start in found if isinstance(start, int | float)})

    def setting(self, key: str, value: Value) -> Change:
        """None or an empty value takes the key away, also if it is inherited."""

        def change(document: ThemeDocument) -> None:
            if key == "text" and is_template(self.name) and isinstance(value, str) and is_template(value):
                (rows := self.rows).rename(self._editor.place, value)
                rows.write(document)
                return
            table = self._named(document)
            put(document, (*table, key), value)
            # A `value` of its own cuts a segment's thresholds off from the parent's.
            if key == "value" and self.steps and document.get((*table, "thresholds")) is not None:
                document.set_thresholds(table[1], self.steps)

        return change

    def setting_forms(self, forms: list[str]) -> Change:
        return self.setting("text", forms if len(forms) > 1 or isinstance(self.get("text"), list) else forms[0])

    def setting_steps(self, steps: Steps) -> Change:
        return lambda document: document.set_thresholds(self._named(document)[1], _in_order(steps))

    def _table(self) -> Key:
        place = self._editor.place
        return ("line", str(place.row)) if place.side == "row" else ("segment", self.name)

    def _named(self, document: ThemeDocument) -> Key:
        """A template that stands in a row has no keys, so it becomes a segment of its own."""
        if not is_template(template := self.name):
            return self._table()
        name = new_segment(document, "text", template)
        (rows := self.rows).rename(self._editor.place, name)
        rows.write(document)
        return "segment", name


def label_of(name: str) -> str:
    """A template that stands in a row goes by its start."""
    return name if len(name) <= 22 else f"{name[:21]}…"


def put(document: ThemeDocument, key: Key, value: Value) -> None:
    """None, an empty text or an empty list takes the key away."""
    if value not in (None, "", []):
        document.change(key, value)
    elif document.inherited(key) is None:
        document.unset(key)
    else:
        document.set(key, key[-1] == "when")  # for `when`, false is a condition that never holds


def new_segment(document: ThemeDocument, wanted_name: str, text: str) -> str:
    stem = re.sub(r"\W+", "_", wanted_name)
    names = (f"{stem}{f'_{number}' * (number > 1)}" for number in count(1))
    name = next(name for name in names if document.get(key := ("segment", name)) is document.inherited(key) is None)
    document.set(("segment", name, "text"), text)
    return name


def _in_order(steps: Steps) -> Steps:
    return dict(sorted(steps.items(), key=lambda step: step[1]))
