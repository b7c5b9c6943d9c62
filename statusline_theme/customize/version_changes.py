"""Works out what a new version of a theme changes: its keys, and what it reads, links to and needs granted."""

from collections.abc import Iterator

from statusline_theme.customize.three_way import differing_keys
from statusline_theme.customize.update_plan import AffectedTheme
from statusline_theme.customize.versions import Version
from statusline_theme.preview.access import Access, access_of
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.entries import PARENTS
from statusline_theme.theme.keys import ABOUT
from statusline_theme.userfiles.toml_values import Key, lookup
from statusline_theme.userfiles.tree import TomlFile, UnreadableError
from statusline_theme.values import Value


def changed_keys(version: Version) -> list[Key]:
    """Return each key whose value differs between the user's copy and the version."""
    return list(differing_keys(_data_of(version.copy), _data_of(version.file)))


def _data_of(file: TomlFile | None) -> Value:
    """Return what a file holds. One that is missing or is not TOML holds nothing."""
    try:
        data: Value = file.parse().plain() if file else {}
    except UnreadableError:
        return {}
    return data


def new_access(affected: list[AffectedTheme], settings: Settings) -> Access:
    """Return what any of these themes would read, link to or need that it does not now.

    A theme of the user's counts too, since it may show a segment that the added theme only defines.
    """
    new = Access()
    for theme in affected:
        if not theme.after or not theme.after.valid_theme:
            continue
        after = access_of(theme.after.valid_theme, settings)
        before = access_of(theme.before.valid_theme, settings) if theme.before.valid_theme else Access()
        new.fields |= after.fields - before.fields
        new.links |= after.links - before.links
        new.grants |= {grant: reason for grant, reason in after.grants.items() if grant not in before.grants}
        new.missing |= after.missing - before.missing
    return new


def overridden_keys(theme: AffectedTheme, version: Version, keys: list[Key]) -> Iterator[Key]:
    """Yield those of a version's changed keys whose change a theme does not get, as it has a value of its own."""
    compiled = theme.after and theme.after.valid_theme
    if not compiled:
        return
    layers = _layers_over(version, compiled)
    for key in keys:
        # A description is not inherited, and `hide` adds to the parent's.
        if key[0] not in (*ABOUT, "extends", "hide") and any(_replaces(lookup(layer, key)) for layer in layers):
            yield key


def _layers_over(version: Version, compiled: Compiled) -> list[dict[str, Value]]:
    """Return the data of each of a theme's files that extends the version."""
    files = [node.file for node in compiled.lineage]
    return [node.plain() for node in compiled.lineage[files.index(version.file) + 1 :]]


def _replaces(value: Value) -> bool:
    """Whether a child's value for a key takes the place of the parent's."""
    if isinstance(value, list):
        return not any(item == PARENTS or (isinstance(item, list) and PARENTS in item) for item in value)
    return value is not None
