"""Finds out which hosts the user has, so that `install`, a sample or a warning can keep to those."""

from pathlib import Path

from statusline_theme import hosts
from statusline_theme.hosts.base import Host
from statusline_theme.install.settings_files import installed_files
from statusline_theme.sources.last_payloads import last_payload_file
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import possible_settings


def is_on_this_machine(environment: Environment, host: Host) -> bool:
    """Whether the host's settings or one of its programs can be found."""
    settings = Path(host.settings_file(environment))
    has_settings = settings.exists() or (host.folder_is_proof and settings.parent.is_dir())
    return has_settings or any(map(environment.find_program, host.programs))


def hosts_on_this_machine(environment: Environment) -> list[Host]:
    """Return each host whose settings or program can be found."""
    return [host for host in hosts.every() if is_on_this_machine(environment, host)]


def own_hosts(environment: Environment) -> list[str]:
    """Return the names of the hosts that use our line, or else of those on this machine. There may be none."""
    in_use = [host for host in hosts.every() if _uses_our_line(environment, host)]
    return [host.name for host in in_use or hosts_on_this_machine(environment)]


def own_hosts_showing(environment: Environment, theme: str) -> list[str]:
    """Return the names of the user's hosts that the config gives this theme, or of them all if it gives it to none."""
    names = own_hosts(environment)
    showing = []
    for name in names:
        if any(settings.theme == theme for settings in possible_settings(environment, name)):
            showing.append(name)
    return showing or names


def _uses_our_line(environment: Environment, host: Host) -> bool:
    """Whether we are installed in the host, or have been called by it."""
    last_payload = Path(last_payload_file(environment, host.name))
    return bool(installed_files(environment, host)) or last_payload.exists()
