"""Lends the user's scripts to a scratch home, so that a command line such as `~/.claude/line.sh` works there.

A script is copied, since it may rewrite itself or keep a ledger in its own folder. Only a program that cannot run away
from its folder is linked.
"""

import os
import re
import shutil
from pathlib import Path

from statusline_theme import limits
from statusline_theme.customize.importers.base import words_of
from statusline_theme.customize.importers.scripts.search import is_script
from statusline_theme.system import WINDOWS, files

_MOST_LENT_FILES = 100
_PATH = re.compile(r"[\w.@+-]*(?:/[\w.@+-]+)+")
_LINE_THAT_IMPORTS = re.compile(r"^[^#\n]*\b(?:import|from|require|require_relative)\b.*", re.MULTILINE)
_RELATIVE_IMPORT = re.compile(r"""["']\.\.?/|require_relative""")
_MODULE_NAME = re.compile(r"@?\w[\w-]*")


class Loan:
    """The code in the user's home that some command lines name, and its place in a scratch home."""

    def __init__(self, lines: list[str], home: Path, scratch_home: Path) -> None:
        self._home = home
        self._scratch_home = scratch_home
        in_home = [path for path in _code_named_in(lines, home) if path.is_relative_to(home)]
        self._linked = [path for path in in_home if _needs_its_folder(path)]
        self._copied = [path for path in in_home if path not in self._linked]

    def lend(self) -> None:
        """Put the code into the scratch home, which must be empty."""
        for path in [*self._copied, *self._linked]:
            lent = self._in_scratch(path)
            lent.parent.mkdir(parents=True, exist_ok=True)
            real = Path(os.path.realpath(path))
            if path in self._linked and not WINDOWS:
                lent.symlink_to(path)
            elif real != path and real in self._copied and not WINDOWS:
                # A script that is linked from a dotfiles folder may follow that link to find its helpers.
                lent.symlink_to(self._in_scratch(real))
            else:
                shutil.copy(path, lent)

    def with_copies(self, line: str) -> str:
        """Return a command line that runs the copy of each script whose whole path it spells out."""
        for path in self._copied:
            line = line.replace(str(path), str(self._in_scratch(path)))
        return line

    def _in_scratch(self, path: Path) -> Path:
        """Return the place in the scratch home of a file in the user's home."""
        return self._scratch_home / path.relative_to(self._home)


def _source_code(path: Path) -> str | None:
    """Return the text of a script, or None if the file is a compiled program."""
    content = files.read(str(path), limits.THEME_BYTES, follow=True) or b""
    return None if b"\0" in content else content.decode(errors="replace")


def _needs_its_folder(path: Path) -> bool:
    """Whether a file is a compiled program, or imports a module that Python, Node or Ruby finds from its real path."""
    code = _source_code(path)
    if code is None:
        return True
    imports = "\n".join(_LINE_THAT_IMPORTS.findall(code))
    if _RELATIVE_IMPORT.search(imports):
        return True
    folder = path.resolve().parent
    return any(_has_module(folder, name) for name in set(_MODULE_NAME.findall(imports)))


def _has_module(folder: Path, name: str) -> bool:
    """Whether a script in this folder would find a Python or Node module of this name by its own path."""
    if os.path.isfile(f"{folder}/{name}.py") or files.names_in(f"{folder}/{name}", ".py"):
        return True
    return any(os.path.isdir(f"{above}/node_modules/{name}") for above in [folder, *folder.parents])


def _code_named_in(lines: list[str], home: Path) -> list[Path]:
    """Return the scripts and `.conf` files that these command lines name, and those that the scripts name in turn.

    Other files are left out, since they may be ledgers or hold secrets.
    """
    found: list[Path] = []
    # Each text comes with the folders from which its paths may start.
    unread = [(line, [Path(home.anchor), home]) for line in lines]
    while unread and len(found) < _MOST_LENT_FILES:
        text, folders = unread.pop()
        named = [path for path in _possible_paths(text, folders) if os.path.isfile(path)]
        link_targets = [path.resolve() for path in named if path.is_symlink()]
        for path in [*named, *link_targets]:
            if path not in found and (is_script(path) or path.suffix == ".conf"):
                found.append(path)
                if code := _source_code(path):
                    unread.append((code, [home, path.parent]))
    return found


def _possible_paths(text: str, folders: list[Path]) -> list[Path]:
    """Return each path in a text below each folder, also without its first parts, which may be variables."""
    paths = []
    # A path with a space in it is found only as a word of a command line.
    words = [] if "\n" in text else [word for word in words_of(text) if " " in word]
    for written in dict.fromkeys([*_PATH.findall(text), *words]):
        parts = written.strip("/").split("/")
        paths += [folder.joinpath(*parts[start:]) for folder in folders for start in range(len(parts))]
    return [Path(os.path.normpath(path)) for path in paths]
