"""Changes several files as one: if anything fails, those that were already written are put back."""

import os
from dataclasses import dataclass
from pathlib import Path

from statusline_theme.userfiles.files import delete, read_text, remove_unfinished_copies, replace_text


@dataclass
class FileChange:
    """A file's text before and after a change. None stands for no file."""

    path: str
    before: str | None
    after: str | None
    # This is where the path led, if it was a symbolic link and the change replaced or deleted that link.
    link: str | None = None


class Transaction:
    """A `with` block whose writes are all taken back if it raises."""

    def __init__(self) -> None:
        self.changes: list[FileChange] = []

    def __enter__(self) -> "Transaction":
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type:
            for change in reversed(self.changes):
                restore(change)

    def write(self, path: Path, text: str | None, replace_link: bool = False) -> None:
        """Write the text to the file, or delete the file if the text is None, and record the change.

        A symbolic link is followed, unless the link itself is to be replaced.
        """
        link = os.readlink(path) if replace_link and path.is_symlink() else None
        change = FileChange(str(path), exact_text(path), text, link)
        if link:
            path.unlink()
            self.changes.append(change)
            _write_or_delete(path, text)
        elif change.before != text:
            _write_or_delete(path, text)
            self.changes.append(change)


def exact_text(path: Path) -> str | None:
    """Return a file's text in a form that can be written back byte for byte, even if it is not UTF-8."""
    return read_text(path, errors="surrogateescape")


def restore(change: FileChange) -> None:
    """Put back what was at the path before the change."""
    path = Path(change.path)
    if change.link:
        path.unlink(missing_ok=True)
        path.symlink_to(change.link)
    else:
        _write_or_delete(path, change.before)


def _write_or_delete(path: Path, text: str | None) -> None:
    """Replace the file's text, or delete the file if the text is None."""
    remove_unfinished_copies(path)
    if text is None:
        delete(path.resolve())
    else:
        replace_text(path, text)
