"""The work in progress: a theme with its changes, the steps that led there, and saving."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache

from statusline_theme.authoring.theme_edit import AppearanceKey, Saved, ThemeEdit
from statusline_theme.config.settings import load_settings
from statusline_theme.editing.toml_values import same
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compilation, compile_theme
from statusline_theme.theme.document import ThemeDocument
from statusline_theme.theme.model import Appearance
from statusline_theme.tomlfile.tree import TomlFile

Change = Callable[[ThemeDocument], object]

_APPEARANCE_KEYS: tuple[AppearanceKey, ...] = ("palette", "look", "glyphs")


@dataclass(frozen=True)
class State:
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


class Work:
    """The theme in use, or that of a host, or the one given. Nothing is written until `save`."""

    def __init__(self, environment: Environment, host: str | None = None, theme: str | None = None) -> None:
        self.environment, self.host = environment, host
        self.settings = load_settings(environment, host, {"theme": theme} if theme else None)
        self.state = self._saved_state = State(self.settings.theme, self.settings.appearance)
        if "theme" in self.settings.unknown_names:  # the default stands in, and saving chooses it
            self._saved_state = replace(self.state, theme="")
        self.saves: list[Saved] = []
        self._given = theme
        # A choice that is cleared for one host falls back on the rest of the config.
        self._fallback: Appearance = load_settings(environment).appearance if host else {}
        self._edits: dict[str, ThemeEdit] = {}
        self._originals: dict[str, ThemeDocument] = {}
        self._earlier: list[State] = []
        self._later: list[State] = []
        self._last_kind: str | None = None
        self._compiled = lru_cache(maxsize=32)(self._compile)

    def open(self) -> ThemeEdit:
        """Raises UserError for a theme that cannot be read."""
        theme = self.state.theme
        if theme not in self._edits:
            if theme == self._saved_state.theme:
                edit = ThemeEdit(self.environment, self.host, theme if self._given else None)
            else:
                edit = ThemeEdit(self.environment, self.host, theme, choose=True)
            self._edits[theme], self._originals[theme] = edit, edit.document
        return self._edits[theme]

    @property
    def document(self) -> ThemeDocument:
        """To be read, not changed."""
        self.open()
        return self.state.documents.get(self.state.theme) or self._originals[self.state.theme]

    def document_of(self, trial: State | None) -> ThemeDocument:
        return (trial and trial.documents.get(self.state.theme)) or self.document

    def changed_themes(self) -> list[str]:
        return [theme for theme, found in self.state.documents.items() if found.text != self._edits[theme].original]

    @property
    def has_changes(self) -> bool:
        now, saved = self.state, self._saved_state
        return bool(self.changed_themes()) or (now.theme, now.appearance) != (saved.theme, saved.appearance)

    def compilation(self, state: State | None = None) -> Compilation:
        state = state or self.state
        document = state.documents.get(state.theme)
        if not document and state.theme in self._edits and not self._edits[state.theme].is_new:
            document = self._originals[state.theme]  # the file may have changed since
        return self._compiled(state.theme, document and document.text, **(self._fallback | state.appearance))

    def _compile(self, theme: str, text: str | None, **chosen: str) -> Compilation:
        appearance: Appearance = {}
        for key in _APPEARANCE_KEYS:
            if key in chosen:
                appearance[key] = chosen[key]
        file = theme if text is None else TomlFile(self._edits[theme].path.as_posix(), text.encode())
        return compile_theme(self.environment, file, appearance)

    def after(self, change: Change) -> State:
        """The state that a change would lead to. Raises UserError if it brings an error that the theme lacks now."""
        document = copy(self.document)
        change(document)
        if document.text == self.document.text:
            return self.state
        original = self._originals[self.state.theme]
        if same(document.get(()), original.get(())):  # changed and changed back: the file keeps its own spelling
            document = original
        state = replace(self.state, documents={**self.state.documents, self.state.theme: document})
        if errors := self.compilation(state).problems.errors():
            known = [problem.message for problem in self.compilation().problems.errors()]
            if new := next((problem for problem in errors if problem.message not in known), None):
                raise UserError("; ".join(filter(None, [new.message, new.hint])))
        return state

    def change(self, change: Change, kind: str | None = None) -> None:
        self.go_to(self.after(change), kind)

    def go_to(self, state: State, kind: str | None = None) -> None:
        """Steps of one `kind` in a row, such as a walk down the palettes, are undone as one."""
        if state != self.state:
            if kind is None or kind != self._last_kind:
                self._earlier.append(self.state)
            self.state, self._later, self._last_kind = state, [], kind

    def undo(self) -> None:
        self._step(self._earlier, self._later, "undo")

    def redo(self) -> None:
        self._step(self._later, self._earlier, "redo")

    def _step(self, source: list[State], target: list[State], verb: str) -> None:
        if not source:
            raise UserError(f"there is nothing to {verb}")
        target.append(self.state)
        self.state, self._last_kind = source.pop(), None

    def as_saved(self) -> State:
        """Tidied for the file. A new palette and look go into it, so that they travel with it.

        The glyph set stays in the config, since it depends on this machine's font.
        """
        state, compiled = self.state, self.compilation().sound
        if not compiled or state.theme not in self.changed_themes():
            return state
        document, original = copy(self.document), self._originals[state.theme]
        in_a_row = {name for names in compiled.layout.used.values() for name in names} | compiled.layout.left_out
        for name in compiled.lineage[-1].table("segment"):
            if name not in in_a_row and original.get(("segment", name)) is None:  # made, and then removed
                document.unset(("segment", name))
        for key in () if self.host else _APPEARANCE_KEYS:
            if key != "glyphs" and state.appearance.get(key) not in (None, self._saved_state.appearance.get(key)):
                document.set((key,), state.appearance[key])
                state = state.with_appearance(key, None)
        state = replace(state, documents={state.theme: document})
        # A theme may use a colour that only its own palette has.
        return state if self.compilation(state).sound else self.state

    def save(self, new_name: str | None = None) -> Saved:
        """What changed on disk meanwhile is taken in. Raises ConflictError if it cannot be; `new_name` then helps."""
        theme, state = self.state.theme, self.as_saved()
        # A save that fails must leave the edit as it was opened.
        edit = copy(self.open())
        edit.document = copy(self.document_of(state))
        edit.cleared = {key for key in _APPEARANCE_KEYS if key not in state.appearance}
        edit.chosen = {}
        for key in _APPEARANCE_KEYS:
            if key in state.appearance and state.appearance[key] != edit.appearance.get(key):
                edit.chosen[key] = state.appearance[key]
        merges = not new_name and not edit.is_new and edit.changed_on_disk()
        if new_name:
            edit.rename(new_name)
        elif merges:
            edit.merge_from_disk()
        self.saves.append(saved := edit.save("edit"))

        # Undo goes on past a save, but never takes back what someone else wrote.
        self._earlier = [
            State(saved.theme, earlier.appearance, {saved.theme: earlier.documents.get(theme, self._originals[theme])})
            for earlier in self._earlier
            if earlier.theme == theme and not merges
        ]
        self._later, self._last_kind = [], None
        self._edits, self._originals = {saved.theme: edit}, {saved.theme: edit.document}
        self._compiled.cache_clear()
        self.settings = edit.settings
        self.state = self._saved_state = State(saved.theme, edit.settings.appearance)
        return saved
