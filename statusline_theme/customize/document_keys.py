"""A theme's keys as differences from its parent: reading what applies, and writing only what differs."""

from collections.abc import Mapping, Sequence

from statusline_theme.customize.document_text import ThemeText
from statusline_theme.errors import UserError
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.userfiles import toml_text
from statusline_theme.userfiles.problems import hint_for
from statusline_theme.userfiles.toml_values import Key, Written, key_text, lookup, nested, same
from statusline_theme.values import Value


class ThemeKeys(ThemeText):
    """`inherited` is the parent's merged theme."""

    def __init__(self, text: str = "", inherited: Mapping[str, Value] | None = None) -> None:
        super().__init__(text)
        self._inherited = inherited or {}

    def inherited(self, key: Key) -> Value:
        return lookup(self._inherited, key)

    def set(self, key: Key, value: Value) -> None:
        self._set(key, value)

    def change(self, key: Key, value: Value) -> None:
        """As `set`, but a file holds only its differences: the parent's own value takes the key out."""
        # Thresholds may replace the parent's as a whole, and then each one counts.
        is_step = key[::2] == ("segment", "thresholds") and not self._moves_steps(key[1])
        is_redundant = same(value, self.inherited(key)) and not is_step and not self._is_cut_off(key[:-1])
        if is_redundant and not (lookup(self._data, key) is not None and toml_text.has_comment(self._text, key)):
            self.unset(key)
        else:
            self._set(key, value)

    def thresholds(self, segment: str) -> dict[str, Value]:
        """The steps that apply, the parent's included."""
        key = ("segment", segment, "thresholds")
        own, parents = lookup(self._data, key), self.inherited(key)
        inherits = isinstance(parents, dict) and (own is None or self._moves_steps(segment))
        steps = parents if inherits and isinstance(parents, dict) and not self._is_cut_off(key) else {}
        steps = steps | (own if isinstance(own, dict) else {})
        return {level: start for level, start in steps.items() if start is not False}

    def set_thresholds(self, segment: str, steps: Mapping[str, Value]) -> None:
        """Makes just these steps apply, by moving the parent's if that can be done and else by replacing them."""
        key = ("segment", segment, "thresholds")
        steps = {level: start for level, start in steps.items() if start is not False}
        parents = found if isinstance(found := self.inherited(key), dict) else {}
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
        if name in (known := self._table_names("segment")):
            return
        hint = hint_for("segment", name, known)
        if name in FIELDS:
            own_name = name.rpartition(".")[2]
            hint = f"that is a field: `statusline-theme segment add my_{own_name} --text '{{{{ {name} }}}}'` shows it"
        elif not hint.endswith("?"):
            hint += ", and `segment add NAME --text TEMPLATE` makes a new one"
        raise UserError(f"there is no segment {name!r}; {hint}")

    def _moves_steps(self, segment: str) -> bool:
        """Whether this file's thresholds only move the parent's steps."""
        own, parents = (lookup(theme, ("segment", segment, "thresholds")) for theme in (self._data, self._inherited))
        names = {name for name, start in own.items() if start is not False} if isinstance(own, Mapping) else set()
        return isinstance(parents, Mapping) and names <= parents.keys() and not self.get(("segment", segment, "value"))

    def _set(self, key: Key, value: Value, moved: Sequence[Written] = ()) -> None:
        for depth in range(1, len(key)):
            outer = lookup(self._data, key[:depth])
            if outer is False and key[0] != "vars":
                # A table in place of `false` would bring back the rest of the parent's.
                key, value = key[:depth], _alone(key[depth:], value, lookup(self._inherited, key[:depth]))
                break
            if outer is not None and not isinstance(outer, Mapping):
                raise UserError(f"{key_text(key)} cannot be set, because {key_text(key[:depth])} is not a table")
        self._put(key, value, moved)

    def _is_cut_off(self, key: Key) -> bool:
        return any(lookup(self._data, key[: depth + 1]) is False for depth in range(len(key)))

    def _table_names(self, table: str) -> list[str]:
        found = [lookup(theme, (table,)) for theme in (self._inherited, self._data)]
        names = dict.fromkeys(name for names in found if isinstance(names, Mapping) for name in names)
        return [name for name in names if not self._is_cut_off((table, name))]


def _alone(key: Key, value: Value, inherited: Value) -> Value:
    """The tables that lead to `value`, with every other inherited key turned off."""
    if not key or not isinstance(inherited, Mapping):
        return nested(key, value)
    # For `when`, false is a condition that never holds.
    others = {name: name == "when" for name in inherited}
    return others | {key[0]: _alone(key[1:], value, inherited.get(key[0]))}
