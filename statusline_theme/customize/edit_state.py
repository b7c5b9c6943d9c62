"""Holds what an editing session has changed so far, with the steps that led there, for undo and redo."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import Grant
from statusline_theme.theme.model import Appearance

AppearanceKey = Literal["palette", "look", "glyphs"]
APPEARANCE_KEYS: tuple[AppearanceKey, ...] = ("palette", "look", "glyphs")

# A change is a function that edits the document that it is given.
Change = Callable[[ThemeDocument], object]


@dataclass(frozen=True)
class EditState:
    """One moment of an editing session: the chosen theme and appearance, the edited documents, and the new grants."""

    # The theme is a name, or an absolute path.
    theme: str
    # These choices override the theme's own palette, look and glyphs.
    appearance: Appearance
    # Documents are kept by theme, so that a look at another theme costs none of the changes to this one.
    documents: Mapping[str, ThemeDocument] = field(default_factory=dict)
    # What the user has agreed to add to the config.
    grants: tuple[Grant, ...] = ()

    def with_appearance(self, key: AppearanceKey, name: str | None) -> "EditState":
        """Return a copy with this palette, look or glyph set chosen. None leaves the choice to the theme."""
        appearance = self.appearance.copy()
        appearance.pop(key, None)
        if name:
            appearance[key] = name
        return replace(self, appearance=appearance)

    def with_document(self, document: ThemeDocument) -> "EditState":
        """Return a copy in which the chosen theme has this document."""
        return replace(self, documents={**self.documents, self.theme: document})

    def with_grant(self, grant: Grant) -> "EditState":
        """Return a copy that has this grant, in place of any earlier line for the same command."""
        others = [other for other in self.grants if (other.kind, other.name) != (grant.kind, grant.name)]
        return replace(self, grants=(*others, grant))


class UndoableState:
    """A current `EditState`, with the earlier and later ones that undo and redo lead to."""

    def __init__(self, state: EditState) -> None:
        self.state = state
        self._undo_stack: list[EditState] = []
        self._redo_stack: list[EditState] = []
        self._last_kind: str | None = None

    def go_to(self, state: EditState, kind: str | None = None) -> None:
        """Make this the current state, as a step that can be undone.

        Steps of one `kind` in a row, such as a walk down the palettes, are undone as one.
        """
        if state == self.state:
            return
        if kind is None or kind != self._last_kind:
            self._undo_stack.append(self.state)
        self._redo_stack.clear()
        self._last_kind = kind
        self.state = state

    def undo(self) -> None:
        """Go back to the state before the last step. Raise UserError if there is none."""
        self._step(self._undo_stack, self._redo_stack, "undo")

    def redo(self) -> None:
        """Take the last undone step again. Raise UserError if there is none."""
        self._step(self._redo_stack, self._undo_stack, "redo")

    def _step(self, source: list[EditState], target: list[EditState], verb: str) -> None:
        """Undo or redo one step: take the last state from `source`, and put the current one on `target`."""
        if not source:
            raise UserError(f"there is nothing to {verb}")
        target.append(self.state)
        self.state = source.pop()
        self._last_kind = None
