"""Changes to the user's config.toml, which keep its comments and layout."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import load_theme
from statusline_theme.theme.config.model import Profile, Section
from statusline_theme.theme.config.profiles import first_true
from statusline_theme.theme.config.settings import Settings, load_settings, possible_settings
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.draft import Draft


@dataclass
class Override:
    """A `[host.NAME]` or a `[[profile]]` that has its own choice for some keys."""

    # What a message calls it.
    label: str
    section: Section
    keys: list[str]
    # The one or the other.
    host: str | None = None
    condition: str | None = None


def overrides(environment: Environment, keys: Collection[str], host: str | None = None) -> list[Override]:
    """What beats a choice of these keys that is saved at the top level, or for this host."""
    config = load_settings(environment).config
    sections = {} if host else config["hosts"]
    found = [Override(f"[host.{name}] in the config", section, [], name) for name, section in sections.items()]
    found += [
        Override(
            f"the profile at config.toml:{profile['line']} ({profile['written']})",
            profile,
            [],
            condition=profile["written"],
        )
        for profile in config["profiles"]
        if not host or _may_apply(environment, profile, host)
    ]
    for override in found:
        override.keys = [key for key in keys if key in override.section["lines"] | override.section["unknown_names"]]
    return [override for override in found if override.keys]


def clear_overrides(environment: Environment, draft: Draft, keys: Collection[str], host: str) -> list[Override]:
    """Turns into comments whatever would beat the top level's choice of these keys on one host."""
    found = [own for own in overrides(environment, keys) if own.host == host] + overrides(environment, keys, host)
    for key in keys:
        draft.comment_out(("host", host, key))
        for index, profile in enumerate(_profile_tables(draft)):
            if any(override.condition == profile.get("when") for override in found if not override.host):
                draft.comment_out(("profile", index, key))
    return found


def forget_theme(environment: Environment, draft: Draft, name: str) -> None:
    """Takes every choice of the user's theme out of the config, unless a bundled theme has the name too."""
    path = Path(THEMES.user_path(environment, name))

    def is_that_theme(chosen: object) -> bool:
        by_path = Path(environment.config_folder, os.path.expanduser(str(chosen))) == path
        return by_path or (chosen == name and name not in THEMES.bundled_names())

    for table in [(), *(("host", host) for host in hosts.names())]:
        if is_that_theme(draft.get((*table, "theme"))):
            draft.set((*table, "theme"), None)
    for index, profile in enumerate(_profile_tables(draft)):
        if is_that_theme(profile.get("theme")):
            draft.comment_out(("profile", index, "theme"))


def settings_in_force(environment: Environment) -> list[Settings]:
    """One for each distinct theme and appearance that the config gives to any host, under any profile."""
    every = [settings for name in (None, *hosts.names()) for settings in possible_settings(environment, name)]
    return list({(settings.theme, *settings.appearance.items()): settings for settings in every}.values())


def compile_ahead(environment: Environment) -> None:
    """So that no host has to wait for the compiler."""
    for settings in settings_in_force(environment):
        load_theme(environment, settings.theme, settings.appearance)


def _may_apply(environment: Environment, profile: Profile, host: str) -> bool:
    is_certain = profile["reads"] <= {"host.name"}
    return not is_certain or bool(first_true(environment, [profile], Fields({"host": {"name": host}})))


def _profile_tables(draft: Draft) -> list[dict[str, object]]:
    tables = draft.get(("profile",))
    return [table if isinstance(table, dict) else {} for table in tables] if isinstance(tables, list) else []
