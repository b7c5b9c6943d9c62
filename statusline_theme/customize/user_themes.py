"""The user's themes folder: where a theme goes, and what depends on it."""

import os
from itertools import chain, count
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES, Loader, is_name
from statusline_theme.userfiles.problems import quoted, suggestion


def theme_file(environment: Environment, name: str) -> Path:
    """Where the user's theme of this name is, or would be."""
    if not is_name(name) or name.endswith(".toml"):
        raise UserError(f"{quoted(name)} cannot be a theme's name: use letters, digits, - and _")
    if name.lower() == THEMES.root:
        raise UserError(f"the name {quoted(name)} is reserved")
    return Path(THEMES.user_path(environment, name))


def free_name(environment: Environment, wanted: str) -> str:
    """The name, or else the first of NAME-2, NAME-3 and so on, that none of the user's themes has."""
    names = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    return next(name for name in names if not os.path.lexists(THEMES.user_path(environment, name)))


def existing_theme_file(environment: Environment, name: str) -> Path:
    path = theme_file(environment, name)
    if path.is_symlink() or path.exists():
        return path
    if name in THEMES.bundled_names():
        raise UserError(f"{quoted(name)} is a bundled theme, and cannot be removed")
    raise UserError(
        f"you have no theme {quoted(name)}; {suggestion(name, THEMES.user_names(environment)) or 'nothing was removed'}"
    )


def children_of(environment: Environment, name: str) -> list[str]:
    """The user's themes that extend this one."""
    loader = Loader(environment)
    others = {
        other: loader.read(THEMES.user_path(environment, other))
        for other in THEMES.user_names(environment)
        if other != name
    }
    roots = {other: loader.parse(file, THEMES.shape) for other, file in others.items() if file}
    # Without this file, a bare name still leads to a bundled theme of that name.
    parents = [f"{name}.toml"] if name in THEMES.bundled_names() else [f"{name}.toml", name]
    return [other for other, root in roots.items() if root and root.setting("extends") in parents]
