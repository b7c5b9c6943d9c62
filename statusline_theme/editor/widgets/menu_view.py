"""The widget that shows a menu. Only the items in view are drawn, since an item's detail may need the engine."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from statusline_theme.editor.colors import ACCENT
from statusline_theme.editor.page import Menu, MenuItem
from statusline_theme.editor.widgets.lines import render_strip
from statusline_theme.preview.styled_text import styled_text

# How long details may be drawn for after a key, and in each later frame. The rest wait for the next frame, so that a
# key is never kept waiting.
_SECONDS_AFTER_KEY = 0.04
_SECONDS_PER_FRAME = 0.015
_LONGEST_LABEL = 30
# How many items stay in view above and below the cursor.
_SCROLL_MARGIN = 2


class MenuView(ScrollView, can_focus=False, inherit_bindings=False):
    """Shows a `Menu` as a list that scrolls with its cursor."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        """The item with this index was clicked, in the menu of this column."""

        column: int
        index: int

    def __init__(self, column: int) -> None:
        super().__init__()
        self._column = column
        self._menu = Menu()
        self._has_keyboard = False
        self._is_column = False
        # The details that have been drawn, by the function that drew them.
        self._details: dict[Callable[[], Text], Text] = {}
        self._label_width = 0
        self._has_shortcuts = False
        # No detail is drawn in this frame after this time.
        self._deadline: float | None = None

    def show(self, menu: Menu, has_keyboard: bool, is_column: bool, key_time: float) -> None:
        """Show a menu as it is after the key that was pressed at `key_time`.

        A menu that `is_column` stands beside others, and marks its current item even while another has the keyboard.
        """
        if menu is not self._menu:
            self.scroll_to(y=0, animate=False, immediate=True)
        self._menu = menu
        self._has_keyboard = has_keyboard
        self._is_column = is_column
        functions = [item.detail for item in menu.items if callable(item.detail)]
        self._details = {function: self._details[function] for function in functions if function in self._details}
        self._deadline = key_time + _SECONDS_AFTER_KEY
        widest_label = max((cell_len(item.label) for item in menu.items), default=0)
        self._label_width = min(widest_label, _LONGEST_LABEL)
        self._has_shortcuts = any(item.shortcut for item in menu.items)
        self.virtual_size = Size(0, len(menu.items))
        self._scroll_to_cursor()
        self.refresh()

    def forget_details(self) -> None:
        """Drop the details that were drawn, so that they are drawn again from the sample now in view."""
        self._details = {}

    def on_resize(self) -> None:
        """Keep the cursor in view."""
        self._scroll_to_cursor()

    @property
    def _shows_cursor(self) -> bool:
        """Whether the cursor is drawn, as it is in a column or in the menu that has the keyboard."""
        return self._has_keyboard or self._is_column

    def _scroll_to_cursor(self) -> None:
        """Scroll just enough to show the cursor with a margin, or to the top if no cursor is drawn."""
        height = self.size.height
        index = self._menu.index if self._shows_cursor else 0
        margin = min(_SCROLL_MARGIN, max(height - 1, 0) // 2)
        top = max(round(self.scroll_y), index + margin - height + 1)
        top = min(top, index - margin)
        self.scroll_to(y=max(top, 0), animate=False, immediate=True, force=True)

    @property
    def is_complete(self) -> bool:
        """Whether the detail of every item in view has been drawn."""
        top = round(self.scroll_y)
        in_view = self._menu.items[top : top + self.size.height]
        return all(isinstance(item.detail, Text) or item.detail in self._details for item in in_view)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Render one frame, and ask for another if there was no time for some of the details."""
        self._deadline = self._deadline or time.monotonic() + _SECONDS_PER_FRAME
        strips = super().render_lines(crop)
        self._deadline = None
        if not self.is_complete:
            self.call_after_refresh(self.refresh)
        return strips

    def render_line(self, y: int) -> Strip:
        """Render the item that is `y` lines from the top of the view."""
        index = y + round(self.scroll_y)
        width = self.scrollable_content_region.width
        text = self._item_text(index, width) if index < len(self._menu.items) else Text()
        return render_strip(self, text, width)

    def _item_text(self, index: int, width: int) -> Text:
        """Lay out one item: its shortcut, its label and its detail."""
        item = self._menu.items[index]
        detail = self._detail_of(item)
        is_current = index == self._menu.index and self._shows_cursor
        if not self._label_width:
            # With no label to highlight, a bar in the margin shows the cursor.
            return styled_text(("▌" if is_current else " ", ACCENT), detail)

        if self._is_column:
            # In a narrow column the detail stands at the end, and the label gives way to it.
            label_width = max(width - detail.cell_len - 2, 1)
            gap = ""
        else:
            label_width = self._label_width
            gap = " "
        label = styled_text(item.label)
        label.truncate(label_width, overflow="ellipsis", pad=True)

        marker = " "
        style = ""
        if is_current and self._has_keyboard:
            style = f"bold reverse {ACCENT}"
        elif is_current:
            marker = "›"
            style = f"bold {ACCENT}"
        shortcut = f" {item.shortcut or ' '}" if self._has_shortcuts else ""
        return styled_text((shortcut, f"bold {ACCENT}"), (f"{marker}{label.plain} ", style), gap, detail)

    def _detail_of(self, item: MenuItem) -> Text:
        """Return an item's detail, or an empty text if this frame has no time left to draw it."""
        if isinstance(item.detail, Text):
            return item.detail
        if item.detail not in self._details:
            if self._deadline and time.monotonic() > self._deadline:
                return Text()
            self._details[item.detail] = item.detail()
        return self._details[item.detail]

    def on_click(self, event: events.Click) -> None:
        """Report which item was clicked."""
        offset = event.get_content_offset(self)
        if not offset:
            return
        index = offset.y + round(self.scroll_y)
        if index < len(self._menu.items):
            self.post_message(self.Clicked(self._column, index))
