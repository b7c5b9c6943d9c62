"""A theme that can be edited. This file arranges its rows; `document_keys.py` and `document_text.py` do the rest."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from statusline_theme.customize.document_keys import ThemeKeys
from statusline_theme.errors import UserError
from statusline_theme.theme import entries
from statusline_theme.theme.entries import PARENTS, Entry
from statusline_theme.userfiles import toml_text
from statusline_theme.userfiles.problems import hint_for
from statusline_theme.userfiles.toml_values import Key, key_text, lookup
from statusline_theme.values import Value

Side = Literal["left", "right"]
# Entries by the key of their side, such as ("line", "1", "left").
Sides = dict[Key, list[Entry]]

_SIDES = ("left", "right")
_ROW_NUMBER = re.compile(r"0|[1-9][0-9]{0,3}")


class Row(NamedTuple):
    left: list[Entry]
    right: list[Entry]


class ThemeDocument(ThemeKeys):
    def rows(self) -> dict[int, Row]:
        """By rising number, with the parent's entries and without the hidden ones."""
        hidden = self._hidden()
        return {
            int(number): Row(*(entries.without(self._side(("line", number, side)), hidden) for side in _SIDES))
            for number in self._row_numbers()
        }

    def add_segment(
        self,
        name: str,
        *,
        line: int | None = None,
        side: Side | None = None,
        after: str | None = None,
        before: str | None = None,
    ) -> None:
        """With no place given, a hidden segment returns to its own, and any other ends the first row's left side."""
        if not entries.is_template(name):
            self.require_segment(name)
        if shown := self._showing(name):
            raise UserError(f"{name!r} is already in line {shown[0][1]}; move it instead")
        with self._undone_on_error():
            if name in self._hidden():
                self._unhide(name)
            if not self._showing(name) or (line, side, after, before) != (None,) * 4:
                self._place(name, ("line", [*self._row_numbers(), "1"][0], "left"), line, side, after, before)

    def move_segment(
        self,
        name: str,
        *,
        line: int | None = None,
        side: Side | None = None,
        after: str | None = None,
        before: str | None = None,
    ) -> None:
        """It keeps its line or its side if only the other is given."""
        source = self._only_side(name, self._showing(name))
        if (line, side, after, before) == (None,) * 4:
            raise UserError(f"say where {name!r} is to go: a line, a side, or after or before another segment")
        with self._undone_on_error():
            self._place(name, source, line, side, after, before)

    def remove_segment(self, name: str) -> None:
        """From every line. Its `[segment.NAME]` stays, so that it can be added back."""
        if not (shown := self._showing(name)):
            raise self._not_shown(name)
        inherited = any(
            PARENTS in entries.names(self._own(key)) and name in entries.names(self._parents(key)) for key in shown
        )
        # `hide` takes no template, and reaches the subagent's row and the title too.
        elsewhere = any(name in entries.names(found) for found in self._other_sides().values())
        hide = lookup(self._data, ("hide",))
        with self._undone_on_error():
            if inherited and not entries.is_template(name) and not elsewhere and hide is not False:
                self.set(("hide",), [*_entries(self._data, ("hide",)), name])
            else:
                self._remove({key: self._side(key) for key in shown}, [name])

    def arrange(self, rows: Mapping[int, Row], moving: str | None = None) -> None:
        """Make the lines show just these entries. Hidden ones stay on their side; `moving` takes its comments along."""
        hidden = self._hidden()
        wanted: Sides = {}
        for number in sorted({*self.rows(), *rows}):
            for side, shown in zip(_SIDES, rows.get(number, Row([], [])), strict=True):
                now = self._side(key := ("line", str(number), side))
                if entries.without(now, hidden) != shown:
                    wanted[key] = [*shown, *(name for name in entries.names(now) if name in hidden)]
        with self._undone_on_error():
            self._write(wanted, moving)

    def _place(
        self, name: str, default: Key, line: int | None, side: Side | None, after: str | None, before: str | None
    ) -> None:
        if line is not None and not _ROW_NUMBER.fullmatch(str(line)):
            raise UserError(f"a line's number is from 0 to 9999, not {line}")
        if side not in (None, *_SIDES):
            raise UserError(f"a side is left or right, not {side!r}")
        if after is not None and before is not None:
            raise UserError("give either after or before, not both")
        other = before if after is None else after
        if other == name:
            raise UserError(f"{name!r} cannot go next to itself")
        wanted = {key: entries.without(self._side(key), [name]) for key in self._showing(name)}
        if other is None:
            target: Key = ("line", default[1] if line is None else str(line), side or default[2])
            wanted[target] = [*entries.without(self._side(target), [name]), name]
        else:
            shown = self._showing(other)
            matching = [key for key in shown if line in (None, int(key[1])) and side in (None, key[2])]
            if shown and not matching:
                raise UserError(f"{other!r} is not there, but on the {shown[0][2]} of line {shown[0][1]}")
            target = self._only_side(other, matching)
            wanted[target] = entries.placed(self._side(target), name, other, after is not None, self._hidden())
        self._write({key: found for key, found in wanted.items() if found != self._side(key)}, moving=name)

    def _unhide(self, name: str) -> None:
        own = entries.without(_entries(self._data, ("hide",)), [name])
        if name in _entries(self._inherited, ("hide",)):
            # A child's list only adds to the parent's, so both have to go, and the rows must leave the others out.
            others = [other for other in self._hidden() if other != name]
            self._remove(self._line_sides() | self._other_sides(), others)
            self.set(("hide",), False)
        elif own:
            self.set(("hide",), own)
        else:
            self.set(("hide",), [])
            self._drop_unless_commented(("hide",))

    def _remove(self, sides: Sides, names: Collection[str]) -> None:
        holding = [key for key, found in sides.items() if any(name in names for name in entries.names(found))]
        self._write({key: entries.without(sides[key], names) for key in holding})

    def _write(self, wanted: Sides, moving: str | None = None) -> None:
        """The `moving` entry takes its comments along. If it ends up inside "...", they go above its old side."""
        planned = {key: self._spelt(key, found) for key, found in wanted.items()}
        moved = {
            key: [item for item in toml_text.written_value(self._text, key).walk() if moving and item.value == moving]
            for key in planned
        }
        comments = Counter(toml_text.comments(self._text))
        for key, own in planned.items():
            self._set(key, own, [item for items in moved.values() for item in items])
        for key, own in planned.items():
            lost = comments - Counter(toml_text.comments(self._text))
            if above := [line for item in moved[key] for line in item.comments() if line.rstrip() in lost]:
                self._comment(key, above=above)
            if own == [PARENTS] or not (own or self._parents(key)):
                self._drop_unless_commented(key)

    def _spelt(self, key: Key, wanted: list[Entry]) -> list[Entry]:
        """How the file is to say that a side holds these entries."""
        if wanted and wanted == self._parents(key) and not self._is_cut_off(key):
            return [PARENTS]
        return entries.shortened(wanted, self._own(key), self._parents(key))

    def _row_numbers(self) -> list[str]:
        numbers = self._table_names("line")
        if wrong := [number for number in numbers if not _ROW_NUMBER.fullmatch(number)]:
            raise UserError(f"{wrong[0]!r} is not a row's number: write [line.1]")
        return sorted(numbers, key=int)

    def _own(self, key: Key) -> list[Entry]:
        left_to_parent = lookup(self._data, key) is None and not self._is_cut_off(key) and self._parents(key)
        return [PARENTS] if left_to_parent else _entries(self._data, key)

    def _parents(self, key: Key) -> list[Entry]:
        return _entries(self._inherited, key)

    def _side(self, key: Key) -> list[Entry]:
        return entries.resolved(self._own(key), self._parents(key))

    def _line_sides(self) -> Sides:
        return {(key := ("line", number, side)): self._side(key) for number in self._row_numbers() for side in _SIDES}

    def _other_sides(self) -> Sides:
        return {(row, side): self._side((row, side)) for row in ("subagent", "title") for side in _SIDES}

    def _hidden(self) -> list[str]:
        themes = () if self._is_cut_off(("hide",)) else (self._inherited, self._data)
        return [name for theme in themes for name in entries.names(_entries(theme, ("hide",)))]

    def _showing(self, name: str) -> list[Key]:
        """A side for each time that the lines show the segment."""
        sides = {} if name in self._hidden() else self._line_sides()
        return [key for key, found in sides.items() for other in entries.names(found) if other == name]

    def _only_side(self, name: str, sides: list[Key]) -> Key:
        if len(sides) > 1:
            places = " and ".join(f"on the {side} of line {number}" for _, number, side in sides)
            raise UserError(f"{name!r} is there more than once: {places}")
        if not sides:
            raise self._not_shown(name)
        return sides[0]

    def _not_shown(self, name: str) -> UserError:
        if name in self._hidden():
            return UserError(f"{name!r} is hidden, as it has been removed; add it to show it again")
        shown = [other for row in self.rows().values() for other in entries.names(row.left + row.right)]
        # A segment that exists is no slip of the pen, however like another it is spelt.
        hint = "" if name in self._table_names("segment") else hint_for("segment", name, shown)
        if not hint.endswith("?"):
            hint = f"there are {', '.join(shown) or 'no segments'}"
        return UserError(f"no line holds {name!r}; {hint}")


def _entries(theme: Mapping[str, Value], key: Key) -> list[Entry]:
    value = lookup(theme, key)
    if value is None or value is False:
        return []
    if isinstance(value, list) and all(isinstance(entry, str | list) for entry in value):
        found: list[Entry] = value
        if all(isinstance(name, str) for name in entries.names(found)):
            return found
    raise UserError(f"{key_text(key)} must be an array of segments")
