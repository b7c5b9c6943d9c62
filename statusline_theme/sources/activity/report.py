"""Turns a log's summary, and what a host's other files add to it, into fields."""

from statusline_theme.hosts.fields.derive import without_none
from statusline_theme.hosts.fields.models import name_from_id
from statusline_theme.sources.activity.model import Agent, Call, Summary, Todo
from statusline_theme.sources.activity.summary import MOST_AGENTS, MOST_TODOS
from statusline_theme.values import Facts, Value

# Where nothing says when the host started, what began this long ago is taken to have ended with a killed host.
_LONGEST_RUN_SECONDS = 2 * 3600
# A log starts with a few entries of other kinds, and has runs of them later.
_UNKNOWN_AT_FIRST = 20
_UNKNOWN_LATER = 500
# With more than this, and never a call with its result, it is their form that has changed.
_MOST_UNPAIRED = 10
# The tools by which Claude Code, Copilot CLI and Qwen Code put a question to the user.
_QUESTION_TOOLS = ("AskUserQuestion", "ask_user", "ask_user_question")


class ActivityReport:
    """All that a host's files say of the agent's work in one session.

    A host's reader starts from its main log's summary, and corrects or adds what its other files say.
    """

    def __init__(self, log: str, summary: Summary) -> None:
        self.log = log
        self.summary = summary
        self.agents = summary["agents"]
        self.todos = summary["todos"]
        # When this run of the host started, and whether the host itself says that it is busy.
        self.run_started: float | None = None
        self.busy: bool | None = None
        # Whether the host waits for the user, where it tells, and for what: `approval` or `answer`.
        self.needs_approval: bool | None = None
        self.waiting_for: str | None = None
        # The session's token counts by field, where the reader has added them up.
        self.token_totals: Facts = {}

    def is_understood(self) -> bool:
        """Whether the log is in a format that we know, judged by its unknown entries and unpaired calls."""
        summary = self.summary
        most_unknown = _UNKNOWN_LATER if summary["turns"] or summary["replies"] else _UNKNOWN_AT_FIRST
        pairs_calls = bool(summary["counts"]) or summary["unpaired"] <= _MOST_UNPAIRED
        return summary["unknown_entries"] <= most_unknown and pairs_calls

    def facts(self, now: float) -> Facts:
        """Return the fields as they stand at the time `now`, without those that an unread entry puts in doubt."""
        summary = self.summary
        # Whatever began before this time has ended with an earlier run of the host.
        since = now - _LONGEST_RUN_SECONDS if self.run_started is None else int(self.run_started)
        busy = self._is_busy(since, now)
        running = [call for call in summary["running"].values() if (call["started"] or now) >= since] if busy else []
        waiting_for = self._waiting_for(running, since, now)
        facts: dict[str, Value] = {}
        # An entry that could not be read is missing from the counts for good, but a later reply supersedes it.
        gap_after = summary["gap_after"]
        if gap_after is None or summary["replies"] > gap_after:
            facts["tools.running"] = [_tool(call, now) for call in running]
            facts["tools.last"] = summary["last_call"] and _tool(summary["last_call"], now)
            facts["session.state"] = _state(busy, waiting_for, has_calls=bool(running))
        if gap_after is None:
            facts.update(self._totals(since, now))
        facts.update(_todo_facts(self.todos or []))
        facts["session.needs_approval"] = True if waiting_for else self.needs_approval
        facts["session.waiting_for"] = waiting_for
        facts["session.mode"] = summary["mode"]
        return facts

    def asked_at(self) -> float | None:
        """Return the time by which the latest open request or question was made, if the log has one."""
        questions = [call["started"] for call in self.summary["running"].values() if call["name"] in _QUESTION_TOOLS]
        times = [time for time in [*self.summary["approvals"].values(), *questions] if time]
        # The logs' times are read in whole seconds.
        return max(times) + 1 if times else None

    def _totals(self, since: float, now: float) -> Facts:
        """Return the fields that count over the whole session."""
        summary = self.summary
        by_use = sorted(summary["counts"].items(), key=lambda item: -item[1])
        servers = [name.split("__")[1] for name, _ in by_use if name.startswith("mcp__")]
        tasks = []
        running_agents = 0
        # Agents that have ended are listed only if they are among the latest.
        first_listed = len(self.agents) - MOST_AGENTS
        for index, agent in enumerate(self.agents.values()):
            is_running = agent["status"] == "running" and (agent["started"] or now) >= since
            running_agents += is_running
            if is_running or index >= first_listed:
                tasks.append(_task(agent, is_running, now))
        return {
            "tools.counts": [{"name": name, "count": count} for name, count in by_use],
            "tools.servers": list(dict.fromkeys(servers)),
            "tools.total": sum(summary["counts"].values()),
            "tools.failed": summary["failed"],
            "agents.running": running_agents,
            "agents.all": tasks,
            "session.turns": summary["turns"],
            "session.compactions": summary["compactions"],
            **self.token_totals,
        }

    def _waiting_for(self, running: list[Call], since: float, now: float) -> str | None:
        """Return what the host waits for from the user, `approval` or `answer`, if anything."""
        asks = any(call["name"] in _QUESTION_TOOLS for call in running)
        if self.needs_approval:
            # Some versions of Claude Code call a question a permission prompt.
            return "answer" if asks else self.waiting_for or "approval"
        if any((time or now) >= since for time in self.summary["approvals"].values()):
            return "approval"
        # A host that says it is busy, and not waiting, has had its answer.
        return "answer" if asks and self.busy is None else None

    def _is_busy(self, since: float, now: float) -> bool | None:
        """Whether the model has the turn. Return None if the turn may have ended without a sign in the log."""
        summary = self.summary
        busy_at = summary["busy_at"] or now
        if self.busy is not None:
            return self.busy
        if not summary["busy"] or busy_at < since:
            return False
        return None if summary["sure_for"] and now - busy_at > summary["sure_for"] else True


def _state(busy: bool | None, waiting_for: str | None, has_calls: bool) -> str | None:
    """Return the value of `session.state`, or None if it is unknown."""
    if waiting_for == "answer":
        return "waiting"
    if busy is None:
        return None
    if has_calls:
        return "tool_use"
    return "working" if busy else "idle"


def _seconds_since(started: float, now: float) -> int:
    """Return the whole seconds that have passed. A finer figure would have every render draw its line anew.

    The logs' times are read in whole seconds too.
    """
    return max(int(now - started), 0)


def _tool(call: Call, now: float) -> dict[str, Value]:
    """Return a call as a template sees it in `tools`."""
    duration = _seconds_since(call["started"], now) if call["failed"] is None and call["started"] else call["duration"]
    names = {"name": call["name"], "kind": call["kind"], "target": call["target"], "description": call["description"]}
    return without_none({**names, "duration": duration, "failed": call["failed"]})


def _task(agent: Agent, is_running: bool, now: float) -> dict[str, Value]:
    """Return an agent as a template sees it in `agents.all`."""
    started = agent["started"]
    ended = agent["ended"]
    model = agent["model"]
    return without_none(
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
    """Return the `todos` fields, or none if the list is empty or too long to have been read whole."""
    if not 0 < len(todos) <= MOST_TODOS:
        return {}
    current = [todo["doing"] or todo["text"] for todo in todos if todo["status"] == "in_progress"]
    return {
        "todos.done": sum([todo["status"] == "completed" for todo in todos]),
        "todos.total": len(todos),
        "todos.current": current[0] if current else None,
        "todos.all": [{"text": todo["text"], "status": todo["status"]} for todo in todos],
    }
