"""Spares a host's call the drawing, for as long as nothing that its session's last line was made from has changed.

This is only a short cut: `output_of(result)` always equals `result.output()`.
"""

from __future__ import annotations

import time

from statusline_theme.system import files
from statusline_theme.system.store import digest
from statusline_theme.theme import unpack_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.engine import Result
    from statusline_theme.system.environment import Environment
    from statusline_theme.values import Value

    # A field's path, and whether it is only shown as a short duration.
    Input = tuple[tuple[str, ...], bool]
    # The theme's id, the inputs of its line, a digest of their values and of all else that counts, and the rows.
    LastLine = tuple[bytes, list[Input], bytes, list[str]]

# The hosts of these decide which links are allowed.
_LINK_INPUTS = [(("pr", "url"), False), (("git", "url"), False), (("remote", "url"), False)]


def output_of(result: Result, environment: Environment) -> list[str]:
    key, theme = ("line", *result.query.session.key), result.theme
    last: LastLine | None = environment.cache.load(key)
    if last and last[0] == theme["id"]:
        _, inputs, made_from, rows = last
        if made_from == _fingerprint(result, inputs, environment):
            return rows
    else:
        inputs = _LINK_INPUTS + inputs_in(unpack_lines(theme, "line"))
    rows = result.output()
    environment.cache.save(key, (theme["id"], inputs, _fingerprint(result, inputs, environment), rows))
    return rows


def known_inputs(result: Result, environment: Environment) -> list[Input]:
    last: LastLine | None = environment.cache.load(("line", *result.query.session.key))
    return last[1] if last and last[0] == result.theme["id"] else inputs_in(unpack_lines(result.theme, "line"))


def inputs_in(compiled: object) -> list[Input]:
    return list(dict.fromkeys(_inputs(compiled, set())))


def value_at(value: Value, path: tuple[str, ...]) -> Value:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _fingerprint(result: Result, inputs: list[Input], environment: Environment) -> bytes:
    settings = result.settings
    values = [_value(result.fields.data, path, as_duration) for path, as_duration in inputs]
    display = result.width, settings.color, settings.ambiguous_width, settings.links, settings.grants["links"]
    # Two zones can share their names and offset, and still change their clocks on different days.
    zone = environment.variable("TZ"), files.stamp("/etc/localtime"), time.tzname, time.timezone
    # A command's text prints the same whatever its colours.
    colors = [getattr(text, "spans", None) for text in result.fields.table("command").values()]
    return digest((values, colors, display, zone, result.notice, result.for_tmux))


def _value(value: Value, path: tuple[str, ...], as_duration: bool) -> Value:
    value = value_at(value, path)
    if as_duration and isinstance(value, (int, float)) and (step := duration_step(value)):
        return value // step * step
    return value


def duration_step(seconds: float) -> int | None:
    """A short duration has no seconds from a minute on, and no minutes from a day on."""
    return 3600 if seconds >= 86400 else 60 if seconds >= 60 else None


def _inputs(part: object, seen: set[int]) -> list[Input]:
    """Every name in some part of a compiled theme. A segment can stand in a row many times, hence `seen`."""
    match part:
        case {"kind": "const"}:
            return []
        case {"kind": "name", "path": tuple(path)}:
            return [(path, False)]
        case {"name": "duration", "subject": {"path": tuple(path)}, "positional": [], "named": named} if not named:
            return [(path, True)]
        case tuple() | list() | dict() if id(part) not in seen:
            seen.add(id(part))
            return [
                found for inner in (part.values() if isinstance(part, dict) else part) for found in _inputs(inner, seen)
            ]
    return []
