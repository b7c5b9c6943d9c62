"""Claude Code's transcript, and its files of todos, subagents and state."""

from __future__ import annotations

from statusline_theme.fields.payload import Payload
from statusline_theme.hosts.base import input_tokens
from statusline_theme.sources.activity import logs
from statusline_theme.sources.activity.report import Report, is_file_name, names_in, read_json
from statusline_theme.sources.activity.summary import (
    MOST_AGENTS,
    MOST_TODOS,
    end_agent,
    end_call,
    set_busy,
    start_agent,
    start_call,
    text_in,
    todo_in,
)
from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.activity.model import Agent, Summary, Todo, Usage
    from statusline_theme.sources.base import Query
    from statusline_theme.values import Facts

_MODES = {"default": None, "acceptEdits": "accept-edits", "bypassPermissions": "allow-all"}
_TOKEN_FIELDS = ("session.input_tokens", "session.output_tokens", "session.cached_tokens", "session.cache_write_tokens")
# Entries that the host writes in the user's name. Only older logs need these, since newer ones mark a person's prompt.
_NOT_TYPED = (
    "<command-",
    "<local-command-",
    "<bash-",
    "<task-notification>",
    "<system-reminder>",
    "[Request interrupted",
)
# In older logs, subagents' replies lie between the parts of others.
_RECENT_REPLIES = 16


def report(query: Query) -> Report | None:
    log = query.payload.text("transcript_path") or ""
    if not files.is_absolute(log):
        return None
    agents_folder = f"{log.removesuffix('.jsonl')}/subagents"
    # Only the token totals need the subagents' own logs.
    names = names_in(agents_folder, ".jsonl") if query.wants("session.speed", *_TOKEN_FIELDS) else []
    if not (summaries := logs.summaries(query, [log, *[f"{agents_folder}/{name}" for name in names]], read_entry)):
        return None
    found, environment = Report(log, summaries[0]), query.environment
    folder = files.parent(query.host.settings_file(environment))
    found.more = _tokens(summaries) if query.wants("session.speed", *_TOKEN_FIELDS) else {}
    _add_state(found, read_json(f"{folder}/sessions/{environment.variable('CLAUDE_PID')}.json"), query)
    if query.wants("agents"):
        _add_agents(found, agents_folder)
    list_id = environment.variable("CLAUDE_CODE_TASK_LIST_ID") or query.fields.text("session.id") or ""
    if query.wants("todos") and is_file_name(list_id):
        found.todos = _todo_files(f"{folder}/tasks/{list_id}") or found.todos
    return found


def _tokens(summaries: list[Summary]) -> Facts:
    usages = [summary["usage"] for summary in summaries if summary["usage"] and not summary["has_gap"]]
    totals = [sum(counts) for counts in zip(*usages, strict=True)]
    return dict(zip(_TOKEN_FIELDS, totals, strict=True)) if len(usages) == len(summaries) and any(totals) else {}


def _add_state(found: Report, state: Payload, query: Query) -> None:
    status = state.text("status")
    found.run_started = state.milliseconds("startedAt")
    if status in ("idle", "busy", "waiting") and state.text("sessionId") == query.fields.text("session.id"):
        found.busy = status != "idle"
        found.needs_approval = status == "waiting" and "permission" in (state.text("waitingFor") or "")


def _add_agents(found: Report, folder: str) -> None:
    """The main log has those that the conversation started. Their own files say when they end, and add the others."""
    agents = found.agents = dict(found.agents)
    stamps = [(files.stamp(path := f"{folder}/{name}"), path) for name in names_in(folder, ".meta.json")]
    for stamp, path in sorted([(stamp, path) for stamp, path in stamps if stamp])[-MOST_AGENTS:]:
        meta = read_json(path)
        key = meta.text("toolUseId") or path.rpartition("/")[2].partition(".")[0]
        if not (known := agents.get(key)) and not meta.data:
            continue
        agent: Agent = known or _agent(meta, "agentType", stamp[0] // 10**9)
        ended = agent["status"] == "running" and meta.flag("finished")
        agents[key] = agent | {"model": text_in(meta, "model"), "status": "completed" if ended else agent["status"]}


def _agent(about: Payload, name_key: str, time: float | None) -> Agent:
    name, label = text_in(about, name_key), text_in(about, "description")
    return {"name": name or "general-purpose", "label": label, "model": None, "status": "running", "started": time}


def _todo_files(folder: str) -> list[Todo]:
    names = sorted(names_in(folder, ".json"), key=lambda name: (len(name), name))  # by number
    return [todo for name in names[:MOST_TODOS] if (todo := todo_in(read_json(f"{folder}/{name}")))]


def read_entry(summary: Summary, entry: Payload) -> bool:
    kind, is_main = entry.text("type"), not entry.flag("isSidechain")
    if is_main and (mode := text_in(entry, "permissionMode")):
        summary["mode"] = _MODES.get(mode, mode)
    if kind == "assistant" and entry.table("message"):
        is_new = _count_tokens(summary, entry.part("message"))
        if is_main:
            _read_reply(summary, entry, is_new)
    elif kind == "user" and entry.table("message"):
        if is_main:
            _read_user(summary, entry)
    elif kind == "system":
        summary["compactions"] += is_main and entry.text("subtype") == "compact_boundary"
        if is_main and entry.text("subtype") == "turn_duration":
            set_busy(summary, False, None)
    elif kind == "queue-operation":
        _read_notification(summary, entry.text("content") or "")
    else:
        return kind == "progress"  # older versions write these by the thousand
    return True


def _count_tokens(summary: Summary, message: Payload) -> bool:
    """Whether this is a reply's first part. Its last part has the right figures."""
    sent, recent = message.part("usage"), summary["recent_usage"]
    reply = message.text("id") or str(summary["replies"])
    is_new, inputs, total = reply not in recent, input_tokens(sent), summary["usage"]
    before = recent.get(reply, (0, 0, 0, 0))
    cached, written = sent.count("cache_read_input_tokens") or 0, sent.count("cache_creation_input_tokens") or 0
    usage: Usage = inputs or 0, sent.count("output_tokens") or 0, cached, written
    recent[reply] = usage
    if len(recent) > _RECENT_REPLIES:
        del recent[next(iter(recent))]
    if total is not None and inputs is not None:
        first, second, third, fourth = (a - b + c for a, b, c in zip(total, before, usage, strict=True))
        summary["usage"] = first, second, third, fourth
    else:
        summary["usage"] = None
    summary["replies"] += is_new
    return is_new


def _read_reply(summary: Summary, entry: Payload, is_new: bool) -> None:
    time = entry.instant("timestamp")
    if is_new and entry.text("message.id"):  # the model replies only once every call has ended
        summary["running"].clear()
    set_busy(summary, entry.text("message.stop_reason") in (None, "tool_use", "pause_turn"), time)
    for block in map(Payload, entry.items("message.content")):
        if block.text("type") != "tool_use":
            continue
        call_id, name, given = text_in(block, "id"), text_in(block, "name"), block.part("input")
        start_call(summary, call_id, name, given.data, time)
        if call_id and name in ("Agent", "Task"):
            start_agent(summary, call_id, _agent(given, "subagent_type", time))
        elif name in ("TodoWrite", "TaskCreate"):  # the second keeps its list in files
            summary["todos"] = [todo for item in given.items("todos")[:MOST_TODOS] if (todo := todo_in(Payload(item)))]


def _read_user(summary: Summary, entry: Payload) -> None:
    time, blocks = entry.instant("timestamp"), [*map(Payload, entry.items("message.content"))]
    results = [block for block in blocks if block.text("type") == "tool_result"]
    for result in results:
        call_id, failed = text_in(result, "tool_use_id"), bool(result.flag("is_error"))
        end_call(summary, call_id, failed, time)
        if entry.text("toolUseResult.status") != "async_launched":
            end_agent(summary, call_id, "failed" if failed else "completed")
    text = entry.text("message.content") or next(filter(None, [block.text("text") for block in blocks]), "")
    if entry.has("origin"):
        is_turn = entry.text("origin.kind") == "human"
    else:
        is_ours = entry.flag("isMeta") or entry.flag("isCompactSummary") or text.lstrip().startswith(_NOT_TYPED)
        is_turn = bool(text or blocks) and not results and not is_ours
    summary["turns"] += is_turn
    if is_turn or text.startswith("[Request interrupted"):
        for call_id in summary["running"]:
            end_agent(summary, call_id, "killed")
        summary["running"].clear()
        set_busy(summary, is_turn, time)
    elif results or _read_notification(summary, text):
        set_busy(summary, not entry.text("toolCallEnded"), time)


def _read_notification(summary: Summary, text: str) -> bool:
    """Whether the text says that a subagent has ended."""

    def tagged(name: str) -> str:
        return text.partition(f"<{name}>")[2].partition(f"</{name}>")[0][:100]

    if is_notification := text.startswith("<task-notification>"):
        end_agent(summary, tagged("tool-use-id"), tagged("status") or "completed")
    return is_notification
