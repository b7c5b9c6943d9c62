"""What a call tells the other sessions: that it is live, what it has cost, and its reading of the quota.

The session's record is written last, so that whatever could not be shared is tried again at its next call.
"""

from statusline_theme import earlier_versions
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.sources.sessions.ledger import runs, upkeep
from statusline_theme.sources.sessions.ledger.file import LOCK, LedgerError, amounts_in
from statusline_theme.sources.sessions.others.model import Fingerprint, Record
from statusline_theme.sources.sessions.others.records import (
    backdate_sessions_of,
    every_record,
    live_records,
    remove_ended,
)
from statusline_theme.sources.sessions.quota.accounts import Accounts
from statusline_theme.sources.sessions.quota.readings import are_among, readings_in
from statusline_theme.sources.this_session import Session, is_same_start_time, record_key, start_time_of
from statusline_theme.system import files, processes, tmux
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock
from statusline_theme.system.store import Key

# The fields that other sessions see, by their names in `others.all`. The pane and the cost are added to these.
_SHOWN = {
    "id": "session.id",
    "host": "host.name",
    "profile": "host.profile",
    "dir": "dir.name",
    "name": "session.name",
    "branch": "git.branch",
    "model": "model.name",
    "state": "session.state",
    "needs_approval": "session.needs_approval",
    "waiting_for": "session.waiting_for",
    "percent": "context.percent",
}
# These move when the model replies, which is when a host gets a new reading of the quota.
_REPLY_FIELDS = ("session.api_duration", "session.output_tokens", "cost.usd")
# A change in one of these is progress too.
_OTHER_PROGRESS = ("session.state", "session.needs_approval", "session.lines_added", "session.lines_removed")
_LOCK_SECONDS = 0.05
_BACKGROUND_LOCK_SECONDS = 30
_REMEMBERED_PAYLOADS = 16
_LONGEST_MODEL_NAME = 80


class SessionUpdate:
    """What one call adds to the state that all sessions share: its record, its cost and its quota.

    `fields` are the payload's alone, and `before` is the session's record, if it has one.
    """

    def __init__(
        self,
        environment: Environment,
        host: Host,
        payload: Payload,
        fingerprint: Fingerprint,
        fields: Fields,
        now: float,
        before: Record | None,
    ) -> None:
        self._environment = environment
        self._host = host
        self._key = record_key(environment, host, fields)
        _, _, session, process_id = self._key
        earlier_fingerprints = before.get("fingerprints", []) if before else []
        process = before["process"] if before else None
        if process and not processes.is_running_here(environment, process):
            before = None
            # The session has been opened again.
        if not before or host.counts_by_process:
            found = processes.of_host(environment, process_id)
            if found != process:
                before = None
            process = found
        self._before = before
        shown_cost = amounts_in(fields, "cost")
        totals = dict(shown_cost)
        if "usd" in totals:
            totals["usd"] += host.unshown_usd(payload)
        reply = [fields.get(name) for name in _REPLY_FIELDS]
        if reply == [None] * len(reply):
            # A rewind moves the tokens too, so they count only where there is nothing better.
            reply = [fields.get("context.tokens")]
        figures = [totals, fields.get("context.tokens"), *map(fields.get, _OTHER_PROGRESS)]
        self._replied = before is not None and before["reply"] != reply
        progressed_at = now
        if before and not self._replied and before["figures"] == figures:
            progressed_at = before["active_at"]
        waiting_since = None
        if fields.flag("session.needs_approval"):
            # The wait keeps its own start, since a subagent's progress during it moves `active_at`.
            earlier_start = before.get("waiting_since") if before else None
            waiting_since = earlier_start or now
        folders = fields.text("dir.project"), fields.text("dir.path"), fields.text("git.worktree")
        project = before.get("project") if before and before.get("folders") == folders else None
        if not project and any(totals.values()):
            # This loads the code for repositories, which most calls of a theme without git can do without.
            from statusline_theme.sources.sessions.ledger.projects import project_of

            project = project_of(environment, host, payload, fields, now)
        shown = {name: fields.get(field) for name, field in _SHOWN.items()}
        self._model = fields.text("model.name")
        self._record: Record = {
            "host": host.name,
            "session": session,
            "process": process,
            "is_parallel": host.has_parallel_sessions,
            "variables": host.session_variables(environment),
            "state_file": host.state_file(environment),
            "tmux_server": tmux.server_of(environment),
            "folders": folders,
            "project": project,
            "payload": payload.sent,
            "fingerprints": [fingerprint, *earlier_fingerprints][:_REMEMBERED_PAYLOADS],
            "at": now,
            "active_at": progressed_at,
            "waiting_since": waiting_since,
            "shown": {**shown, "pane": tmux.pane_of(environment), **shown_cost},
            "figures": figures,
            "reply": reply,
            "readings": readings_in(fields),
            "totals": totals,
            "start": start_time_of(fields, now),
        }
        # Where no process is named, a second terminal with the session open has the same record.
        self._is_behind = False
        if not process_id and not host.counts_by_process:
            is_behind = Session(environment, host, "news", fields, environment.sessions).is_behind
            self._is_behind = is_behind and before is not None

    def share(self) -> bool:
        """Store the update. Return whether it brought the account's newest reading of the quota."""
        is_newest = self.share_within(_LOCK_SECONDS)
        if is_newest is None:
            self._environment.in_background(self.share_within, _BACKGROUND_LOCK_SECONDS)
        return bool(is_newest)

    def share_within(self, wait: float) -> bool | None:
        """Store the update, and return whether it brought the newest reading of the quota.

        Return None, with nothing stored, if other sessions hold the lock for more than `wait` seconds.
        """
        with Lock(self._environment.state, LOCK) as lock:
            if not lock.acquire(wait):
                return None
            needs_tidying = self._add_cost()
            is_newest = self._add_quota()
        self._save_record()
        if needs_tidying:
            self._environment.in_background(upkeep.compact_ledger, self._environment)
        return is_newest

    def _add_cost(self) -> bool:
        """Record this call's cost. Return whether the ledger needs tidying."""
        before = self._before
        record = self._record
        same_start = before is not None and is_same_start_time(record["start"], before["start"])
        is_same_run = same_start or self._host.counts_by_process
        is_unchanged = before and is_same_run and before["totals"] == record["totals"]
        if not record["totals"] or (before and is_unchanged and not earlier_versions.is_earlier_record(before)):
            return False
        key: Key = self._key
        if self._host.counts_by_process:
            key = (*key[:3], record["process"] or "unknown")
        charge = runs.Charge(self._host, key, record["totals"], record["start"], record["at"])
        charge.project = record["project"]
        charge.model = self._model and self._model[:_LONGEST_MODEL_NAME]
        if before is None:
            charge.is_reopened = True
        elif self._host.counts_by_process:
            charge.follows_empty_call = not before["totals"]
        elif same_start:
            charge.follows_empty_call = not any([before["totals"], *before["reply"], before["shown"]["percent"]])
        elif record["process"]:
            # That process may have been in another session meanwhile.
            charge.is_reopened = self._environment.live.path_of(self._key) not in live_records(self._environment)
        try:
            return runs.add_charge(self._environment, charge)
        except LedgerError:
            # Trying again would not help, and `doctor` tells of it.
            return False

    def _add_quota(self) -> bool:
        """Record this call's reading of the quota. Return whether it is the newest."""
        sent = self._record["readings"]
        if not sent or self._is_behind:
            return False
        earlier = [self._before] if self._before else self._records_of_same_process()
        if not self._replied and any(are_among(sent, record["readings"]) for record in earlier):
            return False
        return Accounts(self._environment, self._host, self._record["at"]).add(sent, self._replied)

    def _records_of_same_process(self) -> list[Record]:
        """Find the sessions that this one follows. After `/clear`, the host goes on repeating their last reading."""
        process = self._record["process"]
        records = every_record(self._environment).values()
        return [record for record in records if process and record["process"] == process]

    def _save_record(self) -> None:
        """Save the session's record as the latest of its process. A new session also clears out ended ones."""
        environment = self._environment
        process = self._record["process"]
        may_follow_another = not self._before or not is_same_start_time(self._record["start"], self._before["start"])
        if process and may_follow_another:
            backdate_sessions_of(environment, process)
        if not self._before:
            remove_ended(environment)
        if not self._is_behind:
            environment.live.save(self._key, self._record)
        files.touch(environment.live.path_of(self._key), environment.clock())
