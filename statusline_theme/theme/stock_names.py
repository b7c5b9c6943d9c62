"""Tells a theme's own segment from its change to the stock segment of the same name.

New stock segments take names that themes may already use for something else. So a segment to which a theme gives a
`text` is the theme's own, and inherits nothing, unless it reads a field that bears the segment's name: `git.tag` for
`tag`, or `today.usd` for `today`. A theme that is older than such a field cannot read it, and so keeps its line. For
that reason, a new stock segment should not be named after a field that an earlier release already had.
"""

import re

from statusline_theme.sources.catalog import FIELDS, ROOTS
from statusline_theme.userfiles.tree import Node

# These two tables keep what releases have promised. A new stock segment goes in neither.
# No theme is older than the first release's stock segments, so a segment with one of their names always changes it.
_FIRST_STOCK_SEGMENTS = frozenset(
    {
        *("model", "effort", "session", "state", "mode", "vim", "sandbox", "agents", "remote"),
        *("dir", "path", "git", "changes", "worktree", "pr"),
        *("context", "runway", "five_hour", "week", "spend", "quota"),
        *("cost", "cache", "tokens", "duration", "lines", "rest", "clock"),
        *("task_name", "task_label", "task_model", "task_context", "task_duration", "title"),
    }
)
# These segments are documented to go by other fields than those that bear their names.
_DOCUMENTED_FIELDS = {
    "commit": ["git.commit_age"],
    "diff": ["git.insertions", "git.deletions"],
    "permissions": ["session.permission_warning", "session.planning"],
    "subpath": ["dir.inside"],
}


def always_inherits(name: str) -> bool:
    """Whether a theme's segment of this name inherits from the stock one, whatever it reads."""
    return name in _FIRST_STOCK_SEGMENTS


def is_own_segment(name: str, themes: list[Node]) -> bool:
    """Whether these themes, the oldest ancestor first, use a stock segment's name for a segment of their own.

    The first theme that gives the segment a `text` decides.
    """
    if always_inherits(name):
        return False
    for theme in themes:
        segment = _subtable(_subtable(theme.value, "segment"), name)
        if "text" in segment:
            texts = [text for key, node in segment.items() if key != "description" for text in texts_in(node)]
            return not reads_its_field(name, " ".join(texts))
    return False


def texts_in(node: Node) -> list[str]:
    """Return every string in a value, however deep in its tables and arrays."""
    if isinstance(node.value, str):
        return [node.value]
    if isinstance(node.value, dict):
        return [text for member in node.value.values() for text in texts_in(member)]
    if isinstance(node.value, list):
        return [text for member in node.value for text in texts_in(member)]
    return []


def _subtable(table: dict[str, Node], key: str) -> dict[str, Node]:
    """Return the table under a key, or an empty one if the key is missing or is `false`."""
    node = table.get(key)
    if node and isinstance(node.value, dict):
        return node.value
    return {}


def _fields_named_after(segment_name: str) -> list[str]:
    """Return the fields that have the segment's name as their group or as their own name."""
    if segment_name in _DOCUMENTED_FIELDS:
        return _DOCUMENTED_FIELDS[segment_name]
    fields = []
    for field in FIELDS:
        group, _, member = field.partition(".")
        if member and group in ROOTS and segment_name in (group, member):
            fields.append(field)
    return fields


def reads_its_field(segment_name: str, source: str) -> bool:
    """Whether the text of a segment's keys, other than its description, names a field that bears its name."""
    fields = _fields_named_after(segment_name)
    return any(re.search(rf"(?<![\w.]){re.escape(field)}\b", source) for field in fields)
