"""What a name in a template refers to, and what was meant by one that refers to nothing."""

from collections.abc import Iterable

from statusline_theme.sources.catalog import FIELDS, ROOTS, members_of
from statusline_theme.tomlfile.problems import closest, quoted, suggestion

LOOP_MEMBERS = ("index", "index0", "revindex", "revindex0", "first", "last", "length", "previtem", "nextitem")

# Names from the hosts' own documentation, which authors carry over from their scripts.
_RAW_NAMES = {
    "agent.name": "session.agent",
    "agent_state": "session.state",
    "context_window": "context",
    "context_window.context_window_size": "context.window",
    "context_window.current_context_tokens": "context.tokens",
    "context_window.current_context_used_percentage": "context.percent",
    "context_window.current_usage": "context.tokens",
    "context_window.displayed_context_limit": "context.limit",
    "context_window.remaining_percentage": "context.remaining",
    "context_window.total_input_tokens": "context.tokens",
    "context_window.used_percentage": "context.percent",
    "context.used_percentage": "context.percent",
    "cost.total_api_duration_ms": "session.api_duration",
    "cost.total_cost_usd": "cost.usd",
    "cost.total_duration_ms": "session.duration",
    "cost.total_lines_added": "session.lines_added",
    "cost.total_lines_removed": "session.lines_removed",
    "cost.total_premium_requests": "cost.premium_requests",
    "cost.total_usd": "cost.usd",
    "cwd": "dir.path",
    "effort.level": "model.effort",
    "exceeds_200k_tokens": "context.over_200k",
    "fast_mode": "model.fast",
    "model.display_name": "model.name",
    "output_style.name": "session.output_style",
    "pr.review_state": "pr.review",
    "prompt_cache": "cache",
    "prompt_cache.hit_ratio": "cache.hit_percent",
    "rate_limits": "quota",
    "rate_limits.five_hour": "quota.five_hour",
    "rate_limits.five_hour.resets_at": "quota.five_hour.resets_at",
    "rate_limits.five_hour.used_percentage": "quota.five_hour.percent",
    "rate_limits.seven_day": "quota.week",
    "rate_limits.seven_day.resets_at": "quota.week.resets_at",
    "rate_limits.seven_day.used_percentage": "quota.week.percent",
    "session_id": "session.id",
    "session_name": "session.name",
    "terminal_width": "width",
    "version": "host.version",
    "vim.mode": "session.vim",
    "workspace": "dir",
    "workspace.current_dir": "dir.path",
    "workspace.project_dir": "dir.project",
}
_SET_BY = {"value": "value", "level": "value", "item": "each"}


def item_of(declared: str | None) -> str | None:
    """The declared name of a list's items."""
    field = FIELDS.get(declared or "")
    return field.members if field and field.kind == "list" else None


def members(declared: str) -> dict[str, str | None] | None:
    """The members of a declared name, each with its own. None where anything goes."""
    if declared == "loop":
        return dict.fromkeys(LOOP_MEMBERS)
    field = FIELDS.get(declared)
    return None if field and field.kind == "table" and not field.members else dict(members_of(declared))


def hint_for(path: list[str], wrong: int, known: Iterable[str]) -> str:
    """For a dotted path whose part at index `wrong` is not among `known`."""
    for length in range(len(path), wrong, -1):
        if ours := _RAW_NAMES.get(".".join(path[:length])):
            return f"that is the host's own name for it; write {quoted(ours)}"
    name, known = path[wrong], list(known)
    if wrong == 0 and name in _SET_BY:
        return f"it exists only in a segment that sets {quoted(_SET_BY[name])}"
    if match := closest(name, known):
        return f"did you mean {quoted('.'.join([*path[:wrong], match]))}?"
    elsewhere = [full for full in FIELDS if full.endswith(f".{name}") and full.partition(".")[0] in ROOTS]
    if elsewhere:
        return f"did you mean {quoted(elsewhere[0])}?"
    return suggestion(name, known) if wrong else "`statusline-theme inspect` shows the fields; text needs quotes"
