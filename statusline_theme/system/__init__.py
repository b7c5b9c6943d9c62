"""The operating system, without the cost of importing `os`."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

if TYPE_CHECKING or sys.platform == "win32":
    import os as calls
else:
    import posix as calls

__all__ = ["WINDOWS", "calls", "environment", "getenv", "imported", "load_site_packages", "tty_columns", "write_all"]

WINDOWS = sys.platform == "win32"
_ENCODING = sys.getfilesystemencoding()


def getenv(name: str) -> str | None:
    """The variable's value. Empty counts as unset."""
    if TYPE_CHECKING or WINDOWS:
        return calls.environ.get(name) or None
    return calls.environ.get(name.encode(), b"").decode(_ENCODING, "surrogateescape") or None


def environment() -> dict[str, str]:
    if TYPE_CHECKING or WINDOWS:
        return dict(calls.environ)
    return {
        name.decode(_ENCODING, "surrogateescape"): value.decode(_ENCODING, "surrogateescape")
        for name, value in calls.environ.items()
    }


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[calls.write(descriptor, data) :]


def tty_columns() -> int | None:
    """The width of the controlling terminal, which stays reachable when the host pipes our output."""
    try:
        if sys.platform == "win32":
            from statusline_theme.system import windows_console

            return windows_console.columns()
        descriptor = calls.open("/dev/tty", calls.O_RDWR)
        try:
            return calls.get_terminal_size(descriptor).columns or None
        finally:
            calls.close(descriptor)
    except OSError:
        return None


def imported(module: str, name: str) -> Any:
    """An attribute of a module that is known only by its name. `importlib` would import `warnings`."""
    __import__(module)
    return getattr(sys.modules[module], name)


def load_site_packages() -> None:
    """Make the dependencies importable: the installed command starts Python with -S to save time."""
    if "site" not in sys.modules:
        import site

        site.main()
