"""Finds and reads themes and palettes: the user's first, then the bundled ones."""

import os
import re

from statusline_theme import limits
from statusline_theme.compiler import keys
from statusline_theme.compiler.diagnostics import Problem, Problems, quoted, suggestion
from statusline_theme.compiler.document import Document, Node, UnreadableError
from statusline_theme.compiler.shapes import Table, checked_file
from statusline_theme.system import files, folders, store

_NAME = re.compile(r"\w[\w.+@ -]{0,99}")


def is_name(text: str) -> bool:
    """Whether the text can only ever name a file inside a folder."""
    return bool(_NAME.fullmatch(text)) and ".." not in text


def is_bundled(document: Document) -> bool:
    return document.path.startswith(folders.bundled("themes") + "/")


def stem(path: str) -> str:
    return os.path.basename(path).removesuffix(".toml")


class Shelf:
    """The files of one kind, which inherit from a root file by `extends`."""

    def __init__(self, kind: str, bundled_folder: str, root: str, shape: Table) -> None:
        self.kind = kind
        self.root = root
        self.shape = shape
        self._bundled_folder = bundled_folder

    def user_path(self, name: str) -> str:
        return f"{folders.config()}/{self.kind}s/{name}.toml"

    def bundled_path(self, name: str) -> str:
        return f"{folders.bundled(self._bundled_folder)}/{name}.toml"

    def bundled_names(self) -> list[str]:
        return _names_beside(self.bundled_path("x"))

    def user_names(self) -> list[str]:
        return [name for name in _names_beside(self.user_path("x")) if name != self.root]

    def names(self) -> list[str]:
        """All that a user can choose, the usual one first."""
        names = {*self.bundled_names(), *self.user_names()} - {"base"}
        return sorted(names, key=lambda name: (name not in ("default", self.root), name))


def _names_beside(path: str) -> list[str]:
    folder = os.path.dirname(path)
    entries = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted(stem(entry) for entry in entries if entry.endswith(".toml") and is_name(stem(entry)))


THEMES = Shelf("theme", "themes", "base", keys.THEME)
PALETTES = Shelf("palette", "themes/palettes", "terminal", keys.PALETTE)


class Loader:
    """Reads the files of one compilation, and notes each place that it looked, so that a cache can watch them all."""

    def __init__(self) -> None:
        self.problems = Problems()
        self.stamps: store.Stamps = {}

    def read(self, path: str) -> Document | None:
        self.stamps[path] = files.stamp(path)
        data = files.read(path, limits.THEME_BYTES + 1, follow=True)
        return None if data is None else Document(path, data)

    def parse(self, document: Document, shape: Table) -> Node | None:
        try:
            root = document.parse()
        except UnreadableError as error:
            self.problems.add(Problem("error", str(error), error.hint, document, max(error.offset, 0)))
            return None
        version = root.get("schema")
        if version and type(version.value) is int and version.value > keys.FORMAT_VERSION:
            self.problems.error(version, "this file needs a newer statusline-theme")
            return None
        return checked_file(shape, root, self.problems)

    def find(
        self, shelf: Shelf, name: str, asked_by: Node | None = None, bundled_only: bool = False
    ) -> Document | None:
        paths = [shelf.bundled_path(name)]
        if not bundled_only and name != shelf.root:
            paths.insert(0, shelf.user_path(name))
        for path in paths if is_name(name) else []:
            if document := self.read(path):
                return document
        known = shelf.bundled_names() if bundled_only else shelf.names()
        hint = suggestion(name, known) or f"`statusline-theme list {shelf.kind}s` shows them all"
        if shelf is THEMES and name in PALETTES.names():
            hint = f'that is a palette: give it as --palette {name}, or palette = "{name}"'
        self._not_found(f"unknown {shelf.kind} {quoted(name)}", hint, asked_by)
        return None

    def find_given(self, shelf: Shelf, reference: str, asked_by: Node | None = None) -> Document | None:
        """The user, unlike a theme, may give a theme by its path."""
        if shelf is not THEMES or not files.is_path(reference):
            return self.find(shelf, reference, asked_by)
        document = self.read(reference)
        if document is None:
            self._not_found(f"{os.path.basename(reference)}: there is no readable file at {reference}", "", asked_by)
        return document

    def _not_found(self, message: str, hint: str, asked_by: Node | None) -> None:
        if asked_by:
            self.problems.error(asked_by, message, hint)
        else:
            self.problems.add(Problem("error", message, hint))

    def lineage(self, shelf: Shelf, document: Document | None) -> list[Node] | None:
        """The file and its ancestors, the root first. None if one cannot be read."""
        nodes: list[Node] = []
        while document and (node := self.parse(document, shelf.shape)):
            nodes.insert(0, node)
            if document.path == shelf.bundled_path(shelf.root):
                return nodes
            extends = node.get("extends")
            if not extends or extends.value is False:
                document = self.find(shelf, shelf.root)
            elif len(nodes) > limits.EXTENDS_DEPTH:
                self.problems.error(extends, f"'extends' goes more than {limits.EXTENDS_DEPTH} deep")
                return None
            elif (document := self._parent(shelf, extends)) and document.path in (paths := _paths(nodes)):
                circle = " -> ".join(map(stem, [*paths, document.path]))
                self.problems.error(extends, f"'extends' goes in a circle: {circle}")
                return None
        return None

    def _parent(self, shelf: Shelf, extends: Node) -> Document | None:
        name, child = extends.value, extends.document
        if not is_name(name):
            hint = f"give a {shelf.kind}'s name, or a .toml file in the same folder"
            self.problems.error(extends, f"'extends' cannot be {quoted(name)}", hint)
            return None
        if not name.endswith(".toml"):
            return self.find(shelf, name, extends, bundled_only=is_bundled(child) or name == stem(child.path))
        document = self.read(child.path.removesuffix(os.path.basename(child.path)) + name)
        if document is None:
            self.problems.error(extends, f"there is no file {quoted(name)} in the same folder")
        return document


def _paths(lineage: list[Node]) -> list[str]:
    return [node.document.path for node in reversed(lineage)]
