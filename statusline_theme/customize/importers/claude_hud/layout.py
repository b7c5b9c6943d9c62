"""Arranges claude-hud's elements in rows, for its two layouts."""

from collections.abc import Callable
from itertools import groupby

from statusline_theme import limits
from statusline_theme.customize.importers.claude_hud import activity, details, gauges, place, quotas
from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import Entry, LeftOut, Row

# A part of the first row, after its name in `projectLineOrder`. One without a name keeps its place.
Part = tuple[str | None, list[Entry]]

_ACTIVITY = ("tools", "skills", "mcp", "agents", "todos")
_MOVABLE = ("model", "project", "advisor", "sessionName", "version", "extra", "duration", "cost", "speed", "auth")


def rows_of(settings: Settings) -> list[Row]:
    return _within_limit(_compact(settings) if settings.is_compact else _expanded(settings))


def _compact(settings: Settings) -> list[Row]:
    # Only the expanded layout has a place for these.
    settings.config.ignore("elementOrder")
    settings.display.ignore("mergeGroups", "rightAlign", "showAddedDirs", "addedDirsLayout")
    settings.display.ignore("showOutputStyle", "showMemoryUsage")
    parts: list[Part] = [
        (None, details.custom_text(settings, "first")),
        ("model", [[*place.model(settings), gauges.context(settings)]]),
        ("project", place.project(settings)),
        ("sessionName", details.session_name(settings)),
        ("version", details.version(settings)),
        (None, details.setup(settings)),
        (None, quotas.usage(settings)),
        (None, details.tokens(settings)),
        (None, details.compactions(settings)),
        ("advisor", details.advisor(settings)),
        ("duration", details.duration(settings)),
        (None, details.times(settings)),
        (None, gauges.prompt_cache(settings)),
        (None, gauges.cache_hit_rate(settings)),
        ("cost", details.cost(settings)),
        ("speed", details.speed(settings)),
        ("extra", details.extra_command(settings)),
        ("auth", details.account(settings)),
        (None, details.custom_text(settings, "last")),
        (None, [gauges.breakdown(settings)]),
    ]
    below = [row for name in _ACTIVITY for row in _merged_row(settings, [name], [])]
    return [Row(_in_order(settings, parts), wrap=True), *_rule(settings), *below]


def _project(settings: Settings) -> list[Entry]:
    """The first row of the expanded layout."""
    parts: list[Part] = [
        (None, details.custom_text(settings, "first")),
        ("model", [place.model(settings)]),
        ("project", place.project(settings)),
        ("advisor", details.advisor(settings)),
        ("sessionName", details.session_name(settings)),
        ("version", details.version(settings)),
        ("extra", details.extra_command(settings)),
        ("duration", details.duration(settings)),
        ("cost", details.cost(settings)),
        ("speed", details.speed(settings)),
        ("auth", details.account(settings)),
        (None, details.custom_text(settings, "last")),
    ]
    return _in_order(settings, parts)


def _in_order(settings: Settings, parts: list[Part]) -> list[Entry]:
    """Apply `projectLineOrder`: the parts that it lists take the first of the places that named parts have."""
    order = settings.config.choices("projectLineOrder", _MOVABLE)
    present = [(name, entry) for name, entries in parts for entry in _tidied(entries)]
    movable = [(name, entry) for name, entry in present if name]
    movable.sort(key=lambda part: order.index(part[0]) if part[0] in order else len(order))
    moved = iter(entry for _, entry in movable)
    return [next(moved) if name else entry for name, entry in present]


def _expanded(settings: Settings) -> list[Row]:
    order = settings.config.choices("elementOrder", _ELEMENTS) or list(_ELEMENTS)
    for name in _ELEMENTS.keys() - order:
        # The options of an element that is not listed have no effect. Reading them keeps them out of the summary.
        _ELEMENTS[name](settings.with_scratch_line())
    groups = _merge_groups(settings)
    on_the_right = settings.display.choices("rightAlign", _ELEMENTS)
    rows: list[Row] = []
    rule = _rule(settings)
    # Neighbours of one group share a row.
    for _, run in groupby(order, lambda name: next((group for group in groups if name in group), name)):
        names = list(run)
        new = _merged_row(settings, names, on_the_right)
        if new and set(names) & set(_ACTIVITY):
            rows += rule if rows else []
            rule = []
        rows += new
    last = (place.changed_files, details.tokens, details.compactions)
    return rows + [Row(entries(settings)) for entries in last]


def _merge_groups(settings: Settings) -> list[list[str]]:
    """A group needs two elements that are in no earlier one. With no such group, only an empty list means none."""
    groups: list[list[str]] = []
    for given in settings.display.elements("mergeGroups"):
        names = [name for name in given.choices("", _ELEMENTS) if not any(name in group for group in groups)]
        if len(names) > 1:
            groups.append(names)
    if groups or settings.display.peek("mergeGroups") == []:
        return groups
    return [["context", "usage"]]


def _rule(settings: Settings) -> list[Row]:
    rule = activity.rule(settings)
    return [Row([rule])] if rule else []


def _merged_row(settings: Settings, names: list[str], on_the_right: list[str]) -> list[Row]:
    """The row of these elements, if they show anything. Its right side starts at the first of `on_the_right`."""
    shown = {name: entries for name in names if (entries := _tidied(_ELEMENTS[name](settings)))}
    # claude-hud aligns nothing if the row starts with such an element.
    split = next((index for index, name in enumerate(shown) if name in on_the_right), 0) or len(shown)
    elements = list(shown.values())
    left = [entry for entries in elements[:split] for entry in entries]
    right = [entry for entries in elements[split:] for entry in entries]
    return [Row(left, right, wrap="agents" in names or not set(names) & set(_ACTIVITY))] if shown else []


def _within_limit(rows: list[Row]) -> list[Row]:
    """A row joins the one above it if it has nothing to draw, or if a theme can have no more."""
    kept: list[Row] = []
    for row in [row for row in rows if any(row.members())]:
        if kept and (len(kept) == limits.ROWS or all(isinstance(member, LeftOut) for member in row.members())):
            kept[-1].left += row.left
            kept[-1].right += row.right
            kept[-1].wrap |= len(kept) == limits.ROWS
        else:
            kept.append(row)
    return kept


def _tidied(entries: list[Entry]) -> list[Entry]:
    """Without groups of none or of one."""
    return [entry[0] if isinstance(entry, list) and len(entry) == 1 else entry for entry in entries if entry]


# In their usual order.
_ELEMENTS: dict[str, Callable[[Settings], list[Entry]]] = {
    "project": _project,
    "addedDirs": place.added_folders,
    "context": lambda settings: [[gauges.context(settings), *gauges.breakdown(settings)]],
    "usage": quotas.usage,
    "promptCache": gauges.prompt_cache,
    "cacheHitRate": gauges.cache_hit_rate,
    "memory": details.memory,
    "environment": details.setup,
    "tools": activity.tools,
    "skills": activity.skills,
    "mcp": activity.servers,
    "agents": activity.agents,
    "todos": activity.todos,
    "sessionTime": details.times,
}
