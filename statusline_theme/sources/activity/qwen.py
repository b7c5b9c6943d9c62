"""Reads a Qwen Code session's activity: its chat log, and its files of todos and subagents."""

from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.sources.activity import logs
from statusline_theme.sources.activity.model import Agent, Summary
from statusline_theme.sources.activity.report import ActivityReport
from statusline_theme.sources.activity.side_files import agents_in, is_file_name, read_json
from statusline_theme.sources.activity.summary import (
    drop_calls,
    end_call,
    is_repeated,
    new_agent,
    set_busy,
    start_call,
    text_in,
    todos_in,
)
from statusline_theme.sources.base import Query
from statusline_theme.system import files

# Nothing is logged when the user stops a reply, so a longer wait for one leaves the state unknown.
_USUAL_REPLY_SECONDS = 60


def report(query: Query) -> ActivityReport | None:
    """Return what the session's files say. Return None if it has no log, or that is still being read."""
    session = query.fields.text("session.id") or ""
    if not is_file_name(session):
        return None
    working_folder = query.fields.text("dir.path") or ""
    folder = _runtime_folder(query, working_folder)
    project = _project_folder(f"{folder}/projects", working_folder, session)
    log = f"{project}/chats/{session}.jsonl"
    if not files.is_absolute(log):
        return None
    summaries = logs.summaries(query, log, read_entry)
    if not summaries:
        return None
    found = ActivityReport(log, summaries[log])
    found.run_started = read_json(f"{project}/chats/{session}.runtime.json").number("started_at")
    if query.wants("agents"):
        agents_folder = f"{project}/subagents/{session}"
        agents = agents_in(query, [agents_folder], _agent_in)[agents_folder]
        found.agents = {agent["id"]: agent for agent in agents}
    if query.wants("todos"):
        found.todos = todos_in(read_json(f"{folder}/todos/{session}.json").items("todos"))
    return found


def _runtime_folder(query: Query, working_folder: str) -> str:
    """Return the folder in which Qwen Code keeps its logs and todos."""
    environment = query.environment
    folder = environment.variable("QWEN_RUNTIME_DIR") or files.parent(query.host.settings_file(environment))
    if folder[:2] in ("~", "~/", "~\\"):
        folder = environment.home + folder[1:]
    return files.resolved(working_folder, folder)


def _project_folder(projects: str, working_folder: str, session: str) -> str:
    """Find the folder that holds the session's chat log.

    It is named after the folder that the session started in, which is usually still the working folder.
    """
    usual = "".join([character if character.isascii() and character.isalnum() else "-" for character in working_folder])
    if not files.stamp(f"{projects}/{usual}/chats/{session}.jsonl"):
        for name in files.names_in(projects):
            if files.stamp(f"{projects}/{name}/chats/{session}.jsonl"):
                return f"{projects}/{name}"
    return f"{projects}/{usual}"


def _agent_in(meta: Payload, file_id: str, written: float) -> Agent | None:
    """Return the agent that a `.meta.json` file describes."""
    status = text_in(meta, "status")
    if not status:
        return None
    started = meta.instant("lastUpdatedAt" if meta.count("resumeCount") else "createdAt") or written
    agent = new_agent(file_id, meta, "agentType", "description", started)
    return agent | {"model": text_in(meta, "persistedCliFlags.model"), "status": status}


def read_entry(summary: Summary, entry: Payload) -> bool:
    """Apply one entry to the summary. Return whether it was of a known kind."""
    if is_repeated(summary, entry, "uuid"):
        return True
    time = entry.instant("timestamp")
    match entry.text("type"):
        case "user":
            if entry.text("provenance") == "real_user" or not (entry.has("provenance") or entry.has("subtype")):
                summary["turns"] += 1
                drop_calls(summary, time)
            set_busy(summary, True, time, _USUAL_REPLY_SECONDS)
        case "assistant":
            calls = [Payload(part).part("functionCall") for part in entry.items("message.parts")]
            summary["replies"] += 1
            # The model replies only once every call has ended.
            drop_calls(summary, time)
            for call in calls:
                if call.data:
                    start_call(summary, text_in(call, "id"), text_in(call, "name"), call.get("args"), time)
            set_busy(summary, bool(summary["running"]), time)
        case "tool_result":
            status = entry.text("toolCallResult.status")
            end_call(summary, text_in(entry, "toolCallResult.callId"), status in ("error", "cancelled"), time)
            set_busy(summary, status != "cancelled", time, None if summary["running"] else _USUAL_REPLY_SECONDS)
        case "system":
            summary["compactions"] += entry.text("subtype") == "chat_compression"
        case _:
            return False
    return True
