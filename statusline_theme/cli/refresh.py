"""What every command does after it has chosen or changed a theme."""

from collections.abc import Iterable
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.cli.console import say
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import interval
from statusline_theme.install.profiles import own_profiles
from statusline_theme.install.retiming import Retiming
from statusline_theme.system.environment import Environment


def fit_refresh_intervals(environment: Environment, chosen: Iterable[Host] | None = None) -> None:
    """Fit the interval that we wrote to each host's theme, and say so. A failure is only a warning."""
    for host in filter(interval.depends_on_theme, hosts.every() if chosen is None else chosen):
        try:
            paths = own_profiles(environment, host)
        except (OSError, UserError) as error:
            _warn(host, host.settings_file(environment), error)
            continue
        for path in paths:
            try:
                _fit(Retiming(environment, host, path))
            except (OSError, UserError) as error:
                _warn(host, path, error)


def _fit(change: Retiming) -> None:
    if change.needed:
        change.apply()
        host, seconds = change.host, change.seconds
        say(
            f"{host.title} now refreshes the line every {seconds} seconds, as {interval.reason_for(seconds)}. ",
            "It needs no restart." if host.rereads_interval else "Restart it if it is running.",
            (f" (saved in {change.draft.path})", "dim"),
        )


def _warn(host: Host, path: Path | str, error: Exception) -> None:
    cause = str(error) if str(path) in str(error) else f"{path}: {error}"
    say(("warning: ", "bold yellow"), f"{host.title}'s refresh interval is left as it is: {cause}", error=True)
