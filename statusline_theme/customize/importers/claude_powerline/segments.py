"""Makes the rows of the styles `minimal`, `powerline` and `capsule`. Each of the tool's segments becomes a group."""

from collections.abc import Callable
from dataclasses import replace

from statusline_theme.customize.importers.claude_powerline import facts
from statusline_theme.customize.importers.claude_powerline.settings import Settings
from statusline_theme.customize.importers.line import LeftOut, Member, Row, RowItem, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.templates import CACHED_TOKENS, TODAY_COST, TOTAL_TOKENS
from statusline_theme.customize.importers.text import as_template

# Each `displayStyle` has an expression that draws `value` in ten cells.
_BARS = {
    "blocks": "value | bar(10, '█░')",
    "blocks-line": "value | bar(10, '█─')",
    "dots": "value | bar(10, '●○')",
    "filled": "value | bar(10, '■□')",
    "geometric": "value | bar(10, '▰▱')",
    "line": "value | bar(10, '━┄')",
    "squares": "value | bar(10, '◼◻')",
    "capped": "value | bar(10, '━┄') | replace('━┄', '╸┄')",
    "ball": "(value | bar(9, '=─') ~ '─') | replace('─', '●', 1) | replace('=', '─')",
}
_FRESH_TOKENS = "(session.input_tokens - session.cached_tokens - session.cache_write_tokens | default(0))"


def segment_rows(settings: Settings) -> list[Row]:
    """Return a row for each of the config's lines, with its enabled segments in the file's order."""
    wrap = settings.config.is_on("display.autoWrap", True)
    rows = []
    for row in settings.rows:
        enabled = [name for name in row.names() if row.part(name).is_on("enabled")]
        items = [_row_item(settings, name, row.part(name)) for name in enabled]
        rows.append(Row(items, wrap=wrap))
    return rows


def _row_item(settings: Settings, name: str, options: Options) -> RowItem:
    """Convert one of the tool's segments to a segment or a group of ours, in its colours."""
    if name not in _SEGMENTS:
        options.ignore("*")
        return LeftOut(name, "it is not known")
    color_key = "session" if name == "sessionId" else name
    members = settings.painted(_SEGMENTS[name](settings, options), color_key)
    return members[0] if len(members) == 1 else members


def _bar(settings: Settings, options: Options) -> str:
    """Return a template for the bar of the segment's `displayStyle` and a space, or nothing for the style `text`."""
    bars = {**_BARS, "bar": f"value | bar(10, '{settings.symbol('bar')}')"}
    style = options.string("displayStyle")
    return as_template(bars[style]) + " " if style in bars else ""


def _git(settings: Settings, options: Options) -> list[Member]:
    """Return the members of `git`: the branch, its state, and a segment for each `show…` option that is on."""

    def fact(name: str, text: str, priority: int, description: str, icon: str = "", when: str = "") -> Segment:
        """Return a segment that shows one fact about the repository."""
        if icon:
            icon = settings.icon(icon)
        return Segment(name, [text], icon=icon, when=when, priority=priority, description=description)

    members: list[Member] = []
    if options.is_on("showRepoName"):
        members.append(
            fact("repo", "{{ git.repo | default(git.root | path | trim('/')) }}", 30, "The repository's name")
        )
    members += facts.worktree(settings, options)
    if options.is_on("showOperation"):
        members.append(fact("operation", "[{{ git.operation | upper }}]", 65, "A merge or rebase under way"))
    members.append(facts.branch(settings.icon("branch", options)))
    if options.is_on("showTag"):
        members.append(Segment("tag", icon=settings.icon("tag")))
    if options.is_on("showSha"):
        members.append(fact("sha", "{{ git.commit }}", 20, "The commit's id", "commit"))
    if options.is_on("showAheadBehind", True):
        members.append(facts.ahead_behind(settings, "ahead", "behind"))
    if options.is_on("showWorkingTree"):
        members.append(facts.changes())
    if options.is_on("showUpstream"):
        members.append(
            Segment("upstream", [as_template(settings.glyph("upstream")) + "{{ git.upstream | shorten(48) }}"])
        )
    if options.is_on("showStashCount"):
        members.append(fact("stash", "{{ git.stash }}", 20, "Stash entries", "stash", when="git.stash"))
    if options.is_on("showTimeSinceCommit"):
        age = "{{ git.commit_age | in_units('wdhms', 1) }}"
        members.append(fact("commit_age", age, 15, "Time since the last commit", "commit_age"))
    return [*members, facts.git_state(settings)]


def _context(settings: Settings, options: Options) -> list[Member]:
    """Return the segment that shows how much of the context is used or left."""
    settings.note(facts.CONTEXT_NOTE)
    bar = _bar(settings, options)
    is_used = options.choice("percentageMode", ("used", "remaining"), "used" if bar else "remaining") == "used"
    percent = "{{ value | pct }}" if is_used else "{{ context.remaining | pct }}"
    forms = []
    if not options.is_on("showPercentageOnly"):
        forms.append(f"{bar}{as_template('context.tokens | thousands')} ({percent})")
    if bar:
        forms.append(bar + percent)
    forms.append(percent)
    icon = "" if bar else settings.icon("context", options)
    return [Segment("context", forms, value="context.percent", thresholds=settings.thresholds(60, 80), icon=icon)]


def _window(settings: Settings, options: Options, name: str, thresholds: dict[str, float]) -> list[Member]:
    """Return the segment for one quota window, `five_hour` or `week`, with the time until it resets."""
    percent = "{{ value | pct }}"
    left = as_template(f"quota.{name}.resets_in | in_units('d h m', 2)")
    forms = dict.fromkeys([f"{_bar(settings, options)}{percent} ({left})", f"{percent} ({left})", percent])
    icon = settings.icon(name, options)
    return [Segment(name, [*forms], value=f"quota.{name}.percent", thresholds=thresholds, icon=icon)]


def _session(settings: Settings, options: Options) -> list[Member]:
    """Return the members of `session`: its cost, its tokens or both, and its budget."""
    kind = options.string("type")
    icon = settings.icon("cost", options)
    budget = facts.Budget(settings, "session")
    total = as_template(facts.token_count(f"({TOTAL_TOKENS})"))
    totals = [f"{total} tokens", total] if options.is_on("showUnits", True) else [total]
    if not budget.shows_value:
        return _with_icon(budget.members, icon)
    if kind == "breakdown":
        parts = {"in": _FRESH_TOKENS, "out": "session.output_tokens", "cached": f"({CACHED_TOKENS})"}
        totals = [
            " + ".join(f"{as_template(facts.token_count(tokens))} {word}" for word, tokens in parts.items()),
            total,
        ]
    if kind in ("tokens", "breakdown"):
        return [Segment("tokens", totals, icon=icon), *budget.members]
    if options.string("costSource") != "official":
        settings.note(facts.COST_NOTE)
    tokens = [Segment("tokens", [f"({form})" for form in totals])] if kind == "both" else []
    return [Segment("cost", icon=icon), *tokens, *budget.members]


def _today(settings: Settings, options: Options) -> list[Member]:
    """Return the members of `today`: the day's cost and its budget."""
    settings.note(facts.TODAY_NOTE)
    icon = settings.icon("today", options)
    budget = facts.Budget(settings, "today")
    if not budget.shows_value:
        return _with_icon(budget.members, icon)
    has_tokens = options.string("type") in ("tokens", "both", "breakdown")
    tokens = [LeftOut("today's tokens", "only the day's cost is kept")] if has_tokens else []
    return [Segment("today", [TODAY_COST], icon=icon), *tokens, *budget.members]


def _with_icon(members: list[Member], icon: str) -> list[Member]:
    """Return the members with this icon on each segment."""
    return [replace(member, icon=icon) if isinstance(member, Segment) else member for member in members]


def _metrics(settings: Settings, options: Options) -> list[Member]:
    """Return the members of `metrics`: the model's time, the duration, the turns and the changed lines."""
    members: list[Member] = [facts.LAST_RESPONSE] if options.is_on("showLastResponseTime") else []
    if options.is_on("showResponseTime", True):
        members.append(facts.api_time(settings.icon("api_time")))
    if options.is_on("showDuration", True):
        members.append(facts.duration(settings.icon("duration")))
    if options.is_on("showMessageCount", True):
        members.append(facts.turns(settings.icon("turns")))
    if options.is_on("showLinesAdded", True):
        members.append(facts.changed_lines("added", "+ "))
    if options.is_on("showLinesRemoved", True):
        members.append(facts.changed_lines("removed", "- "))
    return members


def _session_id(settings: Settings, options: Options) -> list[Member]:
    """Return the segment that shows the session's id."""
    icon = settings.icon("session_id", options) if options.is_on("showIdLabel", True) else ""
    forms = ["{{ session.id }}", "{{ session.id[:8] }}"]
    return [Segment("session_id", forms, icon=icon, priority=10, description="The session's id")]


_SEGMENTS: dict[str, Callable[[Settings, Options], list[Member]]] = {
    "directory": lambda _, options: [facts.directory(facts.directory_style(options, "full"))],
    "git": _git,
    "model": lambda settings, options: [Segment("model", icon=settings.icon("model", options))],
    "context": _context,
    "block": lambda settings, options: _window(settings, options, "five_hour", facts.block_thresholds(settings)),
    "weekly": lambda settings, options: _window(settings, options, "week", settings.thresholds(50, 80)),
    "session": _session,
    "today": _today,
    "metrics": _metrics,
    "sessionId": _session_id,
    "version": lambda settings, options: [facts.version(settings.icon("version", options))],
    "agent": lambda settings, options: [facts.agent(options, settings.icon("agent", options))],
    "thinking": lambda settings, options: [facts.thinking(options, settings.icon("thinking", options))],
    "cacheTimer": lambda settings, options: [facts.cache_timer(settings, options, settings.icon("cache", options))],
    "env": lambda settings, options: [facts.variable(options, ": ", settings.icon("variable", options))],
    "tmux": lambda *_: [facts.tmux("tmux:")],
}
