"""A theme that is open to be changed. A bundled theme is never changed: a short one that extends it is made."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from statusline_theme.customize import user_themes
from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.export import exported
from statusline_theme.customize.three_way import ConflictError, merge_three_way
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme import is_path
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES, Loader, is_name, stem
from statusline_theme.theme.merge import merged
from statusline_theme.userfiles.files import read_text
from statusline_theme.userfiles.tree import TomlFile


@dataclass
class OpenTheme:
    environment: Environment
    # The name or path that the changes will be saved under, as the config would give it, and that file.
    name: str
    path: Path
    # Whether that file is still to be made.
    is_new: bool
    # The theme before any change.
    original: ThemeDocument

    def merged_with_disk(self, text: str) -> str:
        """The edited text, together with whatever someone else has written to the file since it was opened."""
        on_disk = read_text(self.path)
        if on_disk is None:
            return text
        try:
            if self.is_new and ThemeDocument(on_disk).get(("extends",)) != self.original.get(("extends",)):
                raise ConflictError("it now holds another theme")
            return merge_three_way(self.original.text, text, on_disk)
        except UserError as error:
            raise ConflictError(f"{self.path.name} has changed on disk, and {error}") from None

    def moved_to(self, path: Path, text: str) -> str:
        """The text for a file at another path. Where `extends` would mean something else, the parents are folded in."""
        here = compile_theme(self.environment, file_at(self.path, text)).sound
        loader = Loader(self.environment)
        there = loader.lineage(THEMES, file_at(path, text)) or []
        if not here or [node.file.path for node in here.lineage[:-1]] == [node.file.path for node in there[:-1]]:
            return text
        return exported(self.environment, here, {})


def open_theme(environment: Environment, theme: str, host: str | None, is_shared: bool) -> OpenTheme:
    """A theme that the host shares with others is treated as a bundled one, so that the others stay as they are."""
    loader = Loader(environment)
    if not (file := loader.find_given(THEMES, theme)):
        raise UserError(loader.problems.errors()[0].summary())
    is_new = file.is_bundled or is_shared
    if is_new:
        name = user_themes.free_name(environment, child_name(theme, file.is_bundled, host))
        path = user_themes.theme_file(environment, name)
        text = _child_text(environment, file, theme)
    else:
        name = theme
        path = Path(file.path)
        text = read_text(path) or ""
    if not (lineage := loader.lineage(THEMES, file_at(path, text))):
        raise UserError(loader.problems.errors()[0].summary())
    return OpenTheme(environment, name, path, is_new, ThemeDocument(text, merged(lineage[:-1]).plain()))


def file_at(path: Path, text: str) -> TomlFile:
    """The text, to be compiled as if it were saved at the path."""
    return TomlFile(path.as_posix(), text.encode())


def child_name(parent: str, is_bundled: bool, host: str | None) -> str:
    """Such as my-default, or mine-copilot."""
    parts = ["my" if is_bundled else "", re.sub(r"\W+", "-", stem(parent))[:60], host]
    return "-".join(filter(None, parts)).strip("-")


def is_same_theme(environment: Environment, one: str, other: str) -> bool:
    """Whether two names or paths lead to one file."""
    first, second = (Loader(environment).find_given(THEMES, theme) for theme in (one, other))
    return first is not None and second is not None and os.path.samefile(first.path, second.path)


def _child_text(environment: Environment, parent: TomlFile, given_as: str) -> str:
    """A theme that looks just as the parent does."""
    name = stem(parent.path)
    if is_path(given_as) and not (is_name(name) and is_same_theme(environment, given_as, name)):
        # `extends` cannot reach another folder.
        compilation = compile_theme(environment, parent)
        if not compilation.sound:
            raise UserError(compilation.problems.errors()[0].details())
        return exported(environment, compilation.sound, {})
    document = ThemeDocument()
    document.set(("extends",), name)
    document.set(("description",), f"My changes to {name}")
    return document.text
