"""The segment or row under the cursor: what its keys hold, and the changes that set them."""

from collections.abc import Mapping
from dataclasses import dataclass

from statusline_theme.customize.document import ThemeDocument, row_key
from statusline_theme.customize.edit_state import Change, EditState
from statusline_theme.customize.own_segments import define_segment, rename
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.rows import Rows
from statusline_theme.errors import UserError
from statusline_theme.template.findings import Findings
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.entries import is_template
from statusline_theme.userfiles.toml_values import Key
from statusline_theme.userfiles.tree import Node
from statusline_theme.values import Value

# Maps a style to the number from which it applies.
Thresholds = dict[str, float]

_LONGEST_LABEL = 22
_ROW_TITLES = {"subagents": "the row of each subagent", "title": "the window title"}


@dataclass
class Selection:
    """The segment or row under the editor's cursor.

    Everything is read from the editor when it is asked for, so a page can hold a selection while the theme changes.
    """

    _editor: Editor

    @property
    def rows(self) -> Rows:
        """A copy of the theme's rows, which the caller may rearrange."""
        return Rows.of(self._editor.session.document, self._editor.surface)

    @property
    def compiled(self) -> Compiled:
        """The theme with the changes so far. Raises UserError if it cannot be compiled at all."""
        compilation = self._editor.session.compilation()
        if not compilation.compiled:
            raise UserError(compilation.problems.errors()[0].summary())
        return compilation.compiled

    @property
    def name(self) -> str:
        """The selected segment's name, or "" if the cursor is on a row or on an empty side.

        A template that is written straight into a row has its own text as its name.
        """
        return self.rows.name_at(self._editor.place) or ""

    def name_in(self, state: EditState | None) -> str:
        """Return the selected segment's name in a state that is being tried, where a template may have another."""
        document = self._editor.session.document_of(state)
        return Rows.of(document, self._editor.surface).name_at(self._editor.place) or ""

    @property
    def row_title(self) -> str:
        """What to call the row of the cursor in a heading."""
        return _ROW_TITLES.get(self._editor.surface, f"row {self._editor.place.row}")

    @property
    def title(self) -> str:
        """What to call the selection in a heading, such as "row 2" or "model"."""
        return self.row_title if self._editor.place.side == "row" else segment_label(self.name)

    @property
    def findings(self) -> list[Findings]:
        """What the compiler has found in each of the selection's templates and expressions."""
        layout = self.compiled.layout
        if self._editor.place.side == "row":
            return [found for found in layout.row_findings if found.source.path[:-1] == self._table_path()]
        definition = layout.segments.get(self.name)
        return definition.findings if definition else []

    @property
    def templates(self) -> list[str]:
        """The text of each of the selection's templates and expressions."""
        return [found.source.value for found in self.findings]

    def get(self, key: str) -> Value:
        """Return the value of one of the selection's keys, whether the theme sets it or inherits it."""
        name = self.name
        if is_template(name):
            return name if key == "text" else None
        table: Node | None = self.compiled.tree
        for part in self._table_path():
            table = table.get(part) if table else None
        value: Value = table.setting(key) if table else None
        return value

    def text(self, key: str) -> str:
        """Return a key's value as a user would type it. A key that is unset or `true` gives ""."""
        value = self.get(key)
        if value is None or value is True:
            return ""
        if value is False:
            return "false"
        return str(value)

    def inherited(self, key: str) -> Value:
        """Return the value that the parent theme gives to one of the selection's keys."""
        return self._editor.session.document.inherited((*self._table_path(), key))

    @property
    def forms(self) -> list[str]:
        """The segment's templates, from the longest form to the shortest."""
        text = self.get("text")
        if isinstance(text, list):
            return [str(form) for form in text]
        return [str(text or "")]

    @property
    def thresholds(self) -> Thresholds:
        """The segment's thresholds, from the lowest up."""
        table = self.get("thresholds")
        if not isinstance(table, Mapping):
            return {}
        return _lowest_first({style: start for style, start in table.items() if isinstance(start, int | float)})

    @property
    def rules(self) -> list[dict[str, Value]]:
        """A copy of the segment's colour rules, which the caller may change."""
        rules = self.get("rules")
        if not isinstance(rules, list):
            return []
        return [dict(rule) for rule in rules if isinstance(rule, Mapping)]

    def key_change(self, key: str, value: Value) -> Change:
        """Return a change that sets one of the selection's keys.

        None or an empty value takes the key away, even if it is inherited.
        """

        def change(document: ThemeDocument) -> None:
            """Set or remove the key in the selection's table, or replace the template if it stands in the row."""
            if key == "text" and is_template(self.name) and isinstance(value, str) and is_template(value):
                # One template takes the place of another in the row, which needs no segment.
                self._replace_in_row(document, value)
                return
            table = self._ensure_table(document)
            set_or_remove(document, (*table, key), value)
            # A `value` of its own cuts a segment's thresholds off from the parent's, so all of them are written.
            if key == "value" and self.thresholds and document.get((*table, "thresholds")) is not None:
                document.set_thresholds(table[1], self.thresholds)

        return change

    def forms_change(self, forms: list[str]) -> Change:
        """Return a change that replaces the segment's forms. A single form is written as a list only if it was one."""
        if len(forms) > 1 or isinstance(self.get("text"), list):
            return self.key_change("text", forms)
        return self.key_change("text", forms[0])

    def thresholds_change(self, thresholds: Thresholds) -> Change:
        """Return a change that replaces the segment's thresholds."""

        def change(document: ThemeDocument) -> None:
            """Write the thresholds into the segment's table, from the lowest up."""
            _, name = self._ensure_table(document)
            document.set_thresholds(name, _lowest_first(thresholds))

        return change

    def rename_change(self, name: str) -> Change:
        """Return a change that renames the segment. A template in a row becomes a segment of that name."""

        def change(document: ThemeDocument) -> None:
            """Give the segment's table, and its entries in the rows, the new name."""
            _, old_name = self._ensure_table(document)
            rename(self._editor.session, document, old_name, name)

        return change

    def _table_path(self) -> Key:
        """Return the path of the selection's table in the theme, such as ("segment", "model")."""
        place = self._editor.place
        return row_key(self._editor.surface, place.row) if place.side == "row" else ("segment", self.name)

    def _ensure_table(self, document: ThemeDocument) -> Key:
        """Return the path of the selection's table. A template in a row has none, so it first becomes a segment."""
        if not is_template(self.name):
            return self._table_path()
        name = define_segment(document, self.name)
        self._replace_in_row(document, name)
        return "segment", name

    def _replace_in_row(self, document: ThemeDocument, name: str) -> None:
        """Put this segment or template in place of the selected one in its row."""
        rows = self.rows
        rows.rename(self._editor.place, name)
        rows.write(document)


def segment_label(name: str) -> str:
    """Return a segment's name, shortened if it is long, as the name of a template in a row often is."""
    if len(name) <= _LONGEST_LABEL:
        return name
    return name[: _LONGEST_LABEL - 1] + "…"


def set_or_remove(document: ThemeDocument, key: Key, value: Value) -> None:
    """Set a key of the theme, or take it away if the value is None, an empty text or an empty list."""
    if value not in (None, "", []):
        document.change(key, value)
    elif document.inherited(key) is None:
        document.unset(key)
    elif key[-1] == "when":
        # `false` would be a condition that never holds, so it is `true` that lifts an inherited one.
        document.set(key, True)
    else:
        document.set(key, False)


def _lowest_first(thresholds: Thresholds) -> Thresholds:
    """Return the thresholds sorted by the number at which each starts."""
    return dict(sorted(thresholds.items(), key=lambda threshold: threshold[1]))
