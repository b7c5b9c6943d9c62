"""Keeps each host's refresh interval suited to its theme. Every command that chooses or changes a theme ends here."""

from collections.abc import Iterable
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.cli.console import say, show_warning
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import interval
from statusline_theme.install.interval_change import IntervalChange
from statusline_theme.install.settings_files import own_files
from statusline_theme.system.environment import Environment


def fit_refresh_intervals(environment: Environment, chosen: Iterable[Host] | None = None) -> None:
    """Fit the refresh interval that we wrote to each host's theme, and say so. A failure is only a warning."""
    if chosen is None:
        chosen = hosts.every()
    for host in filter(interval.depends_on_theme, chosen):
        try:
            paths = own_files(environment, host)
        except (OSError, UserError) as error:
            _warn_of_failure(host, host.settings_file(environment), error)
            continue
        for path in paths:
            try:
                _apply_if_needed(IntervalChange(environment, host, path))
            except (OSError, UserError) as error:
                _warn_of_failure(host, path, error)


def _apply_if_needed(change: IntervalChange) -> None:
    """Save a host's new refresh interval and say so, if it has to change."""
    if not change.needed:
        return
    change.apply()
    reason = interval.reason_for(change.seconds)
    say(
        f"{change.host.title} now refreshes the line every {change.seconds} seconds, as {reason}. ",
        "It needs no restart." if change.host.rereads_interval else "Restart it if it is running.",
        (f" (saved in {change.draft.path})", "dim"),
    )


def _warn_of_failure(host: Host, path: Path | str, error: Exception) -> None:
    """Print a warning that the host's refresh interval could not be changed, and why."""
    cause = str(error) if str(path) in str(error) else f"{path}: {error}"
    show_warning(f"{host.title}'s refresh interval is left as it is: {cause}")
