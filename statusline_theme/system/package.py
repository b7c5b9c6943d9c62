"""Where this package and the data that ships with it are."""

from __future__ import annotations

import sys

from statusline_theme.system import calls, files

FOLDER = files.parent(files.parent(__file__))
if sys.platform == "win32":
    FOLDER = calls.path.normpath(FOLDER)  # a bundle joins paths with forward slashes
# An installed package is replaced as a whole, whereas any one file of a checkout may be edited.
IS_CHECKOUT = files.is_folder(f"{files.parent(FOLDER)}/themes/glyphs")


def bundled(name: str) -> str:
    """Shipped data: beside the package in a checkout, inside it in a wheel."""
    return files.with_slashes(f"{files.parent(FOLDER)}/{name}" if IS_CHECKOUT else f"{FOLDER}/data/{name}")


def code_stamps(*names: str) -> files.Stamps:
    """Stamps of our loaded modules whose names start with one of these, so that an upgrade outdates a cache."""
    if not IS_CHECKOUT:
        return {__file__: files.stamp(__file__)}
    prefixes = tuple([f"statusline_theme.{name}" for name in names])
    paths = [getattr(module, "__file__", None) for name, module in sys.modules.items() if name.startswith(prefixes)]
    return {path: files.stamp(path) for path in paths if path}
