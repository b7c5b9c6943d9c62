"""The changes that a log's entries make to its summary, which are alike on every host."""

from datetime import datetime

from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.activity.model import Agent, Summary, Todo
from statusline_theme.sources.activity.seen import check_repeat, new_seen
from statusline_theme.sources.activity.targets import kind_of, target_of
from statusline_theme.values import Value

# These keep a summary small, whatever the log holds.
MOST_AGENTS, MOST_TODOS = 50, 200
# One more than is shown, to tell a list that is too long.
TODOS_READ = MOST_TODOS + 1
# In seconds: what follows a step of a turn at once, if anything does, is in the log by then.
BRIEFLY = 5
_MOST_RUNNING, _MOST_NAMES, _LONGEST_TEXT = 500, 200, 200


def new_summary() -> Summary:
    return {
        "running": {},
        "agents": {},
        "approvals": {},
        "stopped_agents": [],
        "last_call": None,
        "counts": {},
        "failed": 0,
        "turns": 0,
        "replies": 0,
        "compactions": 0,
        "busy": False,
        "busy_at": None,
        "sure_for": None,
        "began": None,
        "mode": None,
        "todos": None,
        "usage": (0, 0, 0, 0),
        "recent_replies": {},
        "early_results": {},
        "seen": new_seen(),
        "team": None,
        "workflows": {},
        "work": None,
        "is_inheriting": False,
        "outcomes": {},
        "unpaired": 0,
        "unknown_entries": 0,
        "gap_after": None,
    }


def text_in(tree: Tree, *paths: str) -> str | None:
    text = tree.text(*paths)
    return text and text[:_LONGEST_TEXT]


def exact_time(entry: Tree) -> float | None:
    """An entry's time with its fraction of a second, which `Payload.instant` leaves out."""
    try:
        return datetime.fromisoformat(entry.text("timestamp") or "").timestamp()
    except (ValueError, OverflowError, OSError):
        return None


def is_repeated(summary: Summary, entry: Tree, id_key: str) -> bool:
    """Whether the log has already had an entry with this one's id and time. It is remembered from now on."""
    entry_id = entry.text(id_key)
    keys: list[object] = [(entry_id, entry.text("timestamp"))] if entry_id else []
    return check_repeat(summary["seen"], keys, exact_time(entry))


def mark_gap(summary: Summary) -> None:
    """Note that an entry could not be read, so that no count is shown which may lack something."""
    summary["gap_after"] = summary["replies"]


def set_busy(summary: Summary, busy: bool, time: float | None, sure_for: float | None = None) -> None:
    summary["busy"], summary["busy_at"], summary["sure_for"] = busy, time, sure_for
    summary["began"] = summary["began"] or time


def start_call(summary: Summary, call_id: str | None, name: str | None, arguments: Value, time: float | None) -> None:
    if not call_id or not name or len(summary["running"]) >= _MOST_RUNNING:
        mark_gap(summary)
        return
    kind = kind_of(name)
    summary["running"].setdefault(
        call_id,
        {
            "name": name,
            "kind": kind,
            "target": target_of(kind, arguments),
            "started": time,
            "duration": None,
            "failed": None,
        },
    )


def end_call(summary: Summary, call_id: str | None, failed: bool, time: float | None) -> None:
    if (call := summary["running"].pop(call_id or "", None)) is None:
        summary["unpaired"] += 1
        return
    started, counts = call["started"], summary["counts"]
    call["duration"], call["failed"] = max(time - started, 0) if time and started else None, failed
    name = call["name"] if call["name"] in counts or len(counts) < _MOST_NAMES else "other"
    counts[name] = counts.get(name, 0) + 1
    summary["failed"] += failed
    summary["last_call"] = call


def drop_calls(summary: Summary, time: float | None) -> None:
    """Forget those whose results will never come."""
    for call_id in summary["running"]:
        end_agent(summary, call_id, "killed", time)
    summary["unpaired"] += len(summary["running"])
    summary["running"].clear()


def new_agent(agent_id: str, about: Tree, name_key: str, label_key: str, time: float | None) -> Agent:
    return {
        "id": agent_id,
        "file_id": None,
        "teammate": None,
        "name": text_in(about, name_key) or "general-purpose",
        "label": text_in(about, label_key),
        "model": None,
        "status": "running",
        "started": time,
        "ended": None,
        "tokens": None,
    }


def start_agent(summary: Summary, agent: Agent) -> None:
    agents = summary["agents"]
    agents[agent["id"]] = agent
    ended = [key for key in agents if agents[key]["status"] != "running"]
    for key in ended[: max(len(agents) - MOST_AGENTS, 0)]:
        if agents.pop(key)["status"] != "completed":
            summary["stopped_agents"] = [*summary["stopped_agents"][-_MOST_RUNNING:], key]
    if len(agents) > _MOST_RUNNING:
        del agents[next(iter(agents))]


def end_agent(summary: Summary, agent_id: str | None, status: str, time: float | None) -> None:
    if agent := summary["agents"].get(agent_id or ""):
        agent["status"], agent["ended"] = status, time


def todo_in(item: Tree) -> Todo | None:
    """Hosts differ only in what they call the text, and a todo that is done."""
    text, status = text_in(item, "subject", "content", "title"), text_in(item, "status") or "pending"
    if not text or status == "deleted":
        return None
    return {"text": text, "doing": text_in(item, "activeForm"), "status": "completed" if status == "done" else status}
