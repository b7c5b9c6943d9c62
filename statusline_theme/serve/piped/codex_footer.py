"""Gives Codex CLI its footer. Codex reads every second, so most reads get the tree that was drawn before."""

import json
import os
import time

from statusline_theme.serve.piped.codex_terminals import Terminals
from statusline_theme.serve.piped.resident import PipedResident
from statusline_theme.system import files
from statusline_theme.values import Value

_NO_FOOTER = "null"
# One terminal repeats an unchanged read after a whole second, so a quicker repeat comes from a second terminal.
_SOONEST_REPEAT_SECONDS = 0.7
# A search for terminals looks at every process, so two that go on sharing a thread cause one only this often.
_SECONDS_BETWEEN_SEARCHES = 30


class Footer:
    """The footer of one thread."""

    def __init__(self, words: list[str], launcher: str) -> None:
        # Our parent is a server that all terminals share, so this process itself stands for the session.
        self._resident = PipedResident(words, launcher, owner_id=os.getpid())
        self._terminals = Terminals()
        self._tree = _NO_FOOTER
        # The tree was drawn from these.
        self._snapshot: Value = None
        self._columns: int | None = None
        # These are on `time.monotonic`.
        self._read_at = 0.0
        self._refresh_at = 0.0
        self._may_search_at = 0.0
        self._has_refreshed = False

    def tree(self, snapshot: Value) -> str:
        """Return the tree for a read, as JSON."""
        if snapshot is None:
            return _NO_FOOTER
        self._update(snapshot)
        return self._tree

    def after_read(self) -> None:
        """Follow an upgrade, now that Codex has its answer and will not ask again for a second."""
        if self._has_refreshed:
            self._resident.restart_if_upgraded()

    def close(self) -> None:
        """Note that no terminal shows the thread any more. The next read may come from another one."""
        if record := self._resident.record_file():
            files.remove(record)
        self._forget_terminals()

    def _forget_terminals(self) -> None:
        """Have the terminals searched for, and the tree drawn again, without delay."""
        self._terminals.forget()
        self._refresh_at = 0

    def _update(self, snapshot: Value) -> None:
        """Draw the tree again if the snapshot or the width has changed, or a refresh is due."""
        now = time.monotonic()
        has_second_reader = snapshot == self._snapshot and now - self._read_at < _SOONEST_REPEAT_SECONDS
        if has_second_reader and now >= self._may_search_at:
            self._may_search_at = now + _SECONDS_BETWEEN_SEARCHES
            self._forget_terminals()
        self._read_at = now
        self._has_refreshed = now >= self._refresh_at
        if self._has_refreshed:
            self._terminals.update()
        columns = self._terminals.columns()
        if not self._has_refreshed and snapshot == self._snapshot and columns == self._columns:
            return
        variables = {"COLUMNS": str(columns or ""), **self._terminals.variables()}
        lines = self._resident.draw(json.dumps(snapshot).encode(), variables)
        self._tree = lines[0] if lines else _NO_FOOTER
        self._snapshot = snapshot
        self._columns = columns
        self._refresh_at = now + self._resident.refresh_seconds()
