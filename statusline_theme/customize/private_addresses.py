"""Keeps the whole addresses of added themes, where those hold secrets, in a private file of the state folder.

The themes folder is often synced or published, and the undo history outlives a theme, so neither gets a secret.
"""

import json
from pathlib import Path

from statusline_theme.customize import history, origins
from statusline_theme.customize.addresses import MASK, without_secrets
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES, Loader
from statusline_theme.userfiles.files import delete, write_private

FORMAT_VERSION = 1
FILE_NAME = "addresses.json"


def whole_address(environment: Environment, origin: origins.Origin) -> str | None:
    """Return an added theme's address with its secrets, or None if this machine does not have them."""
    if MASK not in origin.source:
        return origin.source
    address = _load(environment).get(THEMES.user_path(environment, origin.name), "")
    return address if without_secrets(address) == origin.source else None


def remember(environment: Environment, name: str, source: str) -> None:
    """Store the source of a theme that was just added if it has secrets, in place of any earlier one."""
    has_secrets = MASK in without_secrets(source)
    _save(environment, {THEMES.user_path(environment, name): source} if has_secrets else {})


def forget_unused(environment: Environment) -> None:
    """Delete each address whose theme is gone, or now comes from elsewhere."""
    _save(environment, {})


def _load(environment: Environment) -> dict[str, str]:
    """Return the stored addresses by the paths of their themes. A damaged file counts as empty."""
    path = Path(environment.state.folder, FILE_NAME)
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] > FORMAT_VERSION:
            raise UserError(f"{path} needs a newer statusline-theme")
        return {theme: str(address) for theme, address in saved["addresses"].items()}
    except (FileNotFoundError, AttributeError, KeyError, TypeError, ValueError):
        return {}


def _save(environment: Environment, new: dict[str, str]) -> None:
    """Store these addresses beside the others, and keep only those that a theme still comes from."""
    path = Path(environment.state.folder, FILE_NAME)
    with history.locked(environment):
        kept = {}
        for theme, address in (_load(environment) | new).items():
            origin = origins.origin_of(Loader(environment).read(theme))
            if origin and origin.source == without_secrets(address):
                kept[theme] = address
        if kept:
            write_private(path, json.dumps({"version": FORMAT_VERSION, "addresses": kept}, indent=1).encode())
        else:
            delete(path)
