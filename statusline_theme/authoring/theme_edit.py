"""Opens a theme to be changed, and saves it. A bundled theme is never changed: a short one that extends it is made."""

import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from statusline_theme.authoring import history, user_themes
from statusline_theme.authoring.export import exported
from statusline_theme.authoring.three_way import carried_over
from statusline_theme.config.edit import compile_ahead, overrides, save_choice
from statusline_theme.config.settings import load_settings
from statusline_theme.editing.files import read_text, replace_text
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme import is_path
from statusline_theme.theme.compile import Compilation, compile_theme
from statusline_theme.theme.document import ThemeDocument
from statusline_theme.theme.library import THEMES, Loader, is_name, stem
from statusline_theme.theme.merge import merged
from statusline_theme.theme.model import Appearance
from statusline_theme.tomlfile.tree import TomlFile

AppearanceKey = Literal["palette", "look", "glyphs"]
_APPEARANCE_KEYS: tuple[AppearanceKey, ...] = ("palette", "look", "glyphs")


class ChangedOnDiskError(UserError):
    """Someone else has written the file since it was opened."""


@dataclass
class Saved:
    # The theme's name or path, as the config would give it.
    theme: str
    # The theme file that was written, if one was, and whether it is new.
    path: Path | None
    is_new: bool
    # Where the user will not see the change, a sentence each.
    notes: list[str]


class ThemeEdit:
    """The theme in use, or that of a host, or the one given. Nothing is written until `save`.

    With `choose`, saving also does what `use THEME` does. A new theme is chosen in any case.
    """

    def __init__(
        self, environment: Environment, host: str | None = None, theme: str | None = None, choose: bool = False
    ) -> None:
        self.environment, self.host = environment, host
        in_use = load_settings(environment, host)
        self.settings = load_settings(environment, host, {"theme": theme}) if theme else in_use
        if unknown := self.settings.unknown_names.get("theme"):
            raise UserError(f"{unknown}; choose a theme with `statusline-theme use`")
        # What was opened, as the config would give it. A relative path is in full, since hosts call from elsewhere.
        self.opened = os.path.normpath(self.settings.theme) if is_path(self.settings.theme) else self.settings.theme
        file = _found(environment, self.opened)
        self._is_in_use = "theme" not in in_use.unknown_names and _is_same(environment, file, in_use.theme)
        self._switches = choose and not self._is_in_use
        # The palette, look and glyphs that were picked in this edit.
        self.chosen: Appearance = {}
        # Those for which the theme's own is to apply again.
        self.cleared: set[AppearanceKey] = set()
        # A change for one host must not reach the others through a theme that they share.
        own_choices = in_use.config["hosts"].get(host or "")
        is_shared = bool(host) and not theme and not (own_choices and "theme" in own_choices["choices"])
        self.is_new = file.is_bundled or is_shared
        self.name = _free_name(environment, file, host) if self.is_new else self.opened
        self.path = user_themes.theme_file(environment, self.name) if self.is_new else Path(file.path)
        self._on_disk = None if self.is_new else read_text(self.path)
        self._is_renamed = False
        # The text before any change.
        self.original = _child_text(environment, file, self.opened) if self.is_new else self._on_disk or ""
        self.load(self.original)

    def load(self, text: str) -> None:
        """Puts a new `document` in place, such as an earlier `document.text`."""
        loader = Loader(self.environment)
        if not (lineage := loader.lineage(THEMES, self._file(text))):
            raise UserError(loader.problems.errors()[0].summary())
        self.document = ThemeDocument(text, merged(lineage[:-1]).plain())

    @property
    def appearance(self) -> Appearance:
        """What will lie over the theme's own palette, look and glyphs once it is saved."""
        # What is cleared for one host falls back on the rest of the config.
        general: Appearance = load_settings(self.environment).appearance if self.host else {}
        appearance: Appearance = {}
        for key in _APPEARANCE_KEYS:
            if key in (source := general if key in self._cleared_keys() else self.settings.appearance):
                appearance[key] = source[key]
        return appearance | self.chosen

    @property
    def has_changes(self) -> bool:
        return self.document.text != self.original or self.appearance != self.settings.appearance or self._switches

    def _cleared_keys(self) -> list[AppearanceKey]:
        return [key for key in _APPEARANCE_KEYS if key in self.cleared or (self._switches and key != "glyphs")]

    def compile(self, text: str | None = None) -> Compilation:
        """The document, or another text, as if it were saved."""
        return compile_theme(
            self.environment, self._file(self.document.text if text is None else text), self.appearance
        )

    def changed_on_disk(self) -> bool:
        return read_text(self.path) != self._on_disk

    def merge_from_disk(self) -> None:
        """Takes in what changed on disk, and keeps this edit. Raises ConflictError if both cannot be had."""
        on_disk = read_text(self.path)
        if on_disk is not None:
            self.load(carried_over(self.original, self.document.text, on_disk))
            self.original = on_disk
        self._on_disk = on_disk

    def rename(self, name: str) -> None:
        """It will be saved as a new theme of this name, and the file that was opened stays as it is."""
        path = user_themes.theme_file(self.environment, name)
        if os.path.lexists(path) or name in THEMES.bundled_names():
            raise UserError(f"there is already a theme {name!r}; choose another name")
        self.name, self.path, self._on_disk = name, path, None
        self.is_new = self._is_renamed = True

    def save(self, description: str) -> Saved:
        """Raises UserError, and writes nothing, if the theme has an error. `description` is for `undo`."""
        writes = self.document.text != self.original or self._is_renamed
        is_new = self.is_new and writes
        chooses = is_new or self._switches or (self.is_new and bool(self.chosen) and not self._is_in_use)
        choice: dict[str, str | None] = {"theme": self.name if is_new else self.opened} if chooses else {}
        applies = chooses or self._is_in_use
        choice |= dict.fromkeys(self._cleared_keys() if applies else ())
        for key in _APPEARANCE_KEYS:
            if key in self.chosen and applies:
                choice[key] = self.chosen[key]
            elif key in self.chosen:  # the config's choices are for the theme in use
                self.document.set((key,), self.chosen[key])
                writes = True
        self._require_sound()
        with history.recorded(self.environment, description, self.path) as step:
            if writes and self.changed_on_disk():
                raise ChangedOnDiskError(f"{self.path} has changed since it was opened; nothing was written")
            if writes:
                replace_text(self.path, self.document.text)
            step.host, step.start = self.host, self.original if is_new else None
            if choice:
                save_choice(self.environment, choice, self.host)
            else:
                compile_ahead(self.environment)
        if writes:
            self.opened = self.name
            self.is_new = self._is_renamed = False
            self.original = self._on_disk = self.document.text
        self.settings = load_settings(self.environment, self.host, {"theme": self.opened})
        self.chosen, self.cleared, self._switches, self._is_in_use = {}, set(), False, applies
        return Saved(
            self.opened, self.path if writes else None, is_new, self._notes([key for key in choice if key != "theme"])
        )

    def _require_sound(self) -> None:
        compilation = self.compile()
        if not compilation.sound:
            raise UserError(compilation.problems.errors()[0].summary())
        if not compilation.sound.layout.used["line"]:
            raise UserError("the line would be empty; add a segment first")

    def _notes(self, appearance_keys: list[str]) -> list[str]:
        file = _found(self.environment, self.opened)
        if not self._is_in_use:
            return [f"{self.opened} is not the theme in use; `statusline-theme use` chooses it"]
        notes = []
        for override in overrides(self.environment, ["theme", *appearance_keys], self.host):
            theme = override.section["choices"].get("theme")
            if theme and not _descends_from(self.environment, theme, file):
                way = f"; --host {override.host} changes that one" if override.host else ""
                notes.append(f"{override.label} has its own theme, {theme}, which still shows there{way}")
            elif own := [key for key in override.keys if key != "theme"]:
                notes.append(f"{override.label} has its own {' and '.join(own)}, which still applies there")
        return notes

    def _file(self, text: str) -> TomlFile:
        return TomlFile(self.path.as_posix(), text.encode())


def _found(environment: Environment, theme: str) -> TomlFile:
    loader = Loader(environment)
    if not (file := loader.find_given(THEMES, theme)):
        raise UserError(loader.problems.errors()[0].summary())
    return file


def _is_same(environment: Environment, file: TomlFile, theme: str) -> bool:
    other = Loader(environment).find_given(THEMES, theme)
    return other is not None and os.path.samefile(file.path, other.path)


def _descends_from(environment: Environment, theme: str, file: TomlFile) -> bool:
    loader = Loader(environment)
    lineage = loader.lineage(THEMES, loader.find_given(THEMES, theme)) or []
    return any(os.path.samefile(node.file.path, file.path) for node in lineage)


def _free_name(environment: Environment, parent: TomlFile, host: str | None) -> str:
    """Such as my-default, or mine-copilot."""
    wanted = "-".join(filter(None, ["my" * parent.is_bundled, re.sub(r"\W+", "-", stem(parent.path))[:60], host]))
    names = (f"{wanted.strip('-')}{f'-{number}' * (number > 1)}" for number in count(1))
    return next(name for name in names if not os.path.lexists(THEMES.user_path(environment, name)))


def _child_text(environment: Environment, parent: TomlFile, given_as: str) -> str:
    """A theme that looks just as the parent does."""
    name = stem(parent.path)
    if is_path(given_as) and not (is_name(name) and _is_same(environment, parent, name)):
        # `extends` cannot reach another folder.
        compilation = compile_theme(environment, parent)
        if not compilation.sound:
            raise UserError(compilation.problems.errors()[0].details())
        return exported(environment, compilation.sound, {})
    document = ThemeDocument()
    document.set(("extends",), name)
    document.set(("description",), f"My changes to {name}")
    return document.text
