"""The words that users have for fields: the topics that a theme can show, and the facts that a host can lack."""

import re
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Topic:
    """Something that a theme can show, such as the quota."""

    # The page's address has the name.
    name: str
    label: str
    # This pattern matches the start of the names of its fields.
    fields: str
    # This pattern matches the words by which a theme's description says that it is about the topic.
    mention: str
    # A search for any of these words finds the topic too.
    synonyms: str
    # Nearly every theme shows the model and the folder, so a filter for those would be of no use.
    has_filter: bool = True

    def covers(self, field: str) -> bool:
        """Whether a field belongs to this topic."""
        return _matches(self.fields, field)

    def is_mentioned_in(self, text: str) -> bool:
        """Whether a text speaks of this topic."""
        return bool(re.search(rf"\b({self.mention})s?\b", text, re.IGNORECASE))


TOPICS = (
    Topic("model", "Model", "model", "model", "llm", has_filter=False),
    Topic("dir", "Folder", "dir", "folder|directory|path", "directory directories path cwd project", has_filter=False),
    Topic("context", "Context", "context", "context", "window tokens ctx usage"),
    Topic("quota", "Quota", "quota", "quota|limit", "rate limit rate-limit rate_limit ratelimit usage allowance reset"),
    Topic("cost", "Cost", "cost|today", "cost|spend|spending", "money dollars price spending billing credits"),
    Topic("git", "Git", "git", "git|branch", "repository vcs version control"),
    Topic("pr", "Pull request", "pr", "pull request|pr", "merge request review"),
    Topic("tools", "Tools", "tools", "tool", "activity calls"),
    Topic("todos", "Todos", "todos", "todo", "to-dos tasks checklist progress"),
    Topic("agents", "Subagents", "agents", "subagent", "sub-agents"),
    Topic("cache", "Cache", "cache", "cache", "prompt caching"),
    Topic("time", "Time", r"now|session\.duration|rest\.worked", "time|clock", "clock timer duration elapsed"),
    Topic("others", "Other sessions", "others", "(other|many) session", "multiple parallel"),
)

# A search for these words finds the fields that the pattern matches, but not the rest of their topic.
_FIELD_SYNONYMS = {
    r"quota\.(week|tightest|all)": "weekly 7d 7-day seven-day",
    r"quota\.(five_hour|tightest|all)": "hourly 5h 5-hour five-hour",
    "today": "daily",
    r"model\.(effort|thinking)": "reasoning thinking",
    r"session\.lines_(added|removed)|git\.(insertions|deletions)": "diff changes",
    r"session\.(state|needs_approval)": "status approval waiting",
}

# Each fact has a pattern for its fields. A general fact stands before its parts, which are named only if a host has
# some of the rest.
_FACTS = {
    "quota": "quota",
    "a spending limit": r"quota\.spend",
    "a five-hour quota": r"quota\.five_hour",
    "a weekly quota": r"quota\.week",
    "cost": "cost",
    "cost in dollars": r"cost\.usd",
    "cost per hour": r"cost\.per_hour",
    "subagents' cost": r"cost\.subagent_usd",
    "AI credits": r"cost\.credits",
    "premium requests": r"cost\.premium_requests",
    "the prompt cache": "cache",
    "cache expiry": r"cache\.(warm|expires_in)",
    "cache misses": r"cache\.(misses|miss_cause)",
    "pull requests (unless you allow gh)": "pr",
    "review verdicts (unless you allow gh)": r"pr\.review",
    "tool calls": "tools",
    "tool counts": r"tools\.(counts|total|failed)",
    "MCP servers in use": r"tools\.servers",
    "todos": "todos",
    "subagents": "agents",
    "remote sessions": "remote",
    "instruction files, hooks and servers": "setup",
    "the model's id": r"model\.id",
    "reasoning effort": r"model\.effort",
    "extended thinking": r"model\.thinking",
    "fast mode": r"model\.fast",
    "Max Mode": r"model\.max_mode",
    "the model's multiplier": r"model\.multiplier",
    "the project's folder": r"dir\.project",
    "added folders": r"dir\.added",
    "the context's limit": r"context\.(limit|over_200k)",
    "the session's name": r"session\.name",
    "the session's duration": r"session\.duration",
    "the model's speed": r"session\.(api_duration|speed)",
    "lines changed": r"session\.lines_\w+",
    "what the agent is doing": r"session\.(state|needs_approval|waiting_for)",
    "waits for approval": r"session\.(needs_approval|waiting_for)",
    "what it waits for": r"session\.waiting_for",
    "the permission mode": r"session\.mode",
    "the output style": r"session\.output_style",
    "the custom agent": r"session\.agent",
    "the vim mode": r"session\.vim",
    "the sandbox": r"session\.sandbox",
    "the subscription": r"session\.plan",
    "background tasks": r"session\.tasks",
    "queued messages": r"session\.queued",
    "artifacts": r"session\.artifacts",
    "token totals": r"session\.\w+_tokens",
    "total input tokens": r"session\.input_tokens",
    "cached tokens": r"session\.(cached|cache_write)_tokens",
    "tokens written to the cache": r"session\.cache_write_tokens",
    "reasoning tokens": r"session\.reasoning_tokens",
    "the number of prompts": r"session\.turns",
    "compactions": r"session\.compactions",
}


def synonyms_of(field: str) -> list[str]:
    """Return the words, other than its own name and its topic's, by which a search finds a field."""
    return [words for pattern, words in _FIELD_SYNONYMS.items() if _matches(pattern, field)]


def facts_of(field: str) -> list[str]:
    """Return the facts that a field is part of, the most general first."""
    return [fact for fact, pattern in _FACTS.items() if _matches(pattern, field)]


@cache
def _matches(pattern: str, field: str) -> bool:
    """Whether a pattern matches a field's dotted name, or the name of a group or table that holds the field."""
    return bool(re.match(rf"({pattern})(\.|$)", field))
