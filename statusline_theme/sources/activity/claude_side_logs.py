"""Applies the entries of Claude Code's other logs: each agent's own, and a workflow's journal."""

from statusline_theme.hosts.base import input_tokens
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.sources.activity.claude_log import INTERRUPTION, text_of
from statusline_theme.sources.activity.claude_replies import context_usage, count_copy, count_reply, entry_keys
from statusline_theme.sources.activity.model import Stint, Summary
from statusline_theme.sources.activity.seen import SIDE_LOG_KEYS, check_repeat, is_remembered
from statusline_theme.sources.activity.summary import exact_time, text_in

_STATUS_BY_JOURNAL_TYPE = {"result": "completed", "failed": "failed"}
# The host lets a workflow start 1000 agents.
_MOST_OUTCOMES = 2000


def read_agent_entry(main: Summary, summary: Summary, entry: Payload) -> bool:
    """Apply one entry of an agent's log, unless it is a copy. `main` is the summary of the main log."""
    kind = entry.text("type")
    if kind == "fork-context-ref":
        summary["is_inheriting"] = True
        return True
    if kind not in ("assistant", "user") or not entry.table("message"):
        return False
    # A fork's log begins with its parent's last reply, and the parent may be another subagent.
    if summary["is_inheriting"] and kind == "assistant":
        return True
    summary["is_inheriting"] = False
    keys = entry_keys(entry)
    time = exact_time(entry)
    # The logs of side questions and compactions may begin with the whole conversation.
    if is_remembered(main["seen"], keys, time):
        return True
    if check_repeat(summary["seen"], keys, time, SIDE_LOG_KEYS):
        count_copy(summary, entry)
    elif kind == "assistant":
        count_reply(summary, entry, most_recent=1)
        _read_reply(summary, entry)
    elif text_of(entry).startswith(INTERRUPTION) or entry.text("toolCallEnded"):
        _set_status(summary, "killed", entry)
    elif not entry.flag("isMeta"):
        _set_status(summary, "running", entry)
    return True


def read_journal_entry(main: Summary, summary: Summary, entry: Payload) -> bool:
    """Apply one entry of a workflow's journal, which says how each of its agents ended."""
    status = _STATUS_BY_JOURNAL_TYPE.get(entry.text("type") or "")
    file_id = text_in(entry, "agentId")
    if status and file_id:
        outcomes = summary["outcomes"]
        outcomes[file_id] = status
        if len(outcomes) > _MOST_OUTCOMES:
            del outcomes[next(iter(outcomes))]
    return True


def _read_reply(summary: Summary, entry: Payload) -> None:
    """Set the agent's status and its context's tokens from one of its replies."""
    if entry.flag("isApiErrorMessage"):
        _set_status(summary, "failed", entry)
        return
    goes_on = entry.text("message.stop_reason") in (None, "tool_use", "pause_turn")
    work = _set_status(summary, "running" if goes_on else "completed", entry)
    usage = context_usage(entry.part("message.usage"))
    if sent := input_tokens(usage):
        work["tokens"] = sent + (usage.count("output_tokens") or 0)


def _set_status(summary: Summary, status: str, entry: Payload) -> Stint:
    """Record the agent's status as of this entry, and return its latest stretch of work."""
    time = entry.instant("timestamp")
    work = summary["work"] or {"status": "running", "started": time, "updated": time, "tokens": None}
    is_continued = status == "running" and work["status"] != "running"
    # A workflow's agent is first shown the user's prompt, with that prompt's time, and only then its task.
    is_briefing = status == "running" and not summary["replies"]
    if is_continued or is_briefing:
        work["started"] = time
    work["status"] = status
    work["updated"] = time
    summary["work"] = work
    return work
