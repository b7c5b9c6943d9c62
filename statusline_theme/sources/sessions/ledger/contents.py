"""All that the ledger's lines say together: the days' sums, the runs, and the shares of projects and models."""

import re

from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.sessions.ledger.file import (
    UNITS,
    Amounts,
    Ledger,
    Spender,
    add_amounts,
    as_line,
    as_share,
    parse_line,
    spent_in,
)
from statusline_theme.values import Value

# A line that begins so is parsed only when its day is asked for, since a year of them can have megabytes.
_SHARE_LINE = re.compile(rb'\{"shares_of":"([0-9-]+)"')
_RUN_KEYS = ("run", "first", "at", "start", "totals")


class Contents:
    """What a ledger holds. The shares are complete only if the whole of it was read."""

    def __init__(self, ledger: Ledger) -> None:
        self._share_lines: dict[str, bytes] = {}
        # By day, the shares in all other lines. These are mostly the rises since the ledger was last compacted.
        self._loose_shares: dict[str, list[Value]] = {}
        days: dict[str, Tree] = {}
        runs: dict[object, bytes] = {}
        for text in ledger.data.split(b"\n"):
            if match := _SHARE_LINE.match(text):
                self._share_lines[match[1].decode()] = text.rstrip()
                continue
            line = parse_line(text)
            if day := line.text("day"):
                days[day] = line
            if shares := line.items("shares"):
                self._loose_shares.setdefault(line.text("day", "shares_of") or "", []).extend(shares)
            if run := line.text("run"):
                key = (run, line.number("first"))
                # Removing the run first moves it to the end, among the newest.
                runs.pop(key, None)
                runs[key] = as_line({name: line.get(name) for name in _RUN_KEYS}) if day else text.rstrip()
        # What was spent: by day, the oldest first, and then by host.
        self.days = {day: spent_in(days[day]) for day in sorted(days)}
        # The latest line of each run, the oldest first, without what it said of a day.
        self.run_lines = [*runs.values()]

    def share_line(self, day: str) -> bytes | None:
        """Return one line that has all the day's shares, or None if it has none."""
        if day not in self._loose_shares:
            return self._share_lines.get(day)
        sums: dict[Spender, Amounts] = {}
        for spender, amounts in self._recorded_shares(day):
            add_amounts(sums.setdefault(spender, {}), amounts)
        return as_line({"shares_of": day, "shares": [as_share(*share) for share in sums.items()]})

    def shares_on(self, day: str) -> list[tuple[Spender, Amounts]]:
        """Return a day's cost in shares, which add up to exactly each host's sum for that day.

        What the recorded shares leave of a sum, as they leave all of a day from 0.2.0, has no project and no model.
        """
        left = {host: dict(amounts) for host, amounts in self.days.get(day, {}).items()}
        shares = []
        for spender, amounts in self._recorded_shares(day):
            hosts_left = left.get(spender[0], {})
            for unit, amount in amounts.items():
                available = hosts_left.get(unit, 0)
                # A share can be more than what is left only in a file that was damaged or edited.
                amounts[unit] = min(amount, available)
                hosts_left[unit] = available - amounts[unit]
            shares.append((spender, amounts))
        return shares + [((host, None, None), amounts) for host, amounts in left.items()]

    def _recorded_shares(self, day: str) -> list[tuple[Spender, Amounts]]:
        """Return the day's shares as they were written. Several may have the same spender."""
        stored = parse_line(self._share_lines[day]).items("shares") if day in self._share_lines else []
        shares = []
        for share in map(Tree, [*stored, *self._loose_shares.get(day, [])]):
            spender = share.text("host") or "", share.text("project"), share.text("model")
            amounts = {unit: share.number(unit) or 0 for unit in UNITS if unit in share.data}
            shares.append((spender, amounts))
        return shares
