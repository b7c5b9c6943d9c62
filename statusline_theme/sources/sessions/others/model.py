"""What is kept of a live session."""

from typing import NotRequired, TypedDict

from statusline_theme.system.environment import Process
from statusline_theme.values import Value

# A digest of all that a payload says but its duration, and that duration.
Fingerprint = tuple[bytes, float | None]
# The folder that a session started in, its working folder, and the name of its worktree.
Folders = tuple[str | None, str | None, str | None]


class Record(TypedDict):
    """A session as of its last call that had anything new. The time of the record's file is that of its last call."""

    host: str
    session: str | None
    process: Process | None
    # Whether other sessions of that process may be open at the same time.
    is_parallel: NotRequired[bool]
    # The host's variables that say where the session's files are, and the file that tells its state.
    variables: dict[str, str]
    state_file: str | None
    # The tmux server that has its pane, as `SOCKET,PID`.
    tmux_server: NotRequired[str | None]
    # The project is kept with the folders that it was found from, so that it is looked for only when they change.
    folders: NotRequired[Folders]
    project: NotRequired[str | None]
    payload: bytes
    # The fingerprints of its last few payloads, the newest first.
    fingerprints: NotRequired[list[Fingerprint]]
    at: float
    # The time of its last progress, which is when the agent's figures last moved.
    active_at: float
    # When the wait began, if its payload tells of one.
    waiting_since: NotRequired[float | None]
    # What other sessions see of it, as a member of `others.all`.
    shown: dict[str, Value]
    # What the next call is compared with.
    figures: list[Value]
    reply: list[Value]
    readings: list[tuple[str, float, dict[str, float]]]
    totals: dict[str, float]
    start: float | None
