"""Finds and reads themes and palettes: the user's first, then the bundled ones."""

import os
import re
from dataclasses import dataclass

from statusline_theme import limits
from statusline_theme.drawing import LOOKS
from statusline_theme.system import files, package
from statusline_theme.system.environment import Environment
from statusline_theme.theme import is_path, keys
from statusline_theme.userfiles.problems import Problem, Problems, quoted, suggestion
from statusline_theme.userfiles.shapes import Table, checked_file
from statusline_theme.userfiles.tree import Node, TomlFile, UnreadableError

# File managers and browsers name a copy with parentheses, and macOS may store an accent apart from its letter.
_NAME = re.compile(r"\w[\w\u0300-\u036f.+@() -]{0,99}")


def is_name(text: str) -> bool:
    """Whether the text can only ever name a file inside a folder."""
    return bool(_NAME.fullmatch(text)) and ".." not in text


def stem(path: str) -> str:
    """Return a theme's or palette's name: its file's name without `.toml`."""
    return os.path.basename(path).removesuffix(".toml")


@dataclass(frozen=True, eq=False)
class Library:
    """All themes, or all palettes: the files of one kind, which inherit from a root file by `extends`."""

    kind: str
    bundled_folder: str
    # The name of the file that all others descend from. The user cannot shadow it.
    root: str
    shape: Table

    def user_path(self, environment: Environment, name: str) -> str:
        """Return where the user's own file of this name is, or would be."""
        return f"{self._user_folder(environment)}/{name}.toml"

    def bundled_path(self, name: str) -> str:
        """Return where the bundled file of this name is, or would be."""
        return f"{package.bundled(self.bundled_folder)}/{name}.toml"

    def bundled_names(self) -> list[str]:
        """Return the names of the bundled files, sorted."""
        return _names_in(package.bundled(self.bundled_folder))

    def user_names(self, environment: Environment) -> list[str]:
        """Return the names of the user's own files, sorted."""
        return [name for name in _names_in(self._user_folder(environment)) if name != self.root]

    def ignored_files(self, environment: Environment) -> dict[str, str]:
        """Return, by file name, why each file of the user's that looks like one of this kind is passed over."""
        folder = self._user_folder(environment)
        ignored = {}
        for entry in _entries_in(folder):
            # Editors and macOS keep files of their own beside the user's, under names that start with a dot.
            if entry.startswith(".") or not entry.lower().endswith((".toml", ".toml.txt")):
                continue
            if not entry.endswith(".toml") or is_path(stem(entry)):
                ignored[entry] = "rename it, so that it ends in a single .toml, in small letters"
            elif not is_name(stem(entry)):
                ignored[entry] = "rename it, with letters, digits, spaces and + - _ @ ( ), and a letter or digit first"
            elif stem(entry) == self.root:
                ignored[entry] = f"rename it, since the bundled {self.root} cannot be replaced"
            elif stem(entry) in self.bundled_names() and files.read(f"{folder}/{entry}", 1, follow=True) is None:
                ignored[entry] = f"it {_why_unreadable(f'{folder}/{entry}')}, so the bundled one is used"
        return ignored

    def _user_folder(self, environment: Environment) -> str:
        """Return the folder of the user's own themes or palettes."""
        return f"{environment.config_folder}/{self.kind}s"

    def names(self, environment: Environment) -> list[str]:
        """Return every name that a user can choose, the usual one first."""
        names = {*self.bundled_names(), *self.user_names(environment)} - {"base"}
        return sorted(names, key=lambda name: (name not in ("default", self.root), name))


def _names_in(folder: str) -> list[str]:
    """Return the sorted names of the `.toml` files in a folder, which need not exist."""
    names = [stem(entry) for entry in _entries_in(folder) if entry.endswith(".toml")]
    return sorted(name for name in names if is_name(name) and not is_path(name))


def _entries_in(folder: str) -> list[str]:
    """Return the sorted names of all that is in a folder, which need not exist."""
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def _why_unreadable(path: str) -> str:
    """Return why a folder's entry cannot be read, as the end of a sentence about it."""
    if not os.path.exists(path):
        return "is a link to a file that does not exist"
    return "is a folder" if os.path.isdir(path) else "cannot be read"


THEMES = Library("theme", "themes", "base", keys.THEME)
PALETTES = Library("palette", "themes/palettes", "terminal", keys.PALETTE)


class Loader:
    """Reads the files of one compilation, and notes each place that it looked, so that a cache can watch them all."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.problems = Problems()
        self.stamps: files.Stamps = {}

    def read(self, path: str) -> TomlFile | None:
        """Return the file at a path, or None if it cannot be read. Its stamp is noted either way."""
        path = files.with_slashes(path)
        self.stamps[path] = files.stamp(path)
        data = files.read(path, limits.THEME_BYTES + 1, follow=True)
        return None if data is None else TomlFile(path, data)

    def parse(self, file: TomlFile, shape: Table) -> Node | None:
        """Parse a file and check it against a shape. Report its problems, and return None if it is unusable."""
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
        """Return the theme or palette of this name, the user's before the bundled one.

        If there is none, return None and report an error at `asked_by`.
        """
        paths = [library.bundled_path(name)]
        if not bundled_only and name != library.root:
            paths.insert(0, library.user_path(self.environment, name))
        if is_name(name):
            for path in paths:
                if file := self.read(path):
                    return file
            if os.path.lexists(paths[0]):
                self._not_found(f"the {library.kind} {name}.toml {_why_unreadable(paths[0])}", "", asked_by)
                return None
        hint = self._unknown_name_hint(library, name, bundled_only)
        self._not_found(f"unknown {library.kind} {quoted(name)}", hint, asked_by)
        return None

    def _unknown_name_hint(self, library: Library, name: str, bundled_only: bool) -> str:
        """Return a hint for an unknown theme or palette: what kind of thing the name is, or what was meant."""
        if library is THEMES and name in PALETTES.names(self.environment):
            return f'that is a palette: give it as --palette {name}, or palette = "{name}"'
        if library is PALETTES and name in LOOKS:
            return f'that is a look: give it as --look {name}, or look = "{name}"'
        if library is PALETTES and name in THEMES.names(self.environment):
            return f'that is a theme: choose it with `statusline-theme use {name}`, or extends = "{name}"'
        known = library.bundled_names() if bundled_only else library.names(self.environment)
        return suggestion(name, known) or f"`statusline-theme list {library.kind}s` shows them all"

    def find_given(self, library: Library, reference: str, asked_by: Node | None = None) -> TomlFile | None:
        """Return the theme or palette that the user asked for. The user, unlike a theme, may give a theme's path."""
        if library is not THEMES or not is_path(reference):
            return self.find(library, reference, asked_by)
        file = self.read(reference)
        if file is None:
            self._not_found(f"{os.path.basename(reference)}: there is no readable file at {reference}", "", asked_by)
        return file

    def _not_found(self, message: str, hint: str, asked_by: Node | None) -> None:
        """Report a missing file, at the value that asked for it if there is one."""
        if asked_by:
            self.problems.error(asked_by, message, hint)
        else:
            self.problems.add(Problem("error", message, hint))

    def lineage(self, library: Library, file: TomlFile | None) -> list[Node] | None:
        """Return the parsed file and its ancestors, the root first, or None if one cannot be read."""
        nodes: list[Node] = []
        visited: list[str] = []
        while file:
            node = self.parse(file, library.shape)
            if not node:
                return None
            nodes.insert(0, node)
            visited.append(file.path)
            if file.path == library.bundled_path(library.root):
                return nodes
            extends = node.get("extends")
            if not extends or extends.value is False:
                file = self.find(library, library.root)
                continue
            if len(nodes) > limits.EXTENDS_DEPTH:
                self.problems.error(extends, f"'extends' goes more than {limits.EXTENDS_DEPTH} deep")
                return None
            file = self._parent(library, extends)
            if file and file.path in visited:
                circle = " -> ".join(map(stem, [*visited, file.path]))
                self.problems.error(extends, f"'extends' goes in a circle: {circle}")
                return None
        return None

    def _parent(self, library: Library, extends: Node) -> TomlFile | None:
        """Return the file that `extends` names, or None after reporting why there is none."""
        name = extends.value
        child = extends.file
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
