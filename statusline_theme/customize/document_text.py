"""A theme's text, changed one key or comment at a time, so that it stays as a person would have written it."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from tomlkit.exceptions import TOMLKitError

from statusline_theme.errors import UserError
from statusline_theme.userfiles import toml_text
from statusline_theme.userfiles.toml_values import Key, Written, key_text, lookup, pruned, same, with_value
from statusline_theme.values import Value


class ThemeText:
    """An edit that fails raises UserError and changes nothing."""

    def __init__(self, text: str = "") -> None:
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        text = text.removeprefix(self._mark)
        self._ends_open = bool(text) and not text.endswith("\n")
        try:
            self._data: Mapping[str, Value] = tomllib.loads(text)
        except ValueError as error:
            raise UserError(f"the theme is not valid TOML: {error}") from None
        self._text = text + toml_text.line_end(text) * self._ends_open

    @property
    def text(self) -> str:
        return self._mark + (self._text.removesuffix("\n").removesuffix("\r") if self._ends_open else self._text)

    def get(self, key: Key) -> Value:
        """What this file itself says, without the parent's."""
        return lookup(tomllib.loads(self._text), key)

    def unset(self, key: Key) -> None:
        """The parent's value applies again. To remove that one too, set the key to False."""
        if lookup(self._data, key) is None:
            return
        with self._expecting(with_value(self._data, key, {})):
            text = toml_text.without_key(self._text, key)
            # The tables that this empties go too, unless they hold a comment.
            for outer in (key[:depth] for depth in range(len(key) - 1, 0, -1)):
                if lookup(tomllib.loads(text), outer) == {} and not toml_text.has_comment(text, outer):
                    text = toml_text.without_key(text, outer)
            self._text = text if self._text.startswith(("\r", "\n")) else text.lstrip("\r\n")

    def add_comment(self, text: str, above: Key | None = None) -> None:
        """Above a key or a table's header, or else at the end of the file."""
        lines = [_comment_line(line) for line in text.splitlines() or [""]]
        if above:
            self._comment(above, above=lines)
            return
        last_line = self._text.removesuffix("\n").rpartition("\n")[2].strip()
        gap = [""] if last_line and not last_line.startswith("#") else []
        with self._expecting(self._data):
            self._text += toml_text.line_end(self._text).join([*gap, *lines, ""])

    def add_comment_after(self, key: Key, text: str) -> None:
        self._comment(key, after=_comment_line(text))

    def _put(self, key: Key, value: Value, moved: Sequence[Written]) -> None:
        header_depth = 2 if key[0] in ("segment", "line") else 1
        with self._expecting(with_value(self._data, key, value)):
            self._text = toml_text.with_key(self._text, key, value, header_depth, moved)

    def _comment(self, key: Key, above: Sequence[str] = (), after: str = "") -> None:
        if lookup(self._data, key) is not None:
            with suppress(KeyError), self._expecting(self._data):
                self._text = toml_text.with_comments(self._text, key, above, after)
                return
        raise UserError(f"the theme has no line for {key_text(key)} to put a comment on")

    def _drop_unless_commented(self, key: Key) -> None:
        if not toml_text.has_comment(self._text, key):
            self.unset(key)

    @contextmanager
    def _undone_on_error(self) -> Iterator[None]:
        before = self._text, self._data
        try:
            yield
        except BaseException:
            self._text, self._data = before
            raise

    @contextmanager
    def _expecting(self, expected: Value) -> Iterator[None]:
        """Undoes and refuses an edit of the text unless the text then gives this data."""
        with self._undone_on_error():
            try:
                yield
                self._data = tomllib.loads(self._text.encode().decode())
            except (ValueError, TOMLKitError) as error:
                raise UserError(f"this change would not give valid TOML: {error}") from None
            if not same(pruned(self._data), pruned(expected)):
                raise UserError("this change would alter other parts of the theme; make it in the file by hand")


def _comment_line(text: str) -> str:
    return ("# " + re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)).rstrip()
