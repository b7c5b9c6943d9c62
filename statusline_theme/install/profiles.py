"""Which hosts are on this machine, and which of their settings files hold our command. A profile is one such file."""

import shlex
from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher
from statusline_theme.install.record import Record
from statusline_theme.system import files
from statusline_theme.system.environment import Environment


def is_on_this_machine(environment: Environment, host: Host) -> bool:
    settings = Path(host.settings_file(environment))
    has_folder = settings.exists() or (host.folder_is_proof and settings.parent.is_dir())
    return has_folder or any(map(environment.find_program, host.programs))


def names_us(settings: Path) -> bool:
    """Without parsing the file: a broken one that we were never in is not our concern."""
    return launcher.is_named_in((files.read(str(settings), 1 << 24, follow=True) or b"").decode(errors="replace"))


def installed_profiles(environment: Environment, host: Host) -> list[Path]:
    """The host's settings files that may hold us, first the one that it uses in this environment."""
    recorded = [
        Path(record.settings_file) for record in Record.every(environment, host, Path(environment.state.folder))
    ]
    held = {path.resolve() for path in recorded}
    found: dict[Path, Path] = {}
    for path in (
        Path(host.settings_file(environment)).absolute(),
        Path(host.usual_settings_file(environment)),
        *recorded,
    ):
        if path.resolve() in held or names_us(path):
            found.setdefault(path.resolve(), path)
    return list(found.values())


def own_profiles(environment: Environment, host: Host) -> list[Path]:
    """Those that this home uses, wherever they are, without any that only a record copied from another tells of."""
    state = Path(environment.state.folder)
    own = {Path(host.settings_file(environment)).absolute()}
    for record in Record.every(environment, host, state):
        used = launcher.state_folder_of(launcher.command_in(record.written.get("line")), environment.home)
        if record.has_own_name(environment) and used == state:
            own.add(Path(record.settings_file))
    found = installed_profiles(environment, host)
    return [path for path in found if path in own or path.is_relative_to(environment.home)]


def environment_of(environment: Environment, host: Host, settings: Path) -> Environment:
    """One in which the host uses this settings file."""
    if settings == Path(host.settings_file(environment)).absolute() or not host.folder_variable:
        return environment
    is_usual = settings == Path(host.usual_settings_file(environment))
    return environment.with_variables({host.folder_variable: "" if is_usual else str(settings.parent)})


def other_profiles(environment: Environment, host: Host) -> list[Environment]:
    """For each of this home's that holds us, but for the one that the host uses in this environment."""
    current = Path(host.settings_file(environment)).resolve()
    paths = [path for path in own_profiles(environment, host) if path.resolve() != current and names_us(path)]
    return [environment_of(environment, host, path) for path in paths if host.folder_variable]


def profiles_to_uninstall(environment: Environment, host: Host) -> list[Path]:
    """The one that the host's variable names, or else all of this home's."""
    found, current = own_profiles(environment, host), Path(host.settings_file(environment)).absolute()
    chosen = host.folder_variable and environment.variable(host.folder_variable)
    return [path for path in found if path == current or not chosen]


def variable_for(host: Host, environment: Environment) -> str:
    """What goes before a command of ours, so that it acts on the profile of this environment."""
    folder = host.profile_folder(environment)
    return f"{host.folder_variable}={shlex.quote(folder)} " if folder else ""
