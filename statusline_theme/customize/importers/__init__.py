"""Makes a theme of another tool's config. Each tool has a module here, which ends with `IMPORTER = ItsClass()`."""

from importlib import import_module

from statusline_theme.customize.importers.base import Importer

# A file is given to the first that recognizes it.
MODULES = ("ccstatusline", "ccusage", "ccometixline", "claude_hud", "claude_powerline")


def every() -> list[Importer]:
    return [import_module(f"{__name__}.{module}").IMPORTER for module in MODULES]
