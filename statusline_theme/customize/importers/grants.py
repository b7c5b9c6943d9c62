"""What an imported line needs from the user's config: commands to run, and variables to read."""

import os
import re
import sys
from collections.abc import Callable
from functools import cache

from statusline_theme.customize.importers.base import words_of
from statusline_theme.customize.importers.line import OUTPUT, Command, LeftOut, Line, Segment
from statusline_theme.customize.importers.writer import names_like
from statusline_theme.userfiles.draft import Draft
from statusline_theme.values import Value

# Programs that only start the one that a command is about.
_LAUNCHERS = {"bash", "sh", "zsh", "env", "node", "npx", "bun", "bunx", "deno", "run", "uv", "uvx", "python", "python3"}
_DECLINED = "It needs your consent; `statusline-theme import --commands` gives it."


def settle(line: Line, config: Draft, agrees: Callable[[str, str], bool]) -> list[str]:
    """Puts what the user `agrees` to into the config, and leaves the rest out of the line.

    `agrees` is given a verb and its object. It is not asked about what the config already holds.
    Returns the names under `command` that the line reads.
    """
    granted: list[str] = []
    ask = cache(agrees)
    for segment in line.segments():
        allowed = _list(config.get(("allow", "env")))
        wanted = [name for name in segment.variables if name not in allowed]
        if not all(ask("read the variable", name) for name in wanted):
            line.replace(segment, LeftOut(f"the variable {', '.join(wanted)}", _DECLINED))
            continue
        if wanted:
            config.set(("allow", "env"), [*allowed, *wanted])
        if command := segment.command:
            table, program = _table(command), program_of(command.line)
            name = next(name for name in names_like(program) if config.get(("command", name)) in (None, table))
            if config.get(("command", name)) or ask("run", command.line):
                config.set(("command", name), table)
                _use_name(segment, name)
                granted.append(name)
            else:
                line.replace(segment, LeftOut(f"the command {program}", _DECLINED))
    return granted


def program_of(line: str) -> str:
    """A name for a command, which a template can write after a dot: `ccusage` for `npx -y ccusage@latest daily`."""
    for word in words_of(line):
        name = re.split(r"[.@]", re.split(r"[/\\]", word)[-1])[0].lower().replace("-", "_")
        if name not in _LAUNCHERS:
            if re.fullmatch(r"[a-z][a-z0-9_]{1,30}", name):
                return name
            if not word.startswith("-") and "=" not in word:
                break
    return "script"


def _table(command: Command) -> dict[str, Value]:
    line = command.line.encode(errors="replace").decode()
    run = ["sh", "-c", line]
    if sys.platform == "win32":
        # cmd.exe does not understand the escapes that quotes would get inside one argument.
        run = [os.environ.get("COMSPEC", "cmd"), "/d", "/c", *words_of(line)]
    options = {"every": command.every, "timeout": command.timeout, "payload": command.payload, "colors": command.colors}
    return {"run": run, **{key: value for key, value in options.items() if value}}


def _use_name(segment: Segment, name: str) -> None:
    def named(template: str) -> str:
        return template.replace(OUTPUT, f"command.{name}")

    if segment.name == "command":
        segment.name = f"{name}_output"
    segment.text = [named(form) for form in segment.text]
    segment.value, segment.when = named(segment.value), named(segment.when)
    segment.rules = [(named(when), style) for when, style in segment.rules]


def _list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else []
