"""Reads, replaces and deletes files for a command, where a failure is an error to report."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.system import WINDOWS, drafts, files


class ReadOnlyError(UserError):
    """A file, or the folder that holds it, may not be changed."""


def read_text(path: Path, errors: str = "strict") -> str | None:
    """Return a file's exact text, byte-order mark and line endings included, or None if there is no file."""
    try:
        return path.read_bytes().decode(errors=errors)
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8; save it as UTF-8 and try again") from None


def delete(path: Path) -> None:
    """Delete the file if it exists. Raise OSError if that fails."""
    # The first call waits for a render to close the file, but gives up silently. The second reports the failure.
    files.remove(str(path))
    path.unlink(missing_ok=True)


def write_private(path: Path, data: bytes) -> None:
    """Write a file that only the user can read. Raise PermissionError if that fails."""
    if not files.write_private(str(path), data):
        raise PermissionError(f"cannot write {path}")


def read_only_part(path: Path) -> Path | None:
    """Return the file or its folder if that one is read-only, or None if the file can be replaced."""
    target = path.resolve()
    folder = next(parent for parent in target.parents if parent.exists())
    # On Windows, a folder's read-only mark does not protect what it holds.
    parts = [target] if WINDOWS else [target, folder]
    for part in parts:
        # os.access lets root write anything, so the mode counts too.
        if part.exists() and not (os.access(part, os.W_OK) and part.stat().st_mode & 0o222):
            return part
    return None


def require_writable(path: Path) -> None:
    """Raise ReadOnlyError if the file or its folder is read-only."""
    if part := read_only_part(path):
        raise ReadOnlyError(f"{part} is read-only")


def replace_text(path: Path, text: str) -> None:
    """Replace a file's text in one step, or make the file.

    A link stays a link, and the file keeps its mode and owner. A new file is private.
    """
    require_writable(path)
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    descriptor, copy = tempfile.mkstemp(files.DRAFT, f".{target.name}.", target.parent)
    try:
        with open(descriptor, "wb") as file:
            files.mark_in_use(descriptor)
            file.write(text.encode(errors="surrogateescape"))
            file.flush()
            os.fsync(descriptor)
            if target.exists():
                _give_owner_and_mode(copy, target.stat())
            # Windows cannot rename an open file. Elsewhere it stays open, since closing it ends the in-use mark.
            if WINDOWS:
                file.close()
            files.replace(copy, str(target))
    finally:
        files.remove(copy)


def _give_owner_and_mode(path: str, original: os.stat_result) -> None:
    """Give a file the original's permissions and, where that is allowed, its owner."""
    if hasattr(os, "chown"):
        with suppress(PermissionError):  # Only root can give a file to another user.
            os.chown(path, original.st_uid, original.st_gid)
    os.chmod(path, original.st_mode)


def remove_unfinished_copies(path: Path) -> None:
    """Delete the temporary files that a killed `replace_text` left beside this file.

    The folder is the user's, so only files with our own ending are touched.
    """
    for copy in path.resolve().parent.glob(f".*{files.DRAFT}"):
        drafts.remove_unless_in_use(str(copy))
