"""What an editing session has changed so far, with the steps that led there."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.theme.model import Appearance

AppearanceKey = Literal["palette", "look", "glyphs"]
APPEARANCE_KEYS: tuple[AppearanceKey, ...] = ("palette", "look", "glyphs")

Change = Callable[[ThemeDocument], object]


@dataclass(frozen=True)
class State:
    # A name, or an absolute path.
    theme: str
    # What lies over the theme's own palette, look and glyphs.
    appearance: Appearance
    # By theme, so that a look at another theme costs none of the changes to this one.
    documents: Mapping[str, ThemeDocument] = field(default_factory=dict)

    def with_appearance(self, key: AppearanceKey, name: str | None) -> "State":
        """None leaves the choice to the theme."""
        appearance = self.appearance.copy()
        appearance.pop(key, None)
        if name:
            appearance[key] = name
        return replace(self, appearance=appearance)

    def with_document(self, document: ThemeDocument) -> "State":
        return replace(self, documents={**self.documents, self.theme: document})


class UndoableState:
    def __init__(self, state: State) -> None:
        self.state = state
        self._earlier: list[State] = []
        self._later: list[State] = []
        self._last_kind: str | None = None

    def go_to(self, state: State, kind: str | None = None) -> None:
        """Steps of one `kind` in a row, such as a walk down the palettes, are undone as one."""
        if state == self.state:
            return
        if kind is None or kind != self._last_kind:
            self._earlier.append(self.state)
        self._later.clear()
        self._last_kind = kind
        self.state = state

    def undo(self) -> None:
        self._step(self._earlier, self._later, "undo")

    def redo(self) -> None:
        self._step(self._later, self._earlier, "redo")

    def _step(self, source: list[State], target: list[State], verb: str) -> None:
        if not source:
            raise UserError(f"there is nothing to {verb}")
        target.append(self.state)
        self.state = source.pop()
        self._last_kind = None
