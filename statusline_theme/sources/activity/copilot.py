"""Reads a Copilot CLI session's activity: its log of events, and the todos in its database."""

import re

from statusline_theme.drawing.links import percent_encoded
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.sources.activity import logs
from statusline_theme.sources.activity.model import Call, Summary, Todo
from statusline_theme.sources.activity.report import ActivityReport
from statusline_theme.sources.activity.summary import (
    FOLLOW_UP_SECONDS,
    TODOS_READ,
    end_agent,
    end_call,
    is_repeated,
    new_agent,
    set_busy,
    start_agent,
    start_call,
    text_in,
    todos_in,
)
from statusline_theme.sources.base import Query
from statusline_theme.system import derived, files

# The model writes what SQL it likes, so `todos` could be a view that never ends.
_MOST_SQL_STEPS = 100_000
_LONGEST_SQL_VALUE = 100_000
_MOST_APPROVALS = 100
# Where newer and older versions log a command's exit code.
_EXIT_CODE_PATHS = ("shellExecution.exitCode", "toolTelemetry.metrics.exit_code")
_EXITED_WITH_ERROR = re.compile(r"with exit code -?[1-9]\d*>\s*$")


def report(query: Query) -> ActivityReport | None:
    """Return the session's tools, todos and subagents, or None if it has no log or that is still being read."""
    log = query.host.log_file(query.payload) or ""
    folder = files.parent(log)
    if not files.is_absolute(folder):
        return None
    summaries = logs.summaries(query, log, read_entry)
    if not summaries:
        return None
    found = ActivityReport(log, summaries[log])
    # A request that is open in the log overrides this.
    found.needs_approval = False
    # The host makes this file when it opens the session.
    lock = f"{folder}/inuse.{query.environment.variable('COPILOT_LOADER_PID')}.lock"
    found.run_started = files.modified_at(lock)
    if query.wants("todos"):
        found.todos = _cached_todos(query, f"{folder}/session.db")
    return found


def read_entry(summary: Summary, entry: Payload) -> bool:
    """Apply one event to the summary. Return whether it was of a known kind."""
    if is_repeated(summary, entry, "id"):
        return True
    kind = entry.text("type") or ""
    data = entry.part("data")
    time = entry.instant("timestamp")
    call_id = text_in(data, "toolCallId")
    if kind == "subagent.started" and call_id:
        agent = new_agent(call_id, data, "agentName", "agentDescription", time)
        start_agent(summary, agent | {"model": text_in(data, "model")})
    elif kind in ("subagent.completed", "subagent.failed"):
        end_agent(summary, call_id, "killed" if data.flag("cancelled") else kind.removeprefix("subagent."), time)
    elif kind == "permission.requested":
        if not data.flag("resolvedByHook") and len(summary["approvals"]) < _MOST_APPROVALS:
            summary["approvals"][text_in(data, "requestId") or ""] = time
    elif kind == "permission.completed":
        summary["approvals"].pop(text_in(data, "requestId") or "", None)
    elif parent := text_in(data, "parentToolCallId"):
        _read_subagent(summary, parent, kind, data, time)
    elif not entry.text("agentId"):
        return _read_main(summary, kind, data, time)
    return True


def _read_subagent(summary: Summary, key: str, kind: str, data: Payload, time: float | None) -> None:
    """Mark a finished subagent as running when it starts another turn, and as completed when that turn ends.

    Copilot logs no `subagent` events for one that is continued after it has completed.
    """
    agent = summary["agents"].get(key)
    if not agent:
        return
    if kind == "assistant.turn_start" and agent["status"] != "running":
        agent["status"] = "running"
        agent["started"] = time
    elif kind == "assistant.message" and agent["status"] == "running" and agent["ended"] and _ends_turn(data):
        end_agent(summary, key, "completed", time)


def _ends_turn(message: Payload) -> bool:
    """Whether a reply ends its turn. One may come in several chunks."""
    is_whole = (message.count("chunkIndex") or 0) + 1 >= (message.count("chunkCount") or 0)
    return is_whole and not message.items("toolRequests")


def _read_main(summary: Summary, kind: str, data: Payload, time: float | None) -> bool:
    """Apply an event of the main conversation. Return whether it was of a known kind."""
    call_id = text_in(data, "toolCallId")
    match kind:
        case "user.message":
            # Skills, other agents and autopilot write these too.
            is_from_host = (data.text("source") or "").startswith(("skill", "agent", "system"))
            summary["turns"] += not (is_from_host or data.flag("isAutopilotContinuation"))
            set_busy(summary, True, time)
        case "assistant.turn_start":
            set_busy(summary, True, time)
        case "assistant.message":
            summary["replies"] += 1
            set_busy(summary, not _ends_turn(data), time)
        case "assistant.turn_end" if summary["busy"]:
            # The next model call starts at once, if there is to be one.
            set_busy(summary, True, time, FOLLOW_UP_SECONDS)
        case "session.error" | "session.task_complete":
            set_busy(summary, bool(summary["running"]), time)
        case "tool.user_requested":
            # This is a `!` command, whose result follows without a call.
            summary["unpaired"] -= 1
        case "tool.execution_start":
            start_call(summary, call_id, text_in(data, "toolName"), data.get("arguments"), time)
        case "tool.execution_complete":
            end_call(summary, call_id, _has_failed(data, summary["running"].get(call_id or "")), time)
        case "abort" | "session.resume" | "session.shutdown":
            _end_all(summary, kind, time)
        case "session.compaction_complete":
            summary["compactions"] += data.flag("success") is not False
        case "session.mode_changed":
            summary["mode"] = None if data.text("newMode") == "interactive" else text_in(data, "newMode")
        case _:
            return False
    return True


def _has_failed(result: Payload, call: Call | None) -> bool:
    """Whether the host shows a call as failed. A command that exits with an error still has `success`."""
    if result.flag("success") is False:
        return True
    for path in _EXIT_CODE_PATHS:
        if (code := result.get(path)) is not None:
            return bool(code)
    # The oldest versions give the code only at the end of the output.
    ending = (result.text("result.content") or "")[-100:]
    return call is not None and call["kind"] == "shell" and bool(_EXITED_WITH_ERROR.search(ending))


def _end_all(summary: Summary, kind: str, time: float | None) -> None:
    """End the calls, agents and requests that an abort, a resume or a shutdown cuts off.

    An interrupted call never completes. A subagent in the background ends only with the host.
    """
    ends_host = kind in ("session.resume", "session.shutdown")
    for key, agent in summary["agents"].items():
        if agent["status"] == "running" and (ends_host or key in summary["running"]):
            end_agent(summary, key, "killed", time)
    for call_id in list(summary["running"]):
        end_call(summary, call_id, True, None if ends_host else time)
    summary["approvals"] = {}
    set_busy(summary, False, time)


def _cached_todos(query: Query, path: str) -> list[Todo] | None:
    """Return the todos in the session's database, reading it only if it has changed."""
    stamp = files.stamp(path)
    if stamp is None:
        return None
    environment = query.environment
    key = ("todos", path)
    todos: list[Todo] | None = derived.recall(environment, key)
    if todos is not None:
        return todos
    todos = _read_todos(path)
    # No lock is taken, since that could hold up the host. So a reading counts only if no write overlapped it.
    if files.stamp(path) != stamp or files.read(f"{path}-journal", 1):
        todos = derived.recall(environment, key, ignoring=".db")
    elif query.live:
        derived.remember(environment, key, todos, {path: stamp})
    return todos


def _read_todos(path: str) -> list[Todo]:
    """Read the todos from a database, without a lock. One that cannot be read has none."""
    # Some builds of Python lack this module, which should not cost a theme that shows no todos.
    import sqlite3

    # Opening a named pipe would wait for ever.
    if not files.read(path, 1, follow=True):
        return []
    address = f"file:{percent_encoded(files.with_slashes(path), '/:')}?mode=ro&immutable=1"
    try:
        database = sqlite3.connect(address, uri=True)
        try:
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_SQL_VALUE)
            database.set_progress_handler(lambda: True, _MOST_SQL_STEPS)
            rows = database.execute("SELECT title, status FROM todos ORDER BY rowid LIMIT ?", (TODOS_READ,)).fetchall()
        finally:
            database.close()
    except sqlite3.Error:
        return []
    return todos_in([{"title": title, "status": status} for title, status in rows])
