"""Changes a theme's text one key or comment at a time, so that it stays as a person would have written it."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy

from tomlkit.exceptions import TOMLKitError

from statusline_theme.errors import UserError
from statusline_theme.userfiles import toml_text
from statusline_theme.userfiles.toml_values import (
    BYTE_ORDER_MARK,
    Key,
    WrittenValue,
    key_text,
    lookup,
    pruned,
    same,
    with_value,
)
from statusline_theme.values import Value


class ThemeText:
    """The text of a theme's file, with the data that it gives.

    An edit that fails raises UserError and changes nothing.
    """

    def __init__(self, text: str = "") -> None:
        self._byte_order_mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
        text = text.removeprefix(self._byte_order_mark)
        self._lacks_last_line_end = bool(text) and not text.endswith("\n")
        try:
            self._data: Mapping[str, Value] = tomllib.loads(text)
        except ValueError as error:
            raise UserError(f"the theme is not valid TOML: {error}") from None
        # Edits work on whole lines. The `text` property takes this line end off again.
        if self._lacks_last_line_end:
            text += toml_text.line_end(text)
        self._text = text

    @property
    def text(self) -> str:
        """The text as it is to be saved."""
        text = self._text
        if self._lacks_last_line_end:
            text = text.removesuffix("\n").removesuffix("\r")
        return self._byte_order_mark + text

    def get(self, key: Key) -> Value:
        """Return a copy of the value that this file itself gives the key, without the parent's, or None."""
        return deepcopy(lookup(self._data, key))

    def unset(self, key: Key) -> None:
        """Remove the key, so that the parent's value applies again. To remove that one too, set the key to False."""
        if lookup(self._data, key) is None:
            return
        with self._expecting(with_value(self._data, key, {})):
            text = toml_text.without_key(self._text, key)
            # The tables that this empties go too, unless they hold a comment.
            for depth in range(len(key) - 1, 0, -1):
                outer = key[:depth]
                if lookup(tomllib.loads(text), outer) == {} and not toml_text.has_comment(text, outer):
                    text = toml_text.without_key(text, outer)
            # The file starts with a blank line only if it did before.
            self._text = text if self._text.startswith(("\r", "\n")) else text.lstrip("\r\n")

    def add_comment(self, text: str, above: Key | None = None) -> None:
        """Add a comment above a key or a table's header, or else at the end of the file."""
        lines = [_comment_line(line) for line in text.splitlines() or [""]]
        if above:
            self._add_comments(above, above=lines)
            return
        last_line = self._text.removesuffix("\n").rpartition("\n")[2].strip()
        gap = [""] if last_line and not last_line.startswith("#") else []
        with self._expecting(self._data):
            self._text += toml_text.line_end(self._text).join([*gap, *lines, ""])

    def add_comment_after(self, key: Key, text: str) -> None:
        """Add a comment at the end of the key's line."""
        self._add_comments(key, after=_comment_line(text))

    def _replace_name(self, old: str, new: str, names_in: Callable[[Mapping[str, Value]], list[str]]) -> None:
        """Replace a name wherever `names_in` finds it in the data, and leave the same word alone everywhere else.

        Each place in the text is tried with a marker, which tells what the word means there.
        """
        marker = "statusline-theme-marker"
        text = self._text
        for found in reversed(list(re.finditer(rf"(?<![\w-]){re.escape(old)}(?![\w-])", text))):
            start, end = found.span()
            with suppress(ValueError):
                if marker in names_in(tomllib.loads(self._text[:start] + marker + self._text[end:])):
                    is_quoted = text[start - 1 : start] in ("'", '"')
                    text = text[:start] + (new if is_quoted else key_text((new,))) + text[end:]
        data = tomllib.loads(text)
        if old in names_in(data):
            raise UserError(f"{old!r} is spelt with escapes in the theme; rename it in the file by hand")
        self._text = text
        self._data = data

    def _write_key(self, key: Key, value: Value, moved: Sequence[WrittenValue]) -> None:
        """Set the key in the text. `moved` are the array items that take their comments along to it."""
        # Each segment and each row has a header of its own, such as `[segment.git]`.
        header_depth = 2 if key[0] in ("segment", "line") else 1
        with self._expecting(with_value(self._data, key, value)):
            self._text = toml_text.with_key(self._text, key, value, header_depth, moved)

    def _add_comments(self, key: Key, above: Sequence[str] = (), after: str = "") -> None:
        """Add comments above and after a key's line, or raise UserError if it has no line."""
        if lookup(self._data, key) is not None:
            with suppress(KeyError), self._expecting(self._data):
                self._text = toml_text.with_comments(self._text, key, above, after)
                return
        raise UserError(f"the theme has no line for {key_text(key)} to put a comment on")

    def _unset_unless_commented(self, key: Key) -> None:
        """Remove the key from this file, unless it has a comment."""
        if not toml_text.has_comment(self._text, key):
            self.unset(key)

    @contextmanager
    def _undone_on_error(self) -> Iterator[None]:
        """Put the theme back as it was if the block raises."""
        text_before = self._text
        data_before = self._data
        try:
            yield
        except BaseException:
            self._text = text_before
            self._data = data_before
            raise

    @contextmanager
    def _expecting(self, expected: Value) -> Iterator[None]:
        """Check the block's edit of the text: undo it and raise UserError unless the text then gives this data."""
        with self._undone_on_error():
            try:
                yield
                # Encoding refuses a lone surrogate, which could not be saved as UTF-8.
                self._data = tomllib.loads(self._text.encode().decode())
            except (ValueError, TOMLKitError) as error:
                raise UserError(f"this change would not give valid TOML: {error}") from None
            if not same(pruned(self._data), pruned(expected)):
                raise UserError("this change would alter other parts of the theme; make it in the file by hand")


def _comment_line(text: str) -> str:
    """Return the text as one line of comment, with spaces in place of control characters."""
    return ("# " + re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)).rstrip()
