"""Answers questions about the user's themes folder: where a theme goes, and which others extend it."""

import os
from pathlib import Path

from statusline_theme.customize import naming
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES, Loader, is_name
from statusline_theme.userfiles.problems import quoted, suggestion


def theme_file(environment: Environment, name: str) -> Path:
    """Return where the user's theme of this name is, or would be. Raise UserError if no theme can have the name."""
    if not is_name(name) or name.endswith(".toml"):
        raise UserError(f"{quoted(name)} cannot be a theme's name: use letters, digits, - and _")
    if name.lower() == THEMES.root:
        raise UserError(f"the name {quoted(name)} is reserved")
    return Path(THEMES.user_path(environment, name))


def free_theme_name(environment: Environment, wanted: str) -> str:
    """Return the first of `wanted`, `wanted-2`, `wanted-3` and so on that none of the user's themes has."""
    return naming.free_name(wanted, lambda name: os.path.lexists(THEMES.user_path(environment, name)))


def existing_theme_file(environment: Environment, name: str) -> Path:
    """Return the file of a user's theme that is to be removed. Raise UserError if the user has no such theme."""
    path = theme_file(environment, name)
    if path.is_symlink() or path.exists():
        return path
    if name in THEMES.bundled_names():
        raise UserError(f"{quoted(name)} is a bundled theme, and cannot be removed")
    hint = suggestion(name, THEMES.user_names(environment)) or "nothing was removed"
    raise UserError(f"you have no theme {quoted(name)}; {hint}")


def children_of(environment: Environment, name: str) -> list[str]:
    """Return the names of the user's themes that extend this one, and would break without its file."""
    # Without this file, a bare name still leads to a bundled theme of that name.
    references = [f"{name}.toml"] if name in THEMES.bundled_names() else [f"{name}.toml", name]
    loader = Loader(environment)
    children = []
    for other in THEMES.user_names(environment):
        if other == name:
            continue
        file = loader.read(THEMES.user_path(environment, other))
        root = loader.parse(file, THEMES.shape) if file else None
        if root and root.setting("extends") in references:
            children.append(other)
    return children


def descendants_of(environment: Environment, name: str) -> list[str]:
    """Return the names of the user's themes that extend this one, at any remove."""
    family = [name]
    for member in family:
        family += [child for child in children_of(environment, member) if child not in family]
    return family[1:]
