"""The methods that a template may call, and `range`."""

from __future__ import annotations

from statusline_theme.render.filters import named, table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from statusline_theme.render.run import Run

_NEVER_GROW = (
    *("lower", "upper", "title", "capitalize", "casefold", "swapcase"),
    *("strip", "lstrip", "rstrip", "removeprefix", "removesuffix"),
    *("split", "rsplit", "splitlines", "partition", "rpartition"),
    *("startswith", "endswith", "find", "rfind", "index", "count"),
    *("isdigit", "isalpha", "isalnum", "islower", "isupper", "isspace"),
)
_PADDING = ("center", "ljust", "rjust", "zfill")


def _method(name: str) -> Callable[..., Any]:
    def method(run: Run, value: Any, *arguments: Any, **keyed: Any) -> Any:
        if name in _PADDING:
            run.reserve(arguments[0])
        owner = type(value) if name in ("index", "count") and isinstance(value, (list, tuple)) else str
        return getattr(owner, name)(value, *arguments, **keyed)

    return method


for _name in _NEVER_GROW + _PADDING:
    named(_name)(_method(_name))

named("keys")(lambda run, value: list(dict.keys(value)))
named("values")(lambda run, value: list(dict.values(value)))
named("items")(lambda run, value: list(dict.items(value)))


@named("get", takes_absent=True)
def get(run: Run, value: Any, key: Any, default: Any = None) -> Any:
    found = dict.get(value, key)
    return default if found is None else found


@named("replace")
def replace(run: Run, value: Any, old: Any, new: Any, count: int = -1) -> Any:
    if not all(isinstance(text, str) for text in (value, old, new)):
        return None
    return table("strings")["replace"](run, value, old, new, count)


@named("join")
def join(run: Run, value: Any, parts: Any) -> Any:
    if not all(isinstance(text, str) for text in (value, *parts)):
        return None
    return table("lists")["join"](run, parts, value)


@named("cycle")
def cycle(run: Run, loop: Any, first: Any, *rest: Any) -> Any:
    return (first, *rest)[(loop["index0"] + 0) % (len(rest) + 1)]


@named("range")
def counted(run: Run, first: int, second: int | None = None, step: int = 1) -> list[int]:
    numbers = range(first) if second is None else range(first, second, step)
    run.reserve((numbers.stop - numbers.start) // step)
    return list(numbers)
