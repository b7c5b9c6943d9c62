"""Makes the theme whose rows are a script's, and the command in the config that runs the script."""

import tempfile
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.importers.grants import command_name
from statusline_theme.customize.importers.scripts import scenes
from statusline_theme.customize.importers.scripts.scratch import Scratch
from statusline_theme.customize.importers.scripts.search import Script, kept
from statusline_theme.customize.importers.search import run_by_hosts as tools_run_by
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.preview.access import access_of
from statusline_theme.sources.kept_scripts import Printed
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.draft import Draft
from statusline_theme.values import Value

THEME_NAME = "my-line"
_COMMAND_NAME = "script"
# These are the bounds of `every` in the config.
_SHORTEST_INTERVAL = 0.1
_LONGEST_INTERVAL = 10**7

_HEAD = """\
# Your script prints these rows. [command.{command}] in config.toml says how it is run.
description = "My own script's line"
"""
_ROW = """
[line.{number}]
left = ["{segment}"]
overflow = "wrap"  # What you add goes underneath where it does not fit beside the script.
"""
_ONE_ROW = """
[segment.{segment}]
description = "Row {number} of your script"
text = "{{{{ command.{command}[{index}] }}}}"
priority = 100
"""
_REMAINING_ROWS = """
[segment.{segment}]
description = "Row {number} of your script, and any further rows"
each = "command.{command}[{index}:]"
text = "{{{{ item }}}}"
stack = true
priority = 100
"""
_STAND_IN = """\
# This shows while the script fails, and on a host whose payload it cannot read.
missing = "{{ [session.permission_warning, model.name, dir.name, context.percent | pct] | select | join(' · ') }}"
"""


def command_for(environment: Environment, script: Script, config: Draft) -> tuple[str, dict[str, Value]]:
    """Return the name and the table of the `[command.NAME]` that runs the script.

    If the config has that command already, its table gains only the hosts that it lacks.
    """
    for name, other in kept(environment).items():
        if other.line == script.line:
            host_names: list[Value] = [host.name for host in dict.fromkeys([*other.hosts, *script.hosts])]
            return name, Tree(config.get(("command", name))).data | {"status_line_of": host_names}
    table: dict[str, Value] = {"run": script.line, "status_line_of": [host.name for host in script.hosts]}
    if script.interval:
        table["every"] = min(max(script.interval, _SHORTEST_INTERVAL), _LONGEST_INTERVAL)
    return command_name(config, _COMMAND_NAME, table), table


def session_choosing_for(environment: Environment, script: Script, theme: str) -> EditSession:
    """Return a session that gives the theme to all hosts, or only to the script's if others have lines of their own."""
    has_host_section = any("theme" in _choices_for(environment, host) for host in script.hosts)
    is_for_all = not has_host_section and _hosts_with_other_lines(environment, script) <= set(script.hosts)
    first, *others = script.hosts
    session = EditSession(environment, None if is_for_all else first.name)
    session.choose({"theme": theme, "palette": None, "look": None})
    if not is_for_all:
        for host in others:
            session.config.set(("host", host.name, "theme"), theme)
    return session


def _choices_for(environment: Environment, host: Host) -> Choices:
    """Return the choices that the config makes in this host's `[host.NAME]`."""
    section = load_settings(environment).config["hosts"].get(host.name)
    return section["choices"] if section else {}


def _hosts_with_other_lines(environment: Environment, script: Script) -> set[Host]:
    """Return the hosts for which another script is kept, or that run or ran a tool that we can import."""
    found = {config.host for config in tools_run_by(environment, hosts.every()) if config.host}
    for other in kept(environment).values():
        if other.line != script.line:
            found.update(other.hosts)
    return found


def scripts_in(environment: Environment, theme: str) -> list[Script]:
    """Return the kept scripts whose rows a theme shows."""
    compiled = compile_theme(environment, theme, {}).valid_theme
    fields = access_of(compiled, load_settings(environment)).fields if compiled else set()
    return [script for name, script in kept(environment).items() if f"command.{name}" in fields]


def lines_run_on(environment: Environment, host: Host) -> list[str]:
    """Return the command line of each kept script that the host's theme runs there."""
    theme = load_settings(environment, host.name).theme
    return [script.line for script in scripts_in(environment, theme) if host in script.hosts]


def is_in_use(environment: Environment, script: Script) -> bool:
    """Whether the theme of each of the script's hosts runs the script."""
    return all(script.line in lines_run_on(environment, host) for host in script.hosts)


def theme_keeping(environment: Environment, script: Script) -> str | None:
    """Return the name of a theme of the user's that shows the script, or None. One that its host uses comes first."""
    in_use = load_settings(environment, script.hosts[0].name).theme
    for name in sorted(THEMES.user_names(environment), key=lambda name: name != in_use):
        if any(other.line == script.line for other in scripts_in(environment, name)):
            return name
    return None


def try_script(environment: Environment, script: Script) -> Printed:
    """Run the script once, on a made-up session in a scratch home, and return its rows or why there are none."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Scratch(environment, Path(folder), script)
        try:
            return scratch.run_script(scratch.set_up(scenes.FULLEST))
        except (OSError, ProgramError) as error:
            return {"rows": [], "error": str(error)}


def theme_text(command: str, row_count: int) -> str:
    """Return a theme with a row for each that the script is known to print. The last takes any more that it prints."""
    rows = []
    segments = []
    for index in range(max(row_count, 1)):
        number = index + 1
        segment = f"script_{number}"
        rows.append(_ROW.format(number=number, segment=segment))
        definition = _ONE_ROW if number < row_count else _REMAINING_ROWS
        segments.append(definition.format(segment=segment, number=number, index=index, command=command))
    segments[0] += _STAND_IN
    return "".join([_HEAD.format(command=command), *rows, *segments])
