"""Sounds the alerts on a wait, or on a turn's end, while the host is silent.

Claude Code makes no call while it asks, and Copilot CLI none that is sure to come soon. Each writes a file, though.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress

from statusline_theme.engine import Result
from statusline_theme.limits import LimitError
from statusline_theme.serve import alerts
from statusline_theme.system import files
from statusline_theme.system.deadline import Late
from statusline_theme.system.folder_watch import FolderWatch

# The hosts that have a state file or a log to watch.
WATCHED_HOSTS = ("claude", "copilot")
# This is shorter than a wait must last to sound, so each wait is first seen as one that is still too new. That makes
# the alert ready again, even if the wait before it ended unseen.
_LOOK_SECONDS = 1.5


class ApprovalWatch:
    """Looks at the state file or the log of the session that called last, if an alert reads what that tells.

    Where the system reports changes to files, it looks only after one, and calls `wake` to end the resident's sleep.
    """

    def __init__(self, wake: Callable[[], object]) -> None:
        self._line: Result | None = None
        self._file: str | None = None
        self._stamp: files.Stamp = None
        self._folder = FolderWatch(wake)
        # Both are on `time.monotonic`. The second is when the present wait will have lasted long enough.
        self._next_look = 0.0
        self._wait_is_due = math.inf

    def follow(self, line: Result, seconds_until_due: float | None) -> None:
        """Watch the session of this call, whose alerts may have to be evaluated again after some seconds."""
        self._line = line
        self._set_due(seconds_until_due)
        file = None
        if line.settings.config["alerts_follow_turns"]:
            file = line.host.state_file(line.query.environment) or line.host.log_file(line.query.payload)
        if file != self._file:
            self._file = file
            self._folder.stop()

    def seconds_to_next_look(self) -> float:
        """Return the seconds until the file is to be looked at or a wait falls due, whichever is sooner."""
        next_look = self._next_look if self._file and not self._folder.is_quiet else math.inf
        return max(min(next_look, self._wait_is_due) - time.monotonic(), 0)

    def look(self) -> bool:
        """Look at the file if it is time to. Return whether the alerts may have changed."""
        if self.seconds_to_next_look() > 0:
            return False
        now = time.monotonic()
        self._next_look = now + _LOOK_SECONDS
        earlier_stamp = self._stamp
        if self._file:
            self._folder.start(files.parent(self._file))
            self._stamp = files.stamp(self._file)
        return self._stamp != earlier_stamp or now >= self._wait_is_due

    def sound_alerts(self) -> None:
        """Evaluate the alerts for the session as it is now, and start those that have become true."""
        self._set_due(None)
        if self._line:
            with suppress(Late, LimitError):  # The host's next call reports these.
                self._set_due(alerts.sound_alerts(self._line.renewed_for_alerts()))

    def _set_due(self, seconds: float | None) -> None:
        """Note in how many seconds a wait falls due, or that none will."""
        self._wait_is_due = time.monotonic() + seconds if seconds else math.inf
