"""Tells when the agent may have changed a file, so that git runs then and not after every reply.

It searches the new bytes of a session's logs for the starts and ends of tool calls. That costs a fraction of parsing
them, and it can begin in the middle of a long log. A call whose start it has not recognised counts as one that writes.
"""

import re
from dataclasses import dataclass, field

from statusline_theme.sources.activity.claude_agents import agent_folders
from statusline_theme.sources.activity.targets import kind_of
from statusline_theme.sources.base import Query
from statusline_theme.system import files

# Each match is a `started` call with its `tool`, a `background` command, a `copy` of an earlier message to pass
# over, or something that has ended.
_EVENTS_BY_HOST = {
    "claude": re.compile(
        rb'"(?:type": ?"tool_use", ?"id": ?"(?P<started>[^"]+)", ?"name": ?"(?P<tool>[^"]+)"'
        rb'|(?P<copy>type": ?"api-request-blob".*)'
        rb'|backgroundTaskId": ?"(?P<background>[^"]+)"'
        rb'|tool_use_id": ?"(?P<ended>[^"]+)"'
        rb'|<task-notification>(?:\\n)?<task-id>(?P<ended_task>[^<"]+)'
        rb"|<bash-stdout>)"  # This is the output of a command that the user typed after `!`.
    ),
    "copilot": re.compile(
        rb'"(?:toolCallId": ?"(?P<started>[^"]+)", ?"toolName": ?"(?P<tool>[^"]+)"'
        rb'|tool\.execution_complete"(?:.{0,200}?"toolCallId": ?"(?P<ended>[^"]+)")?'
        rb'|system\.notification")'
    ),
}
_READING_KINDS = ("read", "search", "web")
# These change only the host's own records.
_BOOKKEEPING_TOOLS = (
    *("TodoWrite", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "ToolSearch", "AskUserQuestion", "SendMessage"),
    *("sql", "report_intent", "update_todo", "ask_user"),
)
_MOST_BYTES = 1 << 20
_FIRST_BYTES = 1 << 16
# A call whose end is never logged, or a server in the background, counts as under way for no longer than this.
_LONGEST_CALL_SECONDS = 900
# Where there is no log to tell, the agent is taken to be writing for this long after any progress.
_GUESSED_SECONDS = 60


@dataclass
class Writes:
    """When the agent last changed files, and whether it may be changing them now."""

    # The latest time at which a write may have ended.
    last_at: float
    may_be_under_way: bool


@dataclass
class _Search:
    """How far the logs have been searched, and what was found."""

    last_write_at: float = 0
    has_had_call: bool = False
    # Until the logs have had a call, these are the lines that the payload has counted as added and removed.
    line_counts: list[int | None] = field(default_factory=list)
    # How many bytes have been searched, by the path of each log.
    offsets: dict[str, int] = field(default_factory=dict)
    # By the id of each call that is under way: when it was first seen, and whether it can write.
    calls: dict[bytes, tuple[float, bool]] = field(default_factory=dict)


def writes_of_agent(query: Query) -> Writes:
    """Return when the agent may last have written a file, from its logs or else from the payload."""
    log = query.host.log_file(query.payload)
    events = _EVENTS_BY_HOST.get(query.host.name)
    if not events or not log or not files.stamp(log):
        return _guess_from_payload(query)
    environment = query.environment
    now = environment.clock()
    key = ("writes", log)
    saved = environment.cache.load(key) or {}
    search = _Search(**saved)
    search.calls = {call: about for call, about in search.calls.items() if now - about[0] < _LONGEST_CALL_SECONDS}
    search.offsets = dict(search.offsets)
    has_written = not saved
    for path in _logs_of_session(query.host.name, log):
        has_written |= _scan_new_part(path, events, search, now, is_first_look=not saved)
    # The log may be in a format that is new to us.
    if not search.has_had_call and query.surface == "line":
        line_counts = [query.fields.count("session.lines_added"), query.fields.count("session.lines_removed")]
        has_written |= line_counts != search.line_counts
        search.line_counts = line_counts
    search.last_write_at = now if has_written else min(search.last_write_at, now)
    if query.live and vars(search) != saved:
        environment.cache.save(key, vars(search))
    return Writes(search.last_write_at, any(can_write for _, can_write in search.calls.values()))


def _guess_from_payload(query: Query) -> Writes:
    """Guess when the agent last wrote a file by counting any progress as a write, where no log can tell."""
    progressed_at = query.session.progressed_at
    if state := query.fields.text("session.state"):
        return Writes(progressed_at, state != "idle")
    return Writes(progressed_at, query.environment.clock() - progressed_at < _GUESSED_SECONDS)


def _logs_of_session(host_name: str, main_log: str) -> list[str]:
    """Return the paths of all logs in which the session's tool calls appear.

    Claude Code has a log for each subagent, whereas Copilot CLI puts their calls in the main one.
    """
    folders = agent_folders(main_log.removesuffix(".jsonl")) if host_name == "claude" else []
    return [main_log, *[f"{folder}/{name}" for folder in folders for name in files.names_in(folder, ".jsonl")]]


def _scan_new_part(path: str, events: re.Pattern[bytes], search: _Search, now: float, is_first_look: bool) -> bool:
    """Apply what has been added to one log. Return whether a write may have ended in that part."""
    stamp = files.stamp(path)
    offset = search.offsets.get(path, 0)
    if not stamp or stamp[2] == offset:
        return False
    size = stamp[2]
    if is_first_look and now - stamp[0] / 1e9 > _LONGEST_CALL_SECONDS:
        search.offsets[path] = size
        return False
    most_bytes = _FIRST_BYTES if is_first_look else _MOST_BYTES
    start = max(offset if offset < size else 0, size - most_bytes)
    data = files.read(path, size - start, follow=True, start=start) or b""
    whole_lines = data[: data.rfind(b"\n") + 1]
    search.offsets[path] = start + len(whole_lines)
    has_written = start != offset  # The log has been rewritten, or a part of it is skipped.
    for match in events.finditer(whole_lines):
        search.has_had_call |= bool(match["started"])
        has_written |= _apply_event(match.groupdict(), search.calls, now)
    return has_written


def _apply_event(event: dict[str, bytes | None], calls: dict[bytes, tuple[float, bool]], now: float) -> bool:
    """Note the start or end of a call. Return whether a write may have ended."""
    if event.get("copy"):
        return False
    if command_id := event.get("background"):
        calls[command_id] = now, True
        return False
    if call_id := event["started"]:
        tool = (event["tool"] or b"").decode(errors="replace")
        kind = kind_of(tool)
        if kind != "agent":  # A subagent's own calls tell when it is writing.
            calls[call_id] = now, kind not in _READING_KINDS and tool not in _BOOKKEEPING_TOOLS
        return False
    _, can_write = calls.pop(event["ended"] or event.get("ended_task") or b"", (now, True))
    return can_write
