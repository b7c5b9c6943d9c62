"""Finds the status lines that `import` is to bring over: the one that the user names, or else the likeliest."""

from pathlib import Path

from statusline_theme import hosts
from statusline_theme.cli.console import show_note, show_warning
from statusline_theme.customize.importers import search as config_search
from statusline_theme.customize.importers.scripts import search as script_search
from statusline_theme.customize.importers.scripts.search import Script
from statusline_theme.customize.importers.search import FoundConfig
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.system.environment import Environment

FoundLine = FoundConfig | Script


def find_named_line(environment: Environment, typed: Path) -> FoundLine:
    """Return the line that the user means by a script, a config, a tool's name, or a host's name or settings file."""
    is_file = typed.is_file()
    for host in hosts.every():
        is_its_settings = is_file and typed.resolve() == Path(host.settings_file(environment)).resolve()
        if is_its_settings or (not is_file and str(typed) == host.name):
            return _line_of(environment, host)
    for error in script_search.settings_errors(environment, hosts.every()):
        show_warning(error)
    if script := script_search.in_file(environment, typed):
        return script
    word = str(typed).replace("-", "")
    if typed.exists() or not word.isalpha():
        return config_search.in_file(environment, typed)
    for found in config_search.on_this_machine(environment):
        if word.lower() in found.importer.name.replace("-", ""):
            return found
    raise UserError(f"there is no file {typed}, and no config of such a tool here; `import` alone looks for one")


def _line_of(environment: Environment, host: Host) -> FoundLine:
    """Return the script that a host runs or ran, or else the config of the tool that it runs or ran."""
    found = script_search.of_host(environment, host) or next(config_search.run_by_hosts(environment, [host]), None)
    if not found:
        raise UserError(f"{host.title} has no status line of your own to import")
    return found


def find_likeliest_lines(environment: Environment) -> list[FoundLine]:
    """Return what the user most likely wants to import, and mention any other lines.

    That is one config, or else the script of each host. What a host runs comes before a config that merely lies in its
    tool's usual place.
    """
    configs = config_search.on_this_machine(environment)
    in_use: list[FoundLine] = [config for config in configs if config.host]
    scripts = script_search.run_by_hosts(environment, hosts.every())
    errors = script_search.settings_errors(environment, hosts.every())
    if errors and not (in_use or scripts):
        raise UserError("; ".join(errors))
    for error in errors:
        show_warning(error)

    found = [*in_use, *scripts, *[config for config in configs if not config.host]]
    if not found:
        in_project = [line for host in hosts.every() for line in config_search.commands_of(environment, host)]
        hint = ""
        if in_project:
            hint = f". This project's settings run {script_search.script_or_program(in_project[0])}"
        nothing = f"found no config of {config_search.known_tools()}, and no script in your own settings"
        raise UserError(f"{nothing}; name its file: `import FILE`{hint}")
    chosen: list[FoundLine] = [*scripts] if isinstance(found[0], Script) else [found[0]]
    for other in found[len(chosen) :]:
        _mention(other)
    return chosen


def _mention(other: FoundLine) -> None:
    """Print a note that names a line that is not being imported, and the command that imports it."""
    if isinstance(other, Script):
        host = other.hosts[0]
        show_note(f"there is also a script in {host.title}; `import {host.name}` takes that")
    else:
        argument = other.path or other.importer.name
        show_note(f"there is also a config of {other.importer.title}; `import {argument}` takes that")
