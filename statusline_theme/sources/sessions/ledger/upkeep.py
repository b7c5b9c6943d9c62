"""Reads the whole ledger, and writes it anew without the lines that are replaced or too old."""

import time

from statusline_theme.sources.sessions.ledger.file import (
    FORMAT,
    LOCK,
    SPARE_BYTES,
    Amounts,
    Ledger,
    day_of,
    parse_line,
    spent_in,
)
from statusline_theme.sources.sessions.ledger.runs import as_json
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock

# The sums of each day are kept for thirteen months.
KEPT_DAYS = 397
_KEPT_RUNS = 1000
_RUN_KEYS = ("run", "first", "at", "start", "totals")
_LOCK_SECONDS = 10


def days_in(ledger: Ledger) -> dict[str, dict[str, Amounts]]:
    """Return all that the ledger says was spent: by day, the oldest first, and then by host."""
    days = {}
    for line in map(parse_line, ledger.data.split(b"\n")):
        if day := line.text("day"):
            days[day] = spent_in(line)
    return dict(sorted(days.items()))


def compact_ledger(environment: Environment, keep_days: bool = True) -> bool:
    """Rewrite the ledger without its replaced and old lines. Return whether that was done.

    Without `keep_days`, all days' sums are dropped. The runs always stay, so that open ones count on from where they
    are.
    """
    with Lock(environment.state, LOCK) as lock:
        if not lock.acquire(_LOCK_SECONDS):
            return False
        ledger = Ledger(environment)
        days = _recent(days_in(ledger)) if keep_days else {}
        runs: dict[object, dict[str, object]] = {}
        for line in map(parse_line, ledger.data.split(b"\n")):
            if run := line.text("run"):
                key = (run, line.number("first"))
                # Removing the run first moves it to the end, among the newest.
                runs.pop(key, None)
                runs[key] = {name: line.get(name) for name in _RUN_KEYS}
        # The days come last, since every render searches for one from the end.
        lines: list[dict[str, object]] = [{"format": FORMAT}, *[*runs.values()][-_KEPT_RUNS:]]
        lines += [{"day": day, "spent": spent} for day, spent in days.items()]
        data = "\n".join(map(as_json, lines)).encode() + b" " * SPARE_BYTES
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
