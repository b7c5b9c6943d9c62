"""The theme's rows as the editor holds them, and every way to rearrange them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from statusline_theme.customize.document import Row, Side, ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.hosts.surface import Surface
from statusline_theme.theme.entries import SideEntry, members

SIDES: tuple[Side, ...] = ("left", "right")


class Place(NamedTuple):
    """Where the cursor can be: on a segment, on a side that has no segment, or on a row as a whole."""

    row: int
    side: Literal["left", "right", "row"]
    position: int = 0


@dataclass
class Slot:
    """One segment on a side of a row."""

    name: str
    # Whether the segment is in a group with the one before it.
    joined: bool = False


class Rows:
    """A copy of the theme's rows that can be rearranged, and then written back.

    The last row of the line is always an empty one. A row is added by putting a segment there. The subagents and the
    title have just one row each.
    """

    def __init__(self, rows: dict[int, Row], surface: Surface = "line") -> None:
        self._surface = surface
        self._original = rows
        empty_row = Row([], [])
        last = max(rows, default=0)
        # The number of the empty row at the end, if there can be one.
        self.new_row: int | None = None
        self.numbers = sorted(rows)
        if surface == "line":
            self.new_row = last if rows.get(last) == empty_row else last + 1
            self.numbers = sorted({*rows, self.new_row})
        self._sides: dict[tuple[int, str], list[Slot]] = {}
        for number in self.numbers:
            row = rows.get(number, empty_row)
            self._sides[number, "left"] = _to_slots(row.left)
            self._sides[number, "right"] = _to_slots(row.right)

    @classmethod
    def of(cls, document: ThemeDocument, surface: Surface) -> "Rows":
        """Return the rows that a theme has on one surface."""
        return cls(document.rows(surface), surface)

    def slots(self, place: Place) -> list[Slot]:
        """Return all the segments on the place's side of its row."""
        return self._sides.get((place.row, place.side), [])

    def name_at(self, place: Place) -> str | None:
        """Return the name of the segment at a place, or None if no segment is there."""
        slots = self.slots(place)
        return slots[place.position].name if place.position < len(slots) else None

    def places(self, row: int) -> list[Place]:
        """Return every place in a row that the cursor can be on, from left to right."""
        places = [] if row == self.new_row else [Place(row, "row")]
        for side in SIDES:
            count = max(len(self._sides[row, side]), 1)
            places += [Place(row, side, position) for position in range(count)]
        return places

    def place_of(self, name: str) -> Place | None:
        """Return the first place that holds this segment, or None if it is in no row."""
        for row in self.numbers:
            for place in self.places(row):
                if self.name_at(place) == name:
                    return place
        return None

    def nearest(self, place: Place) -> Place:
        """Return the place itself if it exists, or else the closest one that does."""
        row = min(self.numbers, key=lambda number: abs(number - place.row))
        if place.side == "row":
            return self.places(row)[0]
        last_position = max(len(self._sides[row, place.side]) - 1, 0)
        return Place(row, place.side, min(place.position, last_position))

    def row_beside(self, row: int, step: int) -> int:
        """Return the number of the row above (-1) or below (1), or that of the same row if there is none."""
        index = self.numbers.index(row) + step
        return self.numbers[min(max(index, 0), len(self.numbers) - 1)]

    def add(self, name: str, after: Place) -> Place:
        """Add a segment after a place, or after its whole group if it is in one. Return the new segment's place."""
        if after.side == "row":
            return self._insert(name, Place(after.row, "left"))
        position = _end_of_group(self.slots(after), after.position)
        return self._insert(name, after._replace(position=position))

    def remove(self, place: Place) -> str:
        """Take the segment at a place out of its row, and return its name."""
        slots = self.slots(place)
        slot = slots.pop(place.position)
        if not slot.joined and place.position < len(slots):
            # The rest of its group must not become part of the group before.
            slots[place.position].joined = False
        return slot.name

    def rename(self, place: Place, name: str) -> None:
        """Make a place hold the segment of this name instead of the one that is there."""
        self.slots(place)[place.position].name = name

    def toggle_group(self, place: Place) -> None:
        """Join a segment to the one before it, or part them. The first on its side goes with the one after it."""
        slots = self.slots(place)
        if len(slots) < 2:
            raise UserError("a group needs two segments on one side")
        slot = slots[max(place.position, 1)]
        slot.joined = not slot.joined

    def move_to(self, place: Place, target: Place) -> Place:
        """Move a segment to the target's position, and return its new place. It joins a group only by landing in it."""
        if target.side == "row":
            target = Place(target.row, "left")
        name = self.remove(place)
        position = min(target.position, len(self.slots(target)))
        return self._insert(name, target._replace(position=position))

    def move_along(self, place: Place, step: int) -> Place:
        """Move a segment one step left (-1) or right (1), and return its new place.

        Step by step, it moves within its group, then out of it, then past whole groups, and last to the other side.
        """
        slots = self.slots(place)
        position = place.position
        neighbor = position + step
        group = range(_start_of_group(slots, position), _end_of_group(slots, position))
        if neighbor in group:
            slots[position].name, slots[neighbor].name = slots[neighbor].name, slots[position].name
            return place._replace(position=neighbor)
        if len(group) > 1:
            # The segment is at the edge of its group, so it leaves the group and stays where it is.
            slots[position if step > 0 else position + 1].joined = False
            return place
        if 0 <= neighbor < len(slots):
            beyond = _end_of_group(slots, neighbor) - 1 if step > 0 else _start_of_group(slots, neighbor)
            return self.move_to(place, place._replace(position=beyond))
        heading = "right" if step > 0 else "left"
        return place if place.side == heading else self.move_across(place)

    def move_across(self, place: Place) -> Place:
        """Move a segment to the nearer end of its row's other side, and return its new place."""
        if place.side == "left":
            return self.move_to(place, Place(place.row, "right"))
        return self.move_to(place, Place(place.row, "left", len(self._sides[place.row, "left"])))

    def move_vertically(self, place: Place, step: int) -> Place:
        """Move a segment to the row above (-1) or below (1), outside any group there. Return its new place."""
        target = place._replace(row=self.row_beside(place.row, step))
        if target == place:
            return place
        slots = self.slots(target)
        position = _start_of_group(slots, place.position) if place.position < len(slots) else len(slots)
        return self.move_to(place, target._replace(position=position))

    def swap_rows(self, one: int, other: int) -> None:
        """Exchange the segments of two rows."""
        for side in SIDES:
            self._sides[one, side], self._sides[other, side] = self._sides[other, side], self._sides[one, side]

    def clear_row(self, row: int) -> None:
        """Take every segment out of a row."""
        for side in SIDES:
            self._sides[row, side] = []

    def write(self, document: ThemeDocument, moving: str | None = None) -> None:
        """Write these rows into the theme. The segment named `moving` takes its comments along."""
        rows = {}
        for number in self.numbers:
            original = self._original.get(number, Row([], []))
            left = _entries_to_write(self._sides[number, "left"], original.left)
            right = _entries_to_write(self._sides[number, "right"], original.right)
            rows[number] = Row(left, right)
        document.arrange(rows, moving, self._surface)

    def _insert(self, name: str, place: Place) -> Place:
        """Insert a segment at a place, joining it to a group that it lands in. Return the place."""
        slots = self.slots(place)
        is_inside_group = place.position < len(slots) and slots[place.position].joined
        slots.insert(place.position, Slot(name, joined=is_inside_group))
        return place


def _start_of_group(slots: list[Slot], position: int) -> int:
    """Return the position of the first segment in the group at this position."""
    while slots[position].joined:
        position -= 1
    return position


def _end_of_group(slots: list[Slot], position: int) -> int:
    """Return the position just past the last segment in the group at this position."""
    for index in range(position + 1, len(slots)):
        if not slots[index].joined:
            return index
    return len(slots)


def _to_slots(entries: list[SideEntry]) -> list[Slot]:
    """Flatten a side as a theme writes it, where a group is a list of names, into one slot for each segment."""
    return [Slot(name, joined=index > 0) for entry in entries for index, name in enumerate(members(entry))]


def _entries_to_write(slots: list[Slot], original: list[SideEntry]) -> list[SideEntry]:
    """Return a side as a theme writes it."""
    if slots == _to_slots(original):
        # Slots cannot hold a group of one, so a side that has not changed is kept as it was written.
        return original
    groups: list[list[str]] = []
    for slot in slots:
        if not slot.joined:
            groups.append([])
        groups[-1].append(slot.name)
    return [group if len(group) > 1 else group[0] for group in groups]
