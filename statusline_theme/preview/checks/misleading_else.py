"""Finds an `else` that would claim something when the data is merely absent, as in `'*' if git.dirty else '✓'`."""

import re
from collections.abc import Iterator

from jinja2 import nodes

from statusline_theme.preview.checks.report import Report
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.theme.layout import Definition
from statusline_theme.userfiles.problems import quoted

# An author who applies one of these tests or filters to a field has thought of its absence.
_GUARDS = ("defined", "undefined", "none", "true", "false", "boolean", "number", "string", "default", "d")


def check_misleading_elses(segment: Definition, report: Report) -> None:
    """Warn of each `else` in a segment that prints fixed text when a field in its test is merely absent."""
    guarded: set[str] = set()
    for found in segment.findings:
        guarded.update(_guarded_fields(found.tree))
    # A segment's `when` guards the fields that it names, unless it can be true without one of them.
    when = str(segment.node.setting("when", ""))
    if " or " not in when:
        guarded.update(re.findall(r"[\w.]+", when))
    for found in segment.findings:
        for test, otherwise in _tests_with_else(found.tree):
            unguarded = [name for name in _fields_in(test) if name not in guarded and _can_be_absent(name)]
            if not unguarded or not _prints_only_fixed_text(otherwise):
                continue
            field = unguarded[0]
            # In our trees, `lineno` holds a node's offset in its template.
            at = max(found.source.value.find("else", test.lineno), 0)
            hint = f'add when = "{field} is defined" to the segment, or test for that first'
            report.warn(found.source, f"this 'else' also shows when {quoted(field)} is merely absent", hint, at)


def _walk(tree: nodes.Node | None) -> Iterator[nodes.Node]:
    """Yield a node of a parsed template and all the nodes under it."""
    if tree is not None:
        yield tree
        yield from tree.find_all(nodes.Node)


def _dotted_name(node: nodes.Node | None) -> str:
    """Return the name that a node reads, such as `git.dirty`, with `?` for a part that is not a name."""
    if isinstance(node, nodes.Getattr):
        return f"{_dotted_name(node.node)}.{node.attr}"
    return node.name if isinstance(node, nodes.Name) else "?"


def _fields_in(tree: nodes.Node) -> list[str]:
    """Return the dotted names that a part of a template reads."""
    if isinstance(tree, nodes.Getattr | nodes.Name):
        return [_dotted_name(tree)]
    return [name for child in tree.iter_child_nodes() for name in _fields_in(child)]


def _can_be_absent(name: str) -> bool:
    """Whether a dotted name is a segment's `value`, or a field that may be unknown."""
    field = ".".join(name.split(".")[:2])
    return name == "value" or (field in FIELDS and "." in field and field != "host.name")


def _guarded_fields(tree: nodes.Node | None) -> Iterator[str]:
    """Yield the fields whose absence a template handles: by a test, by a default, or by printing them.

    A form that would print an absent field is skipped.
    """
    for node in _walk(tree):
        if isinstance(node, nodes.Test | nodes.Filter) and node.name in _GUARDS:
            yield _dotted_name(node.node)
        for part in _printed_parts(node):
            if not isinstance(part, nodes.CondExpr):
                yield from _fields_in(part)


def _printed_parts(node: nodes.Node) -> list[nodes.Expr]:
    """Return the expressions that an output prints, or the one that an inline `if` gives when its test is true."""
    if isinstance(node, nodes.Output):
        return node.nodes
    if isinstance(node, nodes.CondExpr):
        return [node.expr1]
    return []


def _tests_with_else(tree: nodes.Node | None) -> Iterator[tuple[nodes.Node, list[nodes.Node]]]:
    """Yield the test and the `else` branch of each `if` in a template that has such a branch."""
    for node in _walk(tree):
        if isinstance(node, nodes.CondExpr) and node.expr2:
            yield node.test, [node.expr2]
        elif isinstance(node, nodes.If) and node.else_:
            yield node.test, node.else_


def _prints_only_fixed_text(branch: list[nodes.Node]) -> bool:
    """Whether a branch prints fixed text, an icon or a variable, and no field whose own absence would hide it."""
    names = [name for node in branch for name in _fields_in(node)]
    if any(not name.startswith(("icons.", "vars.")) for name in names):
        return False
    parts = [part for node in branch for part in _walk(node)]
    # Text between tags is a node's `data`, and a constant is its `value`.
    texts = [getattr(part, "data", getattr(part, "value", "")) for part in parts]
    return bool(names) or any(str(text).strip() for text in texts)
