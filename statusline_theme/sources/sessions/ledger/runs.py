"""Adds a call's cost to the ledger.

A run is one session in one process. Its first call sets the baseline, and only rises above that count as spent.
"""

import os
from collections.abc import Iterator, Mapping

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.sessions.ledger.file import (
    SPARE_BYTES,
    Amounts,
    Ledger,
    add_amounts,
    amounts_in,
    as_line,
    as_share,
    day_of,
    file_content,
)
from statusline_theme.sources.this_session import START_WANDERS_SECONDS, is_same_start_time
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import Key, digest

# On a busy machine, a call can reach us this long after the host made its payload.
_LATEST_SECONDS = 15


class Charge:
    """What one call says that its session has cost. `key` is the session's `record_key`."""

    def __init__(self, host: Host, key: Key, totals: Amounts, start: float | None, now: float) -> None:
        self.host = host
        # The run is named by a digest, since a session without an id goes by its folder, which must not be stored.
        self.run = digest(key[1:]).hex()
        self.names_process = key[-1] is not None
        self.totals = totals
        self.start = start
        self.now = now
        # Whether the session was closed, or left for another, since its last call.
        self.is_reopened = False
        # Whether its last call came before any reply, and so had no cost to tell.
        self.follows_empty_call = False
        # A rise is put down to these, where they are known.
        self.project: str | None = None
        self.model: str | None = None

    def started_at(self, start: float | None) -> bool:
        """Whether this call's session has that start time, as far as can be told."""
        return is_same_start_time(self.start, start)


def add_charge(environment: Environment, charge: Charge) -> bool:
    """Record a call's cost in the ledger. Return whether the file needs compacting.

    The caller must hold the lock. Raises OSError if nothing could be added.
    """
    ledger = Ledger(environment)
    day = day_of(charge.now)
    last = _last_line(ledger, charge) or _line_of_late_call(ledger, charge)
    rises, totals = _rises(last, charge)
    if last and not rises and totals == amounts_in(last, "totals") and charge.started_at(last.number("start")):
        return False
    line: dict[str, object] = {
        "run": charge.run,
        # Runs that share a digest are told apart by the time of their first call.
        "first": last.number("first") if last else charge.now,
        "at": charge.now,
        "start": charge.start,
        "totals": totals,
    }
    is_new_day = False
    if rises:
        spent = ledger.spent_on(day)
        is_new_day = not spent
        add_amounts(spent.setdefault(charge.host.name, {}), rises)
        share = as_share((charge.host.name, charge.project, charge.model), rises)
        line = {"day": day, "spent": spent, "shares": [share], **line}
    spare_bytes = _append(ledger, line)
    return ledger.needs_migration or spare_bytes < SPARE_BYTES // 4 or (is_new_day and b'"day"' in ledger.data)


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
        if charge.names_process or charge.started_at(line.number("start")):
            return line
    # A clock that steps back takes the start with it.
    newest = next(_latest_lines(ledger, charge), None)
    if not newest:
        return None
    written_at = newest.number("at") or 0
    has_stepped_back = charge.now < written_at and not is_same_start_time(charge.now, written_at)
    return newest if has_stepped_back and _has_lasted_as_long(newest, charge) else None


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


def _has_lasted_as_long(last: Tree, charge: Charge) -> bool:
    """Whether the session has lasted at least as long as it had at that line."""
    start = last.number("start")
    if start is None or charge.start is None:
        return False
    duration_then = (last.number("at") or 0) - start
    return charge.now - charge.start > duration_then - 0.001


def _rises(last: Tree | None, charge: Charge) -> tuple[Amounts, Amounts]:
    """Return what the call adds to the day's spending, and the run's totals after it."""
    sent = charge.totals
    is_new_run = not last or (charge.host.counts_by_process and not _has_lasted_as_long(last, charge))
    if charge.follows_empty_call and is_new_run:
        # The run is known to have begun at nothing, so all that it has spent counts.
        return {unit: amount for unit, amount in sent.items() if amount}, sent
    before = amounts_in(last, "totals") if last else {}
    fell = any(amount < before.get(unit, 0) for unit, amount in sent.items())
    if last and _is_new_baseline(last, charge, fell):
        return {}, sent
    # A lower total is that of a call which was overtaken, or of another terminal.
    totals = before | {unit: max(amount, before.get(unit, 0)) for unit, amount in sent.items()}
    rises = {unit: totals[unit] - amount for unit, amount in before.items() if totals[unit] > amount}
    return rises, totals


def _is_new_baseline(last: Tree, charge: Charge, fell: bool) -> bool:
    """Whether the call's totals are a new baseline for its run. `fell` is whether any total went down."""
    start = last.number("start")
    start_moved = not charge.started_at(start)
    if charge.host.restores_totals_late and start_moved and (charge.start or 0) < (start or 0):
        return not any(amounts_in(last, "totals").values())
    if charge.host.counts_by_process:
        # Such a host's start time says nothing, but a shorter duration does.
        return fell and start_moved and not _has_lasted_as_long(last, charge)
    if charge.is_reopened and (start_moved or fell):
        return True
    return fell and charge.names_process and _has_lasted_as_long(last, charge)


def _append(ledger: Ledger, line: Mapping[str, object]) -> int:
    """Write a line after the last one, making the file if need be. Return how many spare bytes are left."""
    text = as_line(line)
    if not ledger.data:
        if not files.write_private(ledger.path, file_content([], [text])):
            raise OSError(f"{ledger.path} cannot be written")
        return SPARE_BYTES
    descriptor = files.open_private(ledger.path)
    try:
        os.lseek(descriptor, ledger.start + len(ledger.data), os.SEEK_SET)
        files.write_all(descriptor, b"\n" + text)
    finally:
        os.close(descriptor)
    return ledger.spare_bytes - len(text) - 1
