"""The changes that a log's entries make to its summary, which are alike on every host."""

from collections.abc import Sequence
from datetime import datetime

from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.activity.model import Agent, Summary, Todo
from statusline_theme.sources.activity.seen import check_repeat, new_seen
from statusline_theme.sources.activity.targets import description_of, kind_of, target_of
from statusline_theme.values import Value

# These keep a summary small, whatever the log holds.
MOST_AGENTS = 50
MOST_TODOS = 200
# One todo more is read than is shown, to tell a list that is too long.
TODOS_READ = MOST_TODOS + 1
# Whatever follows a step of a turn at once is in the log within this time.
FOLLOW_UP_SECONDS = 5
_MOST_RUNNING = 500
_MOST_NAMES = 200
_LONGEST_TEXT = 200


def new_summary() -> Summary:
    """Return the summary of an empty log."""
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
    """Return the first text at any of these paths, cut to a length that is fit to keep."""
    text = tree.text(*paths)
    return text and text[:_LONGEST_TEXT]


def exact_time(entry: Tree) -> float | None:
    """Return an entry's time with its fraction of a second, which `Payload.instant` leaves out."""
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
    """Record whether the model has the turn. With `sure_for`, that is trusted only for so many seconds."""
    summary["busy"] = busy
    summary["busy_at"] = time
    summary["sure_for"] = sure_for
    summary["began"] = summary["began"] or time


def start_call(summary: Summary, call_id: str | None, name: str | None, arguments: Value, time: float | None) -> None:
    """Record that a tool call has started. One that cannot be kept leaves a gap in the summary."""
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
            "description": description_of(kind, arguments),
            "started": time,
            "duration": None,
            "failed": None,
        },
    )


def end_call(summary: Summary, call_id: str | None, failed: bool, time: float | None) -> None:
    """Record that a tool call has ended, and count it."""
    call = summary["running"].pop(call_id or "", None)
    if call is None:
        summary["unpaired"] += 1
        return
    started = call["started"]
    call["duration"] = max(time - started, 0) if time and started else None
    call["failed"] = failed
    counts = summary["counts"]
    name = call["name"] if call["name"] in counts or len(counts) < _MOST_NAMES else "other"
    counts[name] = counts.get(name, 0) + 1
    summary["failed"] += failed
    summary["last_call"] = call


def drop_calls(summary: Summary, time: float | None) -> None:
    """Forget the running calls, whose results will never come, and mark their agents as killed."""
    for call_id in summary["running"]:
        end_agent(summary, call_id, "killed", time)
    summary["unpaired"] += len(summary["running"])
    summary["running"].clear()


def new_agent(agent_id: str, about: Tree, name_key: str, label_key: str, time: float | None) -> Agent:
    """Return a running agent, with the name and label that `about` holds under these keys."""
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
    """Add an agent to the summary. If there are too many, the oldest that have ended make room."""
    agents = summary["agents"]
    agents[agent["id"]] = agent
    ended = [key for key in agents if agents[key]["status"] != "running"]
    for key in ended[: max(len(agents) - MOST_AGENTS, 0)]:
        if agents.pop(key)["status"] != "completed":
            summary["stopped_agents"] = [*summary["stopped_agents"][-_MOST_RUNNING:], key]
    if len(agents) > _MOST_RUNNING:
        del agents[next(iter(agents))]


def end_agent(summary: Summary, agent_id: str | None, status: str, time: float | None) -> None:
    """Record how and when an agent ended, if the summary has it."""
    if agent := summary["agents"].get(agent_id or ""):
        agent["status"] = status
        agent["ended"] = time


def todos_in(items: Sequence[Value]) -> list[Todo]:
    """Return the todos among the first of a host's items."""
    todos = [todo_in(Tree(item)) for item in items[:TODOS_READ]]
    return [todo for todo in todos if todo]


def todo_in(item: Tree) -> Todo | None:
    """Return the todo that a host's item describes, or None if it is deleted or has no text."""
    # Hosts differ only in what they call the text, and a todo that is done.
    text = text_in(item, "subject", "content", "title")
    status = text_in(item, "status") or "pending"
    if not text or status == "deleted":
        return None
    return {"text": text, "doing": text_in(item, "activeForm"), "status": "completed" if status == "done" else status}
