"""Importers, which turn the config of another status line tool into a theme.

Each tool has a module here, which ends with `IMPORTER = ItsClass()`. `search.py` finds a config, the tool's importer
reads it into a `Line`, `grants.py` asks for the consent that the line needs, and `writer.py` writes the theme. A script
of the user's own has no config to read, and is the job of `scripts/`.
"""

from importlib import import_module

from statusline_theme.customize.importers.base import Importer

# The order matters, because a file goes to the first importer that recognizes it.
MODULES = ("ccstatusline", "ccusage", "ccometixline", "claude_hud", "claude_powerline")


def every() -> list[Importer]:
    """Return all importers, in the order of `MODULES`."""
    return [import_module(f"{__name__}.{module}").IMPORTER for module in MODULES]
