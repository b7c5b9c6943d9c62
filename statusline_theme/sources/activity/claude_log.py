"""Applies the entries of Claude Code's main transcript to a summary."""

from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.sources.activity import claude_agent_events as agent_events
from statusline_theme.sources.activity.claude_replies import count_copy, count_reply, entry_keys
from statusline_theme.sources.activity.model import CallResult, Summary
from statusline_theme.sources.activity.seen import check_repeat
from statusline_theme.sources.activity.summary import (
    FOLLOW_UP_SECONDS,
    drop_calls,
    end_call,
    exact_time,
    set_busy,
    start_call,
    text_in,
    todos_in,
)

INTERRUPTION = "[Request interrupted"
# What another agent says to this one. The model answers it, but it is no turn of the user's.
_FROM_AGENTS = (
    "<teammate-message",
    "<agent-message",
    "<cross-session-message",
    "Another Claude session sent a message",
    "A peer session sent a message",
)
# Entries that the host writes in the user's name. These prefixes matter only where an entry has no `origin`.
_NOT_TYPED = (
    "<command-",
    "<local-command-",
    "<bash-",
    "<task-notification>",
    "<system-reminder>",
    INTERRUPTION,
    *_FROM_AGENTS,
)
# Older versions write these by the thousand.
_BULK_KINDS = ("progress", "summary", "file-history-snapshot")
# In older logs, subagents' replies lie between the parts of others.
_RECENT_REPLIES = 16
_MOST_EARLY_RESULTS = 50


def read_entry(summary: Summary, entry: Payload) -> bool:
    """Apply one entry to the summary. Return whether it was of a known kind."""
    kind = entry.text("type")
    if kind == "queue-operation":
        # A removal repeats the text, at a time when the subagent may be running again.
        if entry.text("operation") != "remove":
            agent_events.read_notices(summary, entry.text("content") or "", entry.instant("timestamp"))
        return True
    is_message = kind in ("assistant", "user") and entry.table("message")
    is_queued = kind == "attachment" and entry.text("attachment.type") == "queued_command"
    if not (is_message or is_queued or kind == "system"):
        return kind in _BULK_KINDS
    if check_repeat(summary["seen"], entry_keys(entry), exact_time(entry)):
        count_copy(summary, entry)
        return True
    is_new_reply = kind == "assistant" and count_reply(summary, entry, _RECENT_REPLIES)
    if entry.flag("isSidechain"):
        return True
    summary["team"] = text_in(entry, "teamName", "toolUseResult.team_name") or summary["team"]
    match kind:
        case "assistant":
            _read_reply(summary, entry, is_new_reply)
        case "user":
            _read_user(summary, entry)
        case "attachment":
            _read_queued(summary, entry)
        case "system":
            _read_system(summary, entry)
    return True


def blocks_in(entry: Payload, kind: str) -> list[Payload]:
    """Return the blocks of one type in an entry's message."""
    return [block for block in map(Payload, entry.items("message.content")) if block.text("type") == kind]


def text_of(entry: Payload) -> str:
    """Return the first text in an entry's message."""
    texts = [entry.text("message.content"), *[block.text("text") for block in blocks_in(entry, "text")]]
    return next(filter(None, texts), "")


def _read_system(summary: Summary, entry: Payload) -> None:
    """Apply an entry in which the host tells of a compaction or of the end of a turn."""
    if entry.text("subtype") == "compact_boundary":
        summary["compactions"] += 1
        if not summary["replies"]:
            # This is a fork, which is given nothing of what was compacted.
            summary["usage"] = None
    elif entry.text("subtype") == "turn_duration":
        set_busy(summary, False, None)


def _read_queued(summary: Summary, entry: Payload) -> None:
    """Read a prompt or a notice that arrived in the middle of a turn."""
    if entry.text("attachment.origin.kind") == "human":
        summary["turns"] += 1
    else:
        agent_events.read_notices(summary, entry.text("attachment.prompt") or "", entry.instant("timestamp"))


def _read_reply(summary: Summary, entry: Payload, is_new: bool) -> None:
    """Apply one part of the model's reply: start its calls, and note whether the turn goes on."""
    time = entry.instant("timestamp")
    if is_new and entry.text("message.id"):
        # The model replies only once every call has ended.
        drop_calls(summary, time)
    calls = blocks_in(entry, "tool_use")
    for call in calls:
        _read_call(summary, call, time)
    reason = entry.text("message.stop_reason")
    has_calls = bool(calls or summary["running"])
    # Older versions give no reason even in a turn's last entry.
    may_be_last = reason is None and not has_calls and text_of(entry)
    busy = reason in (None, "tool_use", "pause_turn") or has_calls
    set_busy(summary, busy, time, FOLLOW_UP_SECONDS if may_be_last else None)


def _read_call(summary: Summary, call: Payload, time: float | None) -> None:
    """Start a tool call, with the agent or the todo list that it makes."""
    call_id = text_in(call, "id")
    name = text_in(call, "name")
    given = call.part("input")
    start_call(summary, call_id, name, given.data, time)
    if not call_id:
        return
    if name in ("Agent", "Task"):
        agent_events.read_launch(summary, call_id, given, time)
    elif name in ("TodoWrite", "TaskCreate"):
        # TaskCreate keeps its list in files, so it only clears the one here.
        summary["todos"] = todos_in(given.items("todos"))
    if result := summary["early_results"].pop(call_id, None):
        summary["unpaired"] -= 1
        _end_call(summary, call_id, result)


def _read_user(summary: Summary, entry: Payload) -> None:
    """Apply an entry in the user's name: a prompt, an interruption, tools' results, or a notice from the host."""
    time = entry.instant("timestamp")
    results = blocks_in(entry, "tool_result")
    for result in results:
        _read_result(summary, result, entry.part("toolUseResult"), time)
    text = text_of(entry).lstrip()
    if entry.table("origin"):
        is_turn = entry.text("origin.kind") == "human"
    else:
        is_from_host = entry.flag("isMeta") or entry.flag("isCompactSummary") or text.startswith(_NOT_TYPED)
        is_turn = bool(text or entry.items("message.content")) and not results and not is_from_host
    summary["turns"] += is_turn
    if is_turn or text.startswith(INTERRUPTION):
        drop_calls(summary, time)
        summary["early_results"].clear()
        set_busy(summary, is_turn, time)
    elif results:
        set_busy(summary, not entry.text("toolCallEnded"), time)
    elif text.startswith(("<task-notification>", *_FROM_AGENTS)) or entry.text("origin.kind") == "task-notification":
        agent_events.read_notices(summary, text, time)
        set_busy(summary, True, time)


def _read_result(summary: Summary, block: Payload, details: Payload, time: float | None) -> None:
    """End the call that a result belongs to. If that call is not known yet, keep the result for it."""
    call_id = text_in(block, "tool_use_id") or ""
    result = agent_events.result_in(block, details, time)
    if call_id not in summary["running"]:
        # A quick call's result may be logged before the call.
        early = summary["early_results"]
        early[call_id] = result
        if len(early) > _MOST_EARLY_RESULTS:
            del early[next(iter(early))]
    _end_call(summary, call_id, result)


def _end_call(summary: Summary, call_id: str, result: CallResult) -> None:
    """End a call, and apply what its result says of agents and workflows."""
    end_call(summary, call_id, result["failed"], result["time"])
    agent_events.read_result(summary, call_id, result)
