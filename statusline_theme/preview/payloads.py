"""Loads a host's sample payload, and changes it by dotted paths to make other samples."""

from collections.abc import Callable, Iterable
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.hosts.fields.payload import Payload, parse_payload
from statusline_theme.values import Value

# The times in the samples are relative to this moment.
NOW = 1798725600


def sample_of(host_name: str) -> Payload:
    """Return a new copy of a host's sample payload, which the caller may change."""
    return Payload(parse_payload(Path(hosts.sample_file(host_name)).read_bytes()).data)


def overlay(below: dict[str, Value], above: dict[str, Value]) -> None:
    """Merge `above` into `below`, in place, table by table."""
    for key, upper in above.items():
        lower = below.get(key)
        if isinstance(upper, dict) and isinstance(lower, dict):
            overlay(lower, upper)
        else:
            below[key] = upper


def remove(payload: Payload, paths: Iterable[str]) -> None:
    """Delete the keys at these paths from a payload."""
    for path in paths:
        table, key = _table_and_key(payload, path)
        del table[key]


def put(payload: Payload, paths: Iterable[str], value: Value) -> None:
    """Set the keys at these paths of a payload to one value."""
    for path in paths:
        table, key = _table_and_key(payload, path)
        table[key] = value


def scale(payload: Payload, paths: Iterable[str], factor: float, to_integer: Callable[[float], int]) -> None:
    """Multiply every number at or under these paths, in place. `to_integer` rounds those that were integers."""

    def scaled(value: Value) -> Value:
        """Return the value with each number in it multiplied by the factor, through nested tables."""
        if isinstance(value, dict):
            return {key: scaled(member) for key, member in value.items()}
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            return value
        product = round(value * factor, 4)
        return to_integer(product) if isinstance(value, int) or product % 1 == 0 else product

    for path in paths:
        put(payload, [path], scaled(payload.get(path)))


def _table_and_key(payload: Payload, path: str) -> tuple[dict[str, Value], str]:
    """Return the table that holds a path's last key, and that key. A number in the path is an index into a list."""
    *steps, key = path.split(".")
    value: Value = payload.data
    for step in steps:
        value = value[int(step)] if isinstance(value, list) else Payload(value).get(step)
    return Payload(value).data, key
