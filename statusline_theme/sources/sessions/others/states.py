"""What another session is doing now. Its host may not be calling its line, least of all while it asks for approval."""

from statusline_theme.sources.activity import logs
from statusline_theme.sources.activity.claude_state import read_state
from statusline_theme.sources.activity.source import report_of
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.sources.sessions.others.queries import query_of
from statusline_theme.system import files, processes
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

# A log's path, its stamp, when it was read, and the fields of `other` that it gave.
LogState = tuple[str, files.Stamp, float, Facts]

_STATE_KEYS = ("state", "needs_approval", "waiting_for")
_LOG_STATES_KEY = ("looks",)
_LOGGING_HOSTS = ("copilot", "qwen")
# A log that has not changed can still come to mean that the host has stopped working.
_REREAD_SECONDS = 20


def describe_sessions(
    environment: Environment, records: dict[str, Record], now: float, wait: float
) -> dict[str, dict[str, Value]]:
    """Describe each session as a member of `others.all`, by the path of its record. `Labels` completes that.

    Those that wait come first, the longest wait at the top. The rest follow by their last progress, the latest first.
    """
    logged = {path: record for path, record in records.items() if record["host"] in _LOGGING_HOSTS}
    log_states = _log_states(environment, logged, now, wait) if logged else {}
    found: dict[str, dict[str, Value]] = {}
    for path, record in sorted(records.items(), key=lambda item: -item[1]["active_at"]):
        shown = dict(record["shown"])
        process = record["process"]
        if process and process[0] == processes.here():
            shown["pid"] = process[1]
        waiting_since = record.get("waiting_since")
        if state_file := record["state_file"]:
            state = read_state(state_file, record["session"])
            shown["state"] = state.name
            shown["needs_approval"] = state.needs_approval
            shown["waiting_for"] = state.waiting_for
            waiting_since = state.since
        elif path in log_states:
            _, stamp, _, from_log = log_states[path]
            shown |= from_log
            waiting_since = _written_at(stamp)
        if shown.get("needs_approval"):
            shown["waiting_for"] = shown.get("waiting_for") or "approval"
            shown["waited"] = max(int(now - (waiting_since or record["active_at"])), 0)
        found[path] = {name: value for name, value in shown.items() if value is not None}
    return dict(sorted(found.items(), key=lambda item: _longest_wait_first(item[1])))


def _longest_wait_first(shown: dict[str, Value]) -> int:
    """Return a sort key that puts the longest wait first, and sessions that do not wait last."""
    waited = shown.get("waited")
    return -waited if isinstance(waited, int) else 1


def may_wait(record: Record) -> bool:
    """Whether a session might be waiting for the user. Only a state file that says otherwise rules it out."""
    state = record["state_file"] and files.read(record["state_file"], 65536, follow=True)
    return not state or b'"waiting"' in state


def _written_at(stamp: files.Stamp) -> float | None:
    """Return the time in a file's stamp in epoch seconds, or None for a missing file."""
    return stamp[0] / 1e9 if stamp else None


def _log_states(environment: Environment, records: dict[str, Record], now: float, wait: float) -> dict[str, LogState]:
    """Return the state that each session's log shows. All sessions share these, so each change is read once."""
    before: dict[str, LogState] = environment.cache.load(_LOG_STATES_KEY) or {}
    states = {path: state for path, state in before.items() if 0 <= now - state[2] < _REREAD_SECONDS}
    for path, record in records.items():
        if path in states:
            log, stamp, _, _ = states[path]
            if files.stamp(log) == stamp:
                continue
        states[path] = _read_log_state(environment, record, now, wait / len(records))
    if states != before:
        environment.cache.save(_LOG_STATES_KEY, states)
    return states


def _read_log_state(environment: Environment, record: Record, now: float, wait: float) -> LogState:
    """Read another session's log, as a render of that session would, to learn what it is doing."""
    report = report_of(query_of(environment, record, now, wait))
    if not report or not report.is_understood():
        return "", None, now, dict.fromkeys(_STATE_KEYS)
    facts = report.facts(now)
    logged = {key: facts.get(f"session.{key}") for key in _STATE_KEYS}
    return report.log, logs.stamp_when_read(environment, report.log), now, logged
