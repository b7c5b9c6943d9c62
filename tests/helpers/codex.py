"""Checks a tree against the types and limits that Codex CLI documents for a status line provider."""

import json
import re
from urllib.parse import urlsplit

_NAMED_COLORS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


def _is_color(value):
    return value in _NAMED_COLORS or re.fullmatch("#[0-9a-f]{6}", value)


def _is_address(value):
    """Browsers, and Codex, read a host that ends in a number as an IP address, and decode `xn--`."""
    parts = urlsplit(value)
    labels = parts.hostname.split(".")
    is_name = all(labels) and not labels[-1][0].isdigit() and "xn--" not in parts.hostname
    return (
        parts.scheme == "https" and is_name and (parts.port or 0) < 65536 and value.isprintable() and len(value) < 8192
    )


_PROPS = {
    "text": {
        "color": _is_color,
        "weight": lambda value: value == "bold",
        "italic": lambda value: value is True,
        "underline": lambda value: value is True,
        "preserveWhitespace": lambda value: value is True,
        "maxLines": lambda value: value == 1,
    },
    "row": {
        "gap": lambda value: value == 0,
        "rowGap": lambda value: value == 0,
        "wrap": lambda value: value == "wrap",
        "background": _is_color,
    },
    "col": {"gap": lambda value: value == 0},
    "link": {"href": _is_address},
    "spacer": {},
}
_REQUIRED = {"row": {"gap"}, "col": {"gap"}, "link": {"href"}}


def nodes_of(node, depth=0):
    assert depth <= 16
    yield node
    if isinstance(node, dict):
        for child in node.get("children", []):
            yield from nodes_of(child, depth + 1)


def checked_tree(text):
    """The tree in a provider's text, which must be valid."""
    assert len(text.encode()) <= 64 * 1024
    tree = json.loads(text)
    nodes = [] if tree is None else list(nodes_of(tree))
    assert len(nodes) <= 256
    assert sum(len(node.encode()) for node in nodes if isinstance(node, str)) <= 16 * 1024
    for node in nodes:
        if not isinstance(node, str):
            props = node.get("props", {})
            assert node.keys() == ({"type"} if node["type"] == "spacer" else {"type", "props", "children"})
            assert props.keys() >= _REQUIRED.get(node["type"], set())
            assert all(_PROPS[node["type"]][name](value) for name, value in props.items()), props
    return tree


def rows_in(text):
    """The text of each row of a valid tree, with `<spacer>` where Codex aligns the rest."""
    tree = checked_tree(text)
    rows = []
    for row in tree["children"] if tree else []:
        parts = [node for node in nodes_of(row) if isinstance(node, str) or node["type"] == "spacer"]
        rows.append("".join(part if isinstance(part, str) else "<spacer>" for part in parts))
    return rows
