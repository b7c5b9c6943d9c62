"""Copilot CLI's log of events, and the todos in its database."""

from __future__ import annotations

from statusline_theme.fields.tree import Tree
from statusline_theme.sources.activity import logs
from statusline_theme.sources.activity.report import Report
from statusline_theme.sources.activity.summary import (
    MOST_TODOS,
    end_agent,
    end_call,
    set_busy,
    start_agent,
    start_call,
    text_in,
    todo_in,
)
from statusline_theme.system import derived, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.payload import Payload
    from statusline_theme.sources.activity.model import Summary, Todo
    from statusline_theme.sources.base import Query
    from statusline_theme.system.environment import Environment

# The model writes what SQL it likes, so `todos` could be a view that never ends.
_MOST_SQL_STEPS = 100_000


def report(query: Query) -> Report | None:
    folder = query.payload.text("transcript_path") or ""
    log = f"{folder}/events.jsonl"
    if not files.is_absolute(folder) or not (summaries := logs.summaries(query, [log], read_entry)):
        return None
    found = Report(log, summaries[0])
    found.needs_approval = bool(found.summary["approvals"])
    # The host makes this file when it opens the session.
    if lock := files.stamp(f"{folder}/inuse.{query.environment.variable('COPILOT_LOADER_PID')}.lock"):
        found.run_started = lock[0] / 1e9
    if query.wants("todos"):
        found.todos = _todos(query.environment, f"{folder}/session.db")
    return found


def read_entry(summary: Summary, entry: Payload) -> bool:
    kind, data, time = entry.text("type") or "", entry.part("data"), entry.instant("timestamp")
    call_id = text_in(data, "toolCallId")
    if kind == "subagent.started" and call_id:
        name, label, model = (text_in(data, key) for key in ("agentName", "agentDescription", "model"))
        start_agent(
            summary, call_id, {"name": name, "label": label, "model": model, "status": "running", "started": time}
        )
    elif kind in ("subagent.completed", "subagent.failed"):
        end_agent(summary, call_id, kind.removeprefix("subagent."))
    elif kind in ("permission.requested", "permission.completed"):
        request = text_in(data, "requestId") or ""
        others = [other for other in summary["approvals"][-100:] if other != request]
        summary["approvals"] = others + [request] * (kind == "permission.requested")
    elif not entry.text("agentId"):
        return _read_main(summary, kind, data, time)
    return True


def _read_main(summary: Summary, kind: str, data: Payload, time: float | None) -> bool:
    """An event of the main conversation."""
    call_id = text_in(data, "toolCallId")
    match kind:
        case "user.message":
            summary["turns"] += 1
            set_busy(summary, True, time)
        case "assistant.turn_start":
            set_busy(summary, True, time)
        case "assistant.message":
            summary["replies"] += 1
            set_busy(summary, bool(data.items("toolRequests")), time)
        case "tool.execution_start":
            start_call(summary, call_id, text_in(data, "toolName"), data.get("arguments"), time)
        case "tool.execution_complete":
            # A command that exits with an error still has `success`, though the host shows it as failed.
            end_call(summary, call_id, data.flag("success") is False or bool(data.get("shellExecution.exitCode")), time)
        case "abort" | "session.error" | "session.resume" | "session.shutdown":
            _end_all(summary, kind, time)
        case "session.compaction_complete":
            summary["compactions"] += data.flag("success") is not False
        case "session.mode_changed":
            summary["mode"] = None if data.text("newMode") == "interactive" else text_in(data, "newMode")
        case _:
            return False
    return True


def _end_all(summary: Summary, kind: str, time: float | None) -> None:
    """An interrupted call never completes. A subagent in the background ends only with the host."""
    ends_host = kind in ("session.resume", "session.shutdown")
    for key, agent in summary["agents"].items():
        if agent["status"] == "running" and (ends_host or key in summary["running"]):
            agent["status"] = "killed"
    for call_id in list(summary["running"]):
        end_call(summary, call_id, True, None if ends_host else time)
    summary["approvals"] = []
    set_busy(summary, False, time)


def _todos(environment: Environment, path: str) -> list[Todo] | None:
    if (stamp := files.stamp(path)) is None:
        return None
    key = ("todos", path)
    todos: list[Todo] | None = derived.recall(environment, key)
    if todos is not None:
        return todos
    todos = _read_todos(path)
    # No lock is taken, since that could hold up the host. So a reading counts only if no write overlapped it.
    if files.stamp(path) != stamp or files.read(f"{path}-journal", 1):
        todos = derived.recall(environment, key, ignoring=".db")
    else:
        derived.remember(environment, key, todos, {path: stamp})
    return todos


def _read_todos(path: str) -> list[Todo]:
    import sqlite3

    from statusline_theme.drawing.links import percent_encoded

    if not files.read(path, 1, follow=True):  # opening a named pipe would wait for ever
        return []
    try:
        database = sqlite3.connect(
            f"file:{percent_encoded(files.with_slashes(path), '/:')}?mode=ro&immutable=1", uri=True
        )
        try:
            database.set_progress_handler(lambda: True, _MOST_SQL_STEPS)
            rows = database.execute("SELECT title, status FROM todos ORDER BY rowid LIMIT ?", (MOST_TODOS,)).fetchall()
        finally:
            database.close()
    except sqlite3.Error:
        return []
    return [todo for title, status in rows if (todo := todo_in(Tree({"title": title, "status": status})))]
