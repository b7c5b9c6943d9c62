"""One record for each session that has called lately. The time of its file is that of the session's last call."""

from __future__ import annotations

from statusline_theme.system import files, processes
from statusline_theme.system.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from statusline_theme.fields.readings import Reading
    from statusline_theme.fields.tree import Fields
    from statusline_theme.hosts.base import Host
    from statusline_theme.system.environment import Environment
    from statusline_theme.system.processes import Process
    from statusline_theme.system.store import Key
    from statusline_theme.values import Value

    class Record(TypedDict):
        """As of the session's last call that had anything new."""

        host: str
        session: str | None
        process: Process | None
        # The host's variables that say where the session's files are, and the file that tells its state.
        variables: dict[str, str]
        state_file: str | None
        payload: bytes
        at: float
        # When the agent's figures last moved.
        active_at: float
        # As a member of `others.all`.
        shown: dict[str, Value]
        # What the next call is compared with.
        figures: list[Value]
        reply: list[Value]
        readings: list[Reading]
        totals: dict[str, float]
        start: float | None


# A session whose process is unknown, or on another machine, is live for this long after a call.
_QUIET_SECONDS = 50
# The record of one that is not live stays for a while, in case it is only idle and calls again.
_KEPT_SECONDS, _KEPT_WITHOUT_PROCESS_SECONDS = 600, 86400
_MOST_NOT_LIVE = 24


class Records(Store):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment.live_folder)
        self._environment = environment

    def every(self) -> dict[str, Record]:
        """By the path of its file."""
        return self.entries("session")

    def live(self, records: dict[str, Record] | None = None) -> dict[str, Record]:
        """A process has one session, the one that called last: `/clear` begins another."""
        records, here, now = self.every() if records is None else records, processes.here(), self._environment.clock()
        by_process: dict[object, str] = {}
        for path, record in records.items():
            process = record["process"]
            is_visible = process is not None and process[0] == here
            if processes.is_running(process) if process and is_visible else abs(now - _called(path)) < _QUIET_SECONDS:
                earlier = by_process.setdefault(key := (record["host"], process or path), path)
                if earlier != path and _called(path) > _called(earlier):
                    by_process[key] = path
        return {path: records[path] for path in by_process.values()}

    def make_room(self, key: Key) -> None:
        """However many are live, they all stay."""
        records, now = self.every(), self._environment.clock()
        live = self.live(records)
        others = sorted([path for path in self.paths_of("session") if path not in live], key=_called, reverse=True)
        for number, path in enumerate(others):
            process = records[path]["process"] if path in records else None
            has_ended = process and process[0] == processes.here() and not processes.is_running(process)
            seconds = _KEPT_SECONDS if process else _KEPT_WITHOUT_PROCESS_SECONDS
            if has_ended or number >= _MOST_NOT_LIVE or now - _called(path) > seconds:
                files.remove(path)


def _called(path: str) -> float:
    stamp = files.stamp(path)
    return stamp[0] / 1e9 if stamp else 0


def key_of(environment: Environment, host: Host, fields: Fields) -> tuple[str, str, str | None, str | None]:
    return "session", host.name, fields.text("session.id", "dir.path"), host.process_id(environment)


def own_record(environment: Environment, host: Host, fields: Fields) -> Record | None:
    record: Record | None = Records(environment).load(key_of(environment, host, fields))
    return record
