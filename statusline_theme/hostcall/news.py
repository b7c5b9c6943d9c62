"""What a call tells the other sessions: that it is live, what it has cost, and its reading of the quota.

A timer's refresh has no news, and only moves the time of its record. The record is written last, so that whatever
could not be shared is still news at the next call.
"""

from __future__ import annotations

from statusline_theme.fields.readings import are_among, readings_in
from statusline_theme.sources import quota
from statusline_theme.sources.ledger.file import LOCK, UNITS, LedgerError, amounts_in
from statusline_theme.sources.others.records import Records, key_of
from statusline_theme.sources.session import Session
from statusline_theme.system import files, processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.readings import Reading
    from statusline_theme.fields.tree import Fields
    from statusline_theme.hosts.base import Host
    from statusline_theme.sources.ledger.runs import Charge
    from statusline_theme.sources.others.records import Record
    from statusline_theme.system.environment import Environment
    from statusline_theme.system.store import Key

# By their names in `others.all`.
_SHOWN = {
    "host": "host.name",
    "profile": "host.profile",
    "dir": "dir.name",
    "name": "session.name",
    "state": "session.state",
    "needs_approval": "session.needs_approval",
    "percent": "context.percent",
    **{unit: f"cost.{unit}" for unit in UNITS},
}
# These move when the model replies, which is when a host gets a new reading of the quota.
_REPLY = ("session.api_duration", "session.output_tokens", "cost.usd", "context.tokens")
# What else `render --last` would show wrongly from an earlier payload.
_SETTINGS = ("model.label", "model.effort", "session.mode", "session.vim", "dir.path", "pr.number", "pr.review")
# A start that is worked out from a duration wanders by up to a second.
_SAME_START_SECONDS = 2
_LOCK_SECONDS, _BACKGROUND_LOCK_SECONDS = 0.05, 30


def record_of(environment: Environment, host: Host, sent: bytes, fields: Fields, now: float) -> Record:
    """Made before the sources add to the fields. Its process is still to be found."""
    duration = fields.number("session.duration")
    return {
        "host": host.name,
        "session": fields.text("session.id", "dir.path"),
        "process": None,
        "variables": host.session_variables(environment),
        "state_file": host.state_file(environment),
        "payload": sent,
        "at": now,
        "active_at": now,
        "shown": {name: fields.get(field) for name, field in _SHOWN.items()},
        "figures": [*map(fields.get, host.running_totals + _SETTINGS)],
        "reply": [*map(fields.get, _REPLY)],
        "readings": readings_in(fields),
        "totals": amounts_in(fields, "cost"),
        "start": None if duration is None else now - duration,
    }


def share_news(environment: Environment, host: Host, fields: Fields, record: Record) -> bool:
    """Says whether the call brought the account's newest reading of the quota."""
    records, key = Records(environment), key_of(environment, host, fields)
    before: Record | None = records.load(key)
    process = before and before["process"]
    if process and not (process[0] == processes.here() and processes.is_running(process)):
        before = None  # the session has been opened again
    if before and _has_same_start(before, record) and _says_the_same(before, record):
        files.touch(records.path_of(key), environment.clock())
        return False
    # With a history of its own, since the sources may or may not have noted this call in theirs.
    session = Session(environment, host, "news", fields, live=True)
    if before and session.is_behind:  # another terminal has the same session open, and has gone further
        files.touch(records.path_of(key), environment.clock())
        return False
    replied = before is not None and before["reply"] != record["reply"]
    if before:
        record["process"] = before["process"]
        record["active_at"] = record["at"] if session.active else before["active_at"]
    else:
        record["process"] = processes.with_id(key[3]) if key[3] else processes.caller(environment)
    is_news = replied or not before or not are_among(record["readings"], before["readings"])
    news = host, key, record, _charge(records, key, host, before, record), record["readings"] * is_news, replied
    if (is_newest := _share(environment, *news, _LOCK_SECONDS)) is None:
        environment.in_background(_share, environment, *news, _BACKGROUND_LOCK_SECONDS)
    return bool(is_newest)


def _has_same_start(before: Record, record: Record) -> bool:
    return not record["totals"] or abs((before["start"] or 0) - (record["start"] or 0)) <= _SAME_START_SECONDS


def _says_the_same(before: Record, record: Record) -> bool:
    return (
        before["figures"] == record["figures"]
        and before["reply"] == record["reply"]
        and before["shown"] == record["shown"]
        and are_among(record["readings"], before["readings"])
    )


def _charge(records: Records, key: Key, host: Host, before: Record | None, record: Record) -> Charge | None:
    if not record["totals"] or (before and before["totals"] == record["totals"] and _has_same_start(before, record)):
        return None
    from statusline_theme.sources.ledger.runs import Charge

    process = record["variables"].get(host.process_variable or "")
    charge = Charge(host, record["session"], process, record["totals"], record["start"], record["at"])
    if before is None:
        charge.is_reopened = True
    elif not _has_same_start(before, record):  # perhaps its process has been in another session meanwhile
        charge.is_reopened = record["process"] is not None and records.path_of(key) not in records.live()
    else:
        charge.follows_nothing = not before["totals"] and not any(before["reply"])
    return charge


def _share(
    environment: Environment,
    host: Host,
    key: Key,
    record: Record,
    charge: Charge | None,
    readings: list[Reading],
    replied: bool,
    wait: float,
) -> bool | None:
    """Whether the readings are the newest. None if other sessions held the lock for too long."""
    from statusline_theme.system.lock import Lock

    records, is_newest, needs_tidying = Records(environment), False, False
    if charge or readings:
        with Lock(environment.state, LOCK) as lock:
            if not lock.acquire(wait):
                return None
            if charge:
                needs_tidying = _add_to_ledger(environment, charge)
            is_newest = bool(readings) and quota.share(environment, host, readings, replied, record["at"])
    if records.save(key, record):
        files.touch(records.path_of(key), environment.clock())
    if needs_tidying:
        environment.in_background(_tidy, environment)
    return is_newest


def _add_to_ledger(environment: Environment, charge: Charge) -> bool:
    from statusline_theme.sources.ledger.runs import add

    try:
        return add(environment, charge)
    except LedgerError:  # trying again would not help, and `doctor` tells of it
        return False


def _tidy(environment: Environment) -> None:
    from statusline_theme.sources.ledger.upkeep import tidy

    tidy(environment)
