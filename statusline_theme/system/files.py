"""Reading and writing files that others may have tampered with."""

from __future__ import annotations

import sys

from statusline_theme.system import WINDOWS, calls, write_all

Stamp = tuple[int, int, int, int] | None

_TYPE_BITS, _FOLDER, _REGULAR = 0o170000, 0o040000, 0o100000
if sys.platform == "win32":
    NO_FOLLOW, _OPEN = 0, calls.O_BINARY
else:
    # Without O_NONBLOCK, opening a named pipe would wait for a writer.
    NO_FOLLOW, _OPEN = calls.O_NOFOLLOW, calls.O_NONBLOCK


def stamp(path: str) -> Stamp:
    """A value that changes whenever the file does; None if there is no file."""
    try:
        status = calls.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def is_folder(path: str) -> bool:
    try:
        return calls.stat(path).st_mode & _TYPE_BITS == _FOLDER
    except (OSError, ValueError):
        return False


def can_write_in(folder: str) -> bool:
    """Now, or once it has been made."""
    while folder and stamp(folder) is None:
        folder = parent(folder)
    return is_folder(folder or "/") and calls.access(folder or "/", calls.W_OK)


def is_ours(status: calls.stat_result) -> bool:
    if sys.platform == "win32":
        return True
    return status.st_uid == calls.geteuid()


def _is_private(status: calls.stat_result) -> bool:
    return WINDOWS or (not status.st_mode & 0o022 and is_ours(status))


def is_absolute(path: str) -> bool:
    if WINDOWS:
        return path[1:3] in (":\\", ":/") or path[:2] in ("\\\\", "//")
    return path.startswith("/")


def is_path(theme: str) -> bool:
    """Whether a theme is given by its path rather than by its name."""
    return "/" in theme or "\\" in theme or theme.endswith(".toml")


def parent(path: str) -> str:
    return path[: max(path.rfind("/"), path.rfind("\\") if WINDOWS else -1, 0)]


def read(path: str, limit: int, *, follow: bool = False, private: bool = False, tail: bool = False) -> bytes | None:
    """Up to `limit` bytes of a regular file. With `private`, only of one that no other user can have written."""
    try:
        descriptor = calls.open(path, calls.O_RDONLY | _OPEN | (0 if follow else NO_FOLLOW))
    except (OSError, ValueError):
        return None
    try:
        status = calls.fstat(descriptor)
        if status.st_mode & _TYPE_BITS != _REGULAR:
            return None
        if private and not _is_private(status):
            return None
        if tail and status.st_size > limit:
            calls.lseek(descriptor, -limit, 2)
        return calls.read(descriptor, min(limit, status.st_size))
    except OSError:
        return None
    finally:
        calls.close(descriptor)


def open_private(path: str, flags: int) -> int:
    """Open for writing, creating the file and its folders for this user alone."""
    flags |= calls.O_CREAT | calls.O_RDWR | _OPEN | NO_FOLLOW
    try:
        return calls.open(path, flags, 0o600)
    except FileNotFoundError:
        make_folders(parent(path))
        return calls.open(path, flags, 0o600)


def write_private(path: str, data: bytes, also_as: list[str] | None = None) -> bool:
    """Replace the file in one step, so that a reader never sees half of it. False if that is not possible."""
    suffix = f".{calls.urandom(4).hex()}"
    try:
        descriptor = open_private(path + suffix, calls.O_EXCL)
        try:
            write_all(descriptor, data)
        finally:
            calls.close(descriptor)
        for other in also_as or ():
            try:
                calls.link(path + suffix, other + suffix)
                calls.replace(other + suffix, other)
            except OSError:  # not every file system has hard links
                remove(other + suffix)
                write_private(other, data)
        calls.replace(path + suffix, path)
    except OSError:
        remove(path + suffix)
        return False
    return True


def overwrite(path: str, data: bytes) -> bool:
    """Write over a private file of the same size. Replacing it costs ten times as much, but no reader sees a mix."""
    try:
        descriptor = calls.open(path, calls.O_WRONLY | _OPEN | NO_FOLLOW)
        try:
            status = calls.fstat(descriptor)
            return _is_private(status) and status.st_size == len(data) == calls.write(descriptor, data)
        finally:
            calls.close(descriptor)
    except OSError:
        return False


def remove(path: str) -> None:
    try:
        calls.unlink(path)
    except OSError:
        pass


def make_folders(path: str) -> None:
    if path and not is_folder(path):
        make_folders(parent(path))
        try:
            calls.mkdir(path, 0o700)
        except FileExistsError:
            pass
