"""Where this package and the data that ships with it are."""

from pathlib import Path

from statusline_theme.system import files

_FOLDER = Path(__file__).parent.parent
FOLDER = str(_FOLDER)
# An installed package is replaced as a whole, so this one file shows an upgrade.
MARKER = __file__
# Any one file of a checkout may be edited.
IS_CHECKOUT = (_FOLDER.parent / "themes/glyphs").is_dir()


def bundled(name: str) -> str:
    """Return the path of shipped data: beside the package in a checkout, inside it in a wheel."""
    folder = _FOLDER.parent if IS_CHECKOUT else _FOLDER / "data"
    return (folder / name).as_posix()


def code_stamps() -> files.Stamps:
    """Return stamps that change whenever our code does."""
    paths = [str(path) for path in _FOLDER.rglob("*.py")] if IS_CHECKOUT else []
    return {path: files.stamp(path) for path in [MARKER, *paths]}
