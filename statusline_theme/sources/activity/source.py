"""The activity source: the fields that say what the agent is doing, such as its tools, todos and subagents."""

import importlib

from statusline_theme.hosts.fields.derive import speed
from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.activity.report import ActivityReport
from statusline_theme.sources.activity.samples import sample_facts
from statusline_theme.sources.base import Finding, Query, Source
from statusline_theme.system import files
from statusline_theme.values import Facts, Value

# How far a payload's figures may be from the log's times.
_CLOCK_SLACK_SECONDS = 60
# `doctor` tells of a log that could not be read until it has not been written for this long.
_NOTED_SECONDS = 86400


class Activity(Source):
    """Gives what the host's logs tell of the agent's work, wherever the payload does not tell it."""

    summary = "The host's own logs, and its files of todos and subagents"
    # Each of these hosts has a module here of the same name, with a function `report`.
    hosts: tuple[str, ...] = ("claude", "copilot", "qwen")
    fields = {
        "tools.running": Field("list", "The [tool](#tool) calls of the main conversation that are under way", "tool"),
        "tools.last": Field("table", "The one that ended last", "tool"),
        "tools.counts": Field("list", "Each [tool's use](#tool_use), the most used first", "tool_use"),
        "tools.servers": Field("list", "The names of the MCP servers among those; not on Copilot CLI"),
        "tools.total": Field("count", "Calls that have ended"),
        "tools.failed": Field("count", "Those that failed or were interrupted"),
        "tool.name": Field("text", "The host's name for it"),
        "tool.kind": Field("text", "`read`, `edit`, `search`, `shell`, `web`, `agent` or `other`"),
        "tool.target": Field(
            "text", "A file's name, a site's host, or a program such as `git push`; never an argument"
        ),
        "tool.description": Field("text", "What a shell command does, in the model's words"),
        "tool.duration": Field("seconds", "How long it has run, or ran"),
        "tool.failed": Field("flag", "It failed; absent while it runs"),
        "tool_use.name": Field("text", "The host's name for the tool"),
        "tool_use.count": Field("count", "Its calls that have ended"),
        "todos.done": Field("count", "Todos completed. Without a list, all of `todos` is absent"),
        "todos.total": Field("count", "Todos in the list"),
        "todos.current": Field("text", "The one under way"),
        "todos.all": Field("list", "Every [todo](#todo), in order", "todo"),
        "todo.text": Field("text", "What is to be done"),
        "todo.status": Field("text", "`pending`, `in_progress`, `completed`, or as sent"),
        "task.took": Field("seconds", "How long it ran, once it has ended; only in `agents.all`"),
        "session.turns": Field("count", "Prompts that you have sent"),
        "session.compactions": Field("count", "Times that the context was compacted"),
    }
    stands_in_for = (
        *("agents.running", "agents.all", "session.state", "session.needs_approval", "session.waiting_for"),
        *("session.mode", "session.speed"),
        *("session.input_tokens", "session.output_tokens", "session.cached_tokens", "session.cache_write_tokens"),
    )

    def gather(self, query: Query) -> Facts:
        """Return the fields that the session's logs give, such as its tools, todos and subagents."""
        if query.surface != "line":
            # The payload for subagents' rows lists them itself.
            return {}
        report = report_of(query)
        if report is None:
            return {}
        # Copilot counts its context before any reply, and Claude Code sends no total.
        output = query.fields.count("session.output_tokens")
        has_replied = query.fields.count("context.tokens") if output is None else output
        understood = report.is_understood() and bool(report.summary["replies"] or not has_replied)
        _note_unreadable(query, report, understood and report.summary["gap_after"] is None)
        if not understood:
            return {}
        facts = _not_in_payload(query, report.facts(query.now))
        logged = facts.get("session.output_tokens")
        if isinstance(logged, int) and query.wants("session.speed"):
            facts["session.speed"] = self._speed(query, report, logged)
        return facts

    def _speed(self, query: Query, report: ActivityReport, output: int) -> float | None:
        """Return the model's output tokens per second, from the log's tokens and the payload's time.

        After a crash or a fork those cover different spans. So a session that began in an earlier run of the host
        counts only what both have gained in this one.
        """
        seconds = query.fields.number("session.api_duration")
        duration = query.fields.number("session.duration")
        started = report.run_started or 0
        if not started and duration:
            started = query.now - duration - _CLOCK_SLACK_SECONDS
        if seconds is None or (report.summary["began"] or query.now) >= int(started):
            return speed(output, seconds)
        baseline: tuple[float | None, int, float] | None = query.last_state(self)
        if baseline:
            run_started, first_output, first_seconds = baseline
            if run_started == report.run_started and output >= first_output and seconds >= first_seconds:
                return speed(output - first_output, seconds - first_seconds)
        query.keep_state(self, (report.run_started, output, seconds))
        return None

    def sample(self, query: Query) -> Facts:
        """Return the scenario's made-up activity, without the fields that its payload has."""
        facts = _not_in_payload(query, sample_facts(query)) if query.surface == "line" else {}
        output = facts.get("session.output_tokens")
        if isinstance(output, int):
            facts["session.speed"] = speed(output, query.fields.number("session.api_duration"))
        return facts

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return a problem for each host whose log was lately unreadable, if the theme uses this source."""
        if not in_use:
            return []
        logs = {name: _unreadable_log(query, name) for name in self.hosts}
        fix = "upgrade statusline-theme; until then the tools, todos, subagents and token totals are left out"
        return [
            Finding("problem", f"activity: {name}'s log cannot be read, or is in an unknown format: {log}", fix)
            for name, log in logs.items()
            if log
        ]


def report_of(query: Query) -> ActivityReport | None:
    """Read the session's logs with its host's reader. Return None if it has none, or they are still being read."""
    module = importlib.import_module(f"statusline_theme.sources.activity.{query.host.name}")
    report: ActivityReport | None = module.report(query)
    return report


def _not_in_payload(query: Query, facts: Facts) -> dict[str, Value]:
    """Return those of the facts that the payload lacks, since what the host sends takes precedence."""
    return {name: value for name, value in facts.items() if query.fields.get(name) is None}


def _note_unreadable(query: Query, report: ActivityReport, is_readable: bool) -> None:
    """Record that a host's log cannot be read, or clear that note. `doctor` has no session to look at itself."""
    if not query.live:
        return
    key = ("unreadable", query.host.name)
    noted = _unreadable_log(query, query.host.name)
    if is_readable and noted == report.log:
        query.environment.cache.save(key, None)
    elif not is_readable and not noted and (age := _age(query, report.log)) < _NOTED_SECONDS:
        # The payload may tell of a first reply just before the log does.
        may_lag = report.is_understood() and report.summary["busy"] and report.summary["gap_after"] is None
        if not may_lag or age > _CLOCK_SLACK_SECONDS:
            query.environment.cache.save(key, report.log)


def _unreadable_log(query: Query, host_name: str) -> str | None:
    """Return the path of the host's log that is noted as unreadable, if it was written lately."""
    log: str | None = query.environment.cache.load(("unreadable", host_name))
    return log if log and _age(query, log) < _NOTED_SECONDS else None


def _age(query: Query, path: str) -> float:
    """Return the seconds since a file was written. A missing file is infinitely old."""
    written_at = files.modified_at(path)
    return float("inf") if written_at is None else query.now - written_at


SOURCE = Activity()
