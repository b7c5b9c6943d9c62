"""Tells sessions apart: by their branches, and by a label for each."""

from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.sources.sessions.others.queries import query_of
from statusline_theme.sources.vcs.source import SOURCE as VERSION_CONTROL
from statusline_theme.system import processes, tmux
from statusline_theme.system.environment import Environment
from statusline_theme.values import Value


class Labels:
    """The branches and labels of all live sessions, each of which goes by the path of its record.

    A branch is read when it is first needed. Recording it would cost every call, and be out of date in an idle session.
    """

    def __init__(
        self, environment: Environment, records: dict[str, Record], now: float, wait: float, live: bool = True
    ) -> None:
        self._environment = environment
        self._records = records
        self._now = now
        self._wait_for_each = wait / max(len(records), 1)
        self._live = live
        self._branches: dict[object, Value] = {}

    def added_to(self, path: str, description: dict[str, Value]) -> dict[str, Value]:
        """Return a session's description with its `branch` and `label`, where those are known."""
        more = {"branch": self._branch(path), "label": self.label_of(path)}
        return description | {name: value for name, value in more.items() if value}

    def label_of(self, path: str) -> Value:
        """Return the first of a session's folder, name, branch and pane that no other has, or else its folder."""
        others = self._records.keys() - {path}
        for member in ("dir", "name", "branch", "pane"):
            value = self._member(path, member)
            if value and all(self._member(other, member) != value for other in others):
                return tmux.pane_name(str(value)) if member == "pane" else value
        return self._member(path, "dir")

    def _member(self, path: str, name: str) -> Value:
        """Return one member of a session's description."""
        return self._branch(path) if name == "branch" else self._records[path]["shown"].get(name)

    def _branch(self, path: str) -> Value:
        """Return the branch that a session's folder is on now, or else the one that its host last sent."""
        record = self._records[path]
        process = record["process"]
        sent = record["shown"].get("branch")
        if process and process[0] != processes.here():
            # The same path is another folder in a container, or on another machine.
            return sent
        folders = record.get("folders", path)
        if folders not in self._branches:
            query = query_of(self._environment, record, self._now, self._wait_for_each, self._live)
            self._branches[folders] = VERSION_CONTROL.gather(query).get("git.branch")
        return self._branches[folders] or sent
