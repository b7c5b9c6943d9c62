"""The file in which a running Claude Code says whether it is busy, idle or waiting."""

import re
from dataclasses import dataclass

from statusline_theme.sources.activity.side_files import read_json
from statusline_theme.system import files

# With `shell`, the turn is over and only a command runs on in the background.
_BUSY_BY_STATUS = {"idle": False, "shell": False, "busy": True, "waiting": True}
# This matches `permission prompt`, `sandbox request` and `worker request`. A question is `input needed`.
_APPROVAL = re.compile("permission|approve|request")


@dataclass
class HostState:
    """What Claude Code's state file says of its session. None stands for unknown."""

    run_started: float | None = None
    busy: bool | None = None
    needs_approval: bool | None = None
    # What the host waits for, `approval` or `answer`.
    waiting_for: str | None = None
    # When it became busy or idle, or began to wait.
    since: float | None = None

    @property
    def name(self) -> str | None:
        """The value of `session.state`."""
        if self.waiting_for == "answer":
            return "waiting"
        if self.busy is None:
            return None
        return "working" if self.busy else "idle"


def read_state(path: str, session: str | None) -> HostState:
    """Read Claude Code's state file. All is unknown if the file is that of another session."""
    sent = read_json(path)
    # A killed host leaves its file, and process ids are reused.
    if sent.text("sessionId") != session:
        return HostState()
    state = HostState(run_started=sent.milliseconds_as_seconds("startedAt"))
    status = sent.text("status") or ""
    if status not in _BUSY_BY_STATUS:
        return state
    reason = sent.text("waitingFor") or ""
    state.needs_approval = False
    if status == "waiting" and reason == "dialog open":
        # The user has opened a menu, which they can do whether or not the model is at work.
        return state
    state.busy = _BUSY_BY_STATUS[status]
    if status == "waiting":
        state.needs_approval = True
        state.waiting_for = "approval" if _APPROVAL.search(reason) else "answer"
    # The file is also written for other reasons, such as a new name, so its own time is only the second best.
    state.since = sent.milliseconds_as_seconds("statusUpdatedAt") or files.modified_at(path)
    return state
