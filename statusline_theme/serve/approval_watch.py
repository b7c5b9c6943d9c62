"""Sounds an alert on a wait for approval while the host is silent. Claude Code makes no call while it asks."""

import math
import time

from statusline_theme.engine import Result
from statusline_theme.serve import alerts
from statusline_theme.system import files

# This is shorter than a wait must last to sound, so each wait is first seen as one that is still too new. That makes
# the alert ready again, even if the wait before it ended unseen.
_LOOK_SECONDS = 1.5


class ApprovalWatch:
    """Looks at the state file of the session that called last, if an alert reads whether it waits."""

    def __init__(self) -> None:
        self._line: Result | None = None
        self._state_file = ""
        self._stamp: files.Stamp = None
        # Both are on `time.monotonic`. The second is when the present wait will have lasted long enough.
        self._next_look = math.inf
        self._wait_is_due = math.inf

    def follow(self, line: Result) -> None:
        """Watch the session of this call."""
        state_file = line.host.state_file(line.query.environment)
        if not state_file or not any(map(alerts.reads_wait, line.settings.config["alerts"])):
            self._line = None
            self._next_look = self._wait_is_due = math.inf
            return
        self._line = line
        self._state_file = state_file
        self._next_look = min(self._next_look, time.monotonic() + _LOOK_SECONDS)

    def seconds_to_next_look(self) -> float:
        """Return the seconds until the state file is to be read or a wait falls due, whichever is sooner."""
        return max(min(self._next_look, self._wait_is_due) - time.monotonic(), 0)

    def look(self) -> bool:
        """Look at the state file if it is time to. Return whether the alerts may have changed."""
        if self.seconds_to_next_look() > 0:
            return False
        now = time.monotonic()
        self._next_look = now + _LOOK_SECONDS
        earlier_stamp = self._stamp
        self._stamp = files.stamp(self._state_file)
        return self._stamp != earlier_stamp or now >= self._wait_is_due

    def sound_alerts(self) -> None:
        """Evaluate the alerts for the session as it is now, and start those that have become true."""
        self._wait_is_due = math.inf
        if self._line:
            line = self._line.renewed_for_alerts()
            seconds_left = alerts.sound_alerts(line)
            if seconds_left:
                self._wait_is_due = time.monotonic() + seconds_left
