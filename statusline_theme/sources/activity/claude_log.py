"""The entries of Claude Code's transcript, and of a subagent's."""

from __future__ import annotations

from statusline_theme.fields.payload import Payload
from statusline_theme.hosts.base import input_tokens
from statusline_theme.sources.activity.summary import (
    BRIEFLY,
    TODOS_READ,
    drop_calls,
    end_agent,
    end_call,
    new_agent,
    set_busy,
    start_agent,
    start_call,
    text_in,
    todo_in,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.activity.model import Summary, Usage

# Entries that the host writes in the user's name. Only older logs need these, since newer ones mark a person's prompt.
_NOT_TYPED = (
    "<command-",
    "<local-command-",
    "<bash-",
    "<task-notification>",
    "<system-reminder>",
    "[Request interrupted",
)
# Older versions write these by the thousand.
_IN_LONG_RUNS = ("progress", "summary", "file-history-snapshot")
# In older logs, subagents' replies lie between the parts of others.
_RECENT_REPLIES = 16


def read_entry(summary: Summary, entry: Payload) -> bool:
    kind, is_main = entry.text("type"), not entry.flag("isSidechain")
    if kind == "assistant" and entry.table("message"):
        is_new = _count_tokens(summary, entry.part("message"))
        if is_main:
            _read_reply(summary, entry, is_new)
    elif kind == "user" and entry.table("message"):
        if is_main:
            _read_user(summary, entry)
    elif kind == "system":
        if is_main and entry.text("subtype") == "compact_boundary":
            summary["compactions"] += 1
            if not summary["replies"]:  # a fork, which is given nothing of what was compacted
                summary["usage"] = None
        elif is_main and entry.text("subtype") == "turn_duration":
            set_busy(summary, False, None)
    elif kind == "queue-operation":
        if entry.text("operation") != "remove":  # that repeats the text, when a subagent may be running again
            _read_notification(summary, entry.text("content") or "", entry.instant("timestamp"))
    elif kind == "attachment" and entry.text("attachment.type") == "queued_command":  # sent in the middle of a turn
        summary["turns"] += is_main and entry.text("attachment.origin.kind") == "human"
    else:
        return kind in _IN_LONG_RUNS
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
    # A subagent's own log has no turns, and there may be hundreds of those to keep.
    if len(recent) > (_RECENT_REPLIES if summary["turns"] else 1):
        del recent[next(iter(recent))]
    if total is not None and inputs is not None:
        first, second, third, fourth = (a - b + c for a, b, c in zip(total, before, usage, strict=True))
        summary["usage"] = first, second, third, fourth
    else:
        summary["usage"] = None
    summary["replies"] += is_new
    return is_new


def _read_reply(summary: Summary, entry: Payload, is_new: bool) -> None:
    time, blocks = entry.instant("timestamp"), [*map(Payload, entry.items("message.content"))]
    if is_new and entry.text("message.id"):  # the model replies only once every call has ended
        drop_calls(summary, time)
    for block in blocks:
        if block.text("type") != "tool_use":
            continue
        call_id, name, given = text_in(block, "id"), text_in(block, "name"), block.part("input")
        start_call(summary, call_id, name, given.data, time)
        if call_id and name in ("Agent", "Task"):
            start_agent(summary, new_agent(call_id, given, "subagent_type", "description", time))
        elif name in ("TodoWrite", "TaskCreate"):  # the second keeps its list in files
            summary["todos"] = [todo for item in given.items("todos")[:TODOS_READ] if (todo := todo_in(Payload(item)))]
    reason = entry.text("message.stop_reason")
    # Older versions give no reason even in a turn's last entry.
    may_be_last = reason is None and not summary["running"] and any(block.text("text") for block in blocks)
    busy = reason in (None, "tool_use", "pause_turn") or bool(summary["running"])
    set_busy(summary, busy, time, BRIEFLY if may_be_last else None)


def _read_user(summary: Summary, entry: Payload) -> None:
    time, blocks = entry.instant("timestamp"), [*map(Payload, entry.items("message.content"))]
    results = [block for block in blocks if block.text("type") == "tool_result"]
    for result in results:
        _read_result(summary, result, entry.part("toolUseResult"), time)
    text = entry.text("message.content") or next(filter(None, [block.text("text") for block in blocks]), "")
    if entry.table("origin"):
        is_turn = entry.text("origin.kind") == "human"
    else:
        is_ours = entry.flag("isMeta") or entry.flag("isCompactSummary") or text.lstrip().startswith(_NOT_TYPED)
        is_turn = bool(text or blocks) and not results and not is_ours
    summary["turns"] += is_turn
    if is_turn or text.startswith("[Request interrupted"):
        drop_calls(summary, time)
        set_busy(summary, is_turn, time)
    elif results or _read_notification(summary, text, time):
        set_busy(summary, not entry.text("toolCallEnded"), time)


def _read_result(summary: Summary, result: Payload, details: Payload, time: float | None) -> None:
    call_id, failed = text_in(result, "tool_use_id"), bool(result.flag("is_error"))
    end_call(summary, call_id, failed, time)
    if details.text("status") != "async_launched":
        end_agent(summary, call_id, "failed" if failed else "completed", time)
    elif agent := summary["agents"].get(call_id or ""):
        agent["file_id"] = text_in(details, "agentId")
    if continued := _key_of(summary, details.text("resumedAgentId")):
        start_agent(summary, summary["agents"].pop(continued) | {"status": "running", "started": time})


def _read_notification(summary: Summary, text: str, time: float | None) -> bool:
    """Whether the text says that a subagent, or a command in the background, has ended."""

    def tagged(name: str) -> str:
        return text.partition(f"<{name}>")[2].partition(f"</{name}>")[0][:100]

    if is_notification := text.startswith("<task-notification>"):
        key = _key_of(summary, tagged("task-id")) or tagged("tool-use-id")
        end_agent(summary, key, tagged("status") or "completed", time)
    return is_notification


def _key_of(summary: Summary, file_id: str | None) -> str | None:
    return next((key for key, agent in summary["agents"].items() if file_id and agent["file_id"] == file_id), None)
