"""Qwen Code's chat log, and its files of todos and subagents."""

from __future__ import annotations

from statusline_theme.fields.payload import Payload
from statusline_theme.sources.activity import logs
from statusline_theme.sources.activity.report import Report, is_file_name, names_in, read_json
from statusline_theme.sources.activity.summary import (
    MOST_AGENTS,
    MOST_TODOS,
    end_call,
    set_busy,
    start_call,
    text_in,
    todo_in,
)
from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.activity.model import Agent, Summary
    from statusline_theme.sources.base import Query


def report(query: Query) -> Report | None:
    session, environment = query.fields.text("session.id") or "", query.environment
    if not is_file_name(session):
        return None
    folder = environment.variable("QWEN_RUNTIME_DIR") or files.parent(query.host.settings_file(environment))
    project = _project_folder(f"{folder}/projects", query.fields.text("dir.path") or "", session)
    log = f"{project}/chats/{session}.jsonl"
    if not files.is_absolute(log) or not (summaries := logs.summaries(query, [log], read_entry)):
        return None
    found = Report(log, summaries[0])
    found.run_started = read_json(f"{project}/chats/{session}.runtime.json").number("started_at")
    if query.wants("agents"):
        found.agents = _agents(f"{project}/subagents/{session}")
    if query.wants("todos"):
        items = read_json(f"{folder}/todos/{session}.json").items("todos")[:MOST_TODOS]
        found.todos = [todo for item in items if (todo := todo_in(Payload(item)))]
    return found


def _project_folder(projects: str, working_folder: str, session: str) -> str:
    """It is named after the folder that the session started in, which is usually still the working folder."""
    usual = "".join([character if character.isascii() and character.isalnum() else "-" for character in working_folder])
    if not files.stamp(f"{projects}/{usual}/chats/{session}.jsonl"):
        for name in names_in(projects, ""):
            if files.stamp(f"{projects}/{name}/chats/{session}.jsonl"):
                return f"{projects}/{name}"
    return f"{projects}/{usual}"


def _agents(folder: str) -> dict[str, Agent]:
    stamps = [(files.stamp(path := f"{folder}/{name}"), path) for name in names_in(folder, ".meta.json")]
    newest = sorted([(stamp, path) for stamp, path in stamps if stamp])[-MOST_AGENTS:]
    return {
        key: {
            "name": text_in(meta, "agentType"),
            "label": text_in(meta, "description"),
            "model": text_in(meta, "persistedCliFlags.model"),
            "status": status,
            "started": meta.instant("createdAt"),
        }
        for meta in sorted([read_json(path) for _, path in newest], key=lambda meta: meta.text("createdAt") or "")
        if (key := text_in(meta, "agentId")) and (status := text_in(meta, "status"))
    }


def read_entry(summary: Summary, entry: Payload) -> bool:
    time = entry.instant("timestamp")
    match entry.text("type"):
        case "user":
            if entry.text("provenance") == "real_user" or not (entry.has("provenance") or entry.has("subtype")):
                summary["turns"] += 1
                summary["running"].clear()
            set_busy(summary, True, time)
        case "assistant":
            calls = [Payload(part).part("functionCall") for part in entry.items("message.parts")]
            summary["replies"] += 1
            summary["running"].clear()  # the model replies only once every call has ended
            for call in [call for call in calls if call.data]:
                start_call(summary, text_in(call, "id"), text_in(call, "name"), call.get("args"), time)
            set_busy(summary, bool(summary["running"]), time)
        case "tool_result":
            status = entry.text("toolCallResult.status")
            end_call(summary, text_in(entry, "toolCallResult.callId"), status in ("error", "cancelled"), time)
            set_busy(summary, status != "cancelled", time)
        case "system":
            summary["compactions"] += entry.text("subtype") == "chat_compression"
        case _:
            return False
    return True
