"""Reads the sessions' records, tells which sessions are live, and removes the records of ended ones."""

from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.system import files, processes
from statusline_theme.system.environment import Environment, Process

# A session whose process is unknown, or on another machine, is live for this long after a call.
_QUIET_SECONDS = 50
# The record of one that is not live stays for this long, in case it is only idle and calls again.
_KEPT_HERE_SECONDS = 600
_KEPT_WITHOUT_PROCESS_SECONDS = 86400
# A session outside this container, or on another machine, makes no call for as long as it waits for the user.
_KEPT_ELSEWHERE_SECONDS = 7 * 86400
_MOST_NOT_LIVE = 24
_MOST_ELSEWHERE = 100


def every_record(environment: Environment) -> dict[str, Record]:
    """Return every session's record, live or not, by the path of its file."""
    return environment.live.entries("session")


def live_records(environment: Environment) -> dict[str, Record]:
    """Return the records of the sessions that are still open, by the path of each one's file."""
    return live_among(every_record(environment), environment.clock())


def remove_ended(environment: Environment) -> None:
    """Remove the records that are no longer needed. However many sessions are live, they all stay."""
    records = every_record(environment)
    now = environment.clock()
    not_live = set(environment.live.paths_of("session")) - live_among(records, now).keys()
    elsewhere = []
    others = []
    for path in sorted(not_live, key=_last_call_at, reverse=True):
        process = records[path]["process"] if path in records else None
        quiet_seconds = now - _last_call_at(path)
        if not process:
            others.append(path)
            is_over = quiet_seconds > _KEPT_WITHOUT_PROCESS_SECONDS
        elif process[0] == processes.here():
            others.append(path)
            is_over = quiet_seconds > _KEPT_HERE_SECONDS or not processes.is_running(process)
        else:
            elsewhere.append(path)
            is_over = quiet_seconds > _KEPT_ELSEWHERE_SECONDS
        if is_over:
            files.remove(path)
    for path in others[_MOST_NOT_LIVE:] + elsewhere[_MOST_ELSEWHERE:]:
        files.remove(path)


def backdate_sessions_of(environment: Environment, process: Process) -> None:
    """Make a process's records older than this call. They seem newer if the clock has been put back since."""
    just_before = environment.clock() - 0.01
    for path, record in every_record(environment).items():
        if record["process"] == process and _last_call_at(path) > just_before:
            files.touch(path, just_before)


def live_among(records: dict[str, Record], now: float) -> dict[str, Record]:
    """Return those of the records whose sessions are still open.

    On most hosts a process has only one open session, the one that called last, since `/clear` begins another.
    """
    here = processes.here()
    by_process: dict[object, str] = {}
    for path, record in records.items():
        process = record["process"]
        if process and process[0] == here:
            is_open = processes.is_running(process)
        else:
            is_open = abs(now - _last_call_at(path)) < _QUIET_SECONDS
        if not is_open:
            continue
        key = (record["host"], process if process and not record.get("is_parallel") else path)
        if key not in by_process or _last_call_at(path) > _last_call_at(by_process[key]):
            by_process[key] = path
    return {path: records[path] for path in by_process.values()}


def _last_call_at(path: str) -> float:
    """Return when the session last called."""
    return files.modified_at(path) or 0
