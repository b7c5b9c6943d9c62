"""Which of the sessions that have a record are live."""

from __future__ import annotations

from statusline_theme.system import files, processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.others.model import Record
    from statusline_theme.system.environment import Environment

# A session whose process is unknown, or on another machine, is live for this long after a call.
_QUIET_SECONDS = 50
# The record of one that is not live stays for a while, in case it is only idle and calls again.
_KEPT_SECONDS, _KEPT_WITHOUT_PROCESS_SECONDS = 600, 86400
_MOST_NOT_LIVE = 24


def every_record(environment: Environment) -> dict[str, Record]:
    """By the path of its file."""
    return environment.live.entries("session")


def live_records(environment: Environment) -> dict[str, Record]:
    return live_among(every_record(environment), environment.clock())


def remove_ended(environment: Environment) -> None:
    """However many are live, they all stay."""
    records, now = every_record(environment), environment.clock()
    others = {*environment.live.paths_of("session")} - live_among(records, now).keys()
    for number, path in enumerate(sorted(others, key=_called, reverse=True)):
        process = records[path]["process"] if path in records else None
        has_ended = process and process[0] == processes.here() and not processes.is_running(process)
        seconds = _KEPT_SECONDS if process else _KEPT_WITHOUT_PROCESS_SECONDS
        if has_ended or number >= _MOST_NOT_LIVE or now - _called(path) > seconds:
            files.remove(path)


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
    stamp = files.stamp(path)
    return stamp[0] / 1e9 if stamp else 0
