"""The config's part of a save: writing it, and saying where it will not show."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path

from statusline_theme.customize.config_edit import overrides
from statusline_theme.customize.three_way import ConflictError, differing_keys, merge_three_way
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES, Loader
from statusline_theme.userfiles.draft import Draft
from statusline_theme.userfiles.files import ReadOnlyError
from statusline_theme.userfiles.toml_values import key_text, value_text
from statusline_theme.userfiles.transaction import Transaction


def write(
    transaction: Transaction,
    environment: Environment,
    edited: Draft | None,
    choices: Mapping[str, str | None],
    host: str | None,
) -> str | None:
    """Makes the `edited` draft's changes, and sets the choices, in the config as it is now.

    A read-only config does not cost the user a theme that the transaction has written. The theme stays, and the result
    is a sentence on what to change by hand.
    """
    if not (edited or choices):
        return None
    config = Draft(Path(environment.config_file))
    if edited and edited.text != edited.original:
        try:
            config.text = merge_three_way(edited.original or "", edited.text or "", config.text or "")
        except ConflictError as error:
            raise UserError(f"{config.path} has changed meanwhile, and {error}; nothing was written") from None
    for key, name in choices.items():
        config.set(("host", host, key) if host else (key,), name)
    try:
        transaction.write(config.path, config.text)
    except ReadOnlyError:
        refusal = f"{config.path} is read-only, so make this change to it yourself: {_described(config)}"
        if all(change.after is None for change in transaction.changes):
            raise ReadOnlyError(refusal) from None
        return refusal
    return None


def _described(config: Draft) -> str:
    before, after = (tomllib.loads((text or "").removeprefix("\ufeff")) for text in (config.original, config.text))
    changes = []
    for key in differing_keys(before, after):
        value = config.get(key)
        changes.append(f"remove {key_text(key)}" if value is None else f"set {key_text(key)} = {value_text(value)}")
    return "; ".join(changes)


def override_notes(environment: Environment, keys: list[str], host: str | None, edited: Path | None) -> list[str]:
    """A sentence for each `[host.NAME]` or profile that hides a choice of these keys, or the `edited` theme file."""
    notes = []
    for override in overrides(environment, {*keys, "theme"} if edited else keys, host):
        theme = override.section["choices"].get("theme")
        if theme and "theme" in override.keys and not (edited and _descends_from(environment, theme, edited)):
            way = f"; --host {override.host} changes that one" if override.host else ""
            notes.append(f"{override.label} has its own theme, {theme}, which still applies there{way}")
        elif own := sorted(key for key in override.keys if key != "theme" or not theme):
            notes.append(f"{override.label} has its own {' and '.join(own)}, which still applies there")
    return notes


def _descends_from(environment: Environment, theme: str, ancestor: Path) -> bool:
    loader = Loader(environment)
    lineage = loader.lineage(THEMES, loader.find_given(THEMES, theme)) or []
    return any(os.path.samefile(node.file.path, ancestor) for node in lineage)
