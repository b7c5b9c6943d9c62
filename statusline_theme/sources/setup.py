"""How much the host has been set up with for this project: instruction files, rules, MCP servers and hooks."""

import os

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources import claude_setup
from statusline_theme.sources.base import EVERY_SCENARIO, Finding, Query, Source
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.system.jobs import Job
from statusline_theme.values import Facts

_TIMEOUT_SECONDS = 10
_REUSE_SECONDS = 30


class Setup(Source):
    """Counts the instruction files, rules, MCP servers and hooks that apply to the project."""

    summary = "The host's instruction files and settings"
    hosts = ("claude",)
    fields = {
        "setup.instructions": Field("count", "Instruction files, such as `CLAUDE.md`, that a session here starts with"),
        "setup.rules": Field("count", "Files in `rules` folders"),
        "setup.mcp_servers": Field("count", "MCP servers that are configured and not turned off"),
        "setup.hooks": Field("count", "Hooks that are configured"),
    }
    samples = {EVERY_SCENARIO: {"setup.instructions": 2, "setup.rules": 4, "setup.mcp_servers": 3, "setup.hooks": 1}}

    def gather(self, query: Query) -> Facts:
        """Return the project's `setup` counts from a cached job, or none if the project is no folder."""
        project = query.fields.text("dir.project", "dir.path") or ""
        if not files.is_absolute(project) or not os.path.isdir(project):
            return {}
        key = ("setup", project, query.environment.variable("CLAUDE_CONFIG_DIR"))
        job = Job(key, timeout=_TIMEOUT_SECONDS, lifetime=_REUSE_SECONDS)
        counts, _ = query.ask("setup", job, _count, project)
        return counts or {}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return a note for each `setup` field that could not be counted."""
        if not in_use or "setup" not in query.outcomes:
            return []
        unknown = [name for name in self.fields if query.fields.get(name) is None]
        text = "cannot be counted: a settings file does not parse, or there are too many files"
        return [Finding("note", f"{name} {text}") for name in unknown]


def _count(environment: Environment, seconds: float, project: str) -> Facts:
    """Count the project's setup as a job. It runs no program, so it has no use for the time limit."""
    return claude_setup.count(environment, project)


SOURCE = Setup()
