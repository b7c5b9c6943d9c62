"""Writes an editing session's changes to the config, and says where the user will not see them."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from statusline_theme.customize.config_edit import find_overrides
from statusline_theme.customize.granting import give
from statusline_theme.customize.three_way import ConflictError, differing_keys, merge_three_way
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import Grant
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES, Loader
from statusline_theme.userfiles.draft import Draft
from statusline_theme.userfiles.files import ReadOnlyError
from statusline_theme.userfiles.toml_values import key_text, parse_toml, value_text
from statusline_theme.userfiles.transaction import Transaction


def write_config(
    transaction: Transaction,
    environment: Environment,
    edited: Draft | None,
    choices: Mapping[str, str | None],
    host: str | None,
    grants: Sequence[Grant],
) -> str | None:
    """Apply the draft's changes, the choices and the grants to the config as it is now, and write it.

    A read-only config does not cost the user a theme that the transaction has written. The theme stays, and the result
    is a sentence on what to change by hand. In every other case the result is None.
    """
    if not (edited or choices or grants):
        return None
    config = Draft(Path(environment.config_file))
    if edited and edited.text != edited.original:
        try:
            config.text = merge_three_way(edited.original or "", edited.text or "", config.text or "")
        except ConflictError as error:
            raise UserError(f"{config.path} has changed meanwhile, and {error}; nothing was written") from None
    for key, name in choices.items():
        table = ("host", host) if host else ()
        config.set((*table, key), name)
    for grant in grants:
        give(config, grant)
    try:
        transaction.write(config.path, config.text)
    except ReadOnlyError:
        instructions = f"{config.path} is read-only, so make this change to it yourself: {_manual_steps(config)}"
        if all(change.after is None for change in transaction.changes):
            raise ReadOnlyError(instructions) from None
        return instructions
    return None


def _manual_steps(config: Draft) -> str:
    """Return the draft's changes as instructions, such as `set theme = "mine"; remove look`."""
    before = parse_toml(config.original or "")
    after = parse_toml(config.text or "")
    changes = []
    for key in differing_keys(before, after):
        value = config.get(key)
        changes.append(f"remove {key_text(key)}" if value is None else f"set {key_text(key)} = {value_text(value)}")
    return "; ".join(changes)


def override_notes(environment: Environment, keys: list[str], host: str | None, edited: Path | None) -> list[str]:
    """Return a note for each `[host.NAME]` or profile that hides a choice of these keys, or the `edited` theme file."""
    notes = []
    checked_keys = {*keys, "theme"} if edited else keys
    for override in find_overrides(environment, checked_keys, host):
        theme = override.section["choices"].get("theme")
        if theme and "theme" in override.keys and not (edited and _descends_from(environment, theme, edited)):
            advice = f"; --host {override.host} changes that one" if override.host else ""
            notes.append(f"{override.label} has its own theme, {theme}, which still applies there{advice}")
        elif own := sorted(key for key in override.keys if key != "theme" or not theme):
            notes.append(f"{override.label} has its own {' and '.join(own)}, which still applies there")
    return notes


def _descends_from(environment: Environment, theme: str, ancestor: Path) -> bool:
    """Whether the theme is this file, or extends it at any remove."""
    loader = Loader(environment)
    lineage = loader.lineage(THEMES, loader.find_given(THEMES, theme)) or []
    return any(os.path.samefile(node.file.path, ancestor) for node in lineage)
