"""Reads the user's config.toml: its keys, their checks, and which setting wins."""

from statusline_theme.system.environment import Environment
from statusline_theme.system.store import Key


def cache_key(environment: Environment) -> Key:
    """Return the key of the compiled config. It is here so that a resident can start before the engine is loaded."""
    return "config", environment.config_file
