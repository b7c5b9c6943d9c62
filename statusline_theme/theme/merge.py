"""Merges a theme or a palette with its ancestors: tables merge key by key, arrays replace, and `false` removes."""

from statusline_theme.theme.entries import PARENTS
from statusline_theme.theme.stock_names import is_own_segment, texts_in
from statusline_theme.userfiles.positions import KeyPath
from statusline_theme.userfiles.tree import Node

_NOT_INHERITED = ("name", "description", "author", "extends")


def merged(lineage: list[Node]) -> Node:
    """Return the one table that a file and its ancestors amount to. `lineage` starts with the root ancestor."""
    result = lineage[0].with_value({})
    for file in _without_replaced_stock(lineage):
        inherited = {key: node for key, node in result.value.items() if key not in _NOT_INHERITED}
        result = _merge_table(inherited, file)
    return result


def inherited_entries(lineage: list[Node], hidden: str) -> set[str]:
    """Return the entries in the rows of every ancestor of the first theme that hides this segment."""
    entries: set[str] = set()
    for theme in lineage:
        if hidden in (theme.setting("hide") or []):
            break
        for surface in ("line", "subagent", "title"):
            if rows := theme.get(surface):
                entries.update(texts_in(rows))
    return entries


def _without_replaced_stock(lineage: list[Node]) -> list[Node]:
    """Return the lineage without the stock segments whose names a theme uses for segments of its own."""
    base, *themes = lineage
    stock = base.table("segment")
    own_names = [name for name in stock if is_own_segment(name, themes)]
    if not own_names:
        return lineage
    kept = {name: node for name, node in stock.items() if name not in own_names}
    result = [base.with_value(base.value | {"segment": base.value["segment"].with_value(kept)})]

    # A bundled theme means the stock segment by that name. If the user's rows hold their own, it would show twice.
    users_entries: set[str] = set()
    for theme in themes:
        rows = theme.get("line")
        if rows and not theme.file.is_bundled:
            users_entries.update(texts_in(rows))
    placed = [name for name in own_names if name in users_entries]
    for theme in themes:
        result.append(_without_segments(theme, placed) if theme.file.is_bundled else theme)
    return result


def _without_segments(node: Node, names: list[str]) -> Node:
    """Return a theme, or a part of one, without these segments' tables and without their entries in `[line.N]`."""
    if isinstance(node.value, dict):
        members = node.value
        if node.path == ("segment",):
            members = {name: segment for name, segment in members.items() if name not in names}
        return node.with_value({key: _without_segments(member, names) for key, member in members.items()})
    if isinstance(node.value, list) and node.path[0] == "line":
        return node.with_value([_without_segments(entry, names) for entry in node.value if entry.value not in names])
    return node


def _merge_table(inherited: dict[str, Node], child: Node) -> Node:
    """Return the inherited table with the child's keys applied to it."""
    table = dict(inherited)
    for key, node in child.value.items():
        path = node.path
        in_vars = path[0] == "vars" and len(path) > 1
        before = table[key].value if key in table else None
        if node.value is False and not in_vars and not _is_condition(path):
            table.pop(key, None)
        elif isinstance(node.value, dict):
            if not isinstance(before, dict) or _replaces_thresholds(before, node, child):
                before = {}
            table[key] = _merge_table(before, node)
        elif path == ("hide",):
            table[key] = node.with_value([*(before or []), *node.value])
        elif key in ("left", "right") and isinstance(node.value, list) and not in_vars:
            table[key] = node.with_value(_with_parents_entries(node.value, before or []))
        else:
            table[key] = node
    return child.with_value(table)


def _is_condition(path: KeyPath) -> bool:
    """Whether this is the `when` of a row or a segment, where `false` is a value and removes nothing."""
    return path[-1] == "when" and (len(path) == 3 or path[0] in ("subagent", "title"))


def _replaces_thresholds(inherited: dict[str, Node], table: Node, segment: Node) -> bool:
    """Whether `table` is a segment's `thresholds` that replace the inherited steps, and do not just move them."""
    path = table.path
    if len(path) != 3 or path[0] != "segment" or path[2] != "thresholds":
        return False
    if "value" in segment.value:
        return True
    return any(level not in inherited and step.value is not False for level, step in table.value.items())


def _with_parents_entries(entries: list[Node], inherited: list[Node]) -> list[Node]:
    """Return one side of a row with the inherited entries in place of "...".

    Only the first "..." of a side counts: more would multiply with each generation.
    """
    result: list[Node] = []
    for entry in entries:
        expanded: list[Node] = []
        for member in _members(entry):
            if member.value == PARENTS:
                expanded += inherited
                inherited = []
            else:
                expanded.append(member)
        if isinstance(entry.value, list):
            # Groups do not nest, so an inherited group dissolves in this one.
            result.append(entry.with_value([member for part in expanded for member in _members(part)]))
        else:
            result += expanded
    return result


def _members(entry: Node) -> list[Node]:
    """Return the members of a group, or any other entry as a list of one."""
    return entry.value if isinstance(entry.value, list) else [entry]
