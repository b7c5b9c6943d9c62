"""Tries new versions of added themes, with every theme that extends them, before anything is written."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from statusline_theme.customize import origins
from statusline_theme.customize.config_edit import settings_in_force
from statusline_theme.customize.open_theme import file_at
from statusline_theme.customize.repeated_segments import Removal, removal_of_repeats
from statusline_theme.customize.versions import Version
from statusline_theme.preview.checks.report import Report
from statusline_theme.preview.checks.trial import check_by_drawing
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import BLANK_LINE_PROBLEM, Compilation, Compiled, compile_theme
from statusline_theme.theme.library import THEMES, Loader
from statusline_theme.theme.model import Appearance
from statusline_theme.userfiles.problems import Problem
from statusline_theme.userfiles.tree import TomlFile


class _TrialLoader(Loader):
    """Reads themes as they would be if some versions and removals were saved. Both are given by their real paths."""

    def __init__(
        self, environment: Environment, versions: Mapping[str, Version], removals: Mapping[str, Removal]
    ) -> None:
        super().__init__(environment)
        self._versions = versions
        self._removals = removals
        # These are the versions that were read, from the child to its furthest ancestor.
        self.used: list[Version] = []

    def read(self, path: str) -> TomlFile | None:
        """Return the file that would be saved at a path, or else the one that is there."""
        file = super().read(path)
        if removal := self._removals.get(os.path.realpath(path)):
            return file_at(Path(path), removal.text_after)
        version = self._versions.get(os.path.realpath(path))
        if not version:
            return file
        self.used.append(version)
        return version.file


@dataclass(eq=False)
class AffectedTheme:
    """A theme that an update would change: an added theme itself, or one that extends it."""

    environment: Environment
    # This is a name or a path, as the config would give it.
    name: str
    appearance: Appearance
    is_in_use: bool
    # These are the versions among its files, the nearest first.
    versions: list[Version]
    # This is the theme with those versions, or None if it has yet to be tried.
    after: Compilation | None = None
    # This is the change to its own file without which it would show a segment twice.
    removal: Removal | None = None

    @cached_property
    def before(self) -> Compilation:
        """The theme as its files are now."""
        return compile_theme(self.environment, self.name, self.appearance)


@dataclass
class Refusal:
    """Why a version cannot be saved."""

    version: Version
    reason: str
    problems: list[Problem]


class UpdatePlan:
    """The versions that can be saved together without breaking any of the user's themes.

    All are tried at once, since one added theme may extend another and need its new version.
    """

    def __init__(self, environment: Environment, versions: list[Version]) -> None:
        self._environment = environment
        self._versions = {os.path.realpath(version.path): version for version in versions}
        self._affected = self._find_affected() if versions else []

    @property
    def versions(self) -> list[Version]:
        """The versions that have not been dropped, parents before their children."""
        by_name = {version.name: version for version in self._versions.values()}
        names = dict.fromkeys(theme.name for theme in self._affected)
        return [by_name[name] for name in names if name in by_name]

    @property
    def removals(self) -> dict[str, Removal]:
        """The changes to the user's own themes that go with the versions, by real path."""
        return {os.path.realpath(theme.removal.path): theme.removal for theme in self._affected if theme.removal}

    def affected_by(self, version: Version) -> list[AffectedTheme]:
        """Return the themes that a version changes, parents before their children."""
        return [theme for theme in self._affected if version in theme.versions]

    def drop(self, version: Version) -> None:
        """Leave a version out. `drop_breaking` must follow, since another version may have needed this one."""
        del self._versions[os.path.realpath(version.path)]
        for theme in self.affected_by(version):
            theme.after = None
            theme.removal = None

    def drop_breaking(self) -> list[Refusal]:
        """Leave out each version that is broken or breaks another theme, and return the reasons."""
        refusals = []
        while untried := [theme for theme in self._affected if not theme.after]:
            if refusal := self._try(untried[0]):
                refusals.append(refusal)
                self.drop(refusal.version)
        return refusals

    def _find_affected(self) -> list[AffectedTheme]:
        """Return each theme in use or in the themes folder that reads one of the versions, parents first."""
        environment = self._environment
        in_use = [(settings.theme, settings.appearance) for settings in settings_in_force(environment)]
        updated = {version.name for version in self._versions.values()}
        candidates = list(in_use)
        for name in sorted({*THEMES.user_names(environment), *updated}):
            # A theme in use may rely on the palette that the config gives it, but a version must stand on its own.
            is_covered = (name, {}) in in_use if name in updated else name in dict(in_use)
            if not is_covered:
                candidates.append((name, {}))
        depths = {}
        for name, appearance in candidates:
            loader = _TrialLoader(environment, self._versions, {})
            loader.lineage(THEMES, loader.find_given(THEMES, name))
            if loader.used:
                theme = AffectedTheme(environment, name, appearance, (name, appearance) in in_use, loader.used)
                depths[theme] = len(loader.stamps)
        return sorted(depths, key=depths.__getitem__)

    def _try(self, theme: AffectedTheme) -> Refusal | None:
        """Compile and draw a theme with the versions. If they break it, return a refusal of the nearest one."""
        loader = _TrialLoader(self._environment, self._versions, self.removals)
        after = compile_theme(self._environment, theme.name, theme.appearance, loader)
        theme.after = after
        theme.versions = loader.used
        if not loader.used:
            return None
        version = loader.used[0]
        if not theme.removal and (removal := self._removal_for(theme, after)):
            theme.removal = removal
            return self._try(theme)
        if after.valid_theme:
            check_by_drawing(after.valid_theme, Report(after.valid_theme, after.problems), self._environment)
        is_version_itself = theme.name == version.name
        errors = after.problems.errors()
        if errors and not is_version_itself:
            # What was broken already is no fault of the new version.
            known = {problem.message for problem in theme.before.problems.errors()}
            errors = [error for error in errors if error.message not in known]
        if not errors and _is_blank(after.valid_theme) and not _is_blank(theme.before.valid_theme):
            errors = [Problem("error", BLANK_LINE_PROBLEM[0])]
        if not errors:
            return None
        if is_version_itself:
            return Refusal(version, "the new version has errors", errors)
        return Refusal(version, f"the new version would break your theme {theme.name}, so change that first", errors)

    def _removal_for(self, theme: AffectedTheme, after: Compilation) -> Removal | None:
        """Return the change that keeps a theme of the user's own from showing a segment twice, if it needs one."""
        if not after.valid_theme or not theme.before.valid_theme:
            return None
        if origins.is_added(self._environment, theme.before.valid_theme.lineage[-1].file):
            return None
        return removal_of_repeats(theme.before.valid_theme, after.valid_theme)


def _is_blank(compiled: Compiled | None) -> bool:
    """Whether a theme compiles, but shows nothing."""
    return bool(compiled and compiled.is_blank)
