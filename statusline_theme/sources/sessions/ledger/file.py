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

# By unit.
Amounts = dict[str, float]

FORMAT = 1
# Each is a member of `cost` and of `today`.
UNITS = ("usd", "credits", "premium_requests")
SPARE_BYTES = 32 * 1024
# Held by whoever writes the ledger or a quota's reading.
LOCK = ("shared",)


class LedgerError(OSError):
    """The file is there, but this version must leave it alone."""


def path_of(environment: Environment) -> str:
    return f"{environment.state.folder}/ledger.jsonl"


def day_of(now: float, days_before: int = 0) -> str:
    """In local time. Counting from noon keeps a change of the clocks from skipping or repeating a day."""
    year, month, day = time.localtime(now)[:3]
    if days_before:
        year, month, day = time.localtime(time.mktime((year, month, day - days_before, 12, 0, 0, 0, 0, -1)))[:3]
    return f"{year:04}-{month:02}-{day:02}"


def amounts_in(table: Tree, path: str) -> Amounts:
    return {unit: amount for unit in UNITS if (amount := table.number(f"{path}.{unit}")) is not None}


class Ledger:
    """The file as it was when it was read. Raises LedgerError."""

    def __init__(self, environment: Environment) -> None:
        self.path = path_of(environment)
        if (data := files.read(self.path, 1 << 30)) is None and files.stamp(self.path):
            raise LedgerError(f"{self.path} is a link, or cannot be read")
        self.data = data or b""
        version = self.data and self._line_at(0).get("format")
        if version and version != FORMAT:
            raise LedgerError(f"{self.path} has format {version}, which takes a newer statusline-theme")

    def has_room(self) -> bool:
        """For another line, without growing. It runs out only on a full disk."""
        return self.data.endswith(b" " * 512)

    def lines_with(self, key: str, value: str) -> Iterator[Tree]:
        """The newest first. Searching the bytes spares parsing a year of other lines."""
        wanted, place = f'"{value}"'.encode(), len(self.data)
        while (place := self.data.rfind(wanted, 0, place)) >= 0:
            if (line := self._line_at(place)).get(key) == value:
                yield line

    def spent_on(self, day: str) -> dict[str, Amounts]:
        """By host."""
        return next(map(spent_in, self.lines_with("day", day)), {})

    def _line_at(self, place: int) -> Tree:
        end = self.data.find(b"\n", place)
        return parsed(self.data[self.data.rfind(b"\n", 0, place) + 1 : end if end >= 0 else None].rstrip())


def parsed(line: bytes) -> Tree:
    """Empty if its writer was killed."""
    try:
        return Tree(parse_json(line))
    except PayloadError:
        return Tree({})


def spent_in(line: Tree) -> dict[str, Amounts]:
    return {host: amounts_in(line, f"spent.{host}") for host in line.table("spent")}


def summed(spent: dict[str, Amounts]) -> Amounts:
    """Over the hosts, each unit by itself."""
    total: Amounts = {}
    for amounts in spent.values():
        for unit, amount in amounts.items():
            total[unit] = round(total.get(unit, 0) + amount, 9)
    return total
