"""Writes command lines that each host's shell reads the way we mean them."""

import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from statusline_theme.errors import UserError

# These are the characters that cmd.exe, PowerShell and Git Bash all take literally.
_PLAIN_ON_WINDOWS = re.compile(r"[\w:/.~+-]+")
_EXPANDED_IN_QUOTES = {"cmd": '%"', "git-bash": '$`"'}


def unix_command(words: list[str], home: str | None) -> str:
    """Return the words as a command line for a POSIX shell, in which paths below `home` start with "$HOME"."""
    return " ".join(_unix_word(word, home) for word in words)


def _unix_word(word: str, home: str | None) -> str:
    """Quote one word for a POSIX shell, with "$HOME" at the start of a path below `home`."""
    if home:
        prefix = f"{PurePosixPath(home)}/"
        if word.startswith(prefix):
            return '"$HOME"/' + shlex.quote(word.removeprefix(prefix))
    return shlex.quote(word)


def windows_command(words: list[str], shell: str, short_path: Callable[[str], str]) -> str:
    """Return the words as a command line for a shell on Windows.

    `shell` is a host's `windows_shell`, or "powershell". `short_path` gives a path's 8.3 form, if it has one.
    """
    line = " ".join(_windows_word(word, shell, short_path) for word in words)
    # PowerShell would take a quoted program for a mere string, without the call operator.
    return f"& {line}" if shell == "powershell" and line.startswith("'") else line


def batch_file(words: list[str]) -> str:
    """Return a batch file that runs the words, for a host that takes the path of one program and no arguments."""
    line = " ".join('"' + word.replace("%", "%%") + '"' for word in words)
    switch_to_utf8 = "" if line.isascii() else "@chcp 65001 >nul\r\n"
    return f"{switch_to_utf8}@{line} %*\r\n"


def short_path_of(path: str) -> str:
    """Return a path with its folders in Windows' 8.3 form, where they have one.

    The file's own name stays long: the file may not exist yet, and its name marks our command.
    """
    if sys.platform == "win32":
        import ctypes

        file = Path(path)
        existing = next((folder for folder in file.parents if folder.exists()), None)
        short = ctypes.create_unicode_buffer(32768)
        if existing and ctypes.windll.kernel32.GetShortPathNameW(str(existing), short, len(short)):
            return str(short.value / file.relative_to(existing))
    return path


def _windows_word(word: str, shell: str, short_path: Callable[[str], str]) -> str:
    """Return one word as this shell must be given it. Raises UserError if no spelling is safe."""
    # Git Bash eats backslashes, and every Windows program accepts forward slashes.
    slashed = word.replace("\\", "/")
    if _PLAIN_ON_WINDOWS.fullmatch(slashed):
        return slashed
    short = short_path(word).replace("\\", "/")
    if _PLAIN_ON_WINDOWS.fullmatch(short):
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
