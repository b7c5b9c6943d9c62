"""The Segments tab: the rows with their segments, and under them the settings of the one at the cursor."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from statusline_theme.customize.document import ThemeDocument, row_key
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding, MenuItem, Page
from statusline_theme.editor.pages.add import AddSegmentDialog
from statusline_theme.editor.pages.settings import row_settings, segment_settings
from statusline_theme.editor.rows import SIDES, Place, Rows
from statusline_theme.editor.selection import Selection, set_or_remove
from statusline_theme.editor.wording import without_backticks
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.theme.keys import LINE
from statusline_theme.userfiles.toml_values import lookup

# The keys of a `[line.N]` table other than its segments, such as `when`.
_ROW_SETTING_KEYS = [key for key in LINE.keys if key not in SIDES]


class SegmentsPage(Page):
    """Selects, moves, adds and removes segments and rows, and lists the settings of the selected one.

    While the menu of settings does not have the keyboard, the arrows move over the rows.
    """

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor
        self.focus = None
        self._selection = Selection(editor)
        self._is_editable = True

    def update(self) -> None:
        """Keep the cursor on a place that exists, and list the settings of what is there."""
        editor = self.editor
        selection = self._selection
        try:
            rows = selection.rows
            _ = selection.compiled  # This raises if the theme cannot be compiled.
        except UserError:
            self._is_editable = False
            self.title = "This theme cannot be edited"
            self.menu.set_items([])
            return
        self._is_editable = True
        editor.place = rows.nearest(editor.place)
        if editor.place.side == "row":
            self.title = selection.row_title.capitalize()
            self.menu.set_items(row_settings(editor))
        elif selection.name:
            description = without_backticks(selection.text("description"))
            self.title = f"{selection.title}: {description}" if description else selection.title
            self.menu.set_items(segment_settings(editor))
        else:
            self.title = "A new row" if editor.place.row == rows.new_row else f"The {editor.place.side} side is empty"
            self.menu.set_items([MenuItem("Add a segment", action=self._add_segment, shortcut="a")])

    def introduction(self) -> list[Text]:
        """Return what to do about a theme that cannot be edited, or else where the rows of this tab show."""
        if not self._is_editable:
            return [styled_text("Mend its file, or press 2 to choose another theme.")]
        surface = self.editor.surface
        if surface == "line":
            return []
        title = self.editor.viewer.sample.host.title
        how = ", in plain text," if surface == "title" else ""
        return [styled_text((f"{title} shows this{how} after `install --{surface}`.", QUIET))]

    def keys(self) -> list[KeyBinding]:
        """Return the bindings for what the user is doing: moving the selection, in its settings, or in the rows."""
        if not self._is_editable:
            return []
        if self.editor.is_moving:
            put_down = KeyBinding("enter space m escape", self._toggle_moving, "put it down")
            return [*_arrow_keys(self._move_selected, "move it"), *self._shift_arrow_keys(), put_down]
        if self.focus is not None:
            return self._keys_in_settings()
        return self._keys_in_rows()

    def _keys_in_settings(self) -> list[KeyBinding]:
        """Return the bindings that apply while the list of settings has the keyboard."""
        # The keys that edit the rows still work, but are not listed.
        unlisted = [KeyBinding(key.names, key.action) for key in self._editing_keys()]
        return [
            KeyBinding("enter", self.choose, "change"),
            KeyBinding("escape tab shift+tab left h", self._focus_rows, "back to the rows"),
            *self.menu_keys(),
            *unlisted,
        ]

    def _keys_in_rows(self) -> list[KeyBinding]:
        """Return the bindings that apply while the rows have the keyboard."""
        if self._is_on_empty_side():
            enter = KeyBinding("enter tab", self._add_segment)
        else:
            enter = KeyBinding("enter tab", self._focus_settings, "settings")
        row = self.editor.place.row
        return [
            *_arrow_keys(self._select_neighbor, "select"),
            *self._editing_keys(),
            enter,
            KeyBinding("home", partial(self.select, Place(row, "left"))),
            KeyBinding("end", partial(self.select, self._selection.rows.places(row)[-1])),
            *self.shortcut_keys(),
        ]

    def _editing_keys(self) -> list[KeyBinding]:
        """Return the bindings that add, remove and rearrange, as far as they apply to the selection."""
        keys = [KeyBinding("a insert", self._add_segment, "add")]
        if not self._is_on_empty_side():
            keys.append(KeyBinding("d delete backspace", self._remove_selected, "remove"))
            keys.append(KeyBinding("m space", self._toggle_moving, "move"))
        if self._selection.name:
            keys.append(KeyBinding("x", partial(self._move_segment, Rows.move_across), "side"))
            keys.append(KeyBinding("g", self._toggle_group, "group"))
        if (new_row := self._selection.rows.new_row) is not None:
            keys.append(KeyBinding("n", partial(self._add_row, new_row), "new row"))
        return keys + self._shift_arrow_keys()

    def _shift_arrow_keys(self) -> list[KeyBinding]:
        """Return the bindings by which Shift with an arrow, or H, J, K and L, move the selection."""
        return [
            KeyBinding("shift+left H", partial(self._move_selected, -1, 0)),
            KeyBinding("shift+right L", partial(self._move_selected, 1, 0)),
            KeyBinding("shift+up K", partial(self._move_selected, 0, -1)),
            KeyBinding("shift+down J", partial(self._move_selected, 0, 1)),
        ]

    def _is_on_empty_side(self) -> bool:
        """Whether the cursor is on a side of a row that holds no segment."""
        return self.editor.place.side != "row" and not self._selection.name

    def select(self, place: Place) -> None:
        """Put the cursor on a place, and give the keyboard to the rows."""
        self.editor.place = place
        self.editor.is_moving = False
        self.focus = None

    def drag(self, place: Place, target: Place) -> None:
        """Move the segment at `place` to `target`. If `place` is a whole row, swap it with the target's row."""
        self.select(place)
        if place.side == "row":
            self._swap_row_with(target.row)
        elif self._selection.name:
            self._move_segment(partial(Rows.move_to, target=target))

    def _focus_settings(self) -> None:
        """Give the keyboard to the list of settings."""
        self.focus = 0

    def _focus_rows(self) -> None:
        """Give the keyboard to the rows."""
        self.focus = None

    def _toggle_moving(self) -> None:
        """Switch between arrows that move the cursor and arrows that move what is selected."""
        self.editor.is_moving = not self.editor.is_moving
        self.focus = None

    def _select_neighbor(self, right: int, down: int) -> None:
        """Move the cursor to the row above or below, or to the next place along its row, wrapping around."""
        rows = self._selection.rows
        place = self.editor.place
        if down:
            row = rows.row_beside(place.row, down)
            self.select(rows.nearest(place._replace(row=row)))
        else:
            places = rows.places(place.row)
            index = places.index(place) + right
            self.select(places[index % len(places)])

    def _move_selected(self, right: int, down: int) -> None:
        """Move the selected segment one step, or swap the selected row with the one above or below."""
        place = self.editor.place
        if place.side == "row":
            self._swap_row_with(self._selection.rows.row_beside(place.row, down))
        elif self._selection.name and down:
            self._move_segment(partial(Rows.move_vertically, step=down))
        elif self._selection.name:
            self._move_segment(partial(Rows.move_along, step=right))

    def _move_segment(self, move: Callable[[Rows, Place], Place]) -> None:
        """Move the selected segment with a method of `Rows`, and take the cursor to the place that it returns."""
        rows = self._selection.rows
        name = self._selection.name
        new_place = move(rows, self.editor.place)
        self.editor.session.change(lambda document: rows.write(document, moving=name))
        self.editor.place = new_place

    def _add_segment(self) -> None:
        """Open the dialog that adds a segment after the cursor."""
        self.editor.open(AddSegmentDialog(self.editor))

    def _add_row(self, number: int) -> None:
        """Put the cursor on a new row, and open the dialog that adds its first segment."""
        self.select(Place(number, "left"))
        self._add_segment()

    def _toggle_group(self) -> None:
        """Join the selected segment to its neighbour in a group, or part them."""
        rows = self._selection.rows
        rows.toggle_group(self.editor.place)
        self.editor.session.change(rows.write)

    def _remove_selected(self) -> None:
        """Remove the selected segment or row, and say how to undo that."""
        rows = self._selection.rows
        place = self.editor.place
        title = self._selection.title
        if place.side == "row":
            rows.clear_row(place.row)
        else:
            rows.remove(place)

        def change(document: ThemeDocument) -> None:
            """Write the remaining rows, and drop the settings of a removed row."""
            rows.write(document)
            if place.side == "row":
                for key in _ROW_SETTING_KEYS:
                    document.unset((*row_key(self.editor.surface, place.row), key))

        self.editor.session.change(change)
        self.editor.say(f"Removed {title}. Press u to undo.", QUIET)

    def _swap_row_with(self, other: int) -> None:
        """Swap the selected row with another. Each takes its settings along."""
        rows = self._selection.rows
        selected = self.editor.place.row
        if other in (selected, rows.new_row):
            return
        rows.swap_rows(selected, other)
        line_tables = self._selection.compiled.tree.setting("line")

        def change(document: ThemeDocument) -> None:
            """Write the swapped rows, and exchange their settings."""
            rows.write(document)
            for source, target in ((selected, other), (other, selected)):
                for key in _ROW_SETTING_KEYS:
                    value = lookup(line_tables, (str(source), key))
                    set_or_remove(document, ("line", str(target), key), value)

        self.editor.session.change(change)
        self.editor.place = Place(other, "row")


def _arrow_keys(action: Callable[[int, int], None], label: str) -> list[KeyBinding]:
    """Bind the arrows and h, j, k and l to an action that takes a step to the right and a step down."""
    return [
        KeyBinding("left h", partial(action, -1, 0)),
        KeyBinding("right l", partial(action, 1, 0)),
        KeyBinding("up k", partial(action, 0, -1), label, "←↑↓→"),
        KeyBinding("down j", partial(action, 0, 1)),
    ]
