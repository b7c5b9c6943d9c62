"""Reading, replacing and deleting files for a command, where a failure is an error to report."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.system import WINDOWS, drafts, files


class ReadOnlyError(UserError):
    """A file, or the folder that holds it, may not be changed."""


def read_text(path: Path, errors: str = "strict") -> str | None:
    """The exact text, byte-order mark and line endings included; None if there is no file."""
    try:
        return path.read_bytes().decode(errors=errors)
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8; save it as UTF-8 and try again") from None


def delete(path: Path) -> None:
    files.remove(str(path))  # waits for a render to close the file, but gives up silently
    path.unlink(missing_ok=True)


def write_private(path: Path, data: bytes) -> None:
    if not files.write_private(str(path), data):
        raise PermissionError(f"cannot write {path}")


def read_only_part(path: Path) -> Path | None:
    """The file or its folder, if either would keep the file from being replaced."""
    target = path.resolve()
    folder = next(parent for parent in target.parents if parent.exists())
    # On Windows, a folder's read-only mark does not protect what it holds.
    for part in [target] if WINDOWS else [target, folder]:
        # os.access lets root write anything, so the mode counts too.
        if part.exists() and not (os.access(part, os.W_OK) and part.stat().st_mode & 0o222):
            return part
    return None


def require_writable(path: Path) -> None:
    if part := read_only_part(path):
        raise ReadOnlyError(f"{part} is read-only")


def replace_text(path: Path, text: str) -> None:
    """A link stays a link, and the file keeps its mode and owner. A new file is private."""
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
            if WINDOWS:  # an open file cannot be renamed there; elsewhere, closing it would end the claim
                file.close()
            files.replace(copy, str(target))
    finally:
        files.remove(copy)


def _give_owner_and_mode(path: str, original: os.stat_result) -> None:
    if hasattr(os, "chown"):
        with suppress(PermissionError):  # only root can give a file to anyone
            os.chown(path, original.st_uid, original.st_gid)
    os.chmod(path, original.st_mode)


def remove_unfinished_copies(path: Path) -> None:
    """What a killed `replace_text` left beside the file. The folder is the user's, so only our own ending counts."""
    for copy in path.resolve().parent.glob(f".*{files.DRAFT}"):
        drafts.remove_unless_in_use(str(copy))
