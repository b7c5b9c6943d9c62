"""What a box's cell can name: a whole segment, such as `git`, or one of its parts, such as `git.branch`."""

from collections.abc import Callable
from dataclasses import replace

from statusline_theme.customize.importers.claude_powerline import facts
from statusline_theme.customize.importers.claude_powerline.settings import Settings
from statusline_theme.customize.importers.line import LeftOut, Member, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import literal, shown

# By part. The whole segment is under "".
Parts = dict[str, list[Member]]

# Stands for a bar's size in its first form, until the rest of its row is known.
BAR_CELLS = "\0"
# By segment: what it needs to show anything.
NEEDS = {
    "git": "git.branch",
    "context": "context.percent is defined",
    "block": "quota.five_hour.percent is defined",
    "weekly": "quota.week.percent is defined",
    "session": "cost.usd is defined",
    "today": "today.usd is defined",
    "metrics": "session.api_duration",
    "activity": "session.duration",
    "version": "host.version",
    "agent": "session.agent",
    "thinking": "model.effort or model.thinking is defined",
    "cacheTimer": "cache.warm is defined",
}
_OPTIONS_OF = {"dir": "directory", "activity": "metrics"}


def members_of(settings: Settings, reference: str) -> list[Member]:
    """The user's own `display.tui.segments` come first."""
    name = reference.partition(".")[0]
    if not (items := settings.config.part("display.tui.segments").child(reference).items("items")):
        return _built_in(settings, reference)
    members: list[Member] = []
    for item in [item for item in items if isinstance(item, str)]:
        is_part = item.startswith("{") and item.endswith("}")
        members += _built_in(settings, f"{name}.{item[1:-1]}") if is_part else text_members(item)
    return members


def text_members(text: str) -> list[Member]:
    return [Segment("label", [literal(text.strip())], priority=20, description="Your text")] if text.strip() else []


def _built_in(settings: Settings, reference: str) -> list[Member]:
    name, _, part = reference.partition(".")
    key = _OPTIONS_OF.get(name, name)
    parts = _SEGMENTS[name](settings, settings.enabled(key) or Options({})) if name in _SEGMENTS else {}
    if part not in parts:
        return [LeftOut(reference, "it is not known")]
    return settings.painted(parts[part], key, reference, name)


def _mark(name: str, text: str, when: str = "") -> list[Member]:
    """An icon or a label in a cell of its own."""
    return [Segment(name, [text], when=when, priority=40, description="A label")]


def _icon(settings: Settings, name: str, options: Options | None, when: str = "") -> list[Member]:
    return _mark(f"{name}_icon", shown(f"icons.{settings.icon(name, options)}"), when)


def _after_dot(members: list[Member]) -> list[Member]:
    return [replace(member, joiner=" · ") if isinstance(member, Segment) else member for member in members]


def _model(settings: Settings, options: Options) -> Parts:
    name = Segment("model", ["{{ model.name | lower | shorten(40) }}", "{{ model.short | lower | shorten(20) }}"])
    whole = replace(name, icon=settings.icon("model", options))
    return {"": [whole], "icon": _icon(settings, "model", options), "value": [name]}


def _dir(settings: Settings, options: Options) -> Parts:
    path: list[Member] = [facts.directory(facts.directory_style(options, "fish"))]
    return {"": path, "icon": _icon(settings, "folder", options), "value": path, "fish": [facts.directory("fish")]}


def _git(settings: Settings, options: Options) -> Parts:
    worktree, state = facts.worktree(settings, options), facts.git_state(settings)
    ahead, behind = (facts.distance(settings, word) for word in ("ahead", "behind"))
    head = [*worktree, facts.branch(settings.icon("branch", options)), state, ahead, behind]
    return {
        "": [*head, facts.changes()],
        "head": head,
        "headVal": [*worktree, facts.branch(), state, ahead, behind],
        "icon": _icon(settings, "branch", options, NEEDS["git"]),
        "branch": [facts.branch()],
        "status": [state],
        "ahead": [ahead],
        "behind": [behind],
        "working": [facts.changes()],
        "worktree": worktree,
    }


def _bar(settings: Settings, name: str, value: str, steps: dict[str, float]) -> Segment:
    forms = [shown(f"value | bar({cells}, '{settings.symbol('bar')}')") for cells in (BAR_CELLS, 10, 5)]
    return Segment(f"{name}_bar", forms, value=value, thresholds=steps, priority=20, description="A bar")


def _context(settings: Settings, options: Options) -> Parts:
    settings.note(facts.CONTEXT_NOTE)
    steps = settings.steps(60, 80)
    bar = _bar(settings, "context", "context.percent", steps)
    percent = Segment("context", ["{{ value | pct }}"], value="context.percent", thresholds=steps)
    used, size = facts.count("context.tokens"), facts.count("context.limit")
    forms = [shown(f"({used} ~ '/' ~ {size})"), shown(used)]
    tokens = replace(percent, name="context_tokens", text=forms, priority=35, description="Tokens in the context")
    return {
        "": [bar, percent, tokens],
        "icon": _icon(settings, "context", options, NEEDS["context"]),
        "label": _mark("context_label", "context"),
        "bar": [bar],
        "pct": [percent],
        "tokens": [tokens],
    }


def _window(settings: Settings, options: Options, label: str) -> Parts:
    name, steps = ("five_hour", facts.block_steps(settings)) if label == "block" else ("week", settings.steps(60, 80))
    percent = Segment(name, [shown(f"quota.{name}.percent | pct")])
    left = f"quota.{name}.resets_in | in_units('d h m', 2)"
    forms = [*[shown(f"({left} ~ ' left')")] * (label == "block"), shown(left)]
    time = Segment(f"{name}_reset", forms, priority=30, description="Time until the quota resets")
    return {
        "": [replace(percent, icon=settings.icon(name, options)), *_after_dot([time])],
        "icon": _icon(settings, name, options, NEEDS[label]),
        "label": _mark(f"{name}_label", label, NEEDS[label]),
        "bar": [_bar(settings, name, f"quota.{name}.percent", steps)],
        "value": [percent],
        "pct": [percent],
        "time": [time],
        "budget": [],
    }


def _spending(settings: Settings, options: Options, name: str) -> Parts:
    settings.note(facts.COST_NOTE if name == "session" else facts.TODAY_NOTE)
    budget, icon = facts.Budget(settings, name), "cost" if name == "session" else name
    cost = Segment(icon, [shown("cost.usd | money" if name == "session" else "today.usd | money")])
    tokens: list[Member] = [Segment("tokens", [shown(facts.count(facts.TOTAL_TOKENS))])] if name == "session" else []
    label = _mark(f"{name}_label", name, NEEDS[name])
    values: Parts = {
        "": [replace(cost, icon=settings.icon(icon, options)), *(_after_dot(tokens) or label)],
        "cost": [cost],
        "tokens": tokens,
        "label": label,
    }
    parts = values if budget.shows_value else {part: [] for part in values}
    mark = _icon(settings, icon, options, NEEDS[name])
    return parts | {"": [*(parts[""] or mark), *budget.members], "icon": mark, "budget": budget.members}


def _metrics(settings: Settings, options: Options) -> Parts:
    parts: Parts = {
        "response": [facts.api_time(settings.icon("api_time"))],
        "responseIcon": _icon(settings, "api_time", None, NEEDS["metrics"]),
        "responseVal": [facts.api_time()],
        "lastResponse": [facts.LAST_RESPONSE],
        "lastResponseIcon": [],
        "lastResponseVal": [facts.LAST_RESPONSE],
    }
    for word, mark in (("added", "+"), ("removed", "-")):
        parts[word], parts[f"{word}Val"] = [facts.lines(word, mark)], [facts.lines(word, "")]
        parts[f"{word}Icon"] = _mark(f"{word}_icon", mark, f"session.lines_{word}")
    parts["totals"] = parts["response"] + _after_dot(parts["added"] + parts["removed"])
    return parts | {"": [*parts["totals"], facts.LAST_RESPONSE]}


def _activity(settings: Settings, options: Options) -> Parts:
    duration, turns = facts.duration(settings.icon("duration")), facts.turns(settings.icon("turns"))
    return {
        "": [duration, *_after_dot([turns])],
        "icon": _icon(settings, "activity", None),
        "duration": [duration],
        "durationIcon": _icon(settings, "duration", None, NEEDS["activity"]),
        "durationVal": [facts.duration()],
        "messages": [turns],
        "messagesIcon": _icon(settings, "turns", None, "session.turns"),
        "messagesVal": [facts.turns()],
    }


def _with_icon(settings: Settings, options: Options, name: str, icon: str, segment: Segment) -> Parts:
    """For a segment that is an icon and one value."""
    return {
        "": [replace(segment, icon=settings.icon(icon, options))],
        "icon": _icon(settings, icon, options, NEEDS[name]),
        "value": [segment],
        "name": [segment],
    }


def _thinking(settings: Settings, options: Options) -> Parts:
    return _with_icon(settings, options, "thinking", "thinking", facts.thinking(options)) | {
        "enabled": [Segment("thinking", [shown(facts.THINKING)], priority=25, description="Extended thinking")],
        "effort": [Segment("effort", ["{{ model.effort }}"])],
    }


def _env(settings: Settings, options: Options) -> Parts:
    prefix = text_members(options.string("prefix", options.string("variable")))
    return {"": [facts.variable(options, ":")], "prefix": prefix, "value": [facts.variable(options, "")]}


_SEGMENTS: dict[str, Callable[[Settings, Options], Parts]] = {
    "model": _model,
    "dir": _dir,
    "git": _git,
    "context": _context,
    "block": lambda settings, options: _window(settings, options, "block"),
    "weekly": lambda settings, options: _window(settings, options, "weekly"),
    "session": lambda settings, options: _spending(settings, options, "session"),
    "today": lambda settings, options: _spending(settings, options, "today"),
    "metrics": _metrics,
    "activity": _activity,
    "version": lambda settings, options: _with_icon(settings, options, "version", "version", facts.version()),
    "agent": lambda settings, options: _with_icon(settings, options, "agent", "agent", facts.agent(options)),
    "thinking": _thinking,
    "cacheTimer": lambda settings, options: _with_icon(
        settings, options, "cacheTimer", "cache", facts.cache_timer(settings, options)
    ),
    "env": _env,
    "tmux": lambda *_: {"": [facts.tmux("tmux:")], "label": _mark("tmux_label", "tmux"), "value": [facts.tmux("")]},
}
