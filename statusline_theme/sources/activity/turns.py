"""The turns source: how long a session has waited for the user, and how long its last turn took.

No host sends either, so this source notes when the session changes between working, waiting and being idle.
"""

from typing import Literal, NamedTuple, TypedDict

from statusline_theme.hosts.fields.field import Field
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.sources.activity.claude_state import read_state
from statusline_theme.sources.activity.source import SOURCE as ACTIVITY
from statusline_theme.sources.activity.source import report_of
from statusline_theme.sources.base import Query, Source
from statusline_theme.system import files
from statusline_theme.values import Facts

Phase = Literal["idle", "working", "waiting"]

# A piped host calls every few seconds while it shows a session. After a longer gap, the turn's end went unseen.
_LONGEST_GAP_SECONDS = 60


class Turn(TypedDict):
    """What is kept of a session's latest turn."""

    phase: Phase
    # When that phase began, and about when it was last seen.
    since: float
    seen_at: float
    # The seconds of work in the turn's earlier phases.
    worked: float


class _Observation(NamedTuple):
    """What a host tells of its session now. None stands for unknown."""

    state: str | None
    needs_approval: bool | None
    waiting_for: str | None
    # When that began, if the host says.
    since: float | None = None

    @property
    def phase(self) -> Phase | None:
        """The phase that the session is in."""
        if self.needs_approval:
            return "waiting"
        if self.state is None:
            return None
        return "idle" if self.state in ("idle", "error", "initializing", "authenticating") else "working"


class Turns(Source):
    """Times a session's waits and turns."""

    summary = "The times at which the session began to work, to wait or to be idle"
    fields = {
        "session.waited": Field("seconds", "How long it has been waiting for your approval or answer"),
        "session.last_turn": Field(
            "seconds", "How long the agent worked in its last turn, without its waits for you; absent during a turn"
        ),
    }

    def gather(self, query: Query) -> Facts:
        """Return the times, and also what the session waits for, so that an alert on that needs no other source."""
        if query.surface != "line":
            return {}
        before: Turn | None = query.last_state(self)
        observed = _observe(query)
        # What cannot be read just now has not changed. Otherwise an alert would sound again once it can.
        turn = _advance(query, before, observed) if observed else before
        if turn != before:
            query.keep_state(self, turn)
        if not turn:
            return {}
        has_ended = turn["phase"] == "idle" and turn["worked"] > 0
        return {
            # The activity source may have told already, and knows better from the transcript.
            "session.waiting_for": query.fields.text("session.waiting_for") or (observed and observed.waiting_for),
            "session.needs_approval": observed.needs_approval if observed else turn["phase"] == "waiting",
            "session.waited": max(query.now - turn["since"], 0) if turn["phase"] == "waiting" else None,
            "session.last_turn": turn["worked"] if has_ended else None,
        }

    def sample(self, query: Query) -> Facts:
        """Return made-up times that suit the sample's state."""
        return {
            "session.waited": 12 if query.fields.flag("session.needs_approval") else None,
            "session.last_turn": 190 if query.fields.text("session.state") == "idle" else None,
        }


def _observe(query: Query) -> _Observation | None:
    """Read the session's state from the cheapest place that has it: the state file, the log, or the payload.

    Return None if it is hidden for the moment, as while a file is half written or the user has a menu open.
    """
    if state_file := query.host.state_file(query.environment):
        state = read_state(state_file, query.fields.text("session.id"))
        if state.name:
            return _Observation(state.name, state.needs_approval, state.waiting_for, state.since)
        # Old versions write no state file, or one without a status.
        is_old_version = state.needs_approval is None and (state.run_started or not files.stamp(state_file))
        if not is_old_version:
            return None
    if not ACTIVITY.serves(query.host.name):
        return _observation_in(query.fields)
    report = report_of(query)
    if not report or not report.is_understood():
        return None
    logged = Fields({})
    logged.update(report.facts(query.now))
    return _observation_in(logged, report.asked_at() if logged.flag("session.needs_approval") else None)


def _observation_in(fields: Fields, since: float | None = None) -> _Observation:
    """Return what the fields of a payload or of a log say of the session's state."""
    state = fields.text("session.state")
    return _Observation(state, fields.flag("session.needs_approval"), fields.text("session.waiting_for"), since)


def _advance(query: Query, before: Turn | None, observed: _Observation) -> Turn | None:
    """Return the turn as it is now, or None if the host cannot say whether one is under way."""
    now = query.now
    phase = observed.phase
    if not phase:
        return None
    since = observed.since
    if since and since > now + 1:  # The clock has been put back.
        since = None
    if before and _is_interrupted(query, before):
        before = None
    if not before:
        return {"phase": phase, "since": since or now, "seen_at": now, "worked": 0}
    turn = before.copy()
    if phase != before["phase"]:
        turn = {"phase": phase, "since": since or now, "seen_at": now, "worked": before["worked"]}
        if before["phase"] == "idle":
            turn["worked"] = 0
        elif before["phase"] == "working":
            turn["worked"] += max(turn["since"] - before["since"], 0)
    elif phase == "waiting":
        # One wait can follow another with no call between them.
        turn["since"] = since or min(before["since"], now)
    elif phase == "working" and now - before["seen_at"] > _LONGEST_GAP_SECONDS / 2:
        turn["seen_at"] = now
    return turn


def _is_interrupted(query: Query, turn: Turn) -> bool:
    """Whether a piped host stopped showing the session during its work, as when it was closed and later resumed."""
    is_long_ago = query.now - turn["seen_at"] > _LONGEST_GAP_SECONDS
    return isinstance(query.host, PipedHost) and turn["phase"] == "working" and is_long_ago


SOURCE = Turns()
