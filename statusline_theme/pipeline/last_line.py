"""A session's last line, which is printed again for as long as nothing that the theme reads has changed."""

from __future__ import annotations

import time

from statusline_theme.system import files, folders, getenv, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def reused_or_drawn(
    session: store.Key, theme: dict[str, Any], fields: dict[str, Any], options: object, draw: Callable[[], list[str]]
) -> list[str]:
    """`options` is all that the rows depend on beside the theme and the fields."""
    values = [_value(fields, *found) for found in theme["surfaces"]["line"]["inputs"]]
    # Two zones can share their names and offset, and still change their clocks on different days.
    zone = getenv("TZ"), files.stamp("/etc/localtime"), time.tzname, time.timezone
    made_from = store.digest(ascii((theme["id"], values, options, zone)).encode())
    key = ("line", *session)
    last = store.load(folders.cache(), key)
    rows: list[str] = last[1] if last and last[0] == made_from else draw()
    if last != (made_from, rows):
        store.save(folders.cache(), key, (made_from, rows))
    return rows


def _value(value: Any, path: tuple[str, ...], as_duration: bool) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    # From a minute on, a short duration has no seconds.
    return value // 60 * 60 if as_duration and type(value) in (int, float) and value >= 60 else value
