"""The ledger's file: JSON Lines, in which a later line about a day or a run replaces the earlier ones.

A rise is one line, with both the run's new totals and the day's new sums. So a write that is cut short leaves neither,
and the run's next call makes up for it. The file ends in spaces, so that there is room for a line on a full disk.

The shares of projects and models can be many times larger than the rest, and no render needs them. Compacting moves
them to the front of the file, and the first line says how many bytes to skip.
"""

import json
import time
from collections.abc import Iterable, Iterator, Mapping

from statusline_theme import earlier_versions
from statusline_theme.hosts.fields.payload import PayloadError, parse_json
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.system import files
from statusline_theme.system.environment import Environment

# Amounts spent, by unit.
Amounts = dict[str, float]
# The host, project and model that a share of a day's cost belongs to. None stands for unknown.
Spender = tuple[str, str | None, str | None]

FORMAT = 2
# Each is a member of `cost` and of `today`.
UNITS = ("usd", "credits", "premium_requests")
SPARE_BYTES = 40 * 1024
# Whoever writes the ledger or a quota's reading holds this lock.
LOCK = ("shared",)
# This line follows the shares. It shows that the first line's count is still right, which an editor may have undone.
_END_OF_SHARES = b'\n{"end_of_shares":true}'
_LONGEST_HEADER = 1024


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
    """The ledger's file as it was when it was read. Reading it may raise LedgerError.

    `data` holds the lines from the offset `start`, which is after the shares at the front unless the `whole` is read.
    """

    def __init__(self, environment: Environment, whole: bool = False) -> None:
        self.path = ledger_path(environment)
        try:
            header, self.start, padded = _read(self.path, whole)
        except OSError:
            raise LedgerError(f"{self.path} is a link, or cannot be read") from None
        version = header.get("format")
        if version and version not in (FORMAT, earlier_versions.LEDGER_FORMAT):
            raise LedgerError(f"{self.path} has format {version}, which takes a newer statusline-theme")
        self.data = padded.rstrip()
        self.spare_bytes = len(padded) - len(self.data)
        self.needs_migration = bool(self.data) and version != FORMAT

    def has_room(self) -> bool:
        """Whether another line fits without the file growing. Room runs out only on a full disk."""
        return self.spare_bytes >= 512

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
        return parse_line(self.data[start:end])


def _read(path: str, whole: bool) -> tuple[Tree, int, bytes]:
    """Return the file's first line, the offset from which it was read, and its bytes from there. Raises OSError."""
    descriptor = files.open_to_read(path, follow=False)
    if descriptor is None:
        if files.stamp(path):
            raise OSError(path)
        return Tree({}), 0, b""
    with open(descriptor, "rb", buffering=0) as file:
        first_line = file.read(_LONGEST_HEADER).partition(b"\n")[0]
        header = parse_line(first_line)
        shares_bytes = header.count("shares_bytes")
        if shares_bytes and not whole:
            start = file.seek(len(first_line) + shares_bytes)
            data = file.read()
            if data.startswith(_END_OF_SHARES):
                return header, start, data
        file.seek(0)
        return header, 0, file.read()


def file_content(share_lines: Iterable[bytes], other_lines: Iterable[bytes]) -> bytes:
    """Return a whole ledger that has these lines, with its first line and its padding."""
    shares = b"\n".join([b"", *share_lines])
    header = as_line({"format": FORMAT, "shares_bytes": len(shares) or None})
    others = b"\n".join([b"", *other_lines])
    return b"".join([header, shares, _END_OF_SHARES if shares else b"", others, b" " * SPARE_BYTES])


def as_line(line: Mapping[str, object]) -> bytes:
    """Return one line of the ledger, without its keys that have no value."""
    known = {key: value for key, value in line.items() if value is not None}
    return json.dumps(known, separators=(",", ":")).encode()


def as_share(spender: Spender, amounts: Amounts) -> dict[str, object]:
    """Return a share as the ledger stores it."""
    names = zip(("host", "project", "model"), spender, strict=True)
    return {**{key: name for key, name in names if name}, **amounts}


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
        add_amounts(total, amounts)
    return total


def add_amounts(total: Amounts, amounts: Amounts) -> None:
    """Add the amounts to a total, each unit by itself."""
    for unit, amount in amounts.items():
        total[unit] = round(total.get(unit, 0) + amount, 9)
