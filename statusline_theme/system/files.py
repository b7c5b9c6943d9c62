"""Reading and writing files that others may have tampered with."""

from __future__ import annotations

import sys
import time

from statusline_theme.system import WINDOWS, calls, write_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar, TypeVarTuple

    T = TypeVar("T")
    Arguments = TypeVarTuple("Arguments")

Stamp = tuple[int, int, int, int] | None
# By path.
Stamps = dict[str, Stamp]

# The ending of a file that is still being written.
DRAFT = ".statusline-draft"
_WRITE_ATTEMPTS = 5
# How long to wait for another process to close a file, on Windows. A host is waiting for a render.
_patience = 0.05

# While a render is watched: each path that it has looked at, with the stamp that it first had.
seen: Stamps | None = None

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
        found = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    except (OSError, ValueError):
        found = None
    if seen is not None and path not in seen:
        seen[path] = found
    return found


def modified_at(path: str) -> float | None:
    """Return when the file was last written, or None if there is no file."""
    found = stamp(path)
    return found[0] / 1e9 if found else None


def are_unchanged(stamps: Stamps) -> bool:
    return all(stamp(path) == earlier for path, earlier in stamps.items())


def note(path: str, is_written: bool = False) -> None:
    """For a watched render, before it reads a path or once it has written one."""
    if seen is not None and (is_written or path not in seen):
        seen.pop(path, None)
        stamp(path)


def unseen(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Do work whose files are of no concern to a watched render."""
    global seen
    before, seen = seen, None
    try:
        return work(*arguments)
    finally:
        seen = before


def is_folder(path: str) -> bool:
    note(path)
    try:
        return calls.stat(path).st_mode & _TYPE_BITS == _FOLDER
    except (OSError, ValueError):
        return False


def can_write_in(folder: str) -> bool:
    """Now, or once it has been made."""
    while folder and stamp(folder) is None:
        folder = parent(folder)
    folder = folder or ("" if WINDOWS else "/")
    return is_folder(folder) and calls.access(folder, calls.W_OK)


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


def with_slashes(path: str) -> str:
    """Names are added with forward slashes, and users read the result, so it should not mix the two kinds."""
    return path.replace("\\", "/") if WINDOWS else path


def resolved(folder: str, path: str) -> str:
    return path if is_absolute(path) else f"{folder}/{path}"


def parent(path: str) -> str:
    """Empty above a drive or a share, and for `/` itself."""
    if sys.platform == "win32":
        above = calls.path.dirname(path)
        return "" if above == path else above
    return path[: max(path.rfind("/"), 0)]


def open_to_read(path: str, follow: bool) -> int | None:
    """None unless it is a regular file that can be read."""
    opened = _opened(path, follow)
    return opened[0] if opened else None


def _opened(path: str, follow: bool) -> tuple[int, calls.stat_result] | None:
    note(path)
    try:
        descriptor = calls.open(path, calls.O_RDONLY | _OPEN | (0 if follow else NO_FOLLOW))
    except (OSError, ValueError):
        return None
    if (status := calls.fstat(descriptor)).st_mode & _TYPE_BITS == _REGULAR:
        return descriptor, status
    calls.close(descriptor)
    return None


def read(path: str, limit: int, *, follow: bool = False, private: bool = False, tail: bool = False) -> bytes | None:
    """Up to `limit` bytes of a regular file. With `private`, only of one that no other user can have written."""
    if (opened := _opened(path, follow)) is None:
        return None
    descriptor, status = opened
    try:
        if private and not _is_private(status):
            return None
        if tail and status.st_size > limit:
            calls.lseek(descriptor, -limit, 2)
        return calls.read(descriptor, min(limit, status.st_size))
    except OSError:
        return None
    finally:
        calls.close(descriptor)


def first_line(path: str) -> str:
    """Empty if the file cannot be read."""
    return (read(path, 4096) or b"").decode(errors="replace").partition("\n")[0].strip()


def open_private(path: str, flags: int) -> int:
    """Open for writing, creating the file and its folders for this user alone."""
    flags |= calls.O_CREAT | calls.O_RDWR | _OPEN | NO_FOLLOW
    try:
        return calls.open(path, flags, 0o600)
    except FileNotFoundError:
        make_folders(parent(path))
        return calls.open(path, flags, 0o600)


def write_private(path: str, data: bytes, also_as: list[str] | None = None, durable: bool = False) -> bool:
    """Replace the file in one step, so that a reader never sees half of it. False if that is not possible.

    If `durable`, a power cut leaves the old content or the new.
    """
    for _ in range(_WRITE_ATTEMPTS):
        suffix = f".{calls.urandom(4).hex()}{DRAFT}"
        try:
            _write_through_draft(path, suffix, data, also_as or [], durable)
        except OSError as error:
            remove(path + suffix)
            # For an instant, another process can take a draft for abandoned.
            if not isinstance(error, FileNotFoundError):
                break
        else:
            return True
    return False


def _write_through_draft(path: str, suffix: str, data: bytes, also_as: list[str], durable: bool) -> None:
    descriptor = open_private(path + suffix, calls.O_EXCL)
    try:
        try:
            claim(descriptor)
            write_all(descriptor, data)
            if durable:
                calls.fsync(descriptor)
        finally:
            if WINDOWS:  # an open file cannot be renamed there
                calls.close(descriptor)
        for other in also_as:
            try:
                calls.link(path + suffix, other + suffix)
                replace(other + suffix, other)
            except OSError:  # not every file system has hard links
                remove(other + suffix)
                write_private(other, data)
        replace(path + suffix, path)
    finally:
        if not WINDOWS:
            calls.close(descriptor)


def claim(descriptor: int) -> bool:
    """Mark a draft as in use until it is closed or this process dies. False if another process has done so."""
    if sys.platform != "win32":
        try:
            calls.lockf(descriptor, calls.F_TLOCK, 0)
        except OSError as error:  # any other error means that the file system has no locks
            return not isinstance(error, (BlockingIOError, PermissionError))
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


def touch(path: str, now: float) -> bool:
    try:
        calls.utime(path, (now, now))
    except OSError:
        return False
    return True


def replace(source: str, target: str) -> None:
    _once_closed(target, lambda: calls.replace(source, target))


def remove(path: str) -> None:
    try:
        _once_closed(path, lambda: calls.unlink(path))
    except OSError:
        pass


def outwait_renders() -> None:
    """For a process that no host waits for: give a render that has a file open the time to end."""
    global _patience
    _patience = 5.0


def _once_closed(path: str, change: Callable[[], None]) -> None:
    """Windows refuses to replace or delete a file while any process has it open."""
    give_up = time.monotonic() + _patience
    while True:
        try:
            return change()
        except PermissionError:
            if not WINDOWS or time.monotonic() > give_up or is_folder(path):
                raise
            time.sleep(0.01)


def make_folders(path: str) -> None:
    if path and not is_folder(path):
        make_folders(parent(path))
        try:
            calls.mkdir(path, 0o700)
        except FileExistsError:
            pass
