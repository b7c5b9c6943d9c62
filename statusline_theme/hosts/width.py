"""How many cells the line may take."""

from statusline_theme import limits
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.settings import merged_entry
from statusline_theme.system import derived, files
from statusline_theme.system.environment import Environment


def margin(host: Host, project: str | None, environment: Environment, give_up: float | None) -> int:
    """The cells that the host's settings, as they are now, take from the line. `project` is the session's folder."""
    candidates = host.stronger_settings(environment, project if project and files.is_absolute(project) else None)
    paths = [path for path in (host.settings_file(environment), *candidates) if files.stamp(path)]
    if not paths:
        return host.margin(Payload({}))
    return derived.cached(environment, ("margin", host.name, *paths), _read_margin, host, paths, give_up=give_up)


def within_limits(columns: int) -> int:
    return min(max(columns, 1), limits.COLUMNS)


def _read_margin(environment: Environment, host: Host, paths: list[str]) -> tuple[int, files.Stamps]:
    stamps = {path: files.stamp(path) for path in paths}
    return host.margin(merged_entry(paths, host.slots["line"].key)), stamps
