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
    # Usually that of the call which started it. Its files go by the other.
    id: str
    file_id: str | None
    name: str | None
    label: str | None
    model: str | None
    status: str
    # Of its latest stretch of work, since one that has ended can be continued.
    started: float | None
    ended: float | None
    tokens: int | None


class Summary(TypedDict):
    """All that the entries of one log have said so far."""

    # By the host's id for each.
    running: dict[str, Call]
    agents: dict[str, Agent]
    # When each was asked.
    approvals: dict[str, float | None]
    # The ids of subagents that did not complete, and have made room in `agents`.
    stopped_agents: list[str]
    last_call: Call | None
    # Ended calls: by the tool's name, and how many failed.
    counts: dict[str, int]
    failed: int
    turns: int
    replies: int
    compactions: int
    # Whether the model has the turn, when that was last so, and for how many seconds that can be trusted if the
    # turn may end without a sign.
    busy: bool
    busy_at: float | None
    sure_for: float | None
    # The time of the first prompt or reply.
    began: float | None
    mode: str | None
    todos: list[Todo] | None
    # None once a reply has come without its figures.
    usage: Usage | None
    # A reply is logged in parts, each with its figures so far. These are the latest replies', by id.
    recent_usage: dict[str, Usage]
    # Calls that had no result, and results that had no call.
    unpaired: int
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
# What each subagent's file said, by its name.
AgentFiles = dict[str, tuple[Stamp, Agent | None]]
