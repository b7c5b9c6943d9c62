"""Finds and clears the choices of theme and appearance that config.toml makes for hosts and profiles."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import load_theme
from statusline_theme.theme.config.model import Profile, Section
from statusline_theme.theme.config.profiles import first_matching_profile
from statusline_theme.theme.config.settings import Settings, load_settings, possible_settings
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.draft import Draft


@dataclass
class Override:
    """A `[host.NAME]` or a `[[profile]]` that has its own choice for some keys."""

    # Messages call it by this label.
    label: str
    section: Section
    keys: list[str]
    # A `[host.NAME]` has a host, and a profile has a condition, which is its `when` as written.
    host: str | None = None
    condition: str | None = None


def find_overrides(environment: Environment, keys: Collection[str], host: str | None = None) -> list[Override]:
    """Return the sections that would override a choice of these keys saved at the top level, or for this host."""
    config = load_settings(environment).config
    overrides = []
    if not host:
        for name, section in config["hosts"].items():
            overrides.append(Override(f"[host.{name}] in the config", section, _keys_set_in(section, keys), host=name))
    for profile in config["profiles"]:
        if not host or _may_apply(environment, profile, host):
            label = f"the profile at config.toml:{profile['line']} ({profile['written']})"
            overrides.append(Override(label, profile, _keys_set_in(profile, keys), condition=profile["written"]))
    return [override for override in overrides if override.keys]


def _keys_set_in(section: Section, keys: Collection[str]) -> list[str]:
    """Return those of the keys that the section sets, even if to a name that does not exist."""
    return [key for key in keys if key in section["lines"] or key in section["unknown_names"]]


def clear_overrides(environment: Environment, draft: Draft, keys: Collection[str], host: str) -> list[Override]:
    """Comment out whatever would override the top level's choice of these keys on one host, and return what it was."""
    of_host = [override for override in find_overrides(environment, keys) if override.host == host]
    of_profiles = find_overrides(environment, keys, host)
    conditions = [override.condition for override in of_profiles]
    for key in keys:
        draft.comment_out(("host", host, key))
        for index, profile in enumerate(_profile_tables(draft)):
            if profile.get("when") in conditions:
                draft.comment_out(("profile", index, key))
    return of_host + of_profiles


def forget_theme(environment: Environment, draft: Draft, name: str) -> None:
    """Take every choice of the user's theme out of the config, unless a bundled theme has the name too."""
    path = Path(THEMES.user_path(environment, name))

    def is_that_theme(chosen: object) -> bool:
        """Whether a choice in the config names the theme that is being forgotten."""
        by_path = Path(environment.config_folder, os.path.expanduser(str(chosen))) == path
        return by_path or (chosen == name and name not in THEMES.bundled_names())

    host_tables = [("host", host) for host in hosts.names()]
    for table in [(), *host_tables]:
        if is_that_theme(draft.get((*table, "theme"))):
            draft.set((*table, "theme"), None)
    for index, profile in enumerate(_profile_tables(draft)):
        if is_that_theme(profile.get("theme")):
            draft.comment_out(("profile", index, "theme"))


def settings_in_force(environment: Environment) -> list[Settings]:
    """Return the settings for each distinct theme and appearance that the config gives to any host or profile."""
    distinct = {}
    for host in (None, *hosts.names()):
        for settings in possible_settings(environment, host):
            distinct[(settings.theme, *settings.appearance.items())] = settings
    return list(distinct.values())


def compile_ahead(environment: Environment) -> None:
    """Compile and cache every theme that the config uses, so that no host has to wait for the compiler."""
    for settings in settings_in_force(environment):
        load_theme(environment, settings.theme, settings.appearance)


def _may_apply(environment: Environment, profile: Profile, host: str) -> bool:
    """Whether the profile can apply on this host. Only one that tests nothing but `host.name` can be ruled out."""
    depends_only_on_host = profile["reads"] <= {"host.name"}
    return not depends_only_on_host or bool(
        first_matching_profile(environment, [profile], Fields({"host": {"name": host}}))
    )


def _profile_tables(draft: Draft) -> list[dict[str, object]]:
    """Return the `[[profile]]` tables. An item that is no table counts as an empty one, so that the indexes hold."""
    tables = draft.get(("profile",))
    if not isinstance(tables, list):
        return []
    return [table if isinstance(table, dict) else {} for table in tables]
