"""A settings file with changes that are not saved yet."""

from pathlib import Path

from tomlkit.exceptions import TOMLKitError

from statusline_theme.errors import UserError
from statusline_theme.hosts.settings import parse_settings
from statusline_theme.userfiles import json_text, toml_text
from statusline_theme.userfiles.files import delete, read_text, remove_unfinished_copies, replace_text
from statusline_theme.userfiles.toml_values import Key, lookup, pruned, with_value
from statusline_theme.values import Value


class Draft:
    """Raises UserError if the file does not parse, so that a typo is never written over."""

    def __init__(self, path: Path, allow_comments: bool = True) -> None:
        self.path = path
        self.original = read_text(path)
        # None stands for no file.
        self.text = self.original
        self._allow_comments = allow_comments
        self._editor = toml_text if path.suffix == ".toml" else json_text
        self._parse(self.text)

    def get(self, key: Key) -> Value:
        return lookup(self._parse(self.text), key)

    def get_original(self, key: Key) -> Value:
        return lookup(self._parse(self.original), key)

    def set(self, key: Key, value: Value) -> None:
        """None removes the key."""
        if value is not None and self.get(key) == value:
            return
        whole = self.text or ""
        body = whole.removeprefix("\ufeff")
        unsafe = UserError(f"{self.path}: {'.'.join(key)} cannot be changed safely in this file; edit it by hand")
        try:
            edited = self._editor.without_key(body, key) if value is None else self._editor.with_key(body, key, value)
        except TOMLKitError:  # its message may quote the file
            raise unsafe from None
        if edited == body:
            return
        expected = pruned(with_value(self._parse(body), key, value))
        try:
            only_key_changed = repr(pruned(self._parse(edited))) == repr(expected)
        except UserError:
            only_key_changed = False
        if not only_key_changed:
            raise unsafe
        self.text = whole.removesuffix(body) + edited

    def comment_out(self, key: tuple[str | int, ...]) -> None:
        """In a TOML file, so that the value is not lost. A number is the index of a `[[table]]`."""
        expected = self._parse(self.text)
        holder = lookup(expected, key[:-1])
        if not isinstance(holder, dict) or holder.pop(key[-1], None) is None:
            return
        whole = self.text or ""
        body = whole.removeprefix("\ufeff")
        edited = toml_text.with_pair_as_comment(body, key)
        if pruned(self._parse(edited)) != pruned(expected):
            name = ".".join(part for part in key if isinstance(part, str))
            raise UserError(f"{self.path}: {name} cannot be changed safely in this file; edit it by hand")
        self.text = whole.removesuffix(body) + edited

    def save(self) -> None:
        if read_text(self.path) != self.original:
            raise UserError(f"{self.path} has changed since it was read; nothing was written, so try again")
        remove_unfinished_copies(self.path)
        if self.text is None:
            delete(self.path.resolve())
        elif self.text != self.original:
            replace_text(self.path, self.text)

    def _parse(self, text: str | None) -> dict[str, Value]:
        return parse_settings(str(self.path), text or "", self._allow_comments)
