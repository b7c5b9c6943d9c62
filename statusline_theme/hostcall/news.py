"""What a call tells the other sessions: that it is live, what it has cost, and its reading of the quota.

The session's record is written last, so that whatever could not be shared is still news at its next call.
"""

from __future__ import annotations

from statusline_theme.sources.ledger import runs
from statusline_theme.sources.ledger.file import LOCK, LedgerError, amounts_in
from statusline_theme.sources.quota.accounts import Accounts
from statusline_theme.sources.quota.readings import are_among, readings_in
from statusline_theme.sources.session import Session, has_start, live_key, start_of
from statusline_theme.system import files, processes
from statusline_theme.system.lock import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.tree import Fields
    from statusline_theme.hosts.base import Host
    from statusline_theme.sources.others.model import Record
    from statusline_theme.system.environment import Environment
    from statusline_theme.system.store import Key

# By their names in `others.all`, which also has the cost.
_SHOWN = {
    "host": "host.name",
    "profile": "host.profile",
    "dir": "dir.name",
    "name": "session.name",
    "state": "session.state",
    "needs_approval": "session.needs_approval",
    "percent": "context.percent",
}
# These move when the model replies, which is when a host gets a new reading of the quota.
_REPLY = ("session.api_duration", "session.output_tokens", "cost.usd")
_OTHER_ACTIVITY = ("session.state", "session.needs_approval", "session.lines_added", "session.lines_removed")
_LOCK_SECONDS, _BACKGROUND_LOCK_SECONDS = 0.05, 30


class News:
    """`fields` are the payload's alone, and `before` is the session's record, if it has one."""

    def __init__(
        self, environment: Environment, host: Host, sent: bytes, fields: Fields, now: float, before: Record | None
    ) -> None:
        self._host, self._key = host, live_key(environment, host, fields)
        process = before["process"] if before else None
        if process and not processes.is_running_here(process):
            before = None  # the session has been opened again
        if not before or host.counts_by_process:
            found = processes.of_host(environment, self._key[3])
            before, process = before if found == process else None, found
        self._before = before
        totals, reply = amounts_in(fields, "cost"), [*map(fields.get, _REPLY)]
        if reply == [None] * len(reply):  # a rewind moves this too, so it counts only where there is nothing better
            reply = [fields.get("context.tokens")]
        figures = [totals, fields.get("context.tokens"), *map(fields.get, _OTHER_ACTIVITY)]
        self._replied = before is not None and before["reply"] != reply
        self._record: Record = {
            "host": host.name,
            "session": self._key[2],
            "process": process,
            "variables": host.session_variables(environment),
            "state_file": host.state_file(environment),
            "payload": sent,
            "at": now,
            "active_at": before["active_at"] if before and not self._replied and before["figures"] == figures else now,
            "shown": {**{name: fields.get(field) for name, field in _SHOWN.items()}, **totals},
            "figures": figures,
            "reply": reply,
            "readings": readings_in(fields),
            "totals": totals,
            "start": start_of(fields, now),
        }
        # Where no process is named, a second terminal with the session open has the same record.
        is_behind = not self._key[3] and Session(environment, host, "news", fields, live=True).is_behind
        self._is_behind = is_behind and before is not None and not host.counts_by_process

    def share(self, environment: Environment) -> bool:
        """Says whether the call brought the account's newest reading of the quota."""
        if (is_newest := _share(environment, self, _LOCK_SECONDS)) is None:
            environment.in_background(_share, environment, self, _BACKGROUND_LOCK_SECONDS)
        return bool(is_newest)

    def add_cost(self, environment: Environment) -> bool:
        """Says whether the ledger is due to be tidied."""
        before, record = self._before, self._record
        same_start = before is not None and has_start(record["start"], before["start"])
        is_same_run = same_start or self._host.counts_by_process
        if not record["totals"] or (before and is_same_run and before["totals"] == record["totals"]):
            return False
        key: Key = self._key
        if self._host.counts_by_process:
            key = (*key[:3], record["process"] or "unknown")
        charge = runs.Charge(self._host, key, record["totals"], record["start"], record["at"])
        if before is None:
            charge.is_reopened = True
        elif self._host.counts_by_process:
            charge.follows_nothing = not before["totals"]
        elif same_start:
            charge.follows_nothing = not any([before["totals"], *before["reply"], before["shown"]["percent"]])
        elif record["process"]:  # perhaps that has been in another session meanwhile
            from statusline_theme.sources.others.records import live_records

            charge.is_reopened = environment.live.path_of(self._key) not in live_records(environment)
        try:
            return runs.add(environment, charge)
        except LedgerError:  # trying again would not help, and `doctor` tells of it
            return False

    def add_quota(self, environment: Environment) -> bool:
        before, sent = self._before, self._record["readings"]
        if not sent or self._is_behind:
            return False
        earlier = [before] if before else self._of_same_process(environment)
        if not self._replied and any(are_among(sent, record["readings"]) for record in earlier):
            return False
        return Accounts(environment, self._host, self._record["at"]).add(sent, self._replied)

    def _of_same_process(self, environment: Environment) -> list[Record]:
        """After `/clear`, the host goes on repeating the reading that it had."""
        from statusline_theme.sources.others.records import every_record

        process = self._record["process"]
        return [record for record in every_record(environment).values() if process and record["process"] == process]

    def save_record(self, environment: Environment) -> None:
        if not self._before:
            from statusline_theme.sources.others.records import remove_ended

            remove_ended(environment)
        if not self._is_behind:
            environment.live.save(self._key, self._record)
        for path in (environment.live.path_of(self._key), environment.live.folder):
            files.touch(path, environment.clock())


def _share(environment: Environment, news: News, wait: float) -> bool | None:
    """None if other sessions held the lock for too long."""
    with Lock(environment.state, LOCK) as lock:
        if not lock.acquire(wait):
            return None
        needs_tidying, is_newest = news.add_cost(environment), news.add_quota(environment)
    news.save_record(environment)
    if needs_tidying:
        environment.in_background(_tidy, environment)
    return is_newest


def _tidy(environment: Environment) -> None:
    from statusline_theme.sources.ledger.upkeep import tidy

    tidy(environment)
