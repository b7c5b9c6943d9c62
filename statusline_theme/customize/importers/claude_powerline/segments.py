"""The rows of the styles `minimal`, `powerline` and `capsule`. Each of the tool's segments becomes a group."""

from collections.abc import Callable
from dataclasses import replace

from statusline_theme.customize.importers.claude_powerline import facts
from statusline_theme.customize.importers.claude_powerline.settings import Settings
from statusline_theme.customize.importers.line import Entry, LeftOut, Member, Row, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import shown

# By `displayStyle`: ten cells for `value`.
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
_CACHED_TOKENS = "(session.cached_tokens + session.cache_write_tokens | default(0))"


def segment_rows(settings: Settings) -> list[Row]:
    wrap = settings.config.is_on("display.autoWrap", True)
    return [
        Row(
            [_entry(settings, name, options) for name in row.names() if (options := row.part(name)).is_on("enabled")],
            wrap=wrap,
        )
        for row in settings.rows
    ]


def _entry(settings: Settings, name: str, options: Options) -> Entry:
    if name not in _SEGMENTS:
        options.ignore("*")
        return LeftOut(name, "it is not known")
    members = settings.painted(_SEGMENTS[name](settings, options), "session" if name == "sessionId" else name)
    return members[0] if len(members) == 1 else members


def _bar(settings: Settings, options: Options) -> str:
    """With a space after it; empty for the style `text`."""
    bars = {**_BARS, "bar": f"value | bar(10, '{settings.symbol('bar')}')"}
    return shown(bars[style]) + " " if (style := options.string("displayStyle")) in bars else ""


def _git(settings: Settings, options: Options) -> list[Member]:
    def fact(name: str, text: str, priority: int, description: str, icon: str = "", when: str = "") -> Segment:
        return Segment(
            name, [text], icon=icon and settings.icon(icon), when=when, priority=priority, description=description
        )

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
        members.append(facts.distance(settings, "ahead", "behind"))
    if options.is_on("showWorkingTree"):
        members.append(facts.changes())
    if options.is_on("showUpstream"):
        members.append(Segment("upstream", [shown(settings.glyph("upstream")) + "{{ git.upstream | shorten(48) }}"]))
    if options.is_on("showStashCount"):
        members.append(fact("stash", "{{ git.stash }}", 20, "Stash entries", "stash", when="git.stash"))
    if options.is_on("showTimeSinceCommit"):
        age = "{{ git.commit_age | in_units('wdhms', 1) }}"
        members.append(fact("commit_age", age, 15, "Time since the last commit", "commit_age"))
    return [*members, facts.git_state(settings)]


def _context(settings: Settings, options: Options) -> list[Member]:
    settings.note(facts.CONTEXT_NOTE)
    bar = _bar(settings, options)
    is_used = options.choice("percentageMode", ("used", "remaining"), "used" if bar else "remaining") == "used"
    percent = "{{ value | pct }}" if is_used else "{{ context.remaining | pct }}"
    whole = [] if options.is_on("showPercentageOnly") else [f"{bar}{shown('context.tokens | thousands')} ({percent})"]
    forms, icon = [*whole, *[bar + percent] * bool(bar), percent], "" if bar else settings.icon("context", options)
    return [Segment("context", forms, value="context.percent", thresholds=settings.steps(60, 80), icon=icon)]


def _window(settings: Settings, options: Options, name: str, steps: dict[str, float]) -> list[Member]:
    percent, left = "{{ value | pct }}", shown(f"quota.{name}.resets_in | in_units('d h m', 2)")
    forms = dict.fromkeys([f"{_bar(settings, options)}{percent} ({left})", f"{percent} ({left})", percent])
    icon = settings.icon(name, options)
    return [Segment(name, [*forms], value=f"quota.{name}.percent", thresholds=steps, icon=icon)]


def _session(settings: Settings, options: Options) -> list[Member]:
    kind, icon, budget = options.string("type"), settings.icon("cost", options), facts.Budget(settings, "session")
    total = shown(facts.count(facts.TOTAL_TOKENS))
    totals = [*[f"{total} tokens"] * options.is_on("showUnits", True), total]
    if not budget.shows_value:
        return _with_icon(budget.members, icon)
    if kind == "breakdown":
        parts = {"in": _FRESH_TOKENS, "out": "session.output_tokens", "cached": _CACHED_TOKENS}
        totals = [" + ".join(f"{shown(facts.count(tokens))} {word}" for word, tokens in parts.items()), total]
    if kind in ("tokens", "breakdown"):
        return [Segment("tokens", totals, icon=icon), *budget.members]
    if options.string("costSource") != "official":
        settings.note(facts.COST_NOTE)
    tokens = [Segment("tokens", [f"({form})" for form in totals])] if kind == "both" else []
    return [Segment("cost", icon=icon), *tokens, *budget.members]


def _today(settings: Settings, options: Options) -> list[Member]:
    settings.note(facts.TODAY_NOTE)
    icon, budget = settings.icon("today", options), facts.Budget(settings, "today")
    if not budget.shows_value:
        return _with_icon(budget.members, icon)
    has_tokens = options.string("type") in ("tokens", "both", "breakdown")
    tokens = [LeftOut("today's tokens", "only the day's cost is kept")] if has_tokens else []
    return [Segment("today", ["{{ today.usd | money }}"], icon=icon), *tokens, *budget.members]


def _with_icon(members: list[Member], icon: str) -> list[Member]:
    return [replace(member, icon=icon) if isinstance(member, Segment) else member for member in members]


def _metrics(settings: Settings, options: Options) -> list[Member]:
    members: list[Member] = [facts.LAST_RESPONSE] if options.is_on("showLastResponseTime") else []
    if options.is_on("showResponseTime", True):
        members.append(facts.api_time(settings.icon("api_time")))
    if options.is_on("showDuration", True):
        members.append(facts.duration(settings.icon("duration")))
    if options.is_on("showMessageCount", True):
        members.append(facts.turns(settings.icon("turns")))
    marks = {"added": "+ ", "removed": "- "}
    return members + [
        facts.lines(word, marks[word]) for word in marks if options.is_on(f"showLines{word.title()}", True)
    ]


def _session_id(settings: Settings, options: Options) -> list[Member]:
    icon = settings.icon("session_id", options) if options.is_on("showIdLabel", True) else ""
    forms = ["{{ session.id }}", "{{ session.id[:8] }}"]
    return [Segment("session_id", forms, icon=icon, priority=10, description="The session's id")]


_SEGMENTS: dict[str, Callable[[Settings, Options], list[Member]]] = {
    "directory": lambda _, options: [facts.directory(facts.directory_style(options, "full"))],
    "git": _git,
    "model": lambda settings, options: [Segment("model", icon=settings.icon("model", options))],
    "context": _context,
    "block": lambda settings, options: _window(settings, options, "five_hour", facts.block_steps(settings)),
    "weekly": lambda settings, options: _window(settings, options, "week", settings.steps(50, 80)),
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
