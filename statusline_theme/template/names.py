"""Looks up the members of fields, and guesses what was meant by a name that is not a field."""

import re
from collections.abc import Iterable

from statusline_theme.sources.catalog import FIELDS, ROOTS, members_of
from statusline_theme.template.filters import table_of_filter
from statusline_theme.userfiles.problems import closest_name, quoted, suggestion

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
# What other tools and plain English call things.
_COMMON_NAMES = {
    **dict.fromkeys(("time", "clock"), "now | clock"),
    "date": "now | clock('%Y-%m-%d')",
    **dict.fromkeys(("null", "nil", "undefined"), "`x is defined` or `x is not defined`"),
    **dict.fromkeys(("user", "username"), "env.USER, which the config has to grant"),
    **dict.fromkeys(("folder", "directory", "pwd"), "dir.name, or dir.short for the path"),
    **dict.fromkeys(("weekly", "week"), "quota.week.percent"),
    **dict.fromkeys(("cost.total", "session.cost"), "cost.usd"),
    **dict.fromkeys(("cost.today", "cost.daily"), "today.usd"),
    **dict.fromkeys(("session.time", "session.elapsed"), "session.duration"),
    **dict.fromkeys(("context.total", "context.size", "context.max"), "context.limit"),
    "context.used": "context.percent or context.tokens",
    "git.status": "git.dirty, or a count such as git.staged or git.modified",
    "session.tokens": "context.tokens for the context, or session.input_tokens and session.output_tokens for totals",
}
_COMMON_MEMBERS = {
    **dict.fromkeys(("used", "usage", "used_percentage", "utilization"), "percent"),
    **dict.fromkeys(("sha", "hash"), "commit"),
    "left": "remaining",
    "seven_day": "week",
}
# Where a bare word is more likely a text without its quotes than a field.
_EXPECTS_TEXT = re.compile(r"(?:[=!]=|\bin\s*\[[^\]]*|\b(?:style|gradient|bar|duration|join|pad|shorten)\([^()]*)\s*\Z")
# Each of these names exists only in a segment that sets the key beside it.
_SET_BY = {"value": "value", "level": "value", "item": "each"}


def item_of(declared: str | None) -> str | None:
    """Return the declared name of a list field's items, or None for any other field."""
    field = FIELDS.get(declared or "")
    return field.members if field and field.kind == "list" else None


def members(declared: str) -> dict[str, str | None] | None:
    """Return the members of a field or group, each with its own declared name, or None if it may have any."""
    if declared == "loop":
        return dict.fromkeys(LOOP_MEMBERS)
    field = FIELDS.get(declared)
    if field and field.kind == "table" and not field.members:
        return None
    return dict(members_of(declared))


def hint_for(path: list[str], wrong: int, known: Iterable[str], holder: str | None = None, before: str = "") -> str:
    """Return a hint for fixing a dotted path whose part at index `wrong` is not among `known`.

    `holder` is the declared name of what the parts before that one lead to, and `before` the source up to the path.
    """
    for length in range(len(path), wrong, -1):
        start = ".".join(path[:length])
        if start in _RAW_NAMES:
            return f"that is the host's own name for it; write {quoted(_RAW_NAMES[start])}"
        if start in _COMMON_NAMES:
            return f"write {_COMMON_NAMES[start]}"
    if wrong == 0:
        return _hint_for_start(path, list(known), before)
    return _hint_for_member(path, wrong, list(known), holder)


def _hint_for_member(path: list[str], wrong: int, known: list[str], holder: str | None) -> str:
    """Return the hint for a path that starts rightly, and then names a member that `holder` lacks."""
    name = path[wrong]
    start = ".".join(path[:wrong])
    if field := FIELDS.get(holder or ""):
        if field.kind == "list":
            return f'{start} is a list: take one item, as in {start}[0].{name}, or give the segment each = "{start}"'
        if field.kind == "instant":
            return f"{start} has no members; write now | clock('%H')"
        if field.kind != "table" and table_of_filter(name):
            return f"{start} has no members; write {start} | {name}"
        if field.kind != "table":
            return f"{start} has no members"
    meant = _COMMON_MEMBERS.get(name)
    if meant not in known:
        meant = closest_name(name, known)
    if meant:
        corrected = ".".join([*path[:wrong], meant, *path[wrong + 1 :]])
        return f"did you mean {quoted(corrected)}?"
    deeper = [member for member in known if name in (members(f"{holder}.{member}") or ())]
    if deeper:
        return f"say of which, as in {start}.{deeper[0]}.{name}; there are {', '.join(deeper)}"
    elsewhere = _fields_ending_in(name)
    if len(elsewhere) == 1:
        return f"did you mean {quoted(elsewhere[0])}?"
    return suggestion(name, known) or f"`statusline-theme list fields {holder}` shows what it has"


def _hint_for_start(path: list[str], known: list[str], before: str) -> str:
    """Return the hint for a path whose first name is unknown."""
    name = path[0]
    is_bare_word = len(path) == 1
    if name in _SET_BY:
        return f"it exists only in a segment that sets {quoted(_SET_BY[name])}"
    holders = [full for full, field in FIELDS.items() if field.members == name]
    if holders:
        return f"a {name} is reached through {', '.join(holders)}"
    if is_bare_word and _EXPECTS_TEXT.search(before[-200:]) and not closest_name(name, known):
        return f"if that is meant as text, put it in quotes: '{name}'"
    dotted = name.replace("_", ".", 1)
    if dotted in FIELDS:
        return f"did you mean {quoted(dotted)}?"
    elsewhere = _fields_ending_in(name)
    if is_bare_word and elsewhere:
        return f"did you mean {' or '.join(map(quoted, elsewhere[:3]))}?"
    if meant := closest_name(name, known):
        if f"{meant}.{path[-1]}" in FIELDS:
            meant = ".".join([meant, *path[1:]])
        return f"did you mean {quoted(meant)}?"
    for word in name.lower().split("_"):
        if len(word) > 2 and any(word in full for full in FIELDS):
            return f"`statusline-theme list fields {word}` shows those like it"
    return "`statusline-theme list fields` shows them all; for any other fact, see `docs grants`"


def _fields_ending_in(name: str) -> list[str]:
    """Return the fields with this last name. What every host has comes first: `git.branch`, then `remote.branch`."""
    found = [full for full in FIELDS if full.endswith(f".{name}") and full.partition(".")[0] in ROOTS]
    return sorted(found, key=lambda full: not full.startswith("git."))
