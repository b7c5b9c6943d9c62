"""Turns the `run` of a command or an alert into what is started.

Text is a line for the shell. No shell reads a list, so the one thing that people expect of a shell in a path, the
home folder, is filled in here.
"""

import itertools
import json
import os
import re
import shlex

from statusline_theme.system import WINDOWS, files
from statusline_theme.system.programs import Run
from statusline_theme.theme.library import Loader
from statusline_theme.userfiles.tree import Node

SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "fish", "nu", "pwsh", "powershell"})
# `$NAME`, `${NAME}` or `$(line)`.
SUBSTITUTION = re.compile(r"\$[A-Z_][A-Z0-9_]+|\$\{\w+\}|\$\(.+\)")
ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
USE_A_SHELL = "a shell can do it: write `run` as one text, without the brackets"

# The home folder at the start of a word, or of the value in `--flag=VALUE` or `NAME=VALUE`.
_HOME = re.compile(r"^([\w-]+=)?(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[/\\]|$)")
# These hand their arguments to a shell on another system, whose home folder is not ours.
_REMOTE_SHELLS = frozenset({"ssh", "wsl"})
_OPERATOR = re.compile(r"[|&;<>()]+")
_COMPUTED_VARIABLE = re.compile(r"\s*\w+=\S*[`(]")
# A line may start with one of these, though no program need have its name.
_SHELL_WORDS = frozenset(
    {"!", "{", "[", "[[", ".", ":", "case", "cd", "command", "dir", "echo", "eval", "exec", "exit", "export", "for"}
    | {"if", "printf", "read", "set", "source", "test", "trap", "type", "ulimit", "umask", "unset", "until", "while"}
)
_SCRIPT_FLAG = re.compile(r"-[a-z]*c|--?command", re.IGNORECASE)


def compile_run(table: Node, loader: Loader) -> Run | None:
    """Return a table's `run`: a line as it is, or a list with the home folder filled in. Return None after an error.

    This does not look at which files exist.
    """
    typed: Run = table.setting("run")
    if isinstance(typed, str):
        if typed.strip():
            return typed
        loader.problems.error(table.value["run"], "this line is empty")
        return None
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


def as_shell_line(run: Run) -> str:
    """Return a command as a user would type it in a shell."""
    return run if isinstance(run, str) else shlex.join(run)


def first_command(line: str, home: str) -> list[str]:
    """Return the words of the first program that a line runs, with the home folder filled in.

    The list is empty if only a shell could tell.
    """
    lexer = shlex.shlex(line.strip().partition("\n")[0], posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    if WINDOWS:
        lexer.escape = ""
    tokens = itertools.dropwhile(ASSIGNMENT.match, lexer)
    try:
        typed = list(itertools.takewhile(lambda word: not _OPERATOR.fullmatch(word), tokens))
    except ValueError:
        return []
    words = [_with_home(word, home) for word in typed]
    if not words or words[0] in _SHELL_WORDS or re.search(r"[$`*?%]", words[0]) or _COMPUTED_VARIABLE.match(line):
        return []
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
        return "this item is a line for a shell", f"write run = {json.dumps(typed, ensure_ascii=False)}"
    return "this item holds several words", f"give each its own: {json.dumps(words, ensure_ascii=False)[1:-1]}"


def _with_home(word: str, home: str) -> str:
    """Return the word with the home folder in place of a leading `~`, `$HOME` or `%USERPROFILE%`."""
    return _HOME.sub(lambda match: (match[1] or "") + home, word)
