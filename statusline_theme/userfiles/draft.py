"""Changes keys of a TOML or JSON settings file in memory, and checks each change before the file is written."""

from pathlib import Path

from tomlkit.exceptions import TOMLKitError

from statusline_theme.errors import UserError
from statusline_theme.hosts.settings import parse_settings
from statusline_theme.userfiles import json_text, toml_text
from statusline_theme.userfiles.files import delete, read_text, remove_unfinished_copies, replace_text
from statusline_theme.userfiles.toml_values import BYTE_ORDER_MARK, Key, lookup, pruned, with_value
from statusline_theme.values import Value


class Draft:
    """A settings file with changes that are not saved yet.

    Opening a file that does not parse raises UserError, so that a typo is never written over. With `comment_out`, a
    removed line of TOML that has a comment becomes a comment itself. Without it, only the comment stays.
    """

    def __init__(self, path: Path, allow_comments: bool = True, comment_out: bool = True) -> None:
        self.path = path
        self.original = read_text(path)
        # None stands for no file.
        self.text = self.original
        self._allow_comments = allow_comments
        self._comment_out = comment_out
        self._editor = toml_text if path.suffix == ".toml" else json_text
        self._parse(self.text)

    def get(self, key: Key) -> Value:
        """Return the key's value with the changes so far, or None."""
        return lookup(self._parse(self.text), key)

    def get_original(self, key: Key) -> Value:
        """Return the value that the key had when the file was read, or None."""
        return lookup(self._parse(self.original), key)

    def set(self, key: Key, value: Value) -> None:
        """Set the key, or remove it if the value is None. Raise UserError if anything else would change too."""
        if value is not None and self.get(key) == value:
            return
        body = self._body()
        try:
            edited = self._without_key(body, key) if value is None else self._editor.with_key(body, key, value)
        except TOMLKitError:  # Its message may quote the file, which may hold secrets.
            raise self._unsafe_change(key) from None
        if edited == body:
            return
        expected = pruned(with_value(self._parse(body), key, value))
        try:
            only_key_changed = repr(pruned(self._parse(edited))) == repr(expected)
        except UserError:
            only_key_changed = False
        if not only_key_changed:
            raise self._unsafe_change(key)
        self._replace_body(edited)

    def _without_key(self, body: str, key: Key) -> str:
        """Return the text without the key."""
        if self._editor is toml_text:
            return toml_text.without_key(body, key, self._comment_out)
        return json_text.without_key(body, key)

    def add_item(self, name: str, item: Value) -> None:
        """Add an item to the list under a JSON file's top-level key, unless it is there. A missing list is made."""
        items = self.get((name,))
        if items is None:
            self.set((name,), [item])
        elif not isinstance(items, list):
            raise UserError(f"{self.path}: {name} is not a list")
        elif item not in items:
            self._replace_list(name, json_text.with_item(self._body(), name, item), [*items, item])

    def remove_item(self, name: str, item: Value) -> None:
        """Take an item out of the list under a JSON file's top-level key, if it is there."""
        items = self.get((name,))
        if isinstance(items, list) and item in items:
            index = items.index(item)
            edited = json_text.without_item(self._body(), name, index)
            self._replace_list(name, edited, items[:index] + items[index + 1 :])

    def _replace_list(self, name: str, edited: str, items: list[Value]) -> None:
        """Take an edited text in which one list has these items. Raise UserError if anything else has changed."""
        if self._parse(edited) != self._parse(self.text) | {name: items}:
            raise self._unsafe_change((name,))
        self._replace_body(edited)

    def comment_out(self, key: tuple[str | int, ...]) -> None:
        """Turn a key of a TOML file into a comment, so that it no longer applies but its value is not lost.

        A number in the key is the index of a `[[table]]`.
        """
        expected = self._parse(self.text)
        table = lookup(expected, key[:-1])
        if not isinstance(table, dict) or table.pop(key[-1], None) is None:
            return
        edited = toml_text.with_pair_as_comment(self._body(), key)
        if pruned(self._parse(edited)) != pruned(expected):
            raise self._unsafe_change(key)
        self._replace_body(edited)

    def save(self) -> None:
        """Write the changes to the file. Raise UserError if someone else has changed it since it was read."""
        if read_text(self.path) != self.original:
            raise UserError(f"{self.path} has changed since it was read; nothing was written, so try again")
        remove_unfinished_copies(self.path)
        if self.text is None:
            delete(self.path.resolve())
        elif self.text != self.original:
            replace_text(self.path, self.text)

    def _body(self) -> str:
        """Return the text without its byte-order mark."""
        return (self.text or "").removeprefix(BYTE_ORDER_MARK)

    def _replace_body(self, body: str) -> None:
        """Replace the text, but keep its byte-order mark."""
        mark = (self.text or "").removesuffix(self._body())
        self.text = mark + body

    def _unsafe_change(self, key: tuple[str | int, ...]) -> UserError:
        """Return the error that tells the user to change this key by hand."""
        name = ".".join(part for part in key if isinstance(part, str))
        return UserError(f"{self.path}: {name} cannot be changed safely in this file; edit it by hand")

    def _parse(self, text: str | None) -> dict[str, Value]:
        """Parse a text as this file's settings. None counts as an empty file."""
        return parse_settings(str(self.path), text or "", self._allow_comments)
