"""Arranges claude-hud's elements in rows, for its two layouts."""

from collections.abc import Callable
from itertools import groupby

from statusline_theme import limits
from statusline_theme.customize.importers.claude_hud import activity, details, gauges, quotas, workspace
from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import LeftOut, Row, RowItem, row_items

# A slot of the first row has its name in `projectLineOrder`, and its items. One without a name keeps its place.
Slot = tuple[str | None, list[RowItem]]

_ACTIVITY = ("tools", "skills", "mcp", "agents", "todos")
_MOVABLE = ("model", "project", "advisor", "sessionName", "version", "extra", "duration", "cost", "speed", "auth")


def rows_of(settings: Settings) -> list[Row]:
    """Return the rows of the layout that the config chooses."""
    rows = _compact(settings) if settings.is_compact else _expanded(settings)
    return _within_limit(rows)


def _compact(settings: Settings) -> list[Row]:
    """Return the rows of the compact layout: one that wraps and holds nearly everything, then those of activity."""
    # Only the expanded layout has a place for these.
    settings.config.ignore("elementOrder")
    settings.display.ignore("mergeGroups", "rightAlign", "showAddedDirs", "addedDirsLayout")
    settings.display.ignore("showOutputStyle", "showMemoryUsage")
    slots: list[Slot] = [
        (None, details.custom_text(settings, "first")),
        ("model", [[*workspace.model(settings), gauges.context(settings)]]),
        ("project", workspace.project(settings)),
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
    return [Row(_in_order(settings, slots), wrap=True), *_rule(settings), *below]


def _project(settings: Settings) -> list[RowItem]:
    """Return the items of the element `project`, which is usually the expanded layout's first row."""
    slots: list[Slot] = [
        (None, details.custom_text(settings, "first")),
        ("model", [workspace.model(settings)]),
        ("project", workspace.project(settings)),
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
    return _in_order(settings, slots)


def _in_order(settings: Settings, slots: list[Slot]) -> list[RowItem]:
    """Return the slots' items in the order of `projectLineOrder`.

    The slots that it lists take the first of the places that named slots have.
    """
    order = settings.config.choices("projectLineOrder", _MOVABLE)
    rank = {name: index for index, name in enumerate(order)}
    present = [(name, item) for name, items in slots for item in row_items(items)]
    movable = [(name, item) for name, item in present if name]
    movable.sort(key=lambda pair: rank.get(pair[0], len(order)))
    moved = (item for _, item in movable)
    return [next(moved) if name else item for name, item in present]


def _expanded(settings: Settings) -> list[Row]:
    """Return the rows of the expanded layout, which has a row for each element or group of merged elements."""
    order = settings.config.choices("elementOrder", _ELEMENTS) or list(_ELEMENTS)
    unlisted = [name for name in _ELEMENTS if name not in order]
    for name in unlisted:
        # The options of an element that is not listed have no effect. Reading them keeps them out of the summary.
        _ELEMENTS[name](settings.with_scratch_line())
    groups = _merge_groups(settings)
    on_the_right = settings.display.choices("rightAlign", _ELEMENTS)
    rows: list[Row] = []
    rule = _rule(settings)
    group_of = {name: group for group in groups for name in group}
    # Neighbours of one group share a row.
    for _, neighbours in groupby(order, lambda name: group_of.get(name, [name])):
        names = list(neighbours)
        new_rows = _merged_row(settings, names, on_the_right)
        if new_rows and _has_activity(names):
            # The rule goes above the first row of activity, unless that is the first row of all.
            if rows:
                rows += rule
            rule = []
        rows += new_rows
    rows.append(Row(workspace.changed_files(settings)))
    rows.append(Row(details.tokens(settings)))
    rows.append(Row(details.compactions(settings)))
    return rows


def _has_activity(names: list[str]) -> bool:
    """Whether any of these elements shows tools, skills, MCP servers, subagents or todos."""
    return any(name in _ACTIVITY for name in names)


def _merge_groups(settings: Settings) -> list[list[str]]:
    """Return the groups of elements that share a row, from `mergeGroups`.

    A group needs two elements that are in no earlier one. If there is no such group, the default applies, unless the
    list is empty.
    """
    groups: list[list[str]] = []
    for given in settings.display.elements("mergeGroups"):
        taken = {name for group in groups for name in group}
        names = [name for name in given.choices("", _ELEMENTS) if name not in taken]
        if len(names) > 1:
            groups.append(names)
    if groups or settings.display.peek("mergeGroups") == []:
        return groups
    return [["context", "usage"]]


def _rule(settings: Settings) -> list[Row]:
    """Return the row with the horizontal line, as a list that is empty if the config has none."""
    rule = activity.rule(settings)
    return [Row([rule])] if rule else []


def _merged_row(settings: Settings, names: list[str], on_the_right: list[str]) -> list[Row]:
    """Return the row of these elements, as a list that is empty if they show nothing.

    The row's right side starts at the first element that is in `on_the_right`.
    """
    elements = {name: row_items(_ELEMENTS[name](settings)) for name in names}
    visible = [name for name in names if elements[name]]
    if not visible:
        return []
    row = Row(wrap="agents" in names or not _has_activity(names))
    # claude-hud aligns nothing if the row starts with an element that belongs on the right.
    can_align = visible[0] not in on_the_right
    side = row.left
    for name in visible:
        if can_align and name in on_the_right:
            side = row.right
        side.extend(elements[name])
    return [row]


def _within_limit(rows: list[Row]) -> list[Row]:
    """Return no more rows than a theme can have. A row joins the one above if it is one too many, or draws nothing."""
    kept: list[Row] = []
    for row in rows:
        members = list(row.members())
        if not members:
            continue
        is_full = len(kept) == limits.ROWS
        draws_nothing = all(isinstance(member, LeftOut) for member in members)
        if kept and (is_full or draws_nothing):
            kept[-1].left += row.left
            kept[-1].right += row.right
            if is_full:
                kept[-1].wrap = True
        else:
            kept.append(row)
    return kept


# These are the elements of the expanded layout, in their usual order.
_ELEMENTS: dict[str, Callable[[Settings], list[RowItem]]] = {
    "project": _project,
    "addedDirs": workspace.added_folders,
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
