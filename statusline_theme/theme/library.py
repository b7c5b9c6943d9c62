"""Finds and reads themes and palettes: the user's first, then the bundled ones."""

import os
import re

from statusline_theme import limits
from statusline_theme.drawing import LOOKS
from statusline_theme.system import files, package
from statusline_theme.system.environment import Environment
from statusline_theme.theme import is_path, keys
from statusline_theme.userfiles.problems import Problem, Problems, quoted, suggestion
from statusline_theme.userfiles.shapes import Table, checked_file
from statusline_theme.userfiles.tree import Node, TomlFile, UnreadableError

_NAME = re.compile(r"\w[\w.+@ -]{0,99}")


def is_name(text: str) -> bool:
    """Whether the text can only ever name a file inside a folder."""
    return bool(_NAME.fullmatch(text)) and ".." not in text


def stem(path: str) -> str:
    return os.path.basename(path).removesuffix(".toml")


class Library:
    """The files of one kind, which inherit from a root file by `extends`."""

    def __init__(self, kind: str, bundled_folder: str, root: str, shape: Table) -> None:
        self.kind = kind
        self.root = root
        self.shape = shape
        self._bundled_folder = bundled_folder

    def user_path(self, environment: Environment, name: str) -> str:
        return f"{environment.config_folder}/{self.kind}s/{name}.toml"

    def bundled_path(self, name: str) -> str:
        return f"{package.bundled(self._bundled_folder)}/{name}.toml"

    def bundled_names(self) -> list[str]:
        return _names_beside(self.bundled_path("x"))

    def user_names(self, environment: Environment) -> list[str]:
        return [name for name in _names_beside(self.user_path(environment, "x")) if name != self.root]

    def names(self, environment: Environment) -> list[str]:
        """All that a user can choose, the usual one first."""
        names = {*self.bundled_names(), *self.user_names(environment)} - {"base"}
        return sorted(names, key=lambda name: (name not in ("default", self.root), name))


def _names_beside(path: str) -> list[str]:
    folder = os.path.dirname(path)
    entries = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted(stem(entry) for entry in entries if entry.endswith(".toml") and is_name(stem(entry)))


THEMES = Library("theme", "themes", "base", keys.THEME)
PALETTES = Library("palette", "themes/palettes", "terminal", keys.PALETTE)


class Loader:
    """Reads the files of one compilation, and notes each place that it looked, so that a cache can watch them all."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.problems = Problems()
        self.stamps: files.Stamps = {}

    def read(self, path: str) -> TomlFile | None:
        path = files.with_slashes(path)
        self.stamps[path] = files.stamp(path)
        data = files.read(path, limits.THEME_BYTES + 1, follow=True)
        return None if data is None else TomlFile(path, data)

    def parse(self, file: TomlFile, shape: Table) -> Node | None:
        try:
            root = file.parse()
        except UnreadableError as error:
            self.problems.add(Problem("error", str(error), error.hint, file, max(error.offset, 0)))
            return None
        version = root.get("schema")
        if version and type(version.value) is int and version.value > keys.FORMAT_VERSION:
            self.problems.error(version, "this file needs a newer statusline-theme")
            return None
        return checked_file(shape, root, self.problems)

    def find(
        self, library: Library, name: str, asked_by: Node | None = None, bundled_only: bool = False
    ) -> TomlFile | None:
        paths = [library.bundled_path(name)]
        if not bundled_only and name != library.root:
            paths.insert(0, library.user_path(self.environment, name))
        for path in paths if is_name(name) else []:
            if file := self.read(path):
                return file
        known = library.bundled_names() if bundled_only else library.names(self.environment)
        hint = suggestion(name, known) or f"`statusline-theme list {library.kind}s` shows them all"
        if library is THEMES and name in PALETTES.names(self.environment):
            hint = f'that is a palette: give it as --palette {name}, or palette = "{name}"'
        elif library is PALETTES and name in LOOKS:
            hint = f'that is a look: give it as --look {name}, or look = "{name}"'
        elif library is PALETTES and name in THEMES.names(self.environment):
            hint = f'that is a theme: choose it with `statusline-theme use {name}`, or extends = "{name}"'
        self._not_found(f"unknown {library.kind} {quoted(name)}", hint, asked_by)
        return None

    def find_given(self, library: Library, reference: str, asked_by: Node | None = None) -> TomlFile | None:
        """The user, unlike a theme, may give a theme by its path."""
        if library is not THEMES or not is_path(reference):
            return self.find(library, reference, asked_by)
        file = self.read(reference)
        if file is None:
            self._not_found(f"{os.path.basename(reference)}: there is no readable file at {reference}", "", asked_by)
        return file

    def _not_found(self, message: str, hint: str, asked_by: Node | None) -> None:
        if asked_by:
            self.problems.error(asked_by, message, hint)
        else:
            self.problems.add(Problem("error", message, hint))

    def lineage(self, library: Library, file: TomlFile | None) -> list[Node] | None:
        """The file and its ancestors, the root first. None if one cannot be read."""
        nodes: list[Node] = []
        while file and (node := self.parse(file, library.shape)):
            nodes.insert(0, node)
            if file.path == library.bundled_path(library.root):
                return nodes
            extends = node.get("extends")
            if not extends or extends.value is False:
                file = self.find(library, library.root)
            elif len(nodes) > limits.EXTENDS_DEPTH:
                self.problems.error(extends, f"'extends' goes more than {limits.EXTENDS_DEPTH} deep")
                return None
            elif (file := self._parent(library, extends)) and file.path in (paths := _paths(nodes)):
                circle = " -> ".join(map(stem, [*paths, file.path]))
                self.problems.error(extends, f"'extends' goes in a circle: {circle}")
                return None
        return None

    def _parent(self, library: Library, extends: Node) -> TomlFile | None:
        name, child = extends.value, extends.file
        if not is_name(name):
            hint = f"give a {library.kind}'s name, or a .toml file in the same folder"
            self.problems.error(extends, f"'extends' cannot be {quoted(name)}", hint)
            return None
        if not name.endswith(".toml"):
            return self.find(library, name, extends, bundled_only=child.is_bundled or name == stem(child.path))
        file = self.read(child.path.removesuffix(os.path.basename(child.path)) + name)
        if file is None:
            self.problems.error(extends, f"there is no file {quoted(name)} in the same folder")
        return file


def _paths(lineage: list[Node]) -> list[str]:
    return [node.file.path for node in reversed(lineage)]
