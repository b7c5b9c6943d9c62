"""A settings file with changes that are not saved yet."""

import difflib
from pathlib import Path
from typing import Any

from statusline_theme.editing import json_text, toml_text
from statusline_theme.editing.files import read_text, replace_text
from statusline_theme.errors import UserError
from statusline_theme.hosts.settings import parse_settings

Key = tuple[str, ...]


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

    def get(self, key: Key) -> Any:
        value: Any = self._parse(self.text)
        for name in key:
            value = value.get(name) if isinstance(value, dict) else None
        return value

    def set(self, key: Key, value: Any) -> None:
        """None removes the key."""
        if value is not None and self.get(key) == value:
            return
        whole = self.text or ""
        body = whole.removeprefix("\ufeff")
        edited = self._editor.without_key(body, key) if value is None else self._editor.with_key(body, key, value)
        if edited == body:
            return
        expected = _pruned(_changed(self._parse(body), key, value))
        try:
            sound = repr(_pruned(self._parse(edited))) == repr(expected)
        except UserError:
            sound = False
        if not sound:
            raise UserError(f"{self.path}: {'.'.join(key)} cannot be changed safely in this file; edit it by hand")
        self.text = whole.removesuffix(body) + edited

    def diff(self) -> list[str]:
        before, after = ((text or "").splitlines() for text in (self.original, self.text))
        # A neighbouring setting may hold a secret, so it shows neither as context nor for gaining or losing a comma.
        as_before = {line.replace(",", ""): line for line in before if line.strip(" \t,{}")}
        after = [line if line in before else as_before.get(line.replace(",", ""), line) for line in after]
        return list(difflib.unified_diff(before, after, str(self.path), str(self.path), lineterm="", n=0))

    def save(self) -> None:
        if read_text(self.path) != self.original:
            raise UserError(f"{self.path} has changed since it was read; nothing was written, so try again")
        if self.text is None:
            self.path.resolve().unlink(missing_ok=True)
        elif self.text != self.original:
            replace_text(self.path, self.text)

    def _parse(self, text: str | None) -> dict[str, Any]:
        return parse_settings(str(self.path), text or "", self._allow_comments)


def _changed(table: Any, key: Key, value: Any) -> Any:
    if not key:
        return value
    table = table if isinstance(table, dict) else {}
    return {**table, key[0]: _changed(table.get(key[0]), key[1:], value)}


def _pruned(value: Any) -> Any:
    """Sorted, and without nulls and empty tables, which an edit may leave or take along."""
    if not isinstance(value, dict):
        return value
    return {key: kept for key in sorted(value) if (kept := _pruned(value[key])) not in (None, {})}
