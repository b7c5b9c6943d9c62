"""The theme's rows as the editor holds them, and every way to rearrange them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from statusline_theme.customize.document import Row, Side, ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.theme.entries import Entry, members

SIDES: tuple[Side, ...] = ("left", "right")


class Place(NamedTuple):
    """A segment, the gap on a side that has none, or a row as a whole."""

    row: int
    side: Literal["left", "right", "row"]
    position: int = 0


@dataclass
class Slot:
    name: str
    # Whether it is in a group with the one before it.
    joined: bool = False


class Rows:
    """After the theme's rows comes an empty one, which is how a row is added."""

    def __init__(self, rows: dict[int, Row]) -> None:
        self.new_row = max(rows, default=0) + 1
        if rows and rows[max(rows)] == Row([], []):
            self.new_row -= 1
        self.numbers = sorted({*rows, self.new_row})
        self._sides: dict[tuple[int, str], list[Slot]] = {
            (number, side): [Slot(name, index > 0) for entry in found for index, name in enumerate(members(entry))]
            for number in self.numbers
            for side, found in zip(SIDES, rows.get(number, Row([], [])), strict=True)
        }
        self._opened = rows
        self._opened_entries = {key: _entries(slots) for key, slots in self._sides.items()}

    def slots(self, place: Place) -> list[Slot]:
        """All on the place's side."""
        return self._sides.get((place.row, place.side), [])

    def name_at(self, place: Place) -> str | None:
        slots = self.slots(place)
        return slots[place.position].name if place.position < len(slots) else None

    def places(self, row: int) -> list[Place]:
        """From left to right."""
        sides = [Place(row, side, at) for side in SIDES for at in range(len(self._sides[row, side]) or 1)]
        return sides if row == self.new_row else [Place(row, "row"), *sides]

    def place_of(self, name: str) -> Place | None:
        return next((place for row in self.numbers for place in self.places(row) if self.name_at(place) == name), None)

    def nearest(self, place: Place) -> Place:
        row = min(self.numbers, key=lambda number: abs(number - place.row))
        if place.side == "row":
            return self.places(row)[0]
        return Place(row, place.side, min(place.position, max(len(self._sides[row, place.side]) - 1, 0)))

    def row_beside(self, row: int, step: int) -> int:
        return self.numbers[min(max(self.numbers.index(row) + step, 0), len(self.numbers) - 1)]

    def add(self, name: str, after: Place) -> Place:
        """After the whole group, if the place is in one."""
        if after.side == "row":
            return self._put(name, Place(after.row, "left"))
        return self._put(name, after._replace(position=_end_of_group(self.slots(after), after.position)))

    def remove(self, place: Place) -> str:
        slots = self.slots(place)
        slot = slots.pop(place.position)
        if not slot.joined and place.position < len(slots):
            slots[place.position].joined = False
        return slot.name

    def rename(self, place: Place, name: str) -> None:
        self.slots(place)[place.position].name = name

    def toggle_group(self, place: Place) -> None:
        """Joins a segment to the one before it, or parts them. The first on its side goes with the one after it."""
        slots = self.slots(place)
        if len(slots) < 2:
            raise UserError("a group needs two segments on one side")
        slot = slots[place.position or 1]
        slot.joined = not slot.joined

    def move_to(self, place: Place, target: Place) -> Place:
        """It takes the target's position, and joins a group only by landing inside it."""
        if target.side == "row":
            target = Place(target.row, "left")
        name, slots = self.remove(place), self.slots(target)
        return self._put(name, target._replace(position=min(target.position, len(slots))))

    def move_along(self, place: Place, step: int) -> Place:
        """One step left or right: within its group, then out of it, past whole groups, and over to the other side."""
        slots, at = self.slots(place), place.position
        start, end = _start_of_group(slots, at), _end_of_group(slots, at)
        if start <= at + step < end:
            slots[at].name, slots[at + step].name = slots[at + step].name, slots[at].name
            return place._replace(position=at + step)
        if end - start > 1:
            slots[at if step > 0 else at + 1].joined = False
            return place
        if 0 <= at + step < len(slots):
            beyond = _end_of_group(slots, at + 1) - 1 if step > 0 else _start_of_group(slots, at - 1)
            return self.move_to(place, place._replace(position=beyond))
        return self.move_across(place) if (place.side == "left") == (step > 0) else place

    def move_across(self, place: Place) -> Place:
        """To the nearer end of the other side."""
        if place.side == "left":
            return self.move_to(place, Place(place.row, "right"))
        return self.move_to(place, Place(place.row, "left", len(self._sides[place.row, "left"])))

    def move_vertically(self, place: Place, step: int) -> Place:
        target = place._replace(row=self.row_beside(place.row, step))
        if target == place:
            return place
        slots = self.slots(target)
        at = _start_of_group(slots, place.position) if place.position < len(slots) else len(slots)
        return self.move_to(place, target._replace(position=at))

    def swap_rows(self, one: int, other: int) -> None:
        for side in SIDES:
            self._sides[one, side], self._sides[other, side] = self._sides[other, side], self._sides[one, side]

    def clear_row(self, row: int) -> None:
        for side in SIDES:
            self._sides[row, side] = []

    def write(self, document: ThemeDocument, moving: str | None = None) -> None:
        def side(number: int, index: int) -> list[Entry]:
            """As it was written if it has not changed, since a group of one does not survive here."""
            found = _entries(self._sides[key := (number, SIDES[index])])
            unchanged = number in self._opened and found == self._opened_entries[key]
            return self._opened[number][index] if unchanged else found

        document.arrange({number: Row(side(number, 0), side(number, 1)) for number in self.numbers}, moving)

    def _put(self, name: str, place: Place) -> Place:
        slots = self.slots(place)
        slots.insert(place.position, Slot(name, place.position < len(slots) and slots[place.position].joined))
        return place


def _start_of_group(slots: list[Slot], at: int) -> int:
    return next(index for index in range(at, -1, -1) if not slots[index].joined)


def _end_of_group(slots: list[Slot], at: int) -> int:
    return next((index for index in range(at + 1, len(slots)) if not slots[index].joined), len(slots))


def _entries(slots: list[Slot]) -> list[Entry]:
    groups: list[list[str]] = []
    for slot in slots:
        if not slot.joined:
            groups.append([])
        groups[-1].append(slot.name)
    return [group if len(group) > 1 else group[0] for group in groups]
