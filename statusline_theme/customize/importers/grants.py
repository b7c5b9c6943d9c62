"""Gets the user's consent for the commands that an imported line runs and the variables that it reads."""

import os
import re
import sys
from collections.abc import Callable
from functools import cache

from statusline_theme.customize.importers.base import words_of
from statusline_theme.customize.importers.line import OUTPUT, Command, LeftOut, Line, Segment
from statusline_theme.customize.naming import free_name
from statusline_theme.userfiles.draft import Draft
from statusline_theme.values import Value

# These programs only start another one, so a command is not named after them.
_LAUNCHERS = {"bash", "sh", "zsh", "env", "node", "npx", "bun", "bunx", "deno", "run", "uv", "uvx", "python", "python3"}
_DECLINED = "It needs your consent; `statusline-theme import --commands` gives it."


def ask_for_grants(line: Line, config: Draft, agrees: Callable[[str, str], bool]) -> list[str]:
    """Ask for each command and variable that the line needs, and return the names of the granted commands.

    What the user agrees to goes into the config, and a segment that needs anything else is left out of the line.
    `agrees` is given a verb and its object. It is not asked about what the config already holds.
    """
    granted: list[str] = []
    ask_once = cache(agrees)
    for segment in line.segments():
        allowed = _allowed_variables(config)
        wanted = [name for name in segment.variables if name not in allowed]
        if not all(ask_once("read the variable", name) for name in wanted):
            line.replace(segment, LeftOut(f"the variable {', '.join(wanted)}", _DECLINED))
            continue
        if wanted:
            config.set(("allow", "env"), [*allowed, *wanted])
        command = segment.command
        if not command:
            continue
        table = _command_table(command)
        program = program_of(command.line)
        name = command_name(config, program, table)
        if config.get(("command", name)) or ask_once("run", command.line):
            config.set(("command", name), table)
            _fill_in_command_name(segment, name)
            granted.append(name)
        else:
            line.replace(segment, LeftOut(f"the command {program}", _DECLINED))
    return granted


def program_of(line: str) -> str:
    """Return the name of the program that a command line runs: `ccusage` for `npx -y ccusage@latest daily`.

    A template can write the name after a dot. Where the line has no such name, the result is `script`.
    """
    for word in words_of(line):
        file_name = re.split(r"[/\\]", word)[-1]
        stem = re.split(r"[.@]", file_name)[0]
        name = stem.lower().replace("-", "_")
        if name in _LAUNCHERS:
            continue
        if re.fullmatch(r"[a-z][a-z0-9_]{1,30}", name):
            return name
        is_flag_or_variable = word.startswith("-") or "=" in word
        if not is_flag_or_variable:
            break
    return "script"


def _command_table(command: Command) -> dict[str, Value]:
    """Return the `[command.NAME]` table that runs this command through the system's shell."""
    line = command.line.encode(errors="replace").decode()
    run = ["sh", "-c", line]
    if sys.platform == "win32":
        # cmd.exe does not understand the escapes that quotes would get inside one argument.
        run = [os.environ.get("COMSPEC", "cmd"), "/d", "/c", *words_of(line)]
    options = {"every": command.every, "timeout": command.timeout, "payload": command.payload, "colors": command.colors}
    return {"run": run, **{key: value for key, value in options.items() if value}}


def _fill_in_command_name(segment: Segment, name: str) -> None:
    """Replace the placeholder `OUTPUT` with `command.NAME` in all of the segment's templates."""

    def fill_in(template: str) -> str:
        """Return the template with the command's field in place of the placeholder."""
        return template.replace(OUTPUT, f"command.{name}")

    if segment.name == "command":
        segment.name = f"{name}_output"
    segment.text = [fill_in(form) for form in segment.text]
    segment.value = fill_in(segment.value)
    segment.when = fill_in(segment.when)
    segment.rules = [(fill_in(when), style) for when, style in segment.rules]


def _allowed_variables(config: Draft) -> list[Value]:
    """Return the environment variables that the config already lets themes read."""
    allowed = config.get(("allow", "env"))
    return allowed if isinstance(allowed, list) else []


def command_name(config: Draft, program: str, table: Value) -> str:
    """Return the name under which the config has this same command already, or else a free one."""
    return free_name(program, lambda name: config.get(("command", name)) not in (None, table), "_")
