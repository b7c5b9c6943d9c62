"""From a log's summary, and what a host's other files add to it, to the fields."""

from __future__ import annotations

from statusline_theme.fields.derive import present
from statusline_theme.fields.models import name_from_id
from statusline_theme.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.activity.summary import MOST_AGENTS
from statusline_theme.system import calls, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.activity.model import Agent, Call, Summary, Todo
    from statusline_theme.values import Facts, Value

# Where nothing says when the host started, what began this long ago is taken to have ended with a killed host.
_LONGEST_RUN_SECONDS = 2 * 3600
# A log starts with a few entries of other kinds, and has runs of them later.
_UNKNOWN_AT_FIRST, _UNKNOWN_LATER = 20, 500


class Report:
    """A host's reader starts from its main log's summary, and corrects or adds what its other files say."""

    def __init__(self, log: str, summary: Summary) -> None:
        self.log = log
        self.summary = summary
        self.agents = summary["agents"]
        self.todos = summary["todos"]
        # When this run of the host started, and whether the host itself says that it is busy.
        self.run_started: float | None = None
        self.busy: bool | None = None
        self.needs_approval: bool | None = None
        self.more: Facts = {}

    def is_understood(self, has_replied: bool) -> bool:
        """`has_replied` is what the payload says."""
        summary = self.summary
        most_unknown = _UNKNOWN_LATER if summary["turns"] or summary["replies"] else _UNKNOWN_AT_FIRST
        return summary["unknown_entries"] <= most_unknown and (bool(summary["replies"]) or not has_replied)

    def facts(self, now: float) -> Facts:
        summary = self.summary
        since = now - _LONGEST_RUN_SECONDS if self.run_started is None else int(self.run_started)
        busy = summary["busy"] and (summary["busy_at"] or now) >= since if self.busy is None else self.busy
        running = [call for call in summary["running"].values() if busy and (call["started"] or now) >= since]
        tasks = [_task(key, agent, since, now) for key, agent in self.agents.items()]
        by_use = sorted(summary["counts"].items(), key=lambda item: -item[1])
        totals: Facts = {
            "tools.running": [_tool(call, now) for call in running],
            "tools.last": summary["last_call"] and _tool(summary["last_call"], now),
            "tools.counts": [{"name": name, "count": count} for name, count in by_use],
            "tools.total": sum(summary["counts"].values()),
            "tools.failed": summary["failed"],
            "agents.running": sum([task["status"] == "running" for task in tasks]),
            "agents.all": [
                task for at, task in enumerate(tasks) if at >= len(tasks) - MOST_AGENTS or task["status"] == "running"
            ],
            "session.state": "tool_use" if running else "working" if busy else "idle",
            "session.turns": summary["turns"],
            "session.compactions": summary["compactions"],
            **self.more,
        }
        return {
            **({} if summary["has_gap"] else totals),
            **_todo_facts(self.todos or []),
            "session.needs_approval": self.needs_approval and busy,
            "session.mode": summary["mode"],
        }


def _tool(call: Call, now: float) -> dict[str, Value]:
    duration = max(now - call["started"], 0) if call["failed"] is None and call["started"] else call["duration"]
    names = {"name": call["name"], "kind": call["kind"], "target": call["target"]}
    return present({**names, "duration": duration, "failed": call["failed"]})


def _task(key: str, agent: Agent, since: float, now: float) -> dict[str, Value]:
    started, model = agent["started"], agent["model"]
    status = "killed" if agent["status"] == "running" and (started or now) < since else agent["status"]
    return present(
        {
            "id": key,
            "name": agent["name"],
            "status": status,
            "label": agent["label"],
            "model": model and name_from_id(model),
            "duration": max(now - started, 0) if started and status == "running" else None,
        }
    )


def _todo_facts(todos: list[Todo]) -> Facts:
    if not todos:
        return {}
    current = [todo["doing"] or todo["text"] for todo in todos if todo["status"] == "in_progress"]
    return {
        "todos.done": sum([todo["status"] == "completed" for todo in todos]),
        "todos.total": len(todos),
        "todos.current": current[0] if current else None,
        "todos.all": [{"text": todo["text"], "status": todo["status"]} for todo in todos],
    }


def read_json(path: str) -> Payload:
    """Empty if the file is missing or half written."""
    try:
        return Payload(parse_json(files.read(path, 1 << 20, follow=True) or b""))
    except PayloadError:
        return Payload({})


def names_in(folder: str, ending: str) -> list[str]:
    try:
        return sorted([name for name in calls.listdir(folder) if name.endswith(ending)])
    except (OSError, ValueError):
        return []


def is_file_name(text: str) -> bool:
    """Whether an id from a payload is safe to put in a path."""
    return text.replace("-", "").replace("_", "").isalnum()
