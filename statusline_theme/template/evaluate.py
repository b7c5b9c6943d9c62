"""Evaluates a compiled template. Absent is None throughout, and an operation that makes no sense gives absent."""

from statusline_theme.drawing.spans import joined
from statusline_theme.template import filters, nodes
from statusline_theme.template.arithmetic import calculate
from statusline_theme.template.operators import NONSENSE, compare, item_of, items_of, slice_of
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

# The fields, and the names that a segment or a template has set.
Scope = dict[str, Value]


def render_template(runtime: Runtime, template: nodes.Template, scope: Scope) -> str | None:
    """Return the template's text, or None if it would print something absent."""
    parts: list[str] = []
    if not _execute(runtime, template, _inner_scope(runtime, scope), parts):
        return None
    runtime.reserve(sum(map(len, parts)))
    return joined(parts)


def evaluate(runtime: Runtime, node: nodes.Expression, scope: Scope) -> Value:
    """Return an expression's value. Raises LimitError once the runtime's budget is spent."""
    runtime.spend(1)
    try:
        match node["kind"]:
            case "name":
                return look_up(scope, node["path"])
            case "const":
                return node["value"]
            case "call":
                subject = evaluate(runtime, node["subject"], scope)
                positional = [evaluate(runtime, argument, scope) for argument in node["positional"]]
                named = {key: evaluate(runtime, argument, scope) for key, argument in node["named"].items()}
                return filters.call(runtime, node["table"], node["name"], subject, positional, named)
            case "choose":
                chosen = node["then"] if evaluate(runtime, node["test"], scope) else node["otherwise"]
                return evaluate(runtime, chosen, scope)
            case "concatenate":
                return render_template(runtime, [{"kind": "print", "value": part} for part in node["parts"]], scope)
            case "defined":
                return evaluate(runtime, node["operand"], scope) is not None
            case "not":
                return not evaluate(runtime, node["operand"], scope)
            case "and":
                return evaluate(runtime, node["left"], scope) and evaluate(runtime, node["right"], scope)
            case "or":
                return evaluate(runtime, node["left"], scope) or evaluate(runtime, node["right"], scope)
            case "compare":
                return _compare(runtime, node, scope)
            case "item":
                index = evaluate(runtime, node["key"], scope)
                runtime.weigh(index)
                return item_of(evaluate(runtime, node["container"], scope), index)
            case "slice":
                return _slice(runtime, node, scope)
            case "list" | "tuple":
                items = [evaluate(runtime, item, scope) for item in node["items"]]
                return runtime.admit(items if node["kind"] == "list" else tuple(items))
            case "dict":
                return _mapping(runtime, node, scope)
            case "negative" | "positive":
                operand = evaluate(runtime, node["operand"], scope)
                if not isinstance(operand, (int, float)):
                    return None
                return -operand if node["kind"] == "negative" else +operand
            case "arithmetic":
                left = evaluate(runtime, node["left"], scope)
                right = evaluate(runtime, node["right"], scope)
                return calculate(runtime, node["operator"], left, right)
            case "block":
                return render_template(runtime, node["body"], scope)
    except NONSENSE:
        return None


def look_up(scope: Scope, path: tuple[str, ...]) -> Value:
    """Return the value of a name such as `quota.week.percent`."""
    value: Value = scope
    for key in path:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def _compare(runtime: Runtime, node: nodes.Compare, scope: Scope) -> bool:
    """Whether every link of a chain such as `a < b <= c` holds."""
    left = evaluate(runtime, node["first"], scope)
    for operator, operand in node["rest"]:
        right = evaluate(runtime, operand, scope)
        if not compare(runtime, operator, left, right):
            return False
        left = right
    return True


def _slice(runtime: Runtime, node: nodes.Slice, scope: Scope) -> Value:
    """Return `container[start:stop:step]`, which is absent if a bound that is written is absent."""
    container = evaluate(runtime, node["container"], scope)
    written = (node["start"], node["stop"], node["step"])
    bounds = [evaluate(runtime, bound, scope) if bound else None for bound in written]
    if bounds.count(None) != written.count(None):
        return None
    return slice_of(runtime, container, slice(*bounds))


def _mapping(runtime: Runtime, node: nodes.Pairs, scope: Scope) -> Value:
    """Return the table that a `{key: value}` expression builds."""
    pairs = [(evaluate(runtime, key, scope), evaluate(runtime, value, scope)) for key, value in node["pairs"]]
    runtime.admit(pairs)
    # Unlike JSON, a template may use numbers as keys.
    return runtime.admit(dict(pairs))  # type: ignore[arg-type]


def _inner_scope(runtime: Runtime, scope: Scope) -> Scope:
    """Return a copy of the scope, and pay for the copying in steps."""
    runtime.spend(1 + len(scope) // 64)
    return scope.copy()


def _execute(runtime: Runtime, template: nodes.Template, scope: Scope, parts: list[str]) -> bool:
    """Add a template's text to `parts`. Return False if it would print something absent."""
    for node in template:
        if isinstance(node, str):
            text: str | None = node
        elif node["kind"] == "print":
            text = runtime.text(evaluate(runtime, node["value"], scope))
        elif _statement(runtime, node, scope, parts):
            continue
        else:
            return False
        if text is None:
            return False
        runtime.spend(1)
        runtime.weigh(text)
        parts.append(text)
    return True


def _statement(
    runtime: Runtime, node: nodes.If | nodes.For | nodes.Set | nodes.With, scope: Scope, parts: list[str]
) -> bool:
    """Run one statement, adding its text to `parts`. Return False if it would print something absent."""
    match node["kind"]:
        case "if":
            for test, body in node["branches"]:
                if evaluate(runtime, test, scope):
                    return _execute(runtime, body, scope, parts)
            return _execute(runtime, node["otherwise"], scope, parts)
        case "for":
            return _loop(runtime, node, scope, parts)
        case "set":
            _assign(runtime, scope, node["target"], evaluate(runtime, node["value"], scope))
            return True
        case "with":
            inner = _inner_scope(runtime, scope)
            for target, value in node["bindings"]:
                _assign(runtime, inner, target, evaluate(runtime, value, scope))
            return _execute(runtime, node["body"], inner, parts)


def _loop(runtime: Runtime, node: nodes.For, scope: Scope, parts: list[str]) -> bool:
    """Run a `for`, adding its text to `parts`. Return False if it would print something absent."""

    def scope_of(item: Value) -> Scope:
        """Return a copy of the scope in which the loop's variables hold this item."""
        inner = _inner_scope(runtime, scope)
        _assign(runtime, inner, node["target"], item)
        return inner

    items = items_of(runtime, evaluate(runtime, node["source"], scope))
    if test := node["test"]:
        items = [item for item in items if evaluate(runtime, test, scope_of(item))]
    if not items:
        return _execute(runtime, node["otherwise"], _inner_scope(runtime, scope), parts)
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
        if not _execute(runtime, node["body"], inner, parts):
            return False
    return True


def _assign(runtime: Runtime, scope: Scope, target: nodes.Target, value: Value) -> None:
    """Set a name in the scope, or unpack the value into several. All are absent if the counts differ."""
    if isinstance(target, str):
        scope[target] = value
        return
    runtime.spend(len(target))
    values = items_of(runtime, value)
    for index, part in enumerate(target):
        _assign(runtime, scope, part, values[index] if len(values) == len(target) else None)
