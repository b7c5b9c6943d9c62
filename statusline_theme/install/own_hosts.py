"""Which hosts are the user's, so that a sample or a warning can speak of those."""

from pathlib import Path

from statusline_theme import hosts
from statusline_theme.install import profiles
from statusline_theme.serve import records
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import possible_settings


def own_hosts(environment: Environment) -> list[str]:
    """Those that we are installed in or have been called by; failing that, those on this machine. May be empty."""
    in_use = [
        host.name
        for host in hosts.every()
        if profiles.installed_profiles(environment, host)
        or Path(records.last_payload_file(environment, host.name)).exists()
    ]
    return in_use or [host.name for host in hosts.every() if profiles.is_on_this_machine(environment, host)]


def own_hosts_showing(environment: Environment, theme: str) -> list[str]:
    """Those of them that the config gives this theme; all of them if it gives it to none."""
    own = own_hosts(environment)
    return [host for host in own if any(found.theme == theme for found in possible_settings(environment, host))] or own
