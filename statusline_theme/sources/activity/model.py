"""What is kept of a session between renders: never a prompt, a file's content or a command line.

It is plain data, so that it can be cached. Times are epoch seconds.
"""

from typing import TypedDict

from statusline_theme.system.files import Stamp

# The tokens of one reply or of many: input (cached ones included), output, read from the cache, and written to it.
Usage = tuple[int, int, int, int]


class Call(TypedDict):
    """A tool call. It has a `duration` once it has ended."""

    name: str
    kind: str
    target: str | None
    description: str | None
    started: float | None
    duration: float | None
    failed: bool | None


class Todo(TypedDict):
    """One item of the agent's todo list."""

    text: str
    # The text in its -ing form, where the host has one.
    doing: str | None
    status: str


class Agent(TypedDict):
    """A subagent, a teammate, or an agent of a workflow."""

    # The `id` is usually that of the call which started it. Its files are named after `file_id`.
    id: str
    file_id: str | None
    # The name by which it is sent messages, if it is a member of a team.
    teammate: str | None
    name: str | None
    label: str | None
    model: str | None
    status: str
    # These times are of its latest stretch of work, since an agent that has ended can be continued.
    started: float | None
    ended: float | None
    tokens: int | None


class CallResult(TypedDict):
    """What a tool's result says in Claude Code's log. Most results have only the first two."""

    failed: bool
    time: float | None
    # How the call left an agent or a workflow running, and by which ids that goes.
    launch: str | None
    file_id: str | None
    teammate: str | None
    workflow: str | None
    task_id: str | None
    # The agent that it sent more work to, and the task that it stopped.
    continued: str | None
    stopped: str | None
    stopped_label: str | None


class Reply(TypedDict):
    """A reply of the model, as of its latest part."""

    request: str | None
    turn: int
    usage: Usage
    is_final: bool


class Stint(TypedDict):
    """An agent's latest stretch of work, as its own log tells it."""

    status: str
    started: float | None
    updated: float | None
    # The tokens in its context.
    tokens: int | None


class Workflow(TypedDict):
    """One run of a workflow, as Claude Code's main log tells it."""

    # The id that announces its end, while it runs.
    task_id: str | None
    # When it last ended. It may have been resumed since.
    ended: float | None


class SeenEntries(TypedDict):
    """The entries that a log has had, by which a repeated one is recognised. See seen.py."""

    digests: bytes
    # The latest time of any entry, that of the last entry in the older half of `digests`, and that of the last one
    # which has been forgotten.
    newest: float
    halfway: float
    forgotten_until: float


class Summary(TypedDict):
    """All that the entries of one log have said so far."""

    # The calls under way and the agents, by the host's id for each.
    running: dict[str, Call]
    agents: dict[str, Agent]
    # When each open request for approval was made, by its id.
    approvals: dict[str, float | None]
    # The ids of subagents that did not complete, and have made room in `agents`.
    stopped_agents: list[str]
    last_call: Call | None
    # How many calls have ended, by the tool's name, and how many of all those failed.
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
    # The tokens of all replies. This is None once a reply has come without its figures.
    usage: Usage | None
    # A reply is logged in parts, each with its figures so far. These are the latest replies, by message id.
    recent_replies: dict[str, Reply]
    # Results that were logged before their calls, by the call's id.
    early_results: dict[str, CallResult]
    seen: SeenEntries
    # The session's team, and its workflows by the id of their run.
    team: str | None
    workflows: dict[str, Workflow]
    # In an agent's own log: its latest work, and whether the entries so far are those of the agent it was forked from.
    work: Stint | None
    is_inheriting: bool
    # In a workflow's journal: the status of each agent that has ended.
    outcomes: dict[str, str]
    # Calls that had no result, and results that had no call.
    unpaired: int
    # How many entries in a row were of no known kind.
    unknown_entries: int
    # If an entry could not be read, how many replies there had been before the last such entry.
    gap_after: int | None


class Cursor(TypedDict):
    """How far one log has been read."""

    # The file's stamp when its end was last reached.
    stamp: Stamp
    inode: int
    # The end of the last whole line, and a digest of the bytes before it, which shows if the file was rewritten.
    offset: int
    mark: bytes
    summary: Summary


# The cursor of each log, by the log's path.
Cursors = dict[str, Cursor]
# What each subagent's file said, by its path.
AgentFiles = dict[str, tuple[Stamp, Agent | None]]
