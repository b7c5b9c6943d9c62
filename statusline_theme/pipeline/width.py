"""How many cells the line may take."""

from __future__ import annotations

from statusline_theme import limits
from statusline_theme.fields.payload import Payload
from statusline_theme.system import files, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.hosts.base import Host


def usable_width(host: Host, payload: Payload, surface: str, folder: dict[str, str], reserve: int) -> int | None:
    """`folder` holds the `dir` fields."""
    columns = host.columns(payload) if surface != "title" else None
    if columns is None:
        return None
    if surface == "line":
        project = folder.get("project") or folder.get("path")
        columns -= reserve + _margin(host, project if project and files.is_absolute(project) else None)
    return min(max(columns, 1), limits.COLUMNS)


def _margin(host: Host, project: str | None) -> int:
    """By the host's settings as they are now."""
    paths = [path for path in (host.settings_file(), *host.overriding_files(project)) if files.stamp(path)]
    if not paths:
        return host.margin(Payload({}))

    def read() -> tuple[int, store.Stamps]:
        from statusline_theme.hosts.settings import merged_entry

        stamps = {path: files.stamp(path) for path in paths} | store.code_stamps(type(host).__module__)
        return host.margin(merged_entry(paths, host.slots["line"].key)), stamps

    margin: int = store.cached(("margin", host.name, *paths), read)
    return margin
