"""Finds everything that a compiled row's look can depend on, so that a render can tell when nothing has changed."""

from collections.abc import Iterator
from typing import Any

from statusline_theme.render.links import TRUSTED_GROUPS

# A field's path, and whether it is only ever shown as a short duration.
Input = tuple[tuple[str, ...], bool]


def inputs_of(rows: list[dict[str, Any]]) -> list[Input]:
    # The hosts of these decide which links are allowed.
    found = [((group, "url"), False) for group in TRUSTED_GROUPS]
    return list(dict.fromkeys([*found, *_inputs(rows, set())]))


def _inputs(data: object, seen: set[int]) -> Iterator[Input]:
    match data:
        case tuple(("call", "numbers", "duration", ("field", *path), [], dict(named))) if not named:
            yield tuple(path), True
        case tuple(("field", *path)):
            yield tuple(path), False
        case tuple() | list() | dict() if id(data) not in seen:  # a segment can stand in a row many times
            seen.add(id(data))
            for part in data.values() if isinstance(data, dict) else data:
                yield from _inputs(part, seen)
