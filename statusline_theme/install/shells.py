"""Command lines that each host's shell reads the way we mean them."""

import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from statusline_theme.errors import UserError

# What cmd.exe, PowerShell and Git Bash all take literally.
_PLAIN_ON_WINDOWS = re.compile(r"[\w:/.~+-]+")
_EXPANDED_IN_QUOTES = {"cmd": '%"', "git-bash": '$`"'}


def unix_command(words: list[str], home: str | None) -> str:
    """Paths below `home` start with "$HOME"."""
    below = f"{PurePosixPath(home)}/" if home else None
    return " ".join(
        '"$HOME"/' + shlex.quote(word.removeprefix(below)) if below and word.startswith(below) else shlex.quote(word)
        for word in words
    )


def windows_command(words: list[str], shell: str, short_path: Callable[[str], str]) -> str:
    """`shell` is a host's `windows_shell`, or "powershell". `short_path` gives a path's 8.3 form, if it has one."""
    written = [_windows_word(word, shell, short_path) for word in words]
    line = " ".join(written)
    return f"& {line}" if shell == "powershell" and line.startswith("'") else line


def batch_file(words: list[str]) -> str:
    """For a host that takes the path of one program, and no arguments."""
    line = " ".join('"' + word.replace("%", "%%") + '"' for word in words)
    switch_to_utf8 = "" if line.isascii() else "@chcp 65001 >nul\r\n"
    return f"{switch_to_utf8}@{line} %*\r\n"


def short_path_of(path: str) -> str:
    """With its folders in 8.3 form. The file's own name stays long: it may not exist yet, and it marks our command."""
    if sys.platform == "win32":
        import ctypes

        file = Path(path)
        existing = next((folder for folder in file.parents if folder.exists()), None)
        short = ctypes.create_unicode_buffer(32768)
        if existing and ctypes.windll.kernel32.GetShortPathNameW(str(existing), short, len(short)):
            return str(short.value / file.relative_to(existing))
    return path


def _windows_word(word: str, shell: str, short_path: Callable[[str], str]) -> str:
    # Git Bash eats backslashes, and every Windows program accepts forward slashes.
    slashed = word.replace("\\", "/")
    if _PLAIN_ON_WINDOWS.fullmatch(slashed):
        return slashed
    if _PLAIN_ON_WINDOWS.fullmatch(short := short_path(word).replace("\\", "/")):
        return short
    if shell == "program":
        return slashed
    if shell == "powershell":
        return "'" + slashed.replace("'", "''") + "'"
    if shell in _EXPANDED_IN_QUOTES and not set(slashed) & set(_EXPANDED_IN_QUOTES[shell]):
        return f'"{slashed}"'
    raise UserError(
        f"this host's shell cannot be given the path {word}; install statusline-theme in a folder without spaces or "
        "punctuation, and point XDG_STATE_HOME at one"
    )
