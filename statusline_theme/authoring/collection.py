"""The user's themes folder, and their choice among the themes."""

import os
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.compiler.diagnostics import quoted, suggestion
from statusline_theme.compiler.library import THEMES, Loader, is_name
from statusline_theme.editing.draft import Draft
from statusline_theme.errors import UserError
from statusline_theme.pipeline.compiling import warm_caches
from statusline_theme.system import files, folders


def theme_file(name: str) -> Path:
    """Where the user's theme of this name is, or would be."""
    if not is_name(name) or name.endswith(".toml"):
        raise UserError(f"{quoted(name)} cannot be a theme's name: use letters, digits, - and _")
    if name.lower() == THEMES.root:
        raise UserError(f"the name {quoted(name)} is reserved")
    return Path(THEMES.user_path(name))


def store_theme(name: str, data: bytes) -> Path:
    """A link in its place is replaced, never followed out of the folder."""
    path = theme_file(name)
    if not files.write_private(str(path), data):
        raise UserError(f"cannot write {path}")
    return path


def existing_theme_file(name: str) -> Path:
    path = theme_file(name)
    if path.is_symlink() or path.exists():
        return path
    if name in THEMES.bundled_names():
        raise UserError(f"{quoted(name)} is a bundled theme, and cannot be removed")
    raise UserError(
        f"you have no theme {quoted(name)}; {suggestion(name, THEMES.user_names()) or 'nothing was removed'}"
    )


def children_of(name: str) -> list[str]:
    loader = Loader()
    documents = {other: loader.read(THEMES.user_path(other)) for other in THEMES.user_names() if other != name}
    roots = {other: loader.parse(document, THEMES.shape) for other, document in documents.items() if document}
    parents = [f"{name}.toml", *[name] * (name not in THEMES.bundled_names())]
    return [other for other, root in roots.items() if root and root.setting("extends") in parents]


def config_without(name: str) -> Draft:
    """The config with every choice of this theme taken out, unless a bundled theme has the name too."""
    draft = Draft(Path(folders.config_file()))
    for table in [(), *(("host", host) for host in hosts.names())]:
        chosen = str(draft.get((*table, "theme")))
        by_path = Path(folders.config(), os.path.expanduser(chosen)) == theme_file(name)
        if by_path or (chosen == name and name not in THEMES.bundled_names()):
            draft.set((*table, "theme"), None)
    return draft


def save_choice(choice: dict[str, str | None], host: str | None = None) -> list[str]:
    """None clears a setting. Returns the hosts whose own settings still beat the choice."""
    draft = Draft(Path(folders.config_file()))
    for key, value in choice.items():
        draft.set(("host", host, key) if host else (key,), value)
    draft.save()
    warm_caches()
    return [] if host else [name for name in hosts.names() if any(draft.get(("host", name, key)) for key in choice)]
