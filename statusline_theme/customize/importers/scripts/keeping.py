"""Makes the theme whose rows are a script's, and the command in the config that runs the script."""

import tempfile
from pathlib import Path

from statusline_theme.customize.importers.grants import command_name
from statusline_theme.customize.importers.scripts import scenes
from statusline_theme.customize.importers.scripts.scratch import Scratch
from statusline_theme.customize.importers.scripts.search import Script, kept
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.kept_scripts import Printed
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError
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
