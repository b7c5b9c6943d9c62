"""Writes and reads the first line of an added theme, which says where the theme came from.

The line is a comment in the theme's own file, so it follows the theme through `remove`, `undo` and synced dotfiles.
"""

import hashlib
import json
import os
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from statusline_theme.customize.addresses import is_address, without_secrets
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES, Loader, stem
from statusline_theme.userfiles.tree import TomlFile

_PREFIX = "# Added by statusline-theme, whose `update` replaces this file: "
# The user may have put comments above it.
_ORIGIN_LINE = re.compile(rf"\A(?P<above>(?:(?:#.*)?\n)*?){re.escape(_PREFIX)}(?P<json>.*)\n?")


@dataclass(frozen=True)
class Origin:
    """Where an added theme came from. The fields are the keys of the JSON object in the theme's first line."""

    # A copy of the file under another name is the user's own theme.
    name: str
    # This is an address without its secrets, or a path that is absolute or starts with `~/`.
    source: str
    # This is the digest of the rest of the file as it was added.
    sha256: str

    def is_edited(self, file: TomlFile) -> bool:
        """Whether the theme's file has been edited since it was added or updated."""
        return not self.is_version(body_of(file))

    def is_version(self, body: str) -> bool:
        """Whether this is the text that was added."""
        return _digest(body) == self.sha256


def body_of(file: TomlFile) -> str:
    """Return a theme's text without its origin. The text has plain line ends, whatever git made of the file's."""
    return _ORIGIN_LINE.sub(r"\g<above>", file.text)


def with_origin(name: str, source: str, body: str) -> str:
    """Return the text to save for a theme that is added under this name from this source."""
    origin = Origin(name, source, _digest(body))
    return f"{_PREFIX}{json.dumps(asdict(origin))}\n{body}"


def origin_of(file: TomlFile | None) -> Origin | None:
    """Return the origin that a theme's file gives for itself, or None if it gives none that can be read."""
    line = file and _ORIGIN_LINE.match(file.text)
    if not file or not line:
        return None
    try:
        stored = json.loads(line["json"])
        origin = Origin(str(stored["name"]), str(stored["source"]), str(stored["sha256"]))
    except (KeyError, TypeError, ValueError, RecursionError):
        return None
    return origin if origin.name == stem(file.path) else None


def user_file(environment: Environment, name: str) -> TomlFile | None:
    """Return the file of the user's theme of this name, or None if there is none."""
    return Loader(environment).read(THEMES.user_path(environment, name))


def added_themes(environment: Environment) -> dict[str, Origin]:
    """Return the origin of each added theme, by name."""
    origins = {name: origin_of(user_file(environment, name)) for name in THEMES.user_names(environment)}
    return {name: origin for name, origin in origins.items() if origin}


def is_added(environment: Environment, file: TomlFile) -> bool:
    """Whether the file is an added theme in the user's themes folder."""
    in_folder = THEMES.user_path(environment, stem(file.path))
    return bool(origin_of(file)) and os.path.realpath(file.path) == os.path.realpath(in_folder)


def source_to_store(environment: Environment, source: str) -> str:
    """Return a path or an address in the form that is right from any folder, and fit for dotfiles that others see."""
    if is_address(source):
        return without_secrets(source)
    # Links are not resolved, since one may later lead to a newer version.
    path = Path(os.path.abspath(source))
    for home in (Path(environment.home), Path(environment.home).resolve()):
        if path.is_relative_to(home):
            return f"~/{path.relative_to(home).as_posix()}"
    return path.as_posix()


def _digest(body: str) -> str:
    """Return the SHA-256 of a theme's text."""
    return hashlib.sha256(body.encode()).hexdigest()
