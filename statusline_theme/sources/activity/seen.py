"""Remembers which entries a log has had, in bounded memory, so that one that is written again counts once.

A copy keeps the id and the time of its original. The latest entries are remembered by a digest. Once there are too
many, the older half is forgotten, and from then on whatever is dated as early as those is taken for a copy.
"""

from statusline_theme.sources.activity.model import SeenEntries
from statusline_theme.system.store import digest

# How many digests are kept, of 8 bytes each. A session has one main log, and may have hundreds of subagents' logs.
MAIN_LOG_KEYS = 32_768
SIDE_LOG_KEYS = 256


def new_seen() -> SeenEntries:
    """Return the memory of a log that has had no entries."""
    return {"digests": b"", "newest": 0, "halfway": 0, "forgotten_until": 0}


def is_remembered(seen: SeenEntries, keys: list[object], time: float | None) -> bool:
    """Whether an entry with one of these keys is among the remembered ones."""
    # Nearly every entry is newer than all before it, which spares the search.
    if time is not None and not seen["forgotten_until"] <= time <= seen["newest"]:
        return False
    return any(digest(key) in seen["digests"] for key in keys)


def check_repeat(seen: SeenEntries, keys: list[object], time: float | None, most_keys: int = MAIN_LOG_KEYS) -> bool:
    """Return whether the log has had this entry before, and remember it if not. Any one of its keys identifies it."""
    if not keys:
        return False
    if (time and time <= seen["forgotten_until"]) or is_remembered(seen, keys, time):
        return True
    seen["newest"] = max(seen["newest"], time or 0)
    for key in keys:
        _remember(seen, digest(key), time or seen["newest"], most_keys)
    return False


def _remember(seen: SeenEntries, key: bytes, time: float, most_keys: int) -> None:
    """Add a digest, and forget the older half of them once there are `most_keys`."""
    half = most_keys // 2 * len(key)
    seen["digests"] += key
    if len(seen["digests"]) == 2 * half:
        seen["digests"] = seen["digests"][half:]
        # If the clock has stood still or been set back, that time would take in new entries too.
        if seen["halfway"] < time:
            seen["forgotten_until"] = seen["halfway"]
    if len(seen["digests"]) == half:
        seen["halfway"] = time
