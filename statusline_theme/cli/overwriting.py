"""Keeps a command that writes a picture or a page from destroying a file of the user's."""

from collections.abc import Callable
from pathlib import Path

from statusline_theme.errors import UserError


def refuse_to_overwrite(path: Path, is_ours: Callable[[str], bool], kind: str) -> None:
    """Raise UserError if the file holds text that we did not write, which `is_ours` tells from that text."""
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    if text and not is_ours(text):
        raise UserError(f"{path} already exists, and is not {kind} by statusline-theme; move it, or write elsewhere")
