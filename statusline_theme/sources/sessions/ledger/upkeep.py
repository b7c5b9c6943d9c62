"""Writes the ledger anew, without the lines that are replaced or too old."""

import time

from statusline_theme.sources.sessions.ledger.contents import Contents
from statusline_theme.sources.sessions.ledger.file import LOCK, Amounts, Ledger, as_line, day_of, file_content
from statusline_theme.system import files
from statusline_theme.system.drafts import remove_abandoned
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock

# The sums of each day are kept for thirteen months.
KEPT_DAYS = 397
_KEPT_RUNS = 1000
_LOCK_SECONDS = 10


def days_in(ledger: Ledger) -> dict[str, dict[str, Amounts]]:
    """Return all that the ledger says was spent: by day, the oldest first, and then by host."""
    return Contents(ledger).days


def compact_ledger(environment: Environment, keep_days: bool = True) -> bool:
    """Rewrite the ledger in today's format, without its replaced and old lines. Return whether that was done.

    The file is replaced in one step, so a kill leaves it as it was. Without `keep_days`, all that was spent is dropped,
    with the names of projects and models. The runs always stay, so that open ones count on from where they are.
    """
    with Lock(environment.state, LOCK) as lock:
        if not lock.acquire(_LOCK_SECONDS):
            return False
        ledger = Ledger(environment, whole=True)
        contents = Contents(ledger)
        days = _recent(contents.days) if keep_days else {}
        share_lines = filter(None, map(contents.share_line, days))
        # The days come last, since every render searches for one from the end.
        day_lines = [as_line({"day": day, "spent": spent}) for day, spent in days.items()]
        data = file_content(share_lines, contents.run_lines[-_KEPT_RUNS:] + day_lines)
        # A compaction that was killed has left a copy, which must not outlast the clearing of the ledger.
        remove_abandoned(environment.state.folder)
        return files.write_private(ledger.path, data, durable=True)


def _recent(days: dict[str, dict[str, Amounts]]) -> dict[str, dict[str, Amounts]]:
    """Return the days that are recent enough to keep.

    They are counted from the third newest, so that a day or two with the clock years ahead cannot wipe out the rest.
    """
    try:
        anchor = time.mktime(time.strptime(f"{[*days][-3]} 12", "%Y-%m-%d %H"))
    except (IndexError, ValueError):
        return days
    oldest = day_of(anchor, KEPT_DAYS - 3)
    return {day: spent for day, spent in days.items() if day >= oldest}
