"""The config of a user who has none."""

from statusline_theme.theme.config.model import Config

EMPTY: Config = {
    "general": {"choices": {}, "lines": {}, "unknown_names": {}},
    "hosts": {},
    "profiles": [],
    "grants": {"env": [], "links": [], "gh": False, "commands": {}},
    "resident": True,
    "alerts": [],
    "alert_reads": frozenset(),
    "alert_sources": [],
    "alerts_follow_turns": False,
    "error": None,
}
