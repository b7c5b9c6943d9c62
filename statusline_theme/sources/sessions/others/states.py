"""What another session is doing now. Its host may not be calling its line, least of all while it asks for approval."""

from statusline_theme import hosts
from statusline_theme.hosts.fields.payload import parse_payload
from statusline_theme.sources.activity import logs
from statusline_theme.sources.activity.claude_state import read_state
from statusline_theme.sources.activity.source import report_of
from statusline_theme.sources.base import NO_GRANTS, Query
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

# A log, its stamp, when it was read, and the fields of `other` that it gave.
Look = tuple[str, files.Stamp, float, Facts]

_STATE_KEYS = ("state", "needs_approval", "waiting_for")
_LOOKS_KEY = ("looks",)
_LOGGING_HOSTS = ("copilot", "qwen")
# A log that has not changed can still come to mean that the host has stopped working.
_LOOK_SECONDS = 20


def described(environment: Environment, records: dict[str, Record], now: float, wait: float) -> list[dict[str, Value]]:
    """As the members of `others.all`: those that wait first, the longest first, and then by their last activity."""
    logged = {path: record for path, record in records.items() if record["host"] in _LOGGING_HOSTS}
    looks = _looks(environment, logged, now, wait) if logged else {}
    found: list[dict[str, Value]] = []
    for path, record in sorted(records.items(), key=lambda item: -item[1]["active_at"]):
        shown = dict(record["shown"])
        waiting_since = None
        if state_file := record["state_file"]:
            state = read_state(state_file, record["session"])
            shown["state"] = state.name
            shown["needs_approval"] = state.needs_approval
            shown["waiting_for"] = state.waiting_for
            waiting_since = state.waiting_since
        elif path in looks:
            _, stamp, _, from_log = looks[path]
            shown |= from_log
            waiting_since = _written_at(stamp)
        if shown.get("needs_approval"):
            shown["waiting_for"] = shown.get("waiting_for") or "approval"
            shown["waited"] = max(int(now - (waiting_since or record["active_at"])), 0)
        found.append({name: value for name, value in shown.items() if value is not None})
    return sorted(found, key=lambda shown: -waited if isinstance(waited := shown.get("waited"), int) else 1)


def may_wait(record: Record) -> bool:
    state = record["state_file"] and files.read(record["state_file"], 65536, follow=True)
    return not state or b'"waiting"' in state


def _written_at(stamp: files.Stamp) -> float | None:
    return stamp[0] / 1e9 if stamp else None


def _looks(environment: Environment, records: dict[str, Record], now: float, wait: float) -> dict[str, Look]:
    """All sessions share them, so that each change to a log is read once."""
    before: dict[str, Look] = environment.cache.load(_LOOKS_KEY) or {}
    looks = {path: look for path, look in before.items() if 0 <= now - look[2] < _LOOK_SECONDS}
    for path, record in records.items():
        if path not in looks or files.stamp(looks[path][0]) != looks[path][1]:
            looks[path] = _look(environment, record, now, wait / len(records))
    if looks != before:
        environment.cache.save(_LOOKS_KEY, looks)
    return looks


def _look(environment: Environment, record: Record, now: float, wait: float) -> Look:
    host, payload = hosts.named(record["host"]), parse_payload(record["payload"])
    theirs, fields = host.environment_with(environment, record["variables"]), host.fields(payload, now, "")
    # Live, so that the place in the log is kept. That is a cache, which the session itself shares.
    query = Query(theirs, host, "line", payload, fields, now, reads=(), grants=NO_GRANTS, live=True, wait=wait)
    if not (report := report_of(query)) or not report.is_understood():
        return "", None, now, dict.fromkeys(_STATE_KEYS)
    facts = report.facts(now)
    logged = {key: facts.get(f"session.{key}") for key in _STATE_KEYS}
    return report.log, logs.stamp_when_read(environment, report.log), now, logged
