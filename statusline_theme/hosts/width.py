"""Works out how many cells the line may take, from the host's settings and our own limits."""

from statusline_theme import limits
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.settings import merged_entry
from statusline_theme.system import derived, files
from statusline_theme.system.environment import Environment


def margin(host: Host, project: str | None, environment: Environment, give_up: float | None) -> int:
    """Return the cells that the host's present settings take from the line. `project` is the session's folder."""
    if "line" not in host.slots:
        return 0
    if not project or not files.is_absolute(project):
        project = None
    candidates = [host.settings_file(environment), *host.stronger_settings(environment, project)]
    paths = [path for path in candidates if files.stamp(path)]
    if not paths:
        return host.margin(Payload({}))
    return derived.cached(environment, ("margin", host.name, *paths), _read_margin, host, paths, give_up=give_up)


def within_limits(columns: int) -> int:
    """Return a width brought into the range that we draw: from 1 to `limits.COLUMNS`."""
    return min(max(columns, 1), limits.COLUMNS)


def _read_margin(environment: Environment, host: Host, paths: list[str]) -> tuple[int, files.Stamps]:
    """Return the margin that these settings files give, and the stamps by which the cache sees them change."""
    stamps = {path: files.stamp(path) for path in paths}
    return host.margin(merged_entry(paths, host.slots["line"].key)), stamps
