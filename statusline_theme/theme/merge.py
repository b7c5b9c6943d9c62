"""Inheritance: tables merge key by key, arrays replace, and `false` removes."""

import re
from functools import reduce

from statusline_theme.userfiles.positions import KeyPath
from statusline_theme.userfiles.tree import Node

_NOT_INHERITED = ("name", "description", "author", "extends")
PARENTS_ENTRIES = "..."
# Stock segments whose names a theme may be using for something else, and the fields that they are about.
SHARED_NAMES = {
    "tools": r"tools\.(running|last|counts|total|failed)",
    "todos": r"todos\.(done|total|current|all)",
    "diff": r"git\.(insertions|deletions)",
    "speed": r"session\.speed",
    "tag": r"git\.tag",
    "commit": r"git\.commit_age",
    "upstream": r"git\.upstream",
    "files": r"git\.files",
    "setup": r"setup\.(instructions|rules|mcp_servers|hooks)",
    "today": r"today\.(usd|credits|premium_requests|history)",
    "others": r"others\.(count|working|waiting|first_waiting|all)",
    "permissions": r"session\.(permission_warning|planning)",
}


def merged(lineage: list[Node]) -> Node:
    def inherit(parent: Node, child: Node) -> Node:
        inherited = {key: node for key, node in parent.value.items() if key not in _NOT_INHERITED}
        return _merge_table(inherited, child)

    root, *heirs = lineage
    if taken := [name for name in SHARED_NAMES if _is_taken(name, heirs)]:
        stock = {name: node for name, node in root.table("segment").items() if name not in taken}
        root = root.holding(root.value | {"segment": root.value["segment"].holding(stock)})
        own_rows = [rows for heir in heirs if not heir.file.is_bundled and (rows := heir.get("line"))]
        placed = [name for name in taken if any(name in _texts_in(rows) for rows in own_rows)]
        heirs = [_without_entries(heir, placed) if heir.file.is_bundled else heir for heir in heirs]
    return reduce(inherit, [root, *heirs], root.holding({}))


def inherited_entries(lineage: list[Node], hidden: str) -> set[str]:
    """Return the entries in the rows of every ancestor of the first theme that hides this segment."""
    entries: set[str] = set()
    for theme in lineage:
        if hidden in (theme.setting("hide") or []):
            break
        for surface in ("line", "subagent", "title"):
            if rows := theme.get(surface):
                entries.update(_texts_in(rows))
    return entries


def _is_taken(name: str, heirs: list[Node]) -> bool:
    """Whether the first theme to give this segment a text means a segment of its own, which inherits nothing."""
    for heir in heirs:
        segments = heir.value.get("segment")
        segment = segments.value.get(name) if segments and isinstance(segments.value, dict) else None
        if segment and isinstance(segment.value, dict) and "text" in segment.value:
            texts = [text for key, node in segment.value.items() if key != "description" for text in _texts_in(node)]
            return not re.search(rf"(?<![\w.]){SHARED_NAMES[name]}\b", " ".join(texts))
    return False


def _without_entries(node: Node, names: list[str]) -> Node:
    """A bundled theme's row means the stock segment, and not the user's own of that name."""
    if isinstance(node.value, dict):
        kept = {key: member for key, member in node.value.items() if node.path != ("segment",) or key not in names}
        return node.holding({key: _without_entries(member, names) for key, member in kept.items()})
    if isinstance(node.value, list) and node.path[0] == "line":
        return node.holding([_without_entries(entry, names) for entry in node.value if entry.value not in names])
    return node


def _texts_in(node: Node) -> list[str]:
    if isinstance(node.value, dict | list):
        members = node.value.values() if isinstance(node.value, dict) else node.value
        return [text for member in members for text in _texts_in(member)]
    return [node.value] if isinstance(node.value, str) else []


def _merge_table(inherited: dict[str, Node], child: Node) -> Node:
    table = dict(inherited)
    for key, node in child.value.items():
        path: KeyPath = node.path
        in_vars = path[0] == "vars" and len(path) > 1
        before = table[key].value if key in table else None
        if node.value is False and not in_vars and not _is_condition(path):
            table.pop(key, None)
        elif isinstance(node.value, dict):
            if not isinstance(before, dict) or (not in_vars and _replaces_steps(before, node, child)):
                before = {}
            table[key] = _merge_table(before, node)
        elif path == ("hide",):
            table[key] = node.holding([*(before or []), *node.value])
        elif key in ("left", "right") and isinstance(node.value, list) and not in_vars:
            table[key] = node.holding(_with_parents(node.value, before or []))
        else:
            table[key] = node
    return child.holding(table)


def _is_condition(path: KeyPath) -> bool:
    return path[-1] == "when" and (len(path) == 3 or path[0] in ("subagent", "title"))


def _replaces_steps(before: dict[str, Node], steps: Node, segment: Node) -> bool:
    if steps.path[::2] != ("segment", "thresholds"):
        return False
    return "value" in segment.value or any(
        key not in before and step.value is not False for key, step in steps.value.items()
    )


def _with_parents(entries: list[Node], inherited: list[Node]) -> list[Node]:
    """Only the first "..." of a side counts: more would multiply with each generation."""
    result: list[Node] = []
    for entry in entries:
        members: list[Node] = []
        for member in entry.value if isinstance(entry.value, list) else [entry]:
            members += inherited if member.value == PARENTS_ENTRIES else [member]
            if member.value == PARENTS_ENTRIES:
                inherited = []
        if isinstance(entry.value, list):
            flat = [
                node for member in members for node in (member.value if isinstance(member.value, list) else [member])
            ]
            members = [entry.holding(flat)]
        result += members
    return result
