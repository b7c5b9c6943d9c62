"""`render_line`, with which another Python program draws a status line."""

import json
import marshal
import os
import tempfile
from collections.abc import Collection, Mapping
from typing import Any

from statusline_theme import hosts
from statusline_theme.drawing import DEPTHS, GLYPH_SETS, LOOKS
from statusline_theme.engine import Request, render
from statusline_theme.hosts.fields.payload import PayloadError, parse_payload
from statusline_theme.hosts.width import within_limits
from statusline_theme.limits import LimitError
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import FILES_PER_KIND, Key, Store
from statusline_theme.theme.config.model import Choices

__all__ = ["PayloadError", "ThemeError", "render_line"]


class _MemoryStore(Store):
    """A store that lasts only as long as this process, and writes no file."""

    def __init__(self) -> None:
        super().__init__(tempfile.gettempdir())
        self._values: dict[Key, bytes] = {}

    def load(self, key: Key) -> Any:
        """Return a copy of the value that is kept in memory under the key, or None."""
        content = self._values.get(key)
        return marshal.loads(content) if content else None

    def save(self, key: Key, value: object) -> bool:
        """Keep a copy of the value in memory, first forgetting all others if there are too many. Return True."""
        if len(self._values) >= FILES_PER_KIND:
            self._values.clear()
        self._values[key] = marshal.dumps(value)  # type: ignore[arg-type, unused-ignore]
        return True


# Compiled themes are kept here.
_CACHE = _MemoryStore()


class ThemeError(ValueError):
    """The theme or the user's config cannot be used. The message gives the place and the cause."""


def render_line(
    payload: Mapping[str, object] | str | bytes,
    *,
    theme: str | os.PathLike[str] | None = None,
    host: str | None = None,
    width: int | None = None,
    palette: str | None = None,
    glyphs: str | None = None,
    look: str | None = None,
    color: str | None = None,
    now: float | None = None,
) -> list[str]:
    """Return the rows that `statusline-theme render` would print, without recording anything or writing any file.

    `payload` is what a host sends, as a dict or as JSON. Each keyword means what the flag of that name does, and what
    is left out comes from the user's config. Raises PayloadError, ThemeError, or ValueError for an unknown choice.
    """
    choices: Choices = {}
    if theme is not None:
        choices["theme"] = theme if isinstance(theme, str) else os.path.abspath(theme)
    if palette is not None:
        choices["palette"] = palette
    if glyphs is not None:
        choices["glyphs"] = _checked("glyphs", glyphs, GLYPH_SETS)
    if look is not None:
        choices["look"] = _checked("look", look, LOOKS)
    if color is not None:
        choices["color"] = _checked("color", color, DEPTHS)
    request = Request(
        parse_payload(_as_json(payload)),
        host=None if host is None else hosts.named(_checked("host", host, hosts.names())),
        width=width and within_limits(width),
        now=now,
        choices=choices,
    )
    environment = Environment()
    environment.cache = _CACHE
    result = render(request, environment)
    if result.notice:
        raise ThemeError(result.details or result.notice)
    try:
        return result.output()
    except LimitError as error:
        raise ThemeError(f"{error.origin[0]}: {error}" if error.origin else str(error)) from None


def _as_json(payload: Mapping[str, object] | str | bytes) -> bytes:
    """Return the payload as a host would send it, so that the same limits apply to a dict."""
    if isinstance(payload, bytes):
        return payload
    text = payload if isinstance(payload, str) else json.dumps(dict(payload))
    return text.encode(errors="replace")


def _checked(keyword: str, value: str, known: Collection[str]) -> str:
    """Return the value if it is a known one, and otherwise raise ValueError."""
    if value not in known:
        raise ValueError(f"{keyword} must be one of {', '.join(known)}, not {value!r}")
    return value
