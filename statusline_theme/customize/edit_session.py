"""The editing session, through which the editor and every command change a theme or the config."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from statusline_theme.customize import config_saving, granting, history, user_themes
from statusline_theme.customize.config_edit import compile_ahead
from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.edit_state import APPEARANCE_KEYS, Change, EditState, UndoableState
from statusline_theme.customize.open_theme import OpenTheme, file_at, is_same_theme, open_theme
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import UNKNOWN_HOST, Grant, needed_grants
from statusline_theme.sources.grants import Grants
from statusline_theme.system.environment import Environment
from statusline_theme.theme import is_path
from statusline_theme.theme.compile import Compilation, Compiled, compile_theme
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.library import THEMES
from statusline_theme.theme.model import Appearance
from statusline_theme.userfiles.draft import Draft
from statusline_theme.userfiles.files import replace_text
from statusline_theme.userfiles.toml_values import same
from statusline_theme.userfiles.transaction import FileChange, Transaction, exact_text


class EmptyLineError(UserError):
    """The theme has no segment on its line."""


@dataclass
class SaveResult:
    """The outcome of a save, for telling the user."""

    # This is the theme's name or path, as the config would give it.
    theme: str
    # The theme's changes, if it had any, went to this file, which may be new.
    path: Path | None = None
    is_new: bool = False
    # A merged file also holds what someone else wrote to it during the session.
    is_merged: bool = False
    is_in_use: bool = False
    # Each note is a sentence on where the user will not see the change.
    notes: list[str] = field(default_factory=list)


class EditSession(UndoableState):
    """Collects changes to the config and to a theme: the one in use, that of a host, or the one given.

    Nothing is written until `save`. A save writes only what the session changed, over the files as they are then, and
    is one step for `undo`.
    """

    def __init__(self, environment: Environment, host: str | None = None, theme: str | None = None) -> None:
        self.environment = environment
        self.host = host
        self.saves: list[SaveResult] = []
        self._cached_compile = lru_cache(maxsize=32)(self._compile)
        self._start(theme)

    def _start(self, theme: str | None) -> None:
        """Load the config as it is on disk, and forget every change."""
        self.settings = load_settings(self.environment, self.host, {"theme": theme} if theme else None)
        self._saved_state = EditState(_normalized(self.settings.theme), self.settings.appearance)
        super().__init__(self._saved_state)
        self._theme_was_given = bool(theme)
        self._theme_was_in_use = not theme or self._is_in_use(self.state.theme)
        # A choice that is cleared for one host falls back on the rest of the config.
        self._fallback: Appearance = load_settings(self.environment).appearance if self.host else {}
        self._open_themes: dict[str, OpenTheme] = {}
        # These keys of the config are to be written even if they seem to have that value already.
        self._chosen_keys: set[str] = set()
        # Each of these changes comes with whether to write it through a symbolic link.
        self._file_replacements: list[tuple[FileChange, bool]] = []
        self._config: Draft | None = None
        # What the config allows, by the grants that a state adds to it.
        self._grants_with: dict[tuple[Grant, ...], Grants] = {(): self.settings.grants}
        self._cached_compile.cache_clear()

    def open(self) -> OpenTheme:
        """Return the chosen theme's file, opened for changes. Raise UserError if it cannot be read."""
        theme = self.state.theme
        if theme not in self._open_themes:
            self._open_themes[theme] = open_theme(self.environment, theme, self.host, self._is_theme_shared())
        return self._open_themes[theme]

    def _is_theme_shared(self) -> bool:
        """Whether the session is for one host, and that host only follows the theme that all hosts have."""
        if not self.host or self._theme_was_given or self.state.theme != self._saved_state.theme:
            return False
        section = self.settings.config["hosts"].get(self.host)
        return not section or "theme" not in section["choices"]

    @property
    def document(self) -> ThemeDocument:
        """The chosen theme with the changes so far. It is only to be read: `change` and `editing` edit it."""
        return self.state.documents.get(self.state.theme) or self.open().original

    def document_of(self, trial: EditState | None) -> ThemeDocument:
        """Return the chosen theme's document in a state that is being tried out, or else the current one."""
        if trial and self.state.theme in trial.documents:
            return trial.documents[self.state.theme]
        return self.document

    def changed_themes(self) -> list[str]:
        """Return the themes whose text this session has changed."""
        documents = self.state.documents
        return [theme for theme in documents if documents[theme].text != self._open_themes[theme].original.text]

    @property
    def has_changes(self) -> bool:
        """Whether the session has changed a theme's text or a choice of theme or appearance, or given a grant."""
        return bool(self.changed_themes() or self._changed_keys() or self.state.grants)

    def _changed_keys(self) -> list[str]:
        """Return which of the config's theme, palette, look and glyphs this session sets."""
        now = _choices(self.state)
        saved = _choices(self._saved_state)
        return [key for key in now if now[key] != saved[key] or key in self._chosen_keys]

    def appearance_in(self, state: EditState) -> Appearance:
        """Return every choice that overrides the theme's own palette, look and glyphs in this state."""
        return self._fallback | state.appearance

    def settings_in(self, state: EditState) -> Settings:
        """Return the settings with the grants of this state. Raise UserError if the config cannot take those."""
        if state.grants not in self._grants_with:
            self._grants_with[state.grants] = granting.grants_with(self.environment, state.grants)
        settings = copy(self.settings)
        settings.grants = self._grants_with[state.grants]
        return settings

    def compilation(self, state: EditState | None = None) -> Compilation:
        """Compile the theme of a state, by default the current one. The latest results are cached."""
        state = state or self.state
        document = state.documents.get(state.theme)
        opened = self._open_themes.get(state.theme)
        if not document and opened and not opened.is_new:
            document = opened.original  # The file may have changed since.
        text = document.text if document else None
        return self._cached_compile(state.theme, text, **self.appearance_in(state))

    def _compile(self, theme: str, text: str | None, **chosen: str) -> Compilation:
        """Compile the theme from this text, or from its file. The appearance comes as keywords, which can be cached."""
        appearance: Appearance = {}
        for key in APPEARANCE_KEYS:
            if key in chosen:
                appearance[key] = chosen[key]
        file = theme if text is None else file_at(self._open_themes[theme].path, text)
        return compile_theme(self.environment, file, appearance)

    def state_after(self, change: Change | None, grant: Grant | None = None) -> EditState:
        """Return the state that a change and a grant would lead to.

        Raise UserError if the change brings a new error into the theme, or if the config cannot take the grant.
        """
        document = copy(self.document)
        if change:
            change(document)
        state = self._state_with(document)
        if grant and self.settings_in(state.with_grant(grant)).grants != self.settings_in(state).grants:
            state = state.with_grant(grant)
        if errors := self.compilation(state).problems.errors():
            known = {problem.message for problem in self.compilation().problems.errors()}
            for error in errors:
                if error.message not in known:
                    raise UserError("; ".join(filter(None, [error.message, error.hint])))
        return state

    def change(self, change: Change, kind: str | None = None) -> None:
        """Apply a change to the theme as a step that can be undone. Raise UserError if it brings a new error."""
        self.go_to(self.state_after(change), kind)

    @contextmanager
    def editing(self) -> Iterator[ThemeDocument]:
        """Yield a document to edit, and apply the edits as one step. The caller is to check the theme for errors."""
        document = copy(self.document)
        yield document
        self.go_to(self._state_with(document))

    def _state_with(self, document: ThemeDocument) -> EditState:
        """Return the current state with this document for the chosen theme."""
        if document.text == self.document.text:
            return self.state
        original = self.open().original
        # A file that was changed and changed back keeps its own spelling.
        return self.state.with_document(original if same(document.get(()), original.get(())) else document)

    def choose(self, choices: Mapping[str, str | None]) -> None:
        """Choose any of the config's theme, palette, look and glyphs. None clears one of the last three."""
        state = replace(self.state, theme=_normalized(choices.get("theme") or self.state.theme))
        for key in APPEARANCE_KEYS:
            if key in choices:
                state = state.with_appearance(key, choices[key])
        self._chosen_keys |= choices.keys()
        self.go_to(state)

    def put_theme(self, name: str, text: str | None, follow_link: bool = False) -> None:
        """Have the next save make or replace one of the user's themes as a whole, or delete it if the text is None.

        Without `follow_link` a symbolic link is itself replaced, so that nothing outside the themes folder is written.
        """
        path = user_themes.theme_file(self.environment, name)
        self._file_replacements.append((FileChange(str(path), exact_text(path), text), follow_link))

    def put_edit(self, path: Path, before: str, after: str) -> None:
        """Have the next save change the text of a theme that is not open, if it is still as it was `before`."""
        self._file_replacements.append((FileChange(str(path), before, after), True))

    @property
    def config(self) -> Draft:
        """The config as a draft that the next save writes, for any change that `choose` does not make."""
        self._config = self._config or Draft(Path(self.environment.config_file))
        return self._config

    def as_saved(self) -> EditState:
        """Return the state as a save would write it: without what is new but unused, and with choices in the file.

        A new palette and look go into the theme's file, so that they travel with it. The glyph set stays in the config,
        since it depends on this machine's font. But the config's choices are for the theme in use, so any other theme
        takes all three.
        """
        state = self.state
        compiled = self.compilation().valid_theme
        if compiled:
            state = replace(state, grants=tuple(grant for grant in state.grants if self._is_used(grant, compiled)))
        stays_out_of_use = not self._theme_was_in_use and "theme" not in self._changed_keys() and not self.open().is_new
        if not compiled or not (stays_out_of_use or state.theme in self.changed_themes()):
            return state
        document = copy(self.document)
        self._remove_unused_new_segments(document, compiled)
        for choice in APPEARANCE_KEYS:
            belongs_in_file = stays_out_of_use or (not self.host and choice != "glyphs")
            if belongs_in_file and choice in state.appearance and choice in self._changed_keys():
                document.set((choice,), state.appearance[choice])
                state = state.with_appearance(choice, None)
        state = state.with_document(document)
        # A theme may use a colour that only its own palette has.
        return state if self.compilation(state).valid_theme else self.state

    def _is_used(self, grant: Grant, compiled: Compiled) -> bool:
        """Whether the theme still has a use for a grant that this session has given."""
        needed = needed_grants(compiled, self.settings)
        may_be_any_host = grant.kind == "links" and Grant("links", UNKNOWN_HOST) in needed
        return Grant(grant.kind, grant.name) in needed or may_be_any_host

    def _remove_unused_new_segments(self, document: ThemeDocument, compiled: Compiled) -> None:
        """Remove the segments that this session has made, but that no row holds."""
        in_a_row = compiled.layout.left_out.union(*compiled.layout.used.values())
        for name in compiled.lineage[-1].table("segment"):
            key = ("segment", name)
            was_made_here = self.open().original.get(key) is None and document.inherited(key) is None
            if was_made_here and name not in in_a_row:
                document.unset(key)

    def save(self, description: str, new_name: str | None = None) -> SaveResult:
        """Write the changes, or raise and leave both the files and the session as they were.

        `description` is what `undo` calls the step. With a `new_name`, the file that was opened stays as it is.
        """
        environment = self.environment
        self._cached_compile.cache_clear()  # The theme's parents may have changed.
        step = history.Step(description, environment.clock(), environment.config_folder, self.host)
        with history.recorded(environment, step) as transaction:
            self._write_file_replacements(transaction)
            state = self.as_saved()
            saved = self._write_theme(transaction, state, new_name) if self.has_changes else SaveResult(state.theme)
            if saved.is_new:
                step.start = self.open().original.text
            choices = self._choices_to_save(state, saved)
            manual_change = config_saving.write_config(
                transaction, environment, self._config, choices, self.host, state.grants
            )
        compile_ahead(environment)
        saved.is_in_use = self._is_in_use(saved.theme)
        if manual_change:
            saved.notes = [manual_change]
        elif not saved.is_in_use and saved.path:
            saved.notes = [f"{saved.theme} is not the theme in use; `statusline-theme use` chooses it"]
        else:
            saved.notes = config_saving.override_notes(environment, list(choices), self.host, saved.path)
        self.saves.append(saved)
        self._restart_after_save(saved, state)
        return saved

    def save_copy(self, path: Path) -> None:
        """Write the theme to a new file anywhere, errors and all. It is the way out when `save` cannot be done."""
        if os.path.lexists(path):
            raise UserError(f"{path} already exists; choose another name")
        text = self.document_of(self.as_saved()).text
        replace_text(path, self.open().moved_to(path, text))

    def _write_file_replacements(self, transaction: Transaction) -> None:
        """Make, replace and delete the themes that were given to `put_theme` and `put_edit`."""
        for change, follow_link in self._file_replacements:
            path = Path(change.path)
            if exact_text(path) != change.before:
                raise UserError(f"{path} has changed meanwhile; nothing was written, so try again")
            transaction.write(path, change.after, replace_link=not follow_link)

    def _write_theme(self, transaction: Transaction, state: EditState, new_name: str | None) -> SaveResult:
        """Write the state's theme, if it has changed: to its own file, or as a new theme called `new_name`."""
        _require_drawable(self.compilation(state))
        document = state.documents.get(state.theme)
        if not document or document.text == self.open().original.text:
            return SaveResult(state.theme)
        opened = self.open()
        if new_name:
            path = user_themes.theme_file(self.environment, new_name)
            if os.path.lexists(path) or new_name in THEMES.bundled_names():
                raise UserError(f"there is already a theme {new_name!r}; choose another name")
            transaction.write(path, opened.moved_to(path, document.text))
            return SaveResult(new_name, path, is_new=True)
        text = opened.merged_with_disk(document.text)
        is_merged = text != document.text
        if is_merged:
            merged = self.compilation(state.with_document(ThemeDocument(text)))
            if not merged.valid_theme or merged.valid_theme.is_blank:
                raise UserError(f"{opened.path.name} has changed on disk, and both changes together break the line")
        is_new = opened.is_new and not opened.path.exists()
        transaction.write(opened.path, text)
        return SaveResult(opened.name, opened.path, is_new, is_merged)

    def _choices_to_save(self, state: EditState, saved: SaveResult) -> dict[str, str | None]:
        """Return the theme, palette, look and glyphs to set in the config. None clears a key."""
        keys = self._changed_keys()
        choices = {key: name for key, name in _choices(state).items() if key in keys}
        replaces_theme_in_use = self._theme_was_in_use and saved.theme != state.theme
        # A bundled or added theme is opened by name in order to use it, whereas the user's own may be a spare.
        is_named_parent = not self._theme_was_in_use and self.has_changes and self.open().is_new
        if "theme" in keys or replaces_theme_in_use or is_named_parent:
            return choices | {"theme": saved.theme}
        if saved.path and not self._is_in_use(saved.theme):
            # The palette and look in the config belong to another theme, and are not ours to clear.
            return {key: name for key, name in choices.items() if name}
        return choices

    def _restart_after_save(self, saved: SaveResult, state: EditState) -> None:
        """Start again from the files. Undo goes on past the save, but never takes back what someone else wrote."""
        opened = self._open_themes.get(state.theme)
        steps = [step for step in self._undo_stack if step.theme == state.theme]
        self._start(saved.theme if self._theme_was_given or not saved.is_in_use else None)
        if self.state.appearance != state.appearance:
            return
        if opened and self.document.text != state.documents.get(state.theme, opened.original).text:
            return
        for step in steps:
            earlier = replace(self.state, appearance=step.appearance)
            if opened:
                earlier = earlier.with_document(step.documents.get(state.theme, opened.original))
            self._undo_stack.append(earlier)

    def _is_in_use(self, theme: str) -> bool:
        """Whether the config on disk chooses this theme for the session's host."""
        in_use = load_settings(self.environment, self.host)
        return "theme" not in in_use.unknown_names and is_same_theme(self.environment, theme, in_use.theme)


def _choices(state: EditState) -> dict[str, str | None]:
    """Return the state's theme, palette, look and glyphs by their keys in the config."""
    return {"theme": state.theme, **{key: state.appearance.get(key) for key in APPEARANCE_KEYS}}


def _normalized(theme: str) -> str:
    """Return a theme's path in its normal form, or its name unchanged."""
    return os.path.normpath(theme) if is_path(theme) else theme


def _require_drawable(compilation: Compilation) -> None:
    """Raise UserError if the theme has an error or its line would be empty."""
    if not compilation.valid_theme:
        raise UserError(compilation.problems.errors()[0].summary())
    if compilation.valid_theme.is_blank:
        raise EmptyLineError("the line would be empty; add a segment first")
