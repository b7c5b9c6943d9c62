"""Changes to a host's sample payload, by dotted paths."""

from collections.abc import Callable, Iterable
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.hosts.fields.payload import Payload, parse_payload
from statusline_theme.values import Value

# The time that the samples' own times are relative to.
NOW = 1798725600


def sample_of(host_name: str) -> Payload:
    """A copy of its own for each caller."""
    return Payload(parse_payload(Path(hosts.sample_file(host_name)).read_bytes()).data)


def overlay(below: dict[str, Value], above: dict[str, Value]) -> None:
    for key, upper in above.items():
        if isinstance(upper, dict) and isinstance(lower := below.get(key), dict):
            overlay(lower, upper)
        else:
            below[key] = upper


def remove(payload: Payload, paths: Iterable[str]) -> None:
    for path in paths:
        table, key = _place(payload, path)
        del table[key]


def put(payload: Payload, paths: Iterable[str], value: Value) -> None:
    for path in paths:
        table, key = _place(payload, path)
        table[key] = value


def scale(payload: Payload, paths: Iterable[str], factor: float, whole: Callable[[float], int]) -> None:
    """Multiply every number at or under these paths. `whole` rounds those that were whole."""

    def scaled(value: Value) -> Value:
        if isinstance(value, dict):
            return {key: scaled(member) for key, member in value.items()}
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            return value
        product = round(value * factor, 4)
        return whole(product) if isinstance(value, int) or product % 1 == 0 else product

    for path in paths:
        put(payload, [path], scaled(payload.get(path)))


def _place(payload: Payload, path: str) -> tuple[dict[str, Value], str]:
    table, _, key = path.rpartition(".")
    return payload.table(table) if table else payload.data, key
