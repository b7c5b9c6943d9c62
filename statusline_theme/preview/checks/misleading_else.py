"""Finds an `else` that would claim something when the data is merely absent, as in `'*' if git.dirty else '✓'`."""

import re
from collections.abc import Iterator

from jinja2 import nodes

from statusline_theme.sources.catalog import FIELDS
from statusline_theme.theme.layout import Definition
from statusline_theme.userfiles.tree import Node

_PRESENCE_TESTS = ("defined", "undefined", "none", "true", "false", "boolean", "number", "string")


def misleading_elses(segment: Definition) -> Iterator[tuple[Node, int, str]]:
    """For each one: its template, its offset in that template, and the field that may be absent."""
    guarded = {name for found in segment.findings if found.tree for name in _guarded(found.tree)}
    if " or " not in (when := str(segment.node.setting("when", ""))):
        guarded |= set(re.findall(r"[\w.]+", when))
    for found in segment.findings:
        for test, otherwise in _tests_with_else(found.tree):
            unguarded = [name for name in _fields_in(test) if name not in guarded and _can_be_absent(name)]
            if unguarded and _says_something(otherwise):
                yield found.source, max(found.source.value.find("else", test.lineno), 0), unguarded[0]


def _walk(tree: nodes.Node | None) -> Iterator[nodes.Node]:
    if tree is not None:
        yield tree
        yield from tree.find_all(nodes.Node)


def _dotted(node: nodes.Node | None) -> str:
    if isinstance(node, nodes.Getattr):
        return f"{_dotted(node.node)}.{node.attr}"
    return node.name if isinstance(node, nodes.Name) else "?"


def _fields_in(tree: nodes.Node) -> list[str]:
    if isinstance(tree, nodes.Getattr | nodes.Name):
        return [_dotted(tree)]
    return [name for child in tree.iter_child_nodes() for name in _fields_in(child)]


def _can_be_absent(name: str) -> bool:
    field = ".".join(name.split(".")[:2])
    return name == "value" or (field in FIELDS and "." in field and field != "host.name")


def _guarded(tree: nodes.Node) -> Iterator[str]:
    """Fields whose absence the author has thought of, or that are printed, so that their absence skips the form."""
    for node in _walk(tree):
        if isinstance(node, nodes.Test | nodes.Filter) and node.name in (*_PRESENCE_TESTS, "default", "d"):
            yield _dotted(node.node)
        printed = (
            node.nodes if isinstance(node, nodes.Output) else [node.expr1] if isinstance(node, nodes.CondExpr) else []
        )
        for part in printed:
            if not isinstance(part, nodes.CondExpr):
                yield from _fields_in(part)


def _tests_with_else(tree: nodes.Node | None) -> Iterator[tuple[nodes.Node, list[nodes.Node]]]:
    for node in _walk(tree):
        if isinstance(node, nodes.CondExpr) and node.expr2:
            yield node.test, [node.expr2]
        elif isinstance(node, nodes.If) and node.else_:
            yield node.test, node.else_


def _says_something(branch: list[nodes.Node]) -> bool:
    """Whether it prints fixed text, and no data whose own absence would hide it."""
    names = [name for node in branch for name in _fields_in(node)]
    if any(not name.startswith(("icons.", "vars.")) for name in names):
        return False
    texts = [getattr(part, "data", getattr(part, "value", "")) for node in branch for part in _walk(node)]
    return bool(names) or any(str(text).strip() for text in texts)
