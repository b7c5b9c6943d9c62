"""The fields of one busy session, for drawing a theme that was made from another tool's config."""

from helpers.payloads import NOW


def busy_session(**groups):
    """Each of `groups` is laid over the group of that name."""
    fields = {
        "host": {"name": "claude", "version": "2.1.300"},
        "model": {
            "id": "claude-opus-4-6",
            "label": "Opus 4.6",
            "name": "Opus 4.6",
            "short": "Opus 4.6",
            "effort": "high",
        },
        "dir": {"path": "/home/me/code/orbit", "short": "~/code/orbit", "name": "orbit"},
        "context": {"percent": 42, "remaining": 58, "tokens": 84_000, "limit": 200_000},
        "cost": {"usd": 1.5},
        "today": {"usd": 30},
        "cache": {"warm": True, "expires_in": 200},
        "git": {"branch": "fix", "commit": "4e1d7a2", "dirty": True, "stale": False, "ahead": 2, "behind": 0}
        | {"staged": 1, "modified": 3, "untracked": 4, "changed": 4, "added": 1, "deleted": 1, "stash": 5},
        "session": {"id": "abcdef12-3456", "name": "Tidy", "duration": 4030, "api_duration": 90, "turns": 7}
        | {"input_tokens": 400_000, "output_tokens": 9000, "cached_tokens": 380_000, "cache_write_tokens": 15_000}
        | {"lines_added": 21, "lines_removed": 8},
        "quota": {"five_hour": _window(23, 5880), "week": _window(61, 3 * 86400), "tightest": _window(61, 3 * 86400)},
    }
    return {name: fields.get(name, {}) | groups.get(name, {}) for name in fields | groups} | {"now": NOW}


def _window(percent, seconds):
    return {"percent": percent, "remaining": 100 - percent, "resets_in": seconds, "resets_at": NOW + seconds}
