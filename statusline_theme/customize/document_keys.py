"""Treats a theme's keys as differences from its parent: it reads what applies, and writes only what differs."""

from collections.abc import Collection, Mapping, Sequence

from statusline_theme.customize.document_text import ThemeText
from statusline_theme.errors import UserError
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.theme.stock_names import reads_its_field
from statusline_theme.userfiles import toml_text
from statusline_theme.userfiles.problems import hint_for
from statusline_theme.userfiles.toml_values import Key, WrittenValue, key_text, lookup, nested, same
from statusline_theme.values import Value


class ThemeKeys(ThemeText):
    """A theme's text together with what it inherits, which is its parent's merged theme.

    `free_stock_names` are the stock segments that give way to a segment of this file's own with the same name.
    """

    def __init__(
        self, text: str = "", inherited: Mapping[str, Value] | None = None, free_stock_names: Collection[str] = ()
    ) -> None:
        super().__init__(text)
        self._inherited = inherited or {}
        self._free_stock_names = free_stock_names

    def inherited(self, key: Key) -> Value:
        """Return the value that the parent gives the key, or None."""
        if len(key) > 1 and key[0] == "segment" and self._replaces_stock_segment(key[1]):
            return None
        return lookup(self._inherited, key)

    def _replaces_stock_segment(self, name: str) -> bool:
        """Whether this file uses a stock segment's name for a segment of its own, which inherits nothing."""
        segment = _as_table(lookup(self._data, ("segment", name)))
        if name not in self._free_stock_names or "text" not in segment:
            return False
        return not reads_its_field(name, str([value for key, value in segment.items() if key != "description"]))

    def has_segment(self, name: str) -> bool:
        """Whether the theme defines or inherits a segment of this name, even one that it turns off."""
        key = ("segment", name)
        return lookup(self._data, key) is not None or self.inherited(key) is not None

    def set(self, key: Key, value: Value) -> None:
        """Write the key into this file, even if the parent has the same value."""
        self._set(key, value)

    def change(self, key: Key, value: Value) -> None:
        """Make the value apply, and keep in the file only what differs from the parent.

        If the parent has this value, the key is removed, unless it has a comment.
        """
        # Thresholds may replace the parent's as a whole, and then each one counts.
        is_threshold = key[::2] == ("segment", "thresholds")
        would_inherit = not self._is_turned_off(key[:-1]) and (
            not is_threshold or self._extends_parent_thresholds(key[1])
        )
        if would_inherit and same(value, self.inherited(key)) and not self._has_comment(key):
            self.unset(key)
        else:
            self._set(key, value)

    def thresholds(self, segment: str) -> dict[str, Value]:
        """Return the thresholds that apply to a segment, the parent's included: for each style, where it starts."""
        key = ("segment", segment, "thresholds")
        own = lookup(self._data, key)
        steps = _as_table(own)
        if (own is None or self._extends_parent_thresholds(segment)) and not self._is_turned_off(key):
            steps = _as_table(self.inherited(key)) | steps
        return _without_false(steps)

    def set_thresholds(self, segment: str, steps: Mapping[str, Value]) -> None:
        """Make just these thresholds apply, by moving the parent's if that can be done and else by replacing them."""
        key = ("segment", segment, "thresholds")
        steps = _without_false(steps)
        parents = _as_table(self.inherited(key))
        written = steps
        if steps.keys() <= parents.keys() and self.get(("segment", segment, "value")) is None:
            moved = {level: steps.get(level, False) for level in parents}
            written = {level: start for level, start in moved.items() if start is False or start != parents[level]}
        if written:
            self.set(key, written)
        elif parents and not steps:
            self.set(key, False)
        else:
            self.unset(key)

    def require_segment(self, name: str) -> None:
        """Raise UserError, with a hint, unless the theme defines or inherits a segment of this name."""
        known = self._table_names("segment")
        if name in known:
            return
        hint = hint_for("segment", name, known)
        if name in FIELDS:
            own_name = name.rpartition(".")[2]
            hint = f"that is a field: `statusline-theme segment add my_{own_name} --text '{{{{ {name} }}}}'` shows it"
        elif not hint.endswith("?"):
            hint += ", and `segment add NAME --text TEMPLATE` makes a new one"
        raise UserError(f"there is no segment {name!r}; {hint}")

    def _extends_parent_thresholds(self, segment: str) -> bool:
        """Whether this file's thresholds are merged with the parent's. A new style or a `value` replaces those."""
        key = ("segment", segment, "thresholds")
        parents = self.inherited(key)
        if not isinstance(parents, Mapping) or self.get(("segment", segment, "value")):
            return False
        own = _without_false(_as_table(lookup(self._data, key)))
        return own.keys() <= parents.keys()

    def _has_comment(self, key: Key) -> bool:
        """Whether this file sets the key, and has a comment on it."""
        return lookup(self._data, key) is not None and toml_text.has_comment(self._text, key)

    def _set(self, key: Key, value: Value, moved: Sequence[WrittenValue] = ()) -> None:
        """Set the key, also under a table that is turned off. `moved` are array items that bring their comments."""
        for depth in range(1, len(key)):
            outer = lookup(self._data, key[:depth])
            if outer is False and key[0] != "vars":
                # A table in place of `false` would bring back the rest of the parent's.
                table = _with_siblings_off(key[depth:], value, self.inherited(key[:depth]))
                self._write_key(key[:depth], table, moved)
                return
            if outer is not None and not isinstance(outer, Mapping):
                raise UserError(f"{key_text(key)} cannot be set, because {key_text(key[:depth])} is not a table")
        self._write_key(key, value, moved)

    def _is_turned_off(self, key: Key) -> bool:
        """Whether this file sets the key, or a table around it, to false, so that nothing is inherited there."""
        return any(lookup(self._data, key[: depth + 1]) is False for depth in range(len(key)))

    def _table_names(self, table: str) -> list[str]:
        """Return the names in a top-level table, own or inherited, without those that are turned off."""
        members = _as_table(self.inherited((table,))) | _as_table(lookup(self._data, (table,)))
        return [name for name in members if not self._is_turned_off((table, name))]


def _as_table(value: Value) -> dict[str, Value]:
    """Return the value if it is a table, and else an empty one."""
    return value if isinstance(value, dict) else {}


def _without_false(steps: Mapping[str, Value]) -> dict[str, Value]:
    """Return the thresholds without those that `false` turns off."""
    return {level: start for level, start in steps.items() if start is not False}


def _with_siblings_off(key: Key, value: Value, inherited: Value) -> Value:
    """Return the nested tables that lead to `value`, with every other inherited key turned off."""
    if not key or not isinstance(inherited, Mapping):
        return nested(key, value)
    # `when` is turned off with true, since false would be a condition that never holds.
    others = {name: name == "when" for name in inherited}
    return others | {key[0]: _with_siblings_off(key[1:], value, inherited.get(key[0]))}
