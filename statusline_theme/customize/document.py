"""Adds, moves and removes the segments in a theme's rows.

`ThemeDocument` is built in three layers: `document_text.py` edits the text, `document_keys.py` adds what the theme
inherits, and this module adds the rows.
"""

import re
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Literal, NamedTuple

from statusline_theme.customize.document_keys import ThemeKeys
from statusline_theme.errors import UserError
from statusline_theme.hosts.surface import Surface
from statusline_theme.theme import entries
from statusline_theme.theme.entries import PARENTS, SideEntry
from statusline_theme.userfiles import toml_text
from statusline_theme.userfiles.problems import hint_for
from statusline_theme.userfiles.toml_values import Key, WrittenValue, key_text, lookup
from statusline_theme.values import Value

Side = Literal["left", "right"]
# This maps the key of a side, such as ("line", "1", "left"), to its entries.
Sides = dict[Key, list[SideEntry]]

_SIDES = ("left", "right")
_ROW_NUMBER = re.compile(r"0|[1-9][0-9]{0,3}")


def row_key(surface: Surface, number: int) -> Key:
    """Return the key of a row's table. The subagents and the title each have one row, which has no number there."""
    if surface == "line":
        return "line", str(number)
    return ("subagent",) if surface == "subagents" else ("title",)


class Row(NamedTuple):
    """The entries on the two sides of one row."""

    left: list[SideEntry]
    right: list[SideEntry]


@dataclass(frozen=True)
class _Destination:
    """Where the user wants a segment to go. Each part may be left open."""

    line: int | None
    side: Side | None
    after: str | None
    before: str | None

    @property
    def is_given(self) -> bool:
        """Whether the user has named any part of it."""
        return any(part is not None for part in (self.line, self.side, self.after, self.before))

    @property
    def neighbour(self) -> str | None:
        """The segment to stand next to, if any."""
        return self.before if self.after is None else self.after

    def check(self, name: str) -> None:
        """Raise UserError if no theme could have such a place for the segment of this name."""
        if self.line is not None and not _ROW_NUMBER.fullmatch(str(self.line)):
            raise UserError(f"a line's number is from 0 to 9999, not {self.line}")
        if self.side not in (None, *_SIDES):
            raise UserError(f"a side is left or right, not {self.side!r}")
        if self.after is not None and self.before is not None:
            raise UserError("give either after or before, not both")
        if self.neighbour == name:
            raise UserError(f"{name!r} cannot go next to itself")

    def allows(self, side_key: Key) -> bool:
        """Whether this side of a row agrees with the line and the side that were given."""
        _, number, side = side_key
        return self.line in (None, int(number)) and self.side in (None, side)


class ThemeDocument(ThemeKeys):
    """A theme's file that can be edited: its keys, its comments, and the segments in its rows."""

    def rows(self, surface: Surface = "line") -> dict[int, Row]:
        """Return a surface's rows as they show, by rising number: with the parent's entries, without the hidden."""
        hidden = self._hidden_names()
        rows = {}
        for number in map(int, self._row_numbers() if surface == "line" else ["1"]):
            key = row_key(surface, number)
            left = entries.without(self._entries_on((*key, "left")), hidden)
            right = entries.without(self._entries_on((*key, "right")), hidden)
            rows[number] = Row(left, right)
        return rows

    def add_segment(
        self,
        name: str,
        *,
        line: int | None = None,
        side: Side | None = None,
        after: str | None = None,
        before: str | None = None,
    ) -> None:
        """Put a segment or an inline template on the line.

        With no place given, a hidden segment returns to its own, and any other ends the first row's left side.
        """
        if not entries.is_template(name):
            self.require_segment(name)
        if shown := self._sides_showing(name):
            raise UserError(f"{name!r} is already in line {shown[0][1]}; move it instead")
        destination = _Destination(line, side, after, before)
        with self._undone_on_error():
            if name in self._hidden_names():
                self.unhide(name)
            if destination.is_given or not self._sides_showing(name):
                numbers = self._row_numbers() or ["1"]
                self._place(name, destination, default=("line", numbers[0], "left"))

    def move_segment(
        self,
        name: str,
        *,
        line: int | None = None,
        side: Side | None = None,
        after: str | None = None,
        before: str | None = None,
    ) -> None:
        """Move a segment to another place. It keeps its line or its side if only the other is given."""
        source = self._only_side(name, self._sides_showing(name))
        destination = _Destination(line, side, after, before)
        if not destination.is_given:
            raise UserError(f"say where {name!r} is to go: a line, a side, or after or before another segment")
        with self._undone_on_error():
            self._place(name, destination, default=source)

    def remove_segment(self, name: str) -> None:
        """Take a segment off every row of the line. Its `[segment.NAME]` stays, so that it can be added back."""
        shown = self._sides_showing(name)
        if not shown:
            raise self._not_shown_error(name)
        sides = {key: self._entries_on(key) for key in dict.fromkeys(shown)}
        is_inherited = any(self._inherits_entry(key, name) for key in sides)
        # `hide` takes no template, and reaches the subagent's row and the title too.
        is_elsewhere = any(name in entries.names(found) for found in self._subagent_and_title_sides().values())
        can_hide = not entries.is_template(name) and not is_elsewhere and not self._is_turned_off(("hide",))
        with self._undone_on_error():
            if is_inherited and can_hide:
                self.set(("hide",), [*_entries_at(self._data, ("hide",)), name])
            else:
                self._remove(sides, {name})

    def remove_own_entries(self, names: Set[str]) -> Set[str]:
        """Take these names out of this file's own rows of the line, and return those that it had."""
        removed: Set[str] = frozenset()
        for key in self._line_sides():
            own = _entries_at(self._data, key)
            if found := names & frozenset(entries.names(own)):
                self._set(key, entries.without(own, found))
                removed |= found
        return removed

    def rename_segment(self, old: str, new: str) -> None:
        """Give a segment of this file's own another name, in its table and wherever a row or `hide` names it."""
        self.require_segment(old)
        if old == new:
            return
        if self.inherited(("segment", old)) is not None:
            raise UserError(
                f"{old!r} comes from the theme that this one extends; only your own segments can be renamed"
            )
        if self.has_segment(new):
            raise UserError(f"there is a segment {new!r} already; choose another name")
        self._replace_name(old, new, segments_named)

    def arrange(self, rows: Mapping[int, Row], moving: str | None = None, surface: Surface = "line") -> None:
        """Make the rows show just these entries. Hidden ones stay on their side; `moving` takes its comments along."""
        hidden = self._hidden_names()
        wanted: Sides = {}
        for number in sorted({*self.rows(surface), *rows}):
            row = rows.get(number, Row([], []))
            for side, shown in zip(_SIDES, row, strict=True):
                key = (*row_key(surface, number), side)
                present = self._entries_on(key)
                if entries.without(present, hidden) != shown:
                    hidden_here = [name for name in entries.names(present) if name in hidden]
                    wanted[key] = [*shown, *hidden_here]
        with self._undone_on_error():
            self._write_sides(wanted, moving)

    def _place(self, name: str, destination: _Destination, default: Key) -> None:
        """Put the segment at the destination, and nowhere else. `default` gives the line or side that is left open."""
        destination.check(name)
        sources = dict.fromkeys(self._sides_showing(name))
        wanted = {key: entries.without(self._entries_on(key), [name]) for key in sources}
        neighbour = destination.neighbour
        if neighbour is None:
            _, number, side = default
            if destination.line is not None:
                number = str(destination.line)
            target: Key = ("line", number, destination.side or side)
            wanted[target] = [*entries.without(self._entries_on(target), [name]), name]
        else:
            target = self._side_of_neighbour(neighbour, destination)
            is_after = destination.after is not None
            wanted[target] = entries.placed(self._entries_on(target), name, neighbour, is_after, self._hidden_names())
        changed = {key: found for key, found in wanted.items() if found != self._entries_on(key)}
        self._write_sides(changed, moving=name)

    def _side_of_neighbour(self, neighbour: str, destination: _Destination) -> Key:
        """Return the one side within the destination that shows the neighbour, or raise UserError."""
        shown = self._sides_showing(neighbour)
        matching = [key for key in shown if destination.allows(key)]
        if shown and not matching:
            _, number, side = shown[0]
            raise UserError(f"{neighbour!r} is not there, but on the {side} of line {number}")
        return self._only_side(neighbour, matching)

    def unhide(self, name: str) -> None:
        """Take a segment out of `hide`, whether this file or the parent has put it there."""
        own = entries.without(_entries_at(self._data, ("hide",)), [name])
        if name in _entries_at(self._inherited, ("hide",)):
            # A child's list only adds to the parent's, so both have to go, and the rows must leave the others out.
            others = self._hidden_names() - {name}
            self._remove(self._line_sides() | self._subagent_and_title_sides(), others)
            self.set(("hide",), False)
        elif own:
            self.set(("hide",), own)
        else:
            self.set(("hide",), [])
            self._unset_unless_commented(("hide",))

    def _remove(self, sides: Sides, names: Set[str]) -> None:
        """Rewrite those of the sides that hold any of these names, without them."""
        holding = [key for key, found in sides.items() if not names.isdisjoint(entries.names(found))]
        self._write_sides({key: entries.without(sides[key], names) for key in holding})

    def _write_sides(self, wanted: Sides, moving: str | None = None) -> None:
        """Make each of these sides hold its entries.

        The `moving` entry takes its comments along. If it ends up inside "...", they go above its old side.
        """
        written = {key: self._as_written(key, found) for key, found in wanted.items()}
        moved_from = {key: self._written_items(key, moving) for key in written}
        moved = [item for items in moved_from.values() for item in items]
        comments_before = Counter(toml_text.comments(self._text))
        for key, own in written.items():
            self._set(key, own, moved)
        for key, own in written.items():
            lost = comments_before - Counter(toml_text.comments(self._text))
            moved_comments = [line for item in moved_from[key] for line in item.comments()]
            if above := [line for line in moved_comments if line.rstrip() in lost]:
                self._add_comments(key, above=above)
            is_redundant = own == [PARENTS] or not (own or self._parent_entries(key))
            if is_redundant:
                self._unset_unless_commented(key)

    def _written_items(self, key: Key, name: str | None) -> list[WrittenValue]:
        """Return each occurrence of a name on a side as the file has it, with its comments."""
        if not name:
            return []
        return [item for item in toml_text.written_value(self._text, key).walk() if item.value == name]

    def _as_written(self, key: Key, wanted: list[SideEntry]) -> list[SideEntry]:
        """Return what the file is to say for a side to hold these entries, with "..." for the parent's if it can."""
        if wanted and wanted == self._parent_entries(key) and not self._is_turned_off(key):
            return [PARENTS]
        return entries.with_parents_marker(wanted, self._own_entries(key), self._parent_entries(key))

    def _row_numbers(self) -> list[str]:
        """Return the N of each `[line.N]`, own or inherited, from the lowest up."""
        numbers = self._table_names("line")
        for number in numbers:
            if not _ROW_NUMBER.fullmatch(number):
                raise UserError(f"{number!r} is not a row's number: write [line.1]")
        return sorted(numbers, key=int)

    def _own_entries(self, key: Key) -> list[SideEntry]:
        """Return what this file says for a side. One that it leaves to the parent counts as ["..."]."""
        if lookup(self._data, key) is None and not self._is_turned_off(key) and self._parent_entries(key):
            return [PARENTS]
        return _entries_at(self._data, key)

    def _parent_entries(self, key: Key) -> list[SideEntry]:
        """Return the entries that the parent theme has on the side with this key."""
        return _entries_at(self._inherited, key)

    def _entries_on(self, key: Key) -> list[SideEntry]:
        """Return all that a side holds, with the parent's entries in place of "..." and the hidden ones included."""
        return entries.resolved(self._own_entries(key), self._parent_entries(key))

    def _inherits_entry(self, key: Key, name: str) -> bool:
        """Whether a side gets this name from the parent."""
        return PARENTS in entries.names(self._own_entries(key)) and name in entries.names(self._parent_entries(key))

    def _line_sides(self) -> Sides:
        """Return the entries on both sides of every row of the line, by each side's key."""
        keys = [("line", number, side) for number in self._row_numbers() for side in _SIDES]
        return {key: self._entries_on(key) for key in keys}

    def _subagent_and_title_sides(self) -> Sides:
        """Return the entries on both sides of the subagent's row and the title, by each side's key."""
        keys = [(row, side) for row in ("subagent", "title") for side in _SIDES]
        return {key: self._entries_on(key) for key in keys}

    def _hidden_names(self) -> Set[str]:
        """Return the names that `hide` lists, in this file or in the parent."""
        if self._is_turned_off(("hide",)):
            return frozenset()
        listed = _entries_at(self._inherited, ("hide",)) + _entries_at(self._data, ("hide",))
        return frozenset(entries.names(listed))

    def _sides_showing(self, name: str) -> list[Key]:
        """Return the key of a side for each time that the line shows the segment."""
        if name in self._hidden_names():
            return []
        sides = []
        for key, found in self._line_sides().items():
            sides += [key] * entries.names(found).count(name)
        return sides

    def _only_side(self, name: str, sides: list[Key]) -> Key:
        """Return the one side that shows the segment. Raise UserError if there are several, or none."""
        if len(sides) > 1:
            places = " and ".join(f"on the {side} of line {number}" for _, number, side in sides)
            raise UserError(f"{name!r} is there more than once: {places}")
        if not sides:
            raise self._not_shown_error(name)
        return sides[0]

    def _not_shown_error(self, name: str) -> UserError:
        """Return the error for a segment that is not on the line, with a hint at what was meant."""
        if name in self._hidden_names():
            return UserError(f"{name!r} is hidden, as it has been removed; add it to show it again")
        shown = [other for row in self.rows().values() for other in entries.names(row.left + row.right)]
        # A segment that exists is no typo, however like another it is spelt.
        hint = "" if name in self._table_names("segment") else hint_for("segment", name, shown)
        if not hint.endswith("?"):
            hint = f"there are {', '.join(shown) or 'no segments'}"
        return UserError(f"no line holds {name!r}; {hint}")


def segments_named(theme: Mapping[str, Value]) -> list[str]:
    """Return the name of every segment that a theme's own data defines, hides or puts in a row."""
    lines = theme.get("line")
    rows: list[Key] = [("line", number) for number in lines] if isinstance(lines, Mapping) else []
    lists = [(*row, side) for row in [*rows, ("subagent",), ("title",)] for side in _SIDES]
    names = [name for key in [*lists, ("hide",)] for name in entries.names(_entries_at(theme, key))]
    segments = theme.get("segment")
    return [*names, *segments] if isinstance(segments, Mapping) else names


def _entries_at(theme: Mapping[str, Value], key: Key) -> list[SideEntry]:
    """Return the array of entries under the key, which is empty if the key is absent or false."""
    value = lookup(theme, key)
    if value is None or value is False:
        return []
    if isinstance(value, list) and all(isinstance(entry, str | list) for entry in value):
        found: list[SideEntry] = value
        if all(isinstance(name, str) for name in entries.names(found)):
            return found
    raise UserError(f"{key_text(key)} must be an array of segments")
