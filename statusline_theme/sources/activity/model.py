"""What is kept of a session between renders: never a prompt, a file's content or a command line.

It is plain data, so that it can be cached. A render needs these names only as types. Times are epoch seconds.
"""

from typing import TypedDict

from statusline_theme.system.files import Stamp

# Of one reply or of many: input tokens (cached ones included), output, read from the cache, written to it.
Usage = tuple[int, int, int, int]


class Call(TypedDict):
    """A tool call. It has a `duration` once it has ended."""

    name: str
    kind: str
    target: str | None
    started: float | None
    duration: float | None
    failed: bool | None


class Todo(TypedDict):
    text: str
    # The same in its -ing form, where the host has one.
    doing: str | None
    status: str


class Agent(TypedDict):
    name: str | None
    label: str | None
    model: str | None
    status: str
    started: float | None


class Summary(TypedDict):
    """All that the entries of one log have said so far."""

    # By the host's id for each.
    running: dict[str, Call]
    agents: dict[str, Agent]
    approvals: list[str]
    last_call: Call | None
    # Ended calls: by the tool's name, and how many failed.
    counts: dict[str, int]
    failed: int
    turns: int
    replies: int
    compactions: int
    # Whether the model has the turn, and when that was last so.
    busy: bool
    busy_at: float | None
    mode: str | None
    todos: list[Todo] | None
    # None once a reply has come without its figures.
    usage: Usage | None
    # A reply is logged in parts, each with its figures so far. These are the latest replies', by id.
    recent_usage: dict[str, Usage]
    # How many entries in a row were of no known kind, and whether one was too large to read.
    unknown_entries: int
    has_gap: bool


class Cursor(TypedDict):
    """How far one log has been read."""

    # Of the file when its end was last reached.
    stamp: Stamp
    inode: int
    # The end of the last whole line, and a digest of the bytes before it, which shows if the file was rewritten.
    offset: int
    mark: bytes
    summary: Summary


# By the log's path.
Cursors = dict[str, Cursor]
