"""From a log's summary, and what a host's other files add to it, to the fields."""

from __future__ import annotations

from statusline_theme.fields.derive import present
from statusline_theme.fields.models import name_from_id
from statusline_theme.sources.activity.summary import MOST_AGENTS, MOST_TODOS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.activity.model import Agent, Call, Summary, Todo
    from statusline_theme.values import Facts, Value

# Where nothing says when the host started, what began this long ago is taken to have ended with a killed host.
_LONGEST_RUN_SECONDS = 2 * 3600
# A log starts with a few entries of other kinds, and has runs of them later.
_UNKNOWN_AT_FIRST, _UNKNOWN_LATER = 20, 500
# With more than this, and never a call with its result, it is their form that has changed.
_MOST_UNPAIRED = 10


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

    def is_understood(self) -> bool:
        summary = self.summary
        most_unknown = _UNKNOWN_LATER if summary["turns"] or summary["replies"] else _UNKNOWN_AT_FIRST
        pairs_calls = bool(summary["counts"]) or summary["unpaired"] <= _MOST_UNPAIRED
        return summary["unknown_entries"] <= most_unknown and pairs_calls

    def facts(self, now: float) -> Facts:
        summary = self.summary
        since = now - _LONGEST_RUN_SECONDS if self.run_started is None else int(self.run_started)
        busy = self._is_busy(since, now)
        running = [call for call in summary["running"].values() if busy and (call["started"] or now) >= since]
        agents = [*self.agents.values()]
        is_running = [agent["status"] == "running" and (agent["started"] or now) >= since for agent in agents]
        by_use = sorted(summary["counts"].items(), key=lambda item: -item[1])
        totals: Facts = {
            "tools.running": [_tool(call, now) for call in running],
            "tools.last": summary["last_call"] and _tool(summary["last_call"], now),
            "tools.counts": [{"name": name, "count": count} for name, count in by_use],
            "tools.servers": [*{name.split("__")[1]: None for name, _ in by_use if name.startswith("mcp__")}],
            "tools.total": sum(summary["counts"].values()),
            "tools.failed": summary["failed"],
            "agents.running": sum(is_running),
            "agents.all": [
                _task(agent, is_running[at], now)
                for at, agent in enumerate(agents)
                if is_running[at] or at >= len(agents) - MOST_AGENTS
            ],
            "session.state": None if busy is None else "tool_use" if running else "working" if busy else "idle",
            "session.turns": summary["turns"],
            "session.compactions": summary["compactions"],
            **self.more,
        }
        asked = any((time or now) >= since for time in summary["approvals"].values())
        return {
            **({} if summary["has_gap"] else totals),
            **_todo_facts(self.todos or []),
            "session.needs_approval": asked or self.needs_approval,
            "session.mode": summary["mode"],
        }

    def _is_busy(self, since: float, now: float) -> bool | None:
        summary, busy_at = self.summary, self.summary["busy_at"] or now
        if self.busy is not None:
            return self.busy
        if not summary["busy"] or busy_at < since:
            return False
        return None if summary["sure_for"] and now - busy_at > summary["sure_for"] else True


def _seconds_since(started: float, now: float) -> int:
    """Whole ones, as the logs' times are read. A finer figure would have every render draw its line anew."""
    return max(int(now - started), 0)


def _tool(call: Call, now: float) -> dict[str, Value]:
    duration = _seconds_since(call["started"], now) if call["failed"] is None and call["started"] else call["duration"]
    names = {"name": call["name"], "kind": call["kind"], "target": call["target"]}
    return present({**names, "duration": duration, "failed": call["failed"]})


def _task(agent: Agent, is_running: bool, now: float) -> dict[str, Value]:
    started, ended, model = agent["started"], agent["ended"], agent["model"]
    return present(
        {
            "id": agent["id"],
            "name": agent["name"],
            "status": "killed" if agent["status"] == "running" and not is_running else agent["status"],
            "label": agent["label"],
            "model": model and name_from_id(model),
            "duration": _seconds_since(started, now) if started and is_running else None,
            "took": _seconds_since(started, ended) if started and ended and agent["status"] != "running" else None,
            "tokens": agent["tokens"] if is_running else None,
        }
    )


def _todo_facts(todos: list[Todo]) -> Facts:
    if not 0 < len(todos) <= MOST_TODOS:
        return {}
    current = [todo["doing"] or todo["text"] for todo in todos if todo["status"] == "in_progress"]
    return {
        "todos.done": sum([todo["status"] == "completed" for todo in todos]),
        "todos.total": len(todos),
        "todos.current": current[0] if current else None,
        "todos.all": [{"text": todo["text"], "status": todo["status"]} for todo in todos],
    }
