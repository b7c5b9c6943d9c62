"""Reads and writes files that other processes use at the same time, and that others may have tampered with."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from statusline_theme.system import WINDOWS

if sys.platform == "win32":
    import msvcrt

    _NO_FOLLOW = 0
    _OPEN_FLAGS = os.O_BINARY
else:
    _NO_FOLLOW = os.O_NOFOLLOW
    _OPEN_FLAGS = os.O_NONBLOCK  # Without it, opening a named pipe would wait for a writer.

# A file's two times, size and inode. None stands for no file.
Stamp = tuple[int, int, int, int] | None
# By path.
Stamps = dict[str, Stamp]

# The ending of a file that is still being written.
DRAFT = ".statusline-draft"
_WRITE_ATTEMPTS = 5
# Any other error from locking means that the file system has no locks.
_LOCK_IS_HELD = (errno.EACCES, errno.EAGAIN, errno.EDEADLK)
# How long to wait for another process to close a file, on Windows. It is short while a host is waiting for a render.
_closing_seconds = 0.05


def stamp(path: str) -> Stamp:
    """Return a value that changes whenever the file does."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def modified_at(path: str) -> float | None:
    """Return when the file was last written, or None if there is no file."""
    found = stamp(path)
    return found[0] / 1e9 if found else None


def are_unchanged(stamps: Stamps) -> bool:
    """Whether each of the files still has its stamp."""
    return all(stamp(path) == earlier for path, earlier in stamps.items())


def names_in(folder: str, ending: str = "") -> list[str]:
    """Return the sorted names that have this ending. A folder that cannot be read has none."""
    try:
        return sorted(name for name in os.listdir(folder) if name.endswith(ending))
    except (OSError, ValueError):
        return []


def can_write_in(folder: str) -> bool:
    """Whether the folder can be written in, now or once it has been made."""
    while not os.path.exists(folder) and parent(folder):
        folder = parent(folder)
    return os.path.isdir(folder) and os.access(folder, os.W_OK)


def is_ours(status: os.stat_result) -> bool:
    """Whether the file belongs to this user."""
    if sys.platform == "win32":
        return True
    return status.st_uid == os.geteuid()


def _is_private(status: os.stat_result) -> bool:
    """Whether no other user can have written the file."""
    return WINDOWS or (is_ours(status) and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH))


def is_absolute(path: str) -> bool:
    """Whether a path is absolute. Before Python 3.13, `os.path.isabs` accepts a Windows path without a drive."""
    return os.path.isabs(path) and (not WINDOWS or bool(os.path.splitdrive(path)[0]))


def with_slashes(path: str) -> str:
    """Return the path with forward slashes alone. Names are added with those, and users read the result."""
    return path.replace("\\", "/") if WINDOWS else path


def resolved(folder: str, path: str) -> str:
    """Return the path, taken from `folder` if it is relative."""
    return path if is_absolute(path) else f"{folder}/{path}"


def parent(path: str) -> str:
    """Return the folder above, or an empty text at the top."""
    above = os.path.dirname(path)
    return "" if above == path else above


def open_to_read(path: str, follow: bool) -> int | None:
    """Return a descriptor, or None unless it is a regular file that can be read."""
    try:
        descriptor = os.open(path, os.O_RDONLY | _OPEN_FLAGS | (0 if follow else _NO_FOLLOW))
    except (OSError, ValueError):
        return None
    if stat.S_ISREG(os.fstat(descriptor).st_mode):
        return descriptor
    os.close(descriptor)
    return None


def read(path: str, limit: int, *, follow: bool = False, private: bool = False, start: int = 0) -> bytes | None:
    """Return up to `limit` bytes of a regular file. A negative `start` counts from its end.

    A link is read only with `follow`. With `private`, a file that another user could have written is not read.
    """
    descriptor = open_to_read(path, follow)
    if descriptor is None:
        return None
    try:
        status = os.fstat(descriptor)
        if private and not _is_private(status):
            return None
        if start:
            os.lseek(descriptor, start if start > 0 else max(status.st_size + start, 0), os.SEEK_SET)
        return os.read(descriptor, min(limit, status.st_size))
    except OSError:
        return None
    finally:
        os.close(descriptor)


def first_line(path: str) -> str:
    """Return the first line, or an empty text if the file cannot be read."""
    return (read(path, 4096) or b"").decode(errors="replace").partition("\n")[0].strip()


def open_private(path: str, flags: int = 0) -> int:
    """Open a file for writing, and create it and its folders for this user alone if they are missing."""
    flags |= os.O_CREAT | os.O_RDWR | _OPEN_FLAGS | _NO_FOLLOW
    try:
        return os.open(path, flags, 0o600)
    except FileNotFoundError:
        make_folders(parent(path))
        return os.open(path, flags, 0o600)


def write_all(descriptor: int, data: bytes) -> None:
    """Write all the bytes to a descriptor, however many writes that takes."""
    while data:
        data = data[os.write(descriptor, data) :]


def write_private(path: str, data: bytes, also_as: Sequence[str] = (), durable: bool = False) -> bool:
    """Replace the file in one step, so that a reader never sees half of it. Return False if that is not possible.

    If `durable`, a power cut leaves the old content or the new.
    """
    for _ in range(_WRITE_ATTEMPTS):
        suffix = f".{os.urandom(4).hex()}{DRAFT}"
        try:
            _write_through_draft(path, suffix, data, also_as, durable)
        except FileNotFoundError:  # Until it is locked, another process can take a draft for abandoned.
            continue
        except OSError:
            remove(path + suffix)
            return False
        return True
    return False


def _write_through_draft(path: str, suffix: str, data: bytes, also_as: Sequence[str], durable: bool) -> None:
    """Write the data to a temporary file, and rename that over the path and over each of `also_as`."""
    descriptor = open_private(path + suffix, os.O_EXCL)
    with open(descriptor, "wb", buffering=0) as draft:
        mark_in_use(descriptor)
        write_all(descriptor, data)
        if durable:
            os.fsync(descriptor)
        if WINDOWS:  # An open file cannot be renamed there. Elsewhere, closing it would end the lock.
            draft.close()
        for other in also_as:
            try:
                os.link(path + suffix, other + suffix)
                replace(other + suffix, other)
            except OSError:  # Not every file system has hard links.
                remove(other + suffix)
                write_private(other, data)
        replace(path + suffix, path)


def mark_in_use(draft: int) -> None:
    """Keep other processes from taking a draft for abandoned. On Windows, having it open does that."""
    if not WINDOWS:
        try_to_lock(draft)


def try_to_lock(descriptor: int) -> bool:
    """Lock a file until it is closed or this process dies. Return False only if another process holds the lock."""
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            os.lockf(descriptor, os.F_TLOCK, 0)
    except OSError as error:
        return error.errno not in _LOCK_IS_HELD
    return True


def overwrite(path: str, data: bytes) -> bool:
    """Write over a private file of the same size, which costs a tenth of replacing it. A reader may see a mix."""
    try:
        descriptor = os.open(path, os.O_WRONLY | _OPEN_FLAGS | _NO_FOLLOW)
        try:
            status = os.fstat(descriptor)
            return _is_private(status) and status.st_size == len(data) and os.write(descriptor, data) == len(data)
        finally:
            os.close(descriptor)
    except OSError:
        return False


def touch(path: str, now: float) -> bool:
    """Set the file's time. Return False if there is no such file, or it cannot be changed."""
    try:
        os.utime(path, (now, now))
    except OSError:
        return False
    return True


def replace(source: str, target: str) -> None:
    """Rename a file over another, and on Windows wait a while for readers of that one."""
    _once_closed(target, lambda: os.replace(source, target))


def remove(path: str) -> None:
    """Delete a file if that is possible."""
    with suppress(OSError):
        _once_closed(path, lambda: os.unlink(path))


def outwait_renders() -> None:
    """Make later file changes wait longer for a render that has the file open. Use it only where no host waits."""
    global _closing_seconds
    _closing_seconds = 5.0


def _once_closed(path: str, change: Callable[[], None]) -> None:
    """Make the change, and try again for a while on Windows, which refuses it while any process has the file open."""
    give_up = time.monotonic() + _closing_seconds
    while True:
        try:
            return change()
        except PermissionError:
            if not WINDOWS or time.monotonic() > give_up or os.path.isdir(path):
                raise
            time.sleep(0.01)


def make_folders(path: str) -> None:
    """Make a folder and those above it for this user alone. `os.makedirs` would make only the last one so."""
    if path and not os.path.isdir(path):
        make_folders(parent(path))
        with suppress(FileExistsError):
            os.mkdir(path, 0o700)
