"""The config of a user who has none."""

from __future__ import annotations

from statusline_theme.sources.base import NO_GRANTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.config.model import Config

EMPTY: Config = {
    "general": {"choices": {}, "lines": {}, "unknown_names": {}},
    "hosts": {},
    "profiles": [],
    "grants": NO_GRANTS,
    "alerts": [],
    "alert_reads": frozenset(),
    "alert_sources": [],
    "error": None,
}
