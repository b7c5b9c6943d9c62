"""Where the package, the user's files, the caches and the state are."""

from __future__ import annotations

import sys

from statusline_theme.system import WINDOWS, calls, getenv
from statusline_theme.system.files import can_write_in, is_absolute, is_folder, parent

PACKAGE = parent(parent(__file__))
if sys.platform == "win32":
    PACKAGE = calls.path.normpath(PACKAGE)  # a bundle joins paths with forward slashes


def home() -> str:
    if sys.platform == "win32":
        return calls.path.expanduser("~")
    if folder := getenv("HOME"):
        return folder
    import pwd

    try:
        return pwd.getpwuid(calls.geteuid()).pw_dir
    except KeyError:  # a container's user may have no entry
        return "/nonexistent"


def config() -> str:
    return _ours("XDG_CONFIG_HOME", ".config", "APPDATA", "")


def config_file() -> str:
    return f"{config()}/config.toml"


def cache() -> str:
    """Background work has nowhere else to leave its answer, so the state folder stands in for an unwritable cache."""
    usual = _ours("XDG_CACHE_HOME", ".cache", "LOCALAPPDATA", "/cache")
    return usual if can_write_in(usual) else f"{state()}/cache"


def state() -> str:
    return _ours("XDG_STATE_HOME", ".local/state", "LOCALAPPDATA", "/state")


def bundled(name: str) -> str:
    """Shipped data: beside the package in a checkout, inside it in a wheel."""
    in_checkout = is_folder(f"{parent(PACKAGE)}/themes/glyphs")
    return _slashed(f"{parent(PACKAGE)}/{name}" if in_checkout else f"{PACKAGE}/data/{name}")


def _slashed(path: str) -> str:
    """Names are added with forward slashes, and users read the result, so it should not mix the two kinds."""
    return path.replace("\\", "/") if WINDOWS else path


def _ours(variable: str, below_home: str, windows_variable: str, windows_suffix: str) -> str:
    base = getenv(variable)
    # A relative value would resolve inside the project folder; the XDG specification says to ignore it.
    if base and is_absolute(base):
        return _slashed(f"{base}/statusline-theme")
    if WINDOWS and (base := getenv(windows_variable)):
        return _slashed(f"{base}/statusline-theme{windows_suffix}")
    return _slashed(f"{home()}/{below_home}/statusline-theme")
