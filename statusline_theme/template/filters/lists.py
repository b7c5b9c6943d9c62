"""Lists"""

from collections.abc import Callable, Sequence
from typing import Any

from statusline_theme.drawing.spans import joined
from statusline_theme.template.filters import as_text, call, named, table_of_filter
from statusline_theme.template.operators import item_of
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value


def _getter(runtime: Runtime, attribute: Value, case_sensitive: bool = True) -> Callable[[Value], Any]:
    """Return a function that gives an item's `attribute`, a dotted path, or the item itself if that is None.

    The function gives a template's own value, of whatever kind: summing or ordering those may raise TypeError.
    """
    keys: list[Value] = []
    if isinstance(attribute, str):
        keys = [int(name) if name.isdigit() else name for name in attribute.split(".")]
    elif attribute is not None:
        keys = [attribute]

    def get(item: Value) -> Value:
        """Return the item's value at the attribute's path, with text in lower case unless case matters."""
        runtime.spend(1 + len(keys))
        for key in keys:
            item = item_of(item, key)
        return item.lower() if isinstance(item, str) and not case_sensitive else item

    return get


@named("length", "count")
def length(runtime: Runtime, value: Sequence[Value]) -> int:
    """The number of items or characters"""
    return len(value)


@named("list")
def as_list(runtime: Runtime, value: Sequence[Value]) -> list[Value]:
    """As a list"""
    return list(value)


@named("first")
def first(runtime: Runtime, value: Sequence[Value]) -> Value:
    """The first item"""
    return next(iter(value), None)


@named("last")
def last(runtime: Runtime, value: Sequence[Value]) -> Value:
    """The last item"""
    return next(reversed(value), None)


@named("reverse")
def reverse(runtime: Runtime, value: Sequence[Value]) -> Value:
    """Back to front"""
    return value[::-1] if isinstance(value, str) else list(reversed(value))


@named("join")
def join(runtime: Runtime, value: Sequence[Value], d: Value = "", attribute: Value = None) -> str:
    """The items as one text, with `d` between them. Absent if an item is: `select` first to leave those out"""
    get = _getter(runtime, attribute)
    parts = [as_text(runtime, get(item)) for item in value]
    between = as_text(runtime, d)
    runtime.reserve(sum(map(len, parts)) + len(between) * (len(parts) - 1))
    return joined([text for part in parts for text in (between, part)][1:])


@named("sum")
def total(runtime: Runtime, value: Sequence[Value], attribute: Value = None, start: float = 0) -> Value:
    """The sum of numbers"""
    numbers: list[float] = [*map(_getter(runtime, attribute), value)]
    # Adding zero refuses a `start` that is a list, with which `sum` would join lists.
    return sum(numbers, start + 0)


@named("min")
def least(runtime: Runtime, value: Sequence[Value], case_sensitive: bool = False, attribute: Value = None) -> Value:
    """The least item"""
    return min(value, key=_getter(runtime, attribute, case_sensitive))


@named("max")
def greatest(runtime: Runtime, value: Sequence[Value], case_sensitive: bool = False, attribute: Value = None) -> Value:
    """The greatest item"""
    return max(value, key=_getter(runtime, attribute, case_sensitive))


@named("sort")
def sort(
    runtime: Runtime,
    value: Sequence[Value],
    reverse: bool = False,
    case_sensitive: bool = False,
    attribute: Value = None,
) -> list[Value]:
    """In order"""
    attributes = attribute.split(",") if isinstance(attribute, str) else [attribute]
    getters = [_getter(runtime, name, case_sensitive) for name in attributes]
    return sorted(value, key=lambda item: [get(item) for get in getters], reverse=reverse)


@named("unique")
def unique(
    runtime: Runtime, value: Sequence[Value], case_sensitive: bool = False, attribute: Value = None
) -> list[Value]:
    """Without repeats"""
    get = _getter(runtime, attribute, case_sensitive)
    firsts: dict[Value, Value] = {}
    for item in value:
        firsts.setdefault(get(item), item)
    return list(firsts.values())


@named("items")
def pairs(runtime: Runtime, value: dict[str, Value]) -> list[Value]:
    """A table's (key, value) pairs"""
    return list(dict.items(value))


@named("map")
def mapped(runtime: Runtime, value: Sequence[Value], *arguments: str, **keyed: Value) -> list[Value]:
    """Each item through a filter, `map("upper")`, or one field of each, `map(attribute="name")`"""
    if not arguments:
        found = map(_getter(runtime, keyed["attribute"]), value)
        return [keyed.get("default") if item is None else item for item in found]
    name = arguments[0]
    table = table_of_filter(name)
    if table is None:
        raise ValueError(name)
    return [call(runtime, table, name, item, [*arguments[1:]], keyed) for item in map(_getter(runtime, None), value)]


def _items_by_test(
    runtime: Runtime, value: Sequence[Value], attribute: Value, test: tuple[str, ...], passing: bool
) -> list[Value]:
    """Return the items that pass a test, or those that fail it. `test` is its name and arguments, if any."""
    get = _getter(runtime, attribute)

    def passes(item: Value) -> bool:
        """Whether the item passes the test or, without a test, is true."""
        if not test:
            return bool(get(item))
        return bool(call(runtime, "predicates", test[0], get(item), list(test[1:]), {}))

    return [item for item in value if passes(item) == passing]


@named("select")
def select(runtime: Runtime, value: Sequence[Value], *test: str) -> list[Value]:
    """The items that pass a test, or are true"""
    return _items_by_test(runtime, value, None, test, passing=True)


@named("reject")
def reject(runtime: Runtime, value: Sequence[Value], *test: str) -> list[Value]:
    """The items that do not"""
    return _items_by_test(runtime, value, None, test, passing=False)


@named("selectattr")
def selectattr(runtime: Runtime, value: Sequence[Value], attribute: Value, *test: str) -> list[Value]:
    """The items whose field passes a test: `selectattr("status", "eq", "running")`"""
    return _items_by_test(runtime, value, attribute, test, passing=True)


@named("rejectattr")
def rejectattr(runtime: Runtime, value: Sequence[Value], attribute: Value, *test: str) -> list[Value]:
    """The items whose field does not"""
    return _items_by_test(runtime, value, attribute, test, passing=False)
