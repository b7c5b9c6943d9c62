"""Loads the compiled config, from the cache whenever it can."""

from statusline_theme.system import derived, files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config import cache_key
from statusline_theme.theme.config.defaults import EMPTY
from statusline_theme.theme.config.model import Config


def load_config(environment: Environment, give_up: float | None = None) -> Config:
    """Return the user's compiled config, or the defaults if there is no file.

    Raises Late if a changed config is not compiled by `give_up`, a time on `time.monotonic`.
    """
    if not files.stamp(environment.config_file):
        return EMPTY
    return derived.cached(environment, cache_key(environment), _compile, give_up=give_up)


def _compile(environment: Environment) -> tuple[Config, files.Stamps]:
    """Compile the config, and return it with the stamps of the files whose change makes it stale."""
    # Most renders find the config in the cache, and need not load the compiler.
    from statusline_theme.theme.config.compile import compile_config
    from statusline_theme.theme.library import Loader

    loader = Loader(environment)
    config = compile_config(loader)
    return config, loader.stamps
