"""Finds why a command or an alert of the config would not work on this machine, without running it.

These findings depend on files that come and go, so they belong to `check` and not to the cached config.
"""

import os
import re
from dataclasses import dataclass

from statusline_theme.serve.alert_actions import MESSAGE_VARIABLE
from statusline_theme.system import WINDOWS, files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config import keys
from statusline_theme.theme.config.run_words import (
    ASSIGNMENT,
    SHELLS,
    SUBSTITUTION,
    USE_A_SHELL,
    compile_run,
    first_command,
    is_for_a_shell,
    program_name,
    shell_habit,
)
from statusline_theme.theme.library import Loader
from statusline_theme.userfiles.problems import Problems, quoted
from statusline_theme.userfiles.tree import Node

_INTERPRETER = re.compile(r"python[0-9.]*|py|node|bun|deno|ruby|perl|php|lua|osascript")
_SCRIPT_NAME = re.compile(r".*\.(sh|bash|zsh|fish|nu|ps1|py|[cm]?js|ts|rb|pl|php|lua|scpt)")
# After one of these flags comes code or a module's name, and no script.
_CODE_FLAG = re.compile(r"-[cemp]|--eval")
_JOINS_PROGRAMS = ("|", "||", "&&", ";")
_REDIRECTION = re.compile(r"[12&]?>>?\s*(/dev/null|&[12])")
_FIELD = re.compile(r"\{\{\s*[a-z]+\.[a-z_]+")
# A script that mentions one of these keys of the hosts' payloads is likely to be a status line.
_PAYLOAD_KEY = re.compile(rb"context_window|display_name|current_dir|transcript_path|total_cost_usd")
_SCRIPT_BYTES = 256 * 1024


def lint_programs(loader: Loader) -> None:
    """Check the program of each command and alert in the config, and add what is wrong to the loader's problems."""
    file = loader.read(loader.environment.config_file)
    root = loader.parse(file, keys.CONFIG) if file else None
    if not root:
        return
    for table in root.table("command").values():
        gets_payload = table.setting("payload") or table.setting("status_line_of")
        _lint_run(table, loader, lacks_payload=not gets_payload)
    for table in root.array("alert"):
        _lint_run(table, loader, lacks_payload=False, is_alert=True)


def _lint_run(table: Node, loader: Loader, lacks_payload: bool, is_alert: bool = False) -> None:
    """Check the `run` of one command or alert, stopping at a program or a script that is not there."""
    compiled = compile_run(table, loader)
    if isinstance(compiled, str):
        line = table.value["run"]
        _warn_of_fields(line, loader.problems, is_alert)
        words = first_command(compiled, loader.environment.home)
        items = [line.with_value(word) for word in words]
    else:
        words = compiled or []
        items = table.array("run")
    if not words:
        return
    run = _Run(words, items, loader.environment, loader.problems, is_alert)
    program_index = run.program_index()
    can_start = run.check_program(program_index)
    if not isinstance(compiled, str) and (can_start or is_alert):
        run.check_arguments()
    if not can_start:
        return
    script_index = run.script_index(program_index)
    if script_index is None:
        run.check_script_text(program_index, lacks_payload)
    elif run.check_script(script_index):
        run.check_script_text(script_index, lacks_payload)


def _warn_of_fields(text: Node, problems: Problems, is_alert: bool) -> bool:
    """Warn of a field in a line or an argument, where it stays as it is typed. Return whether anything was wrong."""
    # A command's program may have templates of its own, as `docker ps --format` has.
    if is_alert and "{{" in text.value:
        hint = f"put the template in `message`; the program gets its text in {MESSAGE_VARIABLE}"
        problems.warn(text, "fields are not filled in here", hint)
    elif is_alert and f"%{MESSAGE_VARIABLE}%" in text.value.upper():
        hint = "have the program read the variable itself"
        problems.warn(text, "cmd.exe would run any command that a session's name holds", hint)
    elif _FIELD.search(text.value):
        problems.warn(text, "fields are not filled in here", "no field becomes part of a command line")
    else:
        return False
    return True


@dataclass
class _Run:
    """One `run`: its words as they are started, and the item in the file that each came from."""

    words: list[str]
    items: list[Node]
    environment: Environment
    problems: Problems
    is_alert: bool

    def program_index(self) -> int:
        """Return the index of the word that names the program: the first, or the one after `env` and its variables."""
        if program_name(self.words[0]) == "env" and self.environment.find_program(self.words[0]):
            for index, word in enumerate(self.words[1:], 1):
                if not ASSIGNMENT.match(word):
                    return 0 if word.startswith("-") else index
        return 0

    def script_index(self, program: int) -> int | None:
        """Return the index of the word that names a script, if the program is a shell or interpreter that has one."""
        name = program_name(self.words[program])
        is_shell = name in SHELLS
        if not is_shell and not _INTERPRETER.fullmatch(name):
            return None
        for index, word in enumerate(self.words[program + 1 :], program + 1):
            if is_for_a_shell(self.words, index) or (not is_shell and _CODE_FLAG.fullmatch(word)):
                return None
            if not word.startswith("-"):
                return index if files.is_absolute(word) or _SCRIPT_NAME.fullmatch(word) else None
        return None

    def check_program(self, index: int) -> bool:
        """Report a program that cannot start. Return whether it can."""
        program = self.words[index]
        item = self.items[index]
        if not program.strip():
            self.problems.error(item, "the program's name is empty")
        elif not files.is_absolute(program):
            if self.environment.find_program(program):
                return True
            if habit := shell_habit(item.value):
                self.problems.error(item, *habit)
            else:
                # This is no error, since the host may have been started with another PATH.
                self.problems.warn(item, f"{quoted(program)} is not on PATH", "install it, or give its whole path")
        elif os.path.isdir(program):
            self.problems.error(item, f"{program} is a folder", "name the program in it")
        elif not os.path.exists(program) and not (WINDOWS and os.path.exists(f"{program}.exe")):
            self._report_missing(index)
        elif not WINDOWS and not os.access(program, os.X_OK):
            self.problems.error(item, f"{program} is not executable", "run chmod +x on it")
        else:
            return True
        return False

    def check_script(self, index: int) -> bool:
        """Report a script that may not be found. Return whether it is there."""
        script = self.words[index]
        if SUBSTITUTION.match(script):
            return False  # A shell fills it in, or `check_arguments` has reported it.
        if not files.is_absolute(script):
            message = f"{quoted(script)} is looked for in whichever folder this runs in"
            self.problems.warn(self.items[index], message, "give an absolute path, or one that starts with ~")
            return False
        # Node finds `line.js` for `line`.
        if not os.path.exists(script) and not os.path.exists(f"{script}.js"):
            self._report_missing(index)
            return False
        return True

    def check_arguments(self) -> None:
        """Warn of what only a shell or a template would act on. A program may mean it as text, so it is no error."""
        for index, word in enumerate(self.words[1:], 1):
            item = self.items[index]
            if _warn_of_fields(item, self.problems, self.is_alert) or is_for_a_shell(self.words, index):
                continue
            if substitution := self._substitution_in(word):
                self.problems.warn(item, f"{substitution} is not filled in, since no shell is involved", USE_A_SHELL)
            elif _REDIRECTION.fullmatch(word) or self._joins_programs(index):
                self.problems.warn(item, f"{quoted(word)} reaches the program as text", USE_A_SHELL)

    def check_script_text(self, index: int, lacks_payload: bool) -> None:
        """Read the script at this index, and warn of Windows line endings or of a payload that it will not get."""
        path = self.words[index]
        item = self.items[index]
        text = files.read(path, _SCRIPT_BYTES, follow=True) if files.is_absolute(path) else None
        if not text or b"\0" in text:
            return
        is_run_by_shell = index > 0 and program_name(self.words[index - 1]) in SHELLS - {"pwsh", "powershell"}
        is_run_by_first_line = index == self.program_index() and text.startswith(b"#!")
        has_windows_endings = text.partition(b"\n")[0].endswith(b"\r")
        if not WINDOWS and has_windows_endings and (is_run_by_shell or is_run_by_first_line):
            self.problems.warn(item, f"{path} has Windows line endings", "save it with LF")
        if lacks_payload and _PAYLOAD_KEY.search(text):
            message = "this script seems to read the host's payload, but gets none"
            self.problems.warn(item, message, "add payload = true")

    def _report_missing(self, index: int) -> None:
        """Report that the file at this index does not exist, naming a habit from the shell if that is the cause."""
        path = self.words[index]
        item = self.items[index]
        # A space may just be part of the name, unless a file's name ends at it.
        has_arguments = any(os.path.isfile(path[: space.start()]) for space in re.finditer(" ", path))
        habit = shell_habit(item.value) if has_arguments or " " not in item.value else None
        message, hint = habit or (f"there is no file {path}", "")
        self.problems.error(item, message, hint)

    def _substitution_in(self, word: str) -> str | None:
        """Return the first substitution in a word, such as `$HOME`, that seems meant for a shell, or None.

        It does if it starts the word or names a variable that is set. Others, such as awk's `$NF`, are the program's.
        """
        for match in SUBSTITUTION.finditer(word):
            if match.start() == 0 or self.environment.variable(match[0].strip("${}")):
                return match[0]
        return None

    def _joins_programs(self, index: int) -> bool:
        """Whether the word at this index is a shell operator, such as `|`, with a program after it."""
        following = self.words[index + 1 : index + 2]
        return self.words[index] in _JOINS_PROGRAMS and any(map(self.environment.find_program, following))
