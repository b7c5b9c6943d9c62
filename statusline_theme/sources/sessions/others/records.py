"""Which of the sessions that have a record are live."""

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
    """By the path of its file."""
    return environment.live.entries("session")


def live_records(environment: Environment) -> dict[str, Record]:
    return live_among(every_record(environment), environment.clock())


def remove_ended(environment: Environment) -> None:
    """Remove the records that are no longer needed. However many sessions are live, they all stay."""
    records = every_record(environment)
    now = environment.clock()
    not_live = set(environment.live.paths_of("session")) - live_among(records, now).keys()
    elsewhere = []
    others = []
    for path in sorted(not_live, key=_called, reverse=True):
        process = records[path]["process"] if path in records else None
        quiet_seconds = now - _called(path)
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
        if record["process"] == process and _called(path) > just_before:
            files.touch(path, just_before)


def live_among(records: dict[str, Record], now: float) -> dict[str, Record]:
    """A process has one session, the one that called last: `/clear` begins another."""
    here = processes.here()
    by_process: dict[object, str] = {}
    for path, record in records.items():
        process = record["process"]
        if (
            processes.is_running(process)
            if process and process[0] == here
            else abs(now - _called(path)) < _QUIET_SECONDS
        ):
            earlier = by_process.setdefault(key := (record["host"], process or path), path)
            if earlier != path and _called(path) > _called(earlier):
                by_process[key] = path
    return {path: records[path] for path in by_process.values()}


def _called(path: str) -> float:
    """Return when the session last called."""
    return files.modified_at(path) or 0
