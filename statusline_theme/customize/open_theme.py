"""Opens a theme for changes. A bundled or added theme is never changed: a short one that extends it is made."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from statusline_theme.customize import origins, user_themes
from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.export import exported
from statusline_theme.customize.three_way import ConflictError, merge_three_way
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme import is_path
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES, Loader, is_name, stem
from statusline_theme.theme.merge import merged
from statusline_theme.theme.stock_names import always_inherits
from statusline_theme.userfiles.files import read_text
from statusline_theme.userfiles.tree import Node, TomlFile


@dataclass
class OpenTheme:
    """A theme that is open for changes: the file that they will go to, and its text before them."""

    environment: Environment
    # The changes will be saved under this name or path, which is as the config would give it.
    name: str
    path: Path
    # A new theme's file is still to be made.
    is_new: bool
    original: ThemeDocument

    def merged_with_disk(self, text: str) -> str:
        """Return the edited text, merged with what someone else has written to the file since it was opened."""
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
        """Return the text that gives the same theme in a file at another path.

        Where `extends` would mean something else there, the parents are folded in.
        """
        compiled = compile_theme(self.environment, file_at(self.path, text)).valid_theme
        if not compiled:
            return text
        lineage_there = Loader(self.environment).lineage(THEMES, file_at(path, text)) or []
        parents_here = [node.file.path for node in compiled.lineage[:-1]]
        parents_there = [node.file.path for node in lineage_there[:-1]]
        if parents_here == parents_there:
            return text
        return exported(self.environment, compiled, {})


def open_theme(environment: Environment, theme: str, host: str | None, is_shared: bool) -> OpenTheme:
    """Open a theme for changes, or start a new one that extends it if it is bundled or added. Nothing is written.

    A theme that the host shares with others is treated as a bundled one, so that the others stay as they are.
    """
    loader = Loader(environment)
    file = loader.find_given(THEMES, theme)
    if not file:
        raise UserError(loader.problems.errors()[0].summary())
    is_new = _is_someone_elses(environment, file) or is_shared
    if is_new:
        name = user_themes.free_theme_name(environment, child_name(environment, theme, host))
        path = user_themes.theme_file(environment, name)
        text = _child_text(environment, file, theme)
    else:
        name = theme
        path = Path(file.path)
        text = read_text(path) or ""
    lineage = loader.lineage(THEMES, file_at(path, text))
    if not lineage:
        raise UserError(loader.problems.errors()[0].summary())
    inherited = merged(lineage[:-1]).plain()
    return OpenTheme(environment, name, path, is_new, ThemeDocument(text, inherited, _free_stock_names(lineage[:-1])))


def _free_stock_names(ancestors: list[Node]) -> set[str]:
    """Return the stock segments whose names a child of these themes can still take for segments of its own."""
    stock = {name for base in ancestors[:1] for name in base.table("segment") if not always_inherits(name)}
    for theme in ancestors[1:]:
        segments = theme.setting("segment") or {}
        stock -= {name for name, segment in segments.items() if segment and "text" in segment}
    return stock


def file_at(path: Path, text: str) -> TomlFile:
    """Return the text as a file that can be compiled as if it were saved at the path."""
    return TomlFile(path.as_posix(), text.encode())


def _is_someone_elses(environment: Environment, file: TomlFile) -> bool:
    """Whether a theme is bundled or added, so that a new version would overwrite any change to its file."""
    return file.is_bundled or origins.is_added(environment, file)


def child_name(environment: Environment, parent: str, host: str | None) -> str:
    """Return the name for a new theme that holds changes to `parent`, such as my-default or mine-copilot."""
    file = Loader(environment).find_given(THEMES, parent)
    prefix = "my" if file and _is_someone_elses(environment, file) else ""
    parts = [prefix, re.sub(r"\W+", "-", stem(parent))[:60], host]
    return "-".join(filter(None, parts)).strip("-")


def is_same_theme(environment: Environment, one: str, other: str) -> bool:
    """Whether two names or paths lead to one file."""
    first = Loader(environment).find_given(THEMES, one)
    second = Loader(environment).find_given(THEMES, other)
    return first is not None and second is not None and os.path.samefile(first.path, second.path)


def _child_text(environment: Environment, parent: TomlFile, given_as: str) -> str:
    """Return the text of a new theme that looks just as the parent does."""
    name = stem(parent.path)
    if is_path(given_as) and not (is_name(name) and is_same_theme(environment, given_as, name)):
        # `extends` cannot reach another folder, so the parent is copied.
        compilation = compile_theme(environment, parent)
        if not compilation.valid_theme:
            raise UserError(compilation.problems.errors()[0].details())
        return exported(environment, compilation.valid_theme, {})
    document = ThemeDocument()
    document.set(("extends",), name)
    document.set(("description",), f"My changes to {name}")
    return document.text
