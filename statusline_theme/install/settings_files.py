"""Finds the settings files of a host that hold our command.

A host has one such file for each of its config folders, and so for each account. A variable, such as
CLAUDE_CONFIG_DIR, chooses among them.
"""

import re
import shlex
from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.install import launcher
from statusline_theme.install.record import Record
from statusline_theme.serve import plugin_files
from statusline_theme.system import files
from statusline_theme.system.environment import Environment

_MOST_BYTES = 1 << 24
# The launcher or the plugin's path, as a string in the settings of a host that has no slot.
_PIPED_MARK = re.compile(r"""statusline-theme(\.py|/tui\.js)["']""")


def current_file(environment: Environment, host: Host) -> Path:
    """Return the absolute path of the settings file that the host uses in this environment."""
    return Path(host.settings_file(environment)).absolute()


def holds_our_command(host: Host, settings: Path) -> bool:
    """Whether a settings file holds an installed command, or has our plugin beside it.

    The file is searched and not parsed, since a broken one that we were never in is not our concern.
    """
    text = (files.read(str(settings), _MOST_BYTES, follow=True) or b"").decode(errors="replace")
    if isinstance(host, PipedHost):
        return bool(plugin_files.installed_command(host, settings)) or _PIPED_MARK.search(text) is not None
    return launcher.is_named_in(text)


def piped_command(host: PipedHost, path: Path, settings: Payload) -> list[str] | None:
    """Return the command by which a host starts the resident: that of its settings, or of the plugin beside them."""
    return host.command_in(settings) or plugin_files.installed_command(host, path)


def installed_files(environment: Environment, host: Host) -> list[Path]:
    """Return the host's settings files that hold our command or that a record tells of, the current one first."""
    records = Record.load_all(environment, host, Path(environment.state.folder))
    recorded = [Path(record.settings_file) for record in records]
    recorded_targets = {path.resolve() for path in recorded}
    candidates = [current_file(environment, host), Path(host.usual_settings_file(environment)), *recorded]
    # Links can lead to one file by several paths, of which the first is kept.
    by_target: dict[Path, Path] = {}
    for path in candidates:
        if path.resolve() in recorded_targets or holds_our_command(host, path):
            by_target.setdefault(path.resolve(), path)
    return list(by_target.values())


def own_files(environment: Environment, host: Host) -> list[Path]:
    """Return the installed settings files that this home uses, wherever they are.

    A file is left out if only a record that was copied from another home tells of it.
    """
    state = Path(environment.state.folder)
    own = {current_file(environment, host)}
    for record in Record.load_all(environment, host, state):
        command = launcher.command_in(record.written.get("line"))
        runs_this_state = isinstance(host, PipedHost) or launcher.state_folder_of(command, environment.home) == state
        if record.is_named_by_this_home(environment) and runs_this_state:
            own.add(Path(record.settings_file))
    installed = installed_files(environment, host)
    return [path for path in installed if path in own or path.is_relative_to(environment.home)]


def files_to_uninstall(environment: Environment, host: Host) -> list[Path]:
    """Return the settings files that `uninstall` covers: the one that the host's variable chooses, or else all own."""
    paths = own_files(environment, host)
    if host.folder_variable and environment.variable(host.folder_variable):
        return [path for path in paths if path == current_file(environment, host)]
    return paths


def environment_using(environment: Environment, host: Host, settings: Path) -> Environment:
    """Return an environment in which the host uses this settings file."""
    if settings == current_file(environment, host) or not host.folder_variable:
        return environment
    is_usual = settings == Path(host.usual_settings_file(environment))
    return environment.with_variables({host.folder_variable: "" if is_usual else str(settings.parent)})


def other_environments(environment: Environment, host: Host) -> list[Environment]:
    """Return an environment for each of this home's settings files that holds our command, except the current one."""
    current = current_file(environment, host).resolve()
    installed = [path for path in own_files(environment, host) if holds_our_command(host, path)]
    others = [path for path in installed if path.resolve() != current]
    if not host.folder_variable:
        return []
    return [environment_using(environment, host, path) for path in others]


def variable_prefix(environment: Environment, host: Host) -> str:
    """Return the `VARIABLE=folder ` that makes a command of ours act on this environment's settings file, or ""."""
    folder = host.profile_folder(environment)
    return f"{host.folder_variable}={shlex.quote(folder)} " if folder else ""
