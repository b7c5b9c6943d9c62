"""The methods that a template may call, and `range`."""

from collections.abc import Callable

from statusline_theme.template.filters import named, table
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

# The results of these methods need no check of their size beforehand, unlike those of the ones that pad.
_NEVER_GROW = (
    *("lower", "upper", "title", "capitalize", "casefold", "swapcase"),
    *("strip", "lstrip", "rstrip", "removeprefix", "removesuffix"),
    *("split", "rsplit", "splitlines", "partition", "rpartition"),
    *("startswith", "endswith", "find", "rfind", "index", "count"),
    *("isdigit", "isalpha", "isalnum", "islower", "isupper", "isspace"),
)
_PADDING = ("center", "ljust", "rjust", "zfill")


def _method(name: str) -> Callable[..., Value]:
    """Return a function that calls Python's method of this name on text or, for `index` and `count`, on a list."""

    def method(runtime: Runtime, value: Value, *arguments: int, **keyed: Value) -> Value:
        if name in _PADDING:
            runtime.reserve(arguments[0])
        owner = type(value) if name in ("index", "count") and isinstance(value, (list, tuple)) else str
        result: Value = getattr(owner, name)(value, *arguments, **keyed)
        return result

    return method


for _name in _NEVER_GROW + _PADDING:
    named(_name)(_method(_name))

named("keys")(lambda runtime, value: list(dict.keys(value)))
named("values")(lambda runtime, value: list(dict.values(value)))
named("items")(lambda runtime, value: list(dict.items(value)))


@named("get", takes_absent=True)
def get(runtime: Runtime, value: dict[str, Value], key: str, default: Value = None) -> Value:
    """Return a table's value for a key, or `default` if that is absent."""
    found = dict.get(value, key)
    return default if found is None else found


@named("replace")
def replace(runtime: Runtime, value: Value, old: Value, new: Value, count: int = -1) -> Value:
    """Replace `old` by `new` in text. Unlike the filter, this takes only text."""
    if not all(isinstance(text, str) for text in (value, old, new)):
        return None
    return table("strings")["replace"](runtime, value, old, new, count)


@named("join")
def join(runtime: Runtime, value: Value, parts: list[Value]) -> Value:
    """Join the parts with this text between them. Unlike the filter, this takes only text."""
    if not all(isinstance(text, str) for text in (value, *parts)):
        return None
    return table("lists")["join"](runtime, parts, value)


@named("cycle")
def cycle(runtime: Runtime, loop: dict[str, int], first: Value, *rest: Value) -> Value:
    """Return the argument whose turn it is in this pass of the loop, as `loop.cycle("a", "b")`."""
    return (first, *rest)[(loop["index0"] + 0) % (len(rest) + 1)]


@named("range")
def counted(runtime: Runtime, first: int, second: int | None = None, step: int = 1) -> list[int]:
    """Return the numbers of `range(...)` as a list."""
    numbers = range(first) if second is None else range(first, second, step)
    runtime.reserve((numbers.stop - numbers.start) // step)
    return list(numbers)
