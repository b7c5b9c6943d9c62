"""Lists"""

from __future__ import annotations

from statusline_theme.render.evaluate import call
from statusline_theme.render.filters import as_text, named, table_of_filter
from statusline_theme.render.operators import item_of
from statusline_theme.render.spans import joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from statusline_theme.render.run import Run


def _getter(run: Run, attribute: Any, case_sensitive: bool = True) -> Callable[[Any], Any]:
    names = attribute.split(".") if isinstance(attribute, str) else [] if attribute is None else [attribute]
    keys = [int(name) if isinstance(name, str) and name.isdigit() else name for name in names]

    def get(item: Any) -> Any:
        run.spend(1 + len(keys))
        for key in keys:
            item = item_of(item, key)
        return item.lower() if isinstance(item, str) and not case_sensitive else item

    return get


@named("length", "count")
def length(run: Run, value: Any) -> int:
    """The number of items or characters"""
    return len(value)


@named("list")
def as_list(run: Run, value: Any) -> list[Any]:
    """As a list"""
    return list(value)


@named("first")
def first(run: Run, value: Any) -> Any:
    """The first item"""
    return next(iter(value), None)


@named("last")
def last(run: Run, value: Any) -> Any:
    """The last item"""
    return next(reversed(value), None)


@named("reverse")
def reverse(run: Run, value: Any) -> Any:
    """Back to front"""
    return value[::-1] if isinstance(value, str) else list(reversed(value))


@named("join")
def join(run: Run, value: Any, d: Any = "", attribute: Any = None) -> str:
    """The items as one text, with `d` between them. Absent if an item is: `select` first to leave those out"""
    parts, between = [as_text(run, item) for item in map(_getter(run, attribute), value)], as_text(run, d)
    run.reserve(sum(map(len, parts)) + len(between) * (len(parts) - 1))
    return joined([text for part in parts for text in (between, part)][1:])


@named("sum")
def total(run: Run, value: Any, attribute: Any = None, start: float = 0) -> Any:
    """The sum of numbers"""
    return sum(map(_getter(run, attribute), value), start + 0)


@named("min")
def least(run: Run, value: Any, case_sensitive: bool = False, attribute: Any = None) -> Any:
    """The least item"""
    return min(value, key=_getter(run, attribute, case_sensitive))


@named("max")
def greatest(run: Run, value: Any, case_sensitive: bool = False, attribute: Any = None) -> Any:
    """The greatest item"""
    return max(value, key=_getter(run, attribute, case_sensitive))


@named("sort")
def sort(run: Run, value: Any, reverse: bool = False, case_sensitive: bool = False, attribute: Any = None) -> list[Any]:
    """In order"""
    attributes = attribute.split(",") if isinstance(attribute, str) else [attribute]
    getters = [_getter(run, name, case_sensitive) for name in attributes]
    return sorted(value, key=lambda item: [get(item) for get in getters], reverse=reverse)


@named("unique")
def unique(run: Run, value: Any, case_sensitive: bool = False, attribute: Any = None) -> list[Any]:
    """Without repeats"""
    get = _getter(run, attribute, case_sensitive)
    firsts: dict[Any, Any] = {}
    for item in value:
        firsts.setdefault(get(item), item)
    return list(firsts.values())


@named("items")
def pairs(run: Run, value: Any) -> list[Any]:
    """A table's (key, value) pairs"""
    return list(dict.items(value))


@named("map")
def mapped(run: Run, value: Any, *arguments: Any, **keyed: Any) -> list[Any]:
    """Each item through a filter, `map("upper")`, or one field of each, `map(attribute="name")`"""
    if not arguments:
        found = map(_getter(run, keyed["attribute"]), value)
        return [keyed.get("default") if item is None else item for item in found]
    name, *rest = arguments
    table = table_of_filter(name)
    if table is None:
        raise ValueError(name)
    return [call(run, table, name, item, rest, keyed) for item in map(_getter(run, None), value)]


def _sifted(run: Run, value: Any, attribute: Any, test: tuple[Any, ...], keep: bool) -> list[Any]:
    get = _getter(run, attribute)

    def passes(item: Any) -> bool:
        return bool(call(run, "predicates", test[0], get(item), list(test[1:]), {}) if test else get(item))

    return [item for item in value if passes(item) == keep]


@named("select")
def select(run: Run, value: Any, *test: Any) -> list[Any]:
    """The items that pass a test, or are true"""
    return _sifted(run, value, None, test, True)


@named("reject")
def reject(run: Run, value: Any, *test: Any) -> list[Any]:
    """The items that do not"""
    return _sifted(run, value, None, test, False)


@named("selectattr")
def selectattr(run: Run, value: Any, attribute: Any, *test: Any) -> list[Any]:
    """The items whose field passes a test: `selectattr("status", "eq", "running")`"""
    return _sifted(run, value, attribute, test, True)


@named("rejectattr")
def rejectattr(run: Run, value: Any, attribute: Any, *test: Any) -> list[Any]:
    """The items whose field does not"""
    return _sifted(run, value, attribute, test, False)
