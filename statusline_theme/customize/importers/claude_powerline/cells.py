"""Makes the cells of a box. A cell names a whole segment, such as `git`, or one of its parts, such as `git.branch`."""

from collections.abc import Callable
from dataclasses import replace

from statusline_theme.customize.importers.claude_powerline import facts
from statusline_theme.customize.importers.claude_powerline.settings import Settings
from statusline_theme.customize.importers.line import LeftOut, Member, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.templates import SESSION_COST, TODAY_COST, TOTAL_TOKENS
from statusline_theme.customize.importers.text import as_template, literal

# This maps the name of each part of a segment to its members. The whole segment is under "".
Parts = dict[str, list[Member]]

# This placeholder stands for a bar's size in its first form, until the rest of its row is known.
BAR_CELLS = "\0"
# Each segment has the condition under which it shows anything.
SHOW_WHEN = {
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
# These cells take their options and colours from a segment with another name.
_OPTIONS_OF = {"dir": "directory", "activity": "metrics"}


def members_of(settings: Settings, reference: str) -> list[Member]:
    """Return the members that a cell's reference stands for. The user's `display.tui.segments` override the tool's."""
    items = settings.config.part("display.tui.segments").child(reference).items("items")
    if not items:
        return _built_in(settings, reference)
    name = reference.partition(".")[0]
    members: list[Member] = []
    for item in items:
        if not isinstance(item, str):
            continue
        if item.startswith("{") and item.endswith("}"):
            members += _built_in(settings, f"{name}.{item[1:-1]}")
        else:
            members += text_members(item)
    return members


def text_members(text: str) -> list[Member]:
    """Return a segment with the user's own text, as a list that is empty if the text is blank."""
    return [Segment("label", [literal(text.strip())], priority=20, description="Your text")] if text.strip() else []


def _built_in(settings: Settings, reference: str) -> list[Member]:
    """Return the members of one of the tool's own segments or parts, in its colour."""
    name, _, part = reference.partition(".")
    key = _OPTIONS_OF.get(name, name)
    parts: Parts = {}
    if name in _SEGMENTS:
        options = settings.enabled_options(key) or Options({})
        parts = _SEGMENTS[name](settings, options)
    if part not in parts:
        return [LeftOut(reference, "it is not known")]
    return settings.painted(parts[part], key, reference, name)


def _mark(name: str, text: str, when: str = "") -> list[Member]:
    """Return a part that is only an icon or a label."""
    return [Segment(name, [text], when=when, priority=40, description="A label")]


def _icon(settings: Settings, name: str, options: Options | None, when: str = "") -> list[Member]:
    """Return a part that is only the icon with this name."""
    return _mark(f"{name}_icon", as_template(f"icons.{settings.icon(name, options)}"), when)


def _after_dot(members: list[Member]) -> list[Member]:
    """Return the members with a middle dot as their joiner."""
    return [replace(member, joiner=" · ") if isinstance(member, Segment) else member for member in members]


def _model(settings: Settings, options: Options) -> Parts:
    """Return the parts of the cell `model`."""
    name = Segment("model", ["{{ model.name | lower | shorten(40) }}", "{{ model.short | lower | shorten(20) }}"])
    whole = replace(name, icon=settings.icon("model", options))
    return {"": [whole], "icon": _icon(settings, "model", options), "value": [name]}


def _dir(settings: Settings, options: Options) -> Parts:
    """Return the parts of the cell `dir`, which shows the working folder."""
    path: list[Member] = [facts.directory(facts.directory_style(options, "fish"))]
    return {"": path, "icon": _icon(settings, "folder", options), "value": path, "fish": [facts.directory("fish")]}


def _git(settings: Settings, options: Options) -> Parts:
    """Return the parts of the cell `git`."""
    worktree = facts.worktree(settings, options)
    state = facts.git_state(settings)
    ahead = facts.ahead_behind(settings, "ahead")
    behind = facts.ahead_behind(settings, "behind")
    head = [*worktree, facts.branch(settings.icon("branch", options)), state, ahead, behind]
    return {
        "": [*head, facts.changes()],
        "head": head,
        "headVal": [*worktree, facts.branch(), state, ahead, behind],
        "icon": _icon(settings, "branch", options, SHOW_WHEN["git"]),
        "branch": [facts.branch()],
        "status": [state],
        "ahead": [ahead],
        "behind": [behind],
        "working": [facts.changes()],
        "worktree": worktree,
    }


def _bar(settings: Settings, name: str, value: str, thresholds: dict[str, float]) -> Segment:
    """Return a segment that draws `value` as a bar, with `BAR_CELLS` for the size of its longest form."""
    forms = [as_template(f"value | bar({cells}, '{settings.symbol('bar')}')") for cells in (BAR_CELLS, 10, 5)]
    return Segment(f"{name}_bar", forms, value=value, thresholds=thresholds, priority=20, description="A bar")


def _context(settings: Settings, options: Options) -> Parts:
    """Return the parts of the cell `context`."""
    settings.note(facts.CONTEXT_NOTE)
    thresholds = settings.thresholds(60, 80)
    bar = _bar(settings, "context", "context.percent", thresholds)
    percent = Segment("context", ["{{ value | pct }}"], value="context.percent", thresholds=thresholds)
    used = facts.token_count("context.tokens")
    size = facts.token_count("context.limit")
    forms = [as_template(f"({used} ~ '/' ~ {size})"), as_template(used)]
    tokens = replace(percent, name="context_tokens", text=forms, priority=35, description="Tokens in the context")
    return {
        "": [bar, percent, tokens],
        "icon": _icon(settings, "context", options, SHOW_WHEN["context"]),
        "label": _mark("context_label", "context"),
        "bar": [bar],
        "pct": [percent],
        "tokens": [tokens],
    }


def _window(settings: Settings, options: Options, label: str) -> Parts:
    """Return the parts of the cell `block` or `weekly`, which show a quota window."""
    is_block = label == "block"
    name = "five_hour" if is_block else "week"
    thresholds = facts.block_thresholds(settings) if is_block else settings.thresholds(60, 80)
    percent = Segment(name, [as_template(f"quota.{name}.percent | pct")])
    left = f"quota.{name}.resets_in | in_units('d h m', 2)"
    forms = [as_template(left)]
    if is_block:
        forms.insert(0, as_template(f"({left} ~ ' left')"))
    time = Segment(f"{name}_reset", forms, priority=30, description="Time until the quota resets")
    return {
        "": [replace(percent, icon=settings.icon(name, options)), *_after_dot([time])],
        "icon": _icon(settings, name, options, SHOW_WHEN[label]),
        "label": _mark(f"{name}_label", label, SHOW_WHEN[label]),
        "bar": [_bar(settings, name, f"quota.{name}.percent", thresholds)],
        "value": [percent],
        "pct": [percent],
        "time": [time],
        "budget": [],
    }


def _spending(settings: Settings, options: Options, name: str) -> Parts:
    """Return the parts of the cell `session` or `today`, which show a cost and its budget."""
    budget = facts.Budget(settings, name)
    label = _mark(f"{name}_label", name, SHOW_WHEN[name])
    tokens: list[Member] = []
    if name == "session":
        settings.note(facts.COST_NOTE)
        cost = Segment("cost", [SESSION_COST])
        tokens = [Segment("tokens", [as_template(facts.token_count(f"({TOTAL_TOKENS})"))])]
        after_cost = _after_dot(tokens)
    else:
        settings.note(facts.TODAY_NOTE)
        cost = Segment("today", [TODAY_COST])
        after_cost = label
    icon = _icon(settings, cost.name, options, SHOW_WHEN[name])
    parts: Parts = {"icon": icon, "budget": budget.members}
    if not budget.shows_value:
        return parts | {"": [*icon, *budget.members], "cost": [], "tokens": [], "label": []}
    whole = [replace(cost, icon=settings.icon(cost.name, options)), *after_cost, *budget.members]
    return parts | {"": whole, "cost": [cost], "tokens": tokens, "label": label}


def _metrics(settings: Settings, options: Options) -> Parts:
    """Return the parts of the cell `metrics`, which shows the model's time and the changed lines."""
    parts: Parts = {
        "response": [facts.api_time(settings.icon("api_time"))],
        "responseIcon": _icon(settings, "api_time", None, SHOW_WHEN["metrics"]),
        "responseVal": [facts.api_time()],
        "lastResponse": [facts.LAST_RESPONSE],
        "lastResponseIcon": [],
        "lastResponseVal": [facts.LAST_RESPONSE],
    }
    for word, mark in (("added", "+"), ("removed", "-")):
        parts[word] = [facts.changed_lines(word, mark)]
        parts[f"{word}Val"] = [facts.changed_lines(word, "")]
        parts[f"{word}Icon"] = _mark(f"{word}_icon", mark, f"session.lines_{word}")
    parts["totals"] = parts["response"] + _after_dot(parts["added"] + parts["removed"])
    return parts | {"": [*parts["totals"], facts.LAST_RESPONSE]}


def _activity(settings: Settings, options: Options) -> Parts:
    """Return the parts of the cell `activity`, which shows the session's duration and turns."""
    duration = facts.duration(settings.icon("duration"))
    turns = facts.turns(settings.icon("turns"))
    return {
        "": [duration, *_after_dot([turns])],
        "icon": _icon(settings, "activity", None),
        "duration": [duration],
        "durationIcon": _icon(settings, "duration", None, SHOW_WHEN["activity"]),
        "durationVal": [facts.duration()],
        "messages": [turns],
        "messagesIcon": _icon(settings, "turns", None, "session.turns"),
        "messagesVal": [facts.turns()],
    }


def _with_icon(settings: Settings, options: Options, name: str, icon: str, segment: Segment) -> Parts:
    """Return the parts of a cell that is an icon and one value."""
    return {
        "": [replace(segment, icon=settings.icon(icon, options))],
        "icon": _icon(settings, icon, options, SHOW_WHEN[name]),
        "value": [segment],
        "name": [segment],
    }


def _thinking(settings: Settings, options: Options) -> Parts:
    """Return the parts of the cell `thinking`, which shows extended thinking and the effort."""
    return _with_icon(settings, options, "thinking", "thinking", facts.thinking(options)) | {
        "enabled": [Segment("thinking", [as_template(facts.THINKING)], priority=25, description="Extended thinking")],
        "effort": [Segment("effort", ["{{ model.effort }}"])],
    }


def _env(settings: Settings, options: Options) -> Parts:
    """Return the parts of the cell `env`, which shows an environment variable."""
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
