"""Turns the `run` of a command or an alert into the words that are started.

No shell reads them, so the one thing that people expect of a shell in a path, the home folder, is filled in here.
"""

import json
import os
import re
import shlex

from statusline_theme.system import files
from statusline_theme.theme.library import Loader
from statusline_theme.userfiles.tree import Node

SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "fish", "nu", "pwsh", "powershell"})
# `$NAME`, `${NAME}` or `$(line)`.
SUBSTITUTION = re.compile(r"\$[A-Z_][A-Z0-9_]+|\$\{\w+\}|\$\(.+\)")
ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
USE_A_SHELL = 'a shell can do it: run = ["sh", "-c", "YOUR LINE"]'

# The home folder at the start of a word, or of the value in `--flag=VALUE` or `NAME=VALUE`.
_HOME = re.compile(r"^([\w-]+=)?(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[/\\]|$)")
# These hand their arguments to a shell on another system, whose home folder is not ours.
_REMOTE_SHELLS = frozenset({"ssh", "wsl"})
_SCRIPT_FLAG = re.compile(r"-[a-z]*c|--?command", re.IGNORECASE)


def run_words(table: Node, loader: Loader) -> list[str] | None:
    """Return a table's `run` with the home folder filled in, or None after an error.

    This does not look at which files exist.
    """
    typed: list[str] = table.setting("run")
    if not typed:
        return None
    home = loader.environment.home
    words = [word if is_for_a_shell(typed, index) else _with_home(word, home) for index, word in enumerate(typed)]
    # The program may also start with `~user`.
    words[0] = os.path.expanduser(words[0])
    program = words[0]
    if ("/" in program or "\\" in program) and not files.is_absolute(program):
        relative = (
            "a relative path would run a program from the project folder",
            "give an absolute path, one that starts with ~, or a name on PATH",
        )
        cause, fix = shell_habit(typed[0]) or relative
        loader.problems.error(table.value["run"], cause, fix)
        return None
    return words


def program_name(word: str) -> str:
    """Return a program's name in lower case, without its folder and `.exe`."""
    return re.split(r"[/\\]", word)[-1].lower().removesuffix(".exe")


def is_for_a_shell(words: list[str], index: int) -> bool:
    """Whether a shell will read this word, as it does the one after `sh -c`, and so fills it in by itself."""
    earlier = [program_name(word) for word in words[:index]]
    if _REMOTE_SHELLS.intersection(earlier):
        return True
    return bool(SHELLS.intersection(earlier) and _SCRIPT_FLAG.fullmatch(words[index - 1]))


def shell_habit(typed: str) -> tuple[str, str] | None:
    """Return a cause and a fix if a word that names no program or script was written as for a shell."""
    if ASSIGNMENT.match(typed):
        return "only a shell sets a variable before a program", 'start with "env", "NAME=VALUE", and then the program'
    if re.search(r"\s", typed.strip()):
        return _several_words(typed)
    if substitution := SUBSTITUTION.search(_with_home(typed, "")):
        return f"{substitution[0]} is not filled in, since no shell is involved", USE_A_SHELL
    return None


def _several_words(typed: str) -> tuple[str, str]:
    """Return the cause and the fix for an item of `run` that has spaces in it."""
    try:
        words = shlex.split(typed)
    except ValueError:
        words = []
    if not words or re.search(r"[|&;<>`$*]", typed):
        return "this item is a line for a shell", f"write run = {json.dumps(['sh', '-c', typed], ensure_ascii=False)}"
    return "this item holds several words", f"give each its own: {json.dumps(words, ensure_ascii=False)[1:-1]}"


def _with_home(word: str, home: str) -> str:
    """Return the word with the home folder in place of a leading `~`, `$HOME` or `%USERPROFILE%`."""
    return _HOME.sub(lambda match: (match[1] or "") + home, word)
