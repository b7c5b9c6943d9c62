"""The ledger's file: JSON Lines, in which a later line about a day or a run replaces the earlier ones.

A rise is one line, with both the run's new totals and the day's new sums. So a write that is cut short leaves neither,
and the run's next call makes up for it. The file ends in spaces, so that there is room for a line on a full disk.
"""

import time
from collections.abc import Iterator

from statusline_theme.hosts.fields.payload import PayloadError, parse_json
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.system import files
from statusline_theme.system.environment import Environment

# Amounts spent, by unit.
Amounts = dict[str, float]

FORMAT = 1
# Each is a member of `cost` and of `today`.
UNITS = ("usd", "credits", "premium_requests")
SPARE_BYTES = 32 * 1024
# Whoever writes the ledger or a quota's reading holds this lock.
LOCK = ("shared",)


class LedgerError(OSError):
    """The ledger's file exists, but cannot be read or has a newer format, so it must be left alone."""


def ledger_path(environment: Environment) -> str:
    """Return the path of the ledger's file."""
    return f"{environment.state.folder}/ledger.jsonl"


def day_of(now: float, days_before: int = 0) -> str:
    """Return the local date of a time, or of some days before it, as YYYY-MM-DD."""
    year, month, day = time.localtime(now)[:3]
    if days_before:
        # Counting from noon keeps a change of the clocks from skipping or repeating a day.
        noon = time.mktime((year, month, day - days_before, 12, 0, 0, 0, 0, -1))
        year, month, day = time.localtime(noon)[:3]
    return f"{year:04}-{month:02}-{day:02}"


def amounts_in(table: Tree, path: str) -> Amounts:
    """Return the amount of each unit that the table has under this dotted path."""
    return {unit: amount for unit in UNITS if (amount := table.number(f"{path}.{unit}")) is not None}


class Ledger:
    """The ledger's file as it was when it was read. Reading it may raise LedgerError."""

    def __init__(self, environment: Environment) -> None:
        self.path = ledger_path(environment)
        data = files.read(self.path, 1 << 30)
        if data is None and files.stamp(self.path):
            raise LedgerError(f"{self.path} is a link, or cannot be read")
        self.data = data or b""
        version = self.data and self._line_at(0).get("format")
        if version and version != FORMAT:
            raise LedgerError(f"{self.path} has format {version}, which takes a newer statusline-theme")

    def has_room(self) -> bool:
        """Whether another line fits without the file growing. Room runs out only on a full disk."""
        return self.data.endswith(b" " * 512)

    def lines_with(self, key: str, value: str) -> Iterator[Tree]:
        """Yield the lines in which `key` has this value, the newest first."""
        # Searching the bytes spares parsing a year of other lines.
        wanted = f'"{value}"'.encode()
        offset = len(self.data)
        while (offset := self.data.rfind(wanted, 0, offset)) >= 0:
            line = self._line_at(offset)
            if line.get(key) == value:
                yield line

    def spent_on(self, day: str) -> dict[str, Amounts]:
        """Return what was spent on a day, by host."""
        return next(map(spent_in, self.lines_with("day", day)), {})

    def _line_at(self, offset: int) -> Tree:
        """Parse the line that holds the byte at this offset."""
        start = self.data.rfind(b"\n", 0, offset) + 1
        end = self.data.find(b"\n", offset)
        if end < 0:
            end = len(self.data)
        return parse_line(self.data[start:end].rstrip())


def parse_line(line: bytes) -> Tree:
    """Parse one line of the ledger. A broken one, as a killed writer leaves it, gives an empty tree."""
    try:
        return Tree(parse_json(line))
    except PayloadError:
        return Tree({})


def spent_in(line: Tree) -> dict[str, Amounts]:
    """Return the day's sums that a line holds, by host."""
    return {host: amounts_in(line, f"spent.{host}") for host in line.table("spent")}


def sum_over_hosts(spent: dict[str, Amounts]) -> Amounts:
    """Add up the hosts' amounts, each unit by itself."""
    total: Amounts = {}
    for amounts in spent.values():
        for unit, amount in amounts.items():
            total[unit] = round(total.get(unit, 0) + amount, 9)
    return total
