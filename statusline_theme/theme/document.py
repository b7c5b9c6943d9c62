"""A theme's file as a document that can be edited, and that stays as a person would have written it."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from tomlkit.exceptions import TOMLKitError

from statusline_theme.editing import toml_text
from statusline_theme.editing.toml_values import Key, Written, key_text, lookup, nested, same
from statusline_theme.errors import UserError
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.theme import entries
from statusline_theme.theme.entries import PARENTS, Entry
from statusline_theme.tomlfile.problems import hint_for
from statusline_theme.values import Value

Side = Literal["left", "right"]
# Entries by the key of their side, such as ("line", "1", "left").
Sides = dict[Key, list[Entry]]

_SIDES = ("left", "right")
_ROW_NUMBER = re.compile(r"0|[1-9][0-9]{0,3}")


class Row(NamedTuple):
    left: list[Entry]
    right: list[Entry]


class ThemeDocument:
    """`inherited` is the parent's merged theme. An edit that fails raises UserError and changes nothing."""

    def __init__(self, text: str = "", inherited: Mapping[str, Value] | None = None) -> None:
        self._inherited = inherited or {}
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

    def unset(self, key: Key) -> None:
        """The parent's value applies again. To remove that one too, set the key to False."""
        if lookup(self._data, key) is None:
            return
        with self._expecting(_with(self._data, key, {})):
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

    def _moves_steps(self, segment: str) -> bool:
        """Whether this file's thresholds only move the parent's steps."""
        own, parents = (lookup(theme, ("segment", segment, "thresholds")) for theme in (self._data, self._inherited))
        names = {name for name, start in own.items() if start is not False} if isinstance(own, Mapping) else set()
        return isinstance(parents, Mapping) and names <= parents.keys() and not self.get(("segment", segment, "value"))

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
            comments = toml_text.written_value(self._text, ("hide",)).comments()
            self.set(("hide",), False)
            self._comment(("hide",), above=comments)
        elif own:
            self.set(("hide",), own)
        else:
            self.set(("hide",), [])
            self._drop_unless_commented(("hide",))

    def _remove(self, sides: Sides, names: Collection[str]) -> None:
        holding = [key for key, found in sides.items() if any(name in names for name in entries.names(found))]
        self._write({key: entries.without(sides[key], names) for key in holding}, removing=names)

    def _write(self, wanted: Sides, moving: str | None = None, removing: Collection[str] = ()) -> None:
        """An entry's comments move or go with it. Any other that loses its place goes above its side."""
        planned = {key: self._spelt(key, found) for key, found in wanted.items()}
        before = {key: toml_text.written_value(self._text, key) for key in planned}
        items = [(key, item) for key, array in before.items() for whole in array.items for item in whole.walk()]
        for key, own in planned.items():
            self._set(key, own, [item for source, item in items if source != key and item.value == moving])
        settled = Counter(line for key in planned for line in toml_text.written_value(self._text, key).comments())
        settled.update(line for _, item in items if item.value in removing for line in item.comments())
        for key, own in planned.items():
            comments = Counter(before[key].comments())
            if lost := comments - settled:
                self._comment(key, above=list(lost.elements()))
            settled -= comments
            if own == [PARENTS] or not (own or self._parents(key)):
                self._drop_unless_commented(key)

    def _spelt(self, key: Key, wanted: list[Entry]) -> list[Entry]:
        """How the file is to say that a side holds these entries."""
        if wanted and wanted == self._parents(key) and not self._is_cut_off(key):
            return [PARENTS]
        return entries.shortened(wanted, self._own(key), self._parents(key))

    def _set(self, key: Key, value: Value, moved: Sequence[Written] = ()) -> None:
        for depth in range(1, len(key)):
            outer = lookup(self._data, key[:depth])
            if outer is False and key[0] != "vars":
                # A table in place of `false` would bring back the rest of the parent's.
                key, value = key[:depth], _alone(key[depth:], value, lookup(self._inherited, key[:depth]))
                break
            if outer is not None and not isinstance(outer, Mapping):
                raise UserError(f"{key_text(key)} cannot be set, because {key_text(key[:depth])} is not a table")
        header_depth = 2 if key[0] in ("segment", "line") else 1
        with self._expecting(_with(self._data, key, value)):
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

    def _is_cut_off(self, key: Key) -> bool:
        return any(lookup(self._data, key[: depth + 1]) is False for depth in range(len(key)))

    def _table_names(self, table: str) -> list[str]:
        found = [lookup(theme, (table,)) for theme in (self._inherited, self._data)]
        names = dict.fromkeys(name for names in found if isinstance(names, Mapping) for name in names)
        return [name for name in names if not self._is_cut_off((table, name))]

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

    @contextmanager
    def _undone_on_error(self) -> Iterator[None]:
        before = self._text, self._data
        try:
            yield
        except BaseException:
            self._text, self._data = before
            raise

    @contextmanager
    def _expecting(self, expected: Mapping[str, Value]) -> Iterator[None]:
        """Undoes and refuses an edit of the text unless the text then gives this data."""
        with self._undone_on_error():
            try:
                yield
                self._data = tomllib.loads(self._text.encode().decode())
            except (ValueError, TOMLKitError) as error:
                raise UserError(f"this change would not give valid TOML: {error}") from None
            if not same(_pruned(self._data), _pruned(expected)):
                raise UserError("this change would alter other parts of the theme; make it in the file by hand")


def _entries(theme: Mapping[str, Value], key: Key) -> list[Entry]:
    value = lookup(theme, key)
    if value is None or value is False:
        return []
    if isinstance(value, list) and all(isinstance(entry, str | list) for entry in value):
        found: list[Entry] = value
        if all(isinstance(name, str) for name in entries.names(found)):
            return found
    raise UserError(f"{key_text(key)} must be an array of segments")


def _with(table: Value, key: Key, value: Value) -> dict[str, Value]:
    table = table if isinstance(table, Mapping) else {}
    return {**table, key[0]: _with(table.get(key[0]), key[1:], value) if key[1:] else value}


def _alone(key: Key, value: Value, inherited: Value) -> Value:
    """The tables that lead to `value`, with every other inherited key turned off."""
    if not key or not isinstance(inherited, Mapping):
        return nested(key, value)
    # For `when`, false is a condition that never holds.
    others = {name: name == "when" for name in inherited}
    return others | {key[0]: _alone(key[1:], value, inherited.get(key[0]))}


def _pruned(value: Value) -> Value:
    """Without empty tables, which stay in the text only to hold a comment."""
    if not isinstance(value, Mapping):
        return value
    return {name: kept for name, item in value.items() if (kept := _pruned(item)) != {}}


def _comment_line(text: str) -> str:
    return ("# " + re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)).rstrip()
