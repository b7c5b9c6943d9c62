"""Jinja's `for`, `set` and `with`. Each returns False if it would print something absent."""

from __future__ import annotations

from statusline_theme.render.evaluate import evaluate, execute, inner_scope, items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from statusline_theme.render.evaluate import Node, Scope, Template
    from statusline_theme.render.run import Run


def _for(
    run: Run,
    scope: Scope,
    parts: list[str],
    target: Any,
    source: Node,
    test: Node | None,
    body: Template,
    empty: Template,
) -> bool:
    def scope_of(item: Any) -> Scope:
        inner = inner_scope(run, scope)
        _assign(run, inner, target, item)
        return inner

    items = items_of(run, evaluate(run, source, scope))
    if test:
        items = [item for item in items if evaluate(run, test, scope_of(item))]
    count = len(items)
    for index, item in enumerate(items):
        inner = scope_of(item)
        inner["loop"] = {
            "index": index + 1,
            "index0": index,
            "revindex": count - index,
            "revindex0": count - index - 1,
            "first": index == 0,
            "last": index == count - 1,
            "length": count,
            "previtem": items[index - 1] if index else None,
            "nextitem": items[index + 1] if index + 1 < count else None,
        }
        if not execute(run, body, inner, parts):
            return False
    return bool(items) or execute(run, empty, inner_scope(run, scope), parts)


def _set(run: Run, scope: Scope, parts: list[str], target: Any, value: Node) -> bool:
    _assign(run, scope, target, evaluate(run, value, scope))
    return True


def _with(run: Run, scope: Scope, parts: list[str], bindings: list[tuple[Any, Node]], body: Template) -> bool:
    inner = inner_scope(run, scope)
    for target, value in bindings:
        _assign(run, inner, target, evaluate(run, value, scope))
    return execute(run, body, inner, parts)


def _assign(run: Run, scope: Scope, target: Any, value: Any) -> None:
    if isinstance(target, str):
        scope[target] = value
        return
    run.spend(len(target))
    values = items_of(run, value)
    for index, part in enumerate(target):
        _assign(run, scope, part, values[index] if len(values) == len(target) else None)


STATEMENTS: dict[str, Callable[..., bool]] = {"for": _for, "set": _set, "with": _with}
