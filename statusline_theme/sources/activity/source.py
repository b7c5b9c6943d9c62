"""The fields that say what the agent is doing."""

from __future__ import annotations

import sys

from statusline_theme.fields.derive import speed
from statusline_theme.fields.field import Field
from statusline_theme.sources.base import Finding, Source
from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources.activity.report import Report
    from statusline_theme.sources.base import Query
    from statusline_theme.values import Facts


class Activity(Source):
    summary = "The host's own logs, and its files of todos and subagents"
    # Each has a module here of the same name, with a function `report`.
    hosts: tuple[str, ...] = ("claude", "copilot", "qwen")
    fields = {
        "tools.running": Field("list", "The [tool](#tool) calls of the main conversation that are under way", "tool"),
        "tools.last": Field("table", "The one that ended last", "tool"),
        "tools.counts": Field("list", "Each [tool's use](#tool_use), the most used first", "tool_use"),
        "tools.total": Field("count", "Calls that have ended"),
        "tools.failed": Field("count", "Those that failed or were interrupted"),
        "tool.name": Field("text", "The host's name for it"),
        "tool.kind": Field("text", "`read`, `edit`, `search`, `shell`, `web`, `agent` or `other`"),
        "tool.target": Field(
            "text", "A file's name, a site's host, or a program such as `git push`; never an argument"
        ),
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
        "session.turns": Field("count", "Prompts that you have sent"),
        "session.compactions": Field("count", "Times that the context was compacted"),
    }
    stands_in_for = (
        *("agents.running", "agents.all", "session.state", "session.needs_approval", "session.mode", "session.speed"),
        *("session.input_tokens", "session.output_tokens", "session.cached_tokens", "session.cache_write_tokens"),
    )

    def gather(self, query: Query) -> Facts:
        if query.surface != "line":  # the payload for subagents' rows lists them itself
            return {}
        __import__(module := f"{__name__.rpartition('.')[0]}.{query.host.name}")
        report: Report | None = sys.modules[module].report(query)
        if report is None:
            return {}
        # Copilot counts its context before any reply, and Claude Code sends no total.
        output = query.fields.count("session.output_tokens")
        understood = report.is_understood(
            has_replied=bool(query.fields.count("context.tokens") if output is None else output)
        )
        is_whole = understood and not report.summary["has_gap"]
        _note_unreadable(query, None if is_whole or not files.stamp(report.log) else report.log)
        return _beneath_payload(query, report.facts(query.now)) if understood else {}

    def sample(self, query: Query) -> Facts:
        from statusline_theme.sources.activity.samples import sample_facts

        return _beneath_payload(query, sample_facts(query)) if query.surface == "line" else {}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        logs = {name: query.environment.cache.load(("unreadable", name)) for name in self.hosts if in_use}
        fix = "upgrade statusline-theme; until then the tools, todos, subagents and token totals are left out"
        return [
            Finding("problem", f"activity: {name}'s log cannot be read, or is in an unknown format: {log}", fix)
            for name, log in logs.items()
            if log
        ]


def _beneath_payload(query: Query, facts: Facts) -> Facts:
    """What the host sends wins."""
    unsent = {name: value for name, value in facts.items() if query.fields.get(name) is None}
    if isinstance(output := unsent.get("session.output_tokens"), int):
        unsent["session.speed"] = speed(output, query.fields.number("session.api_duration"))
    return unsent


def _note_unreadable(query: Query, log: str | None) -> None:
    """For `doctor`, which has no session of its own to look at."""
    cache, key = query.environment.cache, ("unreadable", query.host.name)
    if query.live and cache.load(key) != log:
        cache.save(key, log)


SOURCE = Activity()
