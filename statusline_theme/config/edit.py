"""Changes to the user's config.toml, which keep its comments and layout."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.config.settings import Settings, load_settings
from statusline_theme.editing.draft import Draft
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import load_theme
from statusline_theme.theme.library import THEMES


def save_choice(environment: Environment, choice: Mapping[str, str | None], host: str | None = None) -> list[str]:
    """None clears a setting. Returns the hosts whose own settings still beat the choice."""
    draft = Draft(Path(environment.config_file))
    for key, value in choice.items():
        draft.set(("host", host, key) if host else (key,), value)
    draft.save()
    compile_ahead(environment)
    return [] if host else hosts_overriding(environment, choice)


def hosts_overriding(environment: Environment, keys: Collection[str]) -> list[str]:
    """Those whose `[host.NAME]` sets one of the keys."""
    sections = load_settings(environment).config["hosts"]
    return [name for name, section in sections.items() if any(key in section["choices"] for key in keys)]


def without_theme(environment: Environment, name: str) -> Draft:
    """The config with every choice of the user's theme taken out, unless a bundled theme has the name too."""
    draft, path = Draft(Path(environment.config_file)), Path(THEMES.user_path(environment, name))
    for table in [(), *(("host", host) for host in hosts.names())]:
        chosen = str(draft.get((*table, "theme")))
        by_path = Path(environment.config_folder, os.path.expanduser(chosen)) == path
        if by_path or (chosen == name and name not in THEMES.bundled_names()):
            draft.set((*table, "theme"), None)
    return draft


def settings_in_force(environment: Environment) -> list[Settings]:
    """One for each distinct theme and appearance that the config gives to any host."""
    every = [load_settings(environment, name) for name in (None, *hosts.names())]
    return list({(settings.theme, *settings.appearance.items()): settings for settings in every}.values())


def compile_ahead(environment: Environment) -> None:
    """So that no host has to wait for the compiler."""
    for settings in settings_in_force(environment):
        load_theme(environment, settings.theme, settings.appearance)
