"""The Segments tab: the rows with their segments, and under them the settings of the one at the cursor."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.editor.completion import plain
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Item, Key, Page, words
from statusline_theme.editor.pages.add import Add
from statusline_theme.editor.pages.settings import row_settings, segment_settings
from statusline_theme.editor.rows import SIDES, Place, Rows
from statusline_theme.editor.selection import Selection, put
from statusline_theme.errors import UserError
from statusline_theme.theme.keys import LINE
from statusline_theme.userfiles.toml_values import lookup

_ROW_KEYS = [key for key in LINE.keys if key not in SIDES]


class SegmentsPage(Page):
    """While no menu has the keyboard, the arrows move over the rows."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor, self.focus = editor, None
        self._selection = Selection(editor)
        self._error = ""

    def update(self) -> None:
        editor, selection = self.editor, self._selection
        try:
            rows, _ = selection.rows, selection.compiled
        except UserError as error:
            self.title, self._error = "This theme cannot be edited", str(error)
            self.menu.fill([])
            return
        editor.place, self._error = rows.nearest(editor.place), ""
        if editor.place.side == "row":
            self.title = f"Row {editor.place.row}"
            self.menu.fill(row_settings(editor))
        elif selection.name:
            self.title = ": ".join(filter(None, [selection.title, plain(selection.text("description"))]))
            self.menu.fill(segment_settings(editor))
        else:
            self.title = "A new row" if editor.place.row == rows.new_row else f"The {editor.place.side} side is empty"
            self.menu.fill([Item("Add a segment", choose=self._add, key="a")])

    def introduction(self) -> list[Text]:
        return [words("Mend its file, or press 2 to choose another theme.")] if self._error else []

    def keys(self) -> list[Key]:
        if self._error:
            return []
        moves = [
            Key("shift+left H", partial(self._move, -1, 0)),
            Key("shift+right L", partial(self._move, 1, 0)),
            Key("shift+up K", partial(self._move, 0, -1)),
            Key("shift+down J", partial(self._move, 0, 1)),
        ]
        arrow = self._move if self.editor.holding else self._point
        label = "move it" if self.editor.holding else "select"
        arrows = [
            Key("left h", partial(arrow, -1, 0)),
            Key("right l", partial(arrow, 1, 0)),
            Key("up k", partial(arrow, 0, -1), label, "←↑↓→"),
            Key("down j", partial(arrow, 0, 1)),
        ]
        if self.editor.holding:
            return [*arrows, *moves, Key("enter space m escape", self._hold, "put it down")]
        is_segment = bool(self._selection.name)
        is_movable = is_segment or self.editor.place.side == "row"
        editing = [
            Key("a insert", self._add, "add"),
            Key("d delete backspace" * is_movable, self._remove, "remove" * is_movable),
            Key("m space" * is_movable, self._hold, "move" * is_movable),
            Key("x" * is_segment, partial(self._rearrange, Rows.move_across), "side" * is_segment),
            Key("g" * is_segment, self._group, "group" * is_segment),
            Key("n", self._add_row, "new row"),
            *moves,
        ]
        if self.focus is not None:
            back = Key("escape tab shift+tab left h", self._to_rows, "back to the rows")
            return [Key("enter", self.choose, "change"), back, *super().keys(), *(_unlabelled(key) for key in editing)]
        ends = self._selection.rows.places(self.editor.place.row)
        return [
            *arrows,
            *editing,
            Key("enter tab", self._to_settings if is_movable else self._add, "settings" * is_movable),
            Key("home", partial(self.select, next(place for place in ends if place.side == "left"))),
            Key("end", partial(self.select, ends[-1])),
            *(Key(item.key, item.choose) for item in self.menu.items if item.key and item.choose),
        ]

    def select(self, place: Place) -> None:
        self.editor.place, self.focus, self.editor.holding = place, None, False

    def drag(self, place: Place, target: Place) -> None:
        self.select(place)
        if place.side == "row":
            self._swap_rows(target.row)
        elif self._selection.name:
            self._rearrange(lambda rows, place: rows.move_to(place, target))

    def _to_settings(self) -> None:
        self.focus = 0

    def _to_rows(self) -> None:
        self.focus = None

    def _hold(self) -> None:
        self.editor.holding, self.focus = not self.editor.holding, None

    def _point(self, across: int, down: int) -> None:
        rows, place = self._selection.rows, self.editor.place
        places = rows.places(place.row)
        if down:
            self.select(rows.nearest(place._replace(row=rows.row_beside(place.row, down))))
        else:
            self.select(places[(places.index(place) + across) % len(places)])

    def _move(self, across: int, down: int) -> None:
        place = self.editor.place
        if place.side == "row":
            self._swap_rows(self._selection.rows.row_beside(place.row, down))
        elif self._selection.name and down:
            self._rearrange(lambda rows, place: rows.move_vertically(place, down))
        elif self._selection.name:
            self._rearrange(lambda rows, place: rows.move_along(place, across))

    def _rearrange(self, rearrange: Callable[[Rows, Place], Place]) -> None:
        """`rearrange` returns where the cursor goes."""
        rows, name = self._selection.rows, self._selection.name
        place = rearrange(rows, self.editor.place)
        self.editor.session.change(lambda document: rows.write(document, name))
        self.editor.place = place

    def _add(self) -> None:
        self.editor.open(Add(self.editor))

    def _add_row(self) -> None:
        self.select(Place(self._selection.rows.new_row, "left"))
        self._add()

    def _group(self) -> None:
        rows = self._selection.rows
        rows.toggle_group(self.editor.place)
        self.editor.session.change(rows.write)

    def _remove(self) -> None:
        rows, place, title = self._selection.rows, self.editor.place, self._selection.title
        if place.side == "row":
            rows.clear_row(place.row)
        else:
            rows.remove(place)

        def change(document: ThemeDocument) -> None:
            rows.write(document)
            for key in _ROW_KEYS if place.side == "row" else ():
                document.unset(("line", str(place.row), key))

        self.editor.session.change(change)
        self.editor.say(f"Removed {title}. Press u to undo.", QUIET)

    def _swap_rows(self, other: int) -> None:
        rows, own = self._selection.rows, self.editor.place.row
        if other in (own, rows.new_row):
            return
        rows.swap_rows(own, other)
        lines = self._selection.compiled.tree.setting("line")

        def change(document: ThemeDocument) -> None:
            rows.write(document)
            for source, target in ((own, other), (other, own)):
                for key in _ROW_KEYS:
                    put(document, ("line", str(target), key), lookup(lines, (str(source), key)))

        self.editor.session.change(change)
        self.editor.place = Place(other, "row")


def _unlabelled(key: Key) -> Key:
    return Key(key.names, key.action)
