"""Adds a call to the ledger. A run is one session in one process: its first call is the baseline, and rises count."""

import json
import os
from collections.abc import Iterator, Mapping

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.sessions.ledger.file import (
    FORMAT,
    SPARE_BYTES,
    Amounts,
    Ledger,
    amounts_in,
    day_of,
    summed,
)
from statusline_theme.sources.this_session import START_WANDERS_SECONDS, has_start
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import Key, digest

# On a busy machine, a call can reach us this long after the host made its payload.
_LATEST_SECONDS = 15


class Charge:
    """What one call says that its session has cost. `key` is the session's `live_key`."""

    def __init__(self, host: Host, key: Key, totals: Amounts, start: float | None, now: float) -> None:
        self.host = host
        # A digest, since a session without an id goes by its folder.
        self.run = digest(key[1:]).hex()
        self.names_process = key[-1] is not None
        self.totals = totals
        self.start = start
        self.now = now
        # Whether the session was closed, or left for another, since its last call.
        self.is_reopened = False
        # Whether its last call came before any reply, and so had no cost to tell.
        self.follows_nothing = False

    def has_start(self, start: float | None) -> bool:
        return has_start(self.start, start)


def add(environment: Environment, charge: Charge) -> bool:
    """Call it with the lock held. Says whether the file is due to be tidied. Raises OSError if nothing was added."""
    ledger, day = Ledger(environment), day_of(charge.now)
    last = _last_line(ledger, charge) or _line_of_late_call(ledger, charge)
    rises, totals = _rises(last, charge)
    if last and not rises and totals == amounts_in(last, "totals") and charge.has_start(last.number("start")):
        return False
    # Runs that share a digest are told apart by the time of their first call.
    first = last.number("first") if last else charge.now
    line: dict[str, object] = {"run": charge.run, "first": first, "at": charge.now, "start": charge.start}
    line["totals"] = totals
    spent = ledger.spent_on(day) if rises else {}
    is_new_day = bool(rises and not spent)
    if rises:
        spent[charge.host.name] = summed({"before": spent.get(charge.host.name, {}), "rises": rises})
        line = {"day": day, "spent": spent, **line}
    return _append(ledger, line) < SPARE_BYTES // 4 or (is_new_day and b'"day"' in ledger.data)


def _latest_lines(ledger: Ledger, charge: Charge) -> Iterator[Tree]:
    """Yield the latest line of each run that has the call's digest, the newest first."""
    seen: set[float | None] = set()
    for line in ledger.lines_with("run", charge.run):
        if line.number("first") not in seen:
            seen.add(line.number("first"))
            yield line


def _last_line(ledger: Ledger, charge: Charge) -> Tree | None:
    """Find the latest line of the call's run. Where no process is named, the start tells terminals apart."""
    for line in _latest_lines(ledger, charge):
        if charge.names_process or charge.has_start(line.number("start")):
            return line
    # A clock that steps back takes the start with it.
    newest = next(_latest_lines(ledger, charge), None)
    steps_back = newest and charge.now < (at := newest.number("at") or 0) and not has_start(charge.now, at)
    return newest if newest and steps_back and _ran_on(newest, charge) else None


def _line_of_late_call(ledger: Ledger, charge: Charge) -> Tree | None:
    """Find the run of a call whose start is a few seconds off, because it or that run's calls reached us late.

    A second terminal has such a start too. But that begins at the duration that the host last saved, which is no
    longer than the duration at which the run began, and it cannot open a session that has had no reply.
    """
    if charge.is_reopened or charge.start is None:
        return None
    duration = charge.now - charge.start
    for line in _latest_lines(ledger, charge):
        start = line.number("start") or 0
        first_duration = (line.number("first") or 0) - start
        has_run_on = duration > first_duration + START_WANDERS_SECONDS
        is_unused = not any([*charge.totals.values(), *amounts_in(line, "totals").values()])
        if abs(charge.start - start) <= _LATEST_SECONDS and (has_run_on or is_unused):
            # Lateness only ever moves a start forward, so the earlier one is nearer the truth.
            charge.start = min(charge.start, start)
            charge.now = charge.start + duration
            return line
    return None


def _ran_on(last: Tree, charge: Charge) -> bool:
    """Whether the session has lasted at least as long as it had at that line."""
    start, at = last.number("start"), last.number("at") or 0
    return start is not None and charge.start is not None and charge.now - charge.start > at - start - 0.001


def _rises(last: Tree | None, charge: Charge) -> tuple[Amounts, Amounts]:
    """What the call adds, and the run's totals after it."""
    sent = charge.totals
    if charge.follows_nothing and (not last or (charge.host.counts_by_process and not _ran_on(last, charge))):
        return {unit: amount for unit, amount in sent.items() if amount}, sent
    before = amounts_in(last, "totals") if last else {}
    fell = any(amount < before.get(unit, 0) for unit, amount in sent.items())
    if last and _starts_again(last, charge, fell):
        return {}, sent
    # A lower total is that of a call which was overtaken, or of another terminal.
    totals = before | {unit: max(amount, before.get(unit, 0)) for unit, amount in sent.items()}
    return {unit: totals[unit] - amount for unit, amount in before.items() if totals[unit] > amount}, totals


def _starts_again(last: Tree, charge: Charge, fell: bool) -> bool:
    moved = not charge.has_start(start := last.number("start"))
    if charge.host.restores_totals_late and moved and (charge.start or 0) < (start or 0):
        return not any(amounts_in(last, "totals").values())
    if charge.host.counts_by_process:  # its start says nothing, but a shorter duration does
        return fell and moved and not _ran_on(last, charge)
    if charge.is_reopened and (moved or fell):
        return True
    return fell and charge.names_process and _ran_on(last, charge)


def _append(ledger: Ledger, line: Mapping[str, object]) -> int:
    """The spare bytes that are left."""
    text, end = b"\n" + as_json(line).encode(), len(ledger.data.rstrip())
    if not end:
        if not files.write_private(ledger.path, as_json({"format": FORMAT}).encode() + text + b" " * SPARE_BYTES):
            raise OSError(f"{ledger.path} cannot be written")
        return SPARE_BYTES
    descriptor = files.open_private(ledger.path)
    try:
        os.lseek(descriptor, end, os.SEEK_SET)
        files.write_all(descriptor, text)
    finally:
        os.close(descriptor)
    return len(ledger.data) - end - len(text)


def as_json(line: Mapping[str, object]) -> str:
    """Write one line of the ledger, without its keys that have no value."""
    return json.dumps({key: value for key, value in line.items() if value is not None}, separators=(",", ":"))
