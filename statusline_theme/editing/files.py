"""Reading and replacing a user's text file."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.system import WINDOWS, files

_PATIENCE_SECONDS = 5


def read_text(path: Path) -> str | None:
    """The exact text, byte-order mark and line endings included; None if there is no file."""
    try:
        return path.read_bytes().decode()
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8; save it as UTF-8 and try again") from None


def patiently(change: Callable[[], object]) -> None:
    """Windows refuses to replace or delete a file that is open, as ours are during a render."""
    give_up = time.monotonic() + _PATIENCE_SECONDS * WINDOWS
    while True:
        try:
            change()
            return
        except PermissionError:
            if time.monotonic() >= give_up:
                raise
            time.sleep(0.05)


def delete(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def write_private(path: Path, data: bytes) -> None:
    def write() -> None:
        if not files.write_private(str(path), data):
            raise PermissionError(f"cannot write {path}")

    patiently(write)


def require_writable(path: Path) -> None:
    target = path.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise UserError(f"{target} is read-only")


def replace_text(path: Path, text: str) -> None:
    """A link stays a link, and the file keeps its mode and owner. A new file is private."""
    require_writable(path)
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(prefix=f".{target.name}.", dir=target.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(descriptor)
        if target.exists():
            before = target.stat()
            if hasattr(os, "chown"):
                with suppress(PermissionError):  # only root can give a file to anyone
                    os.chown(draft, before.st_uid, before.st_gid)
            os.chmod(draft, before.st_mode)
        patiently(lambda: os.replace(draft, target))
    finally:
        Path(draft).unlink(missing_ok=True)
