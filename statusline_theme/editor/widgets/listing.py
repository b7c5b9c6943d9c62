"""Shows a menu. Only the rows in view are drawn, since a row may need the engine."""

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

from statusline_theme.editor.page import ACCENT, Menu, words
from statusline_theme.editor.widgets.lines import strip_of

# The details that are not drawn by then wait for the next frame, so that a key is never kept waiting.
_SECONDS_FROM_KEY, _SECONDS_A_FRAME = 0.04, 0.015
_LONGEST_LABEL = 30


class Listing(ScrollView, can_focus=False, inherit_bindings=False):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        column: int
        index: int

    def __init__(self, column: int) -> None:
        super().__init__()
        self._column = column
        self._menu = Menu()
        self._is_active = self._marks_choice = False
        self._details: dict[Callable[[], Text], Text] = {}
        self._label_cells = 0
        self._has_keys = False
        self._deadline: float | None = None

    def show(self, menu: Menu, is_active: bool, marks_choice: bool, key_time: float) -> None:
        """With `marks_choice`, the current item is marked even while another menu has the keyboard."""
        if menu is not self._menu:
            self.scroll_to(y=0, animate=False, immediate=True)
        self._menu, self._is_active, self._marks_choice = menu, is_active, marks_choice
        drawing = [item.detail for item in menu.items if callable(item.detail)]
        self._details = {detail: self._details[detail] for detail in drawing if detail in self._details}
        self._deadline = key_time + _SECONDS_FROM_KEY
        self._label_cells = min(max((cell_len(item.label) for item in menu.items), default=0), _LONGEST_LABEL)
        self._has_keys = any(item.key for item in menu.items)
        self.virtual_size = Size(0, len(menu.items))
        self._follow_cursor()
        self.refresh()

    def forget_details(self) -> None:
        self._details = {}

    def on_resize(self) -> None:
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        height, index = self.size.height, self._menu.index * (self._is_active or self._marks_choice)
        margin = min(2, max(height - 1, 0) // 2)
        top = min(max(round(self.scroll_y), index + margin - height + 1), index - margin)
        self.scroll_to(y=max(top, 0), animate=False, immediate=True, force=True)

    @property
    def is_complete(self) -> bool:
        """Whether every row in view has its detail."""
        in_view = self._menu.items[round(self.scroll_y) :][: self.size.height]
        return all(isinstance(item.detail, Text) or item.detail in self._details for item in in_view)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._deadline = self._deadline or time.monotonic() + _SECONDS_A_FRAME
        strips = super().render_lines(crop)
        self._deadline = None
        if not self.is_complete:
            self.call_after_refresh(self.refresh)
        return strips

    def render_line(self, y: int) -> Strip:
        index, width = y + round(self.scroll_y), self.scrollable_content_region.width
        if index >= len(self._menu.items):
            return strip_of(self, Text(), width)
        item, detail = self._menu.items[index], self._detail(index)
        is_current = index == self._menu.index and (self._is_active or self._marks_choice)
        if not self._label_cells:
            return strip_of(self, words(("▌" if is_current else " ", ACCENT), detail), width)
        # In narrow columns the details stand at the end, and the label gives way to them.
        cells = max(width - detail.cell_len - 2, 1) if self._marks_choice else self._label_cells
        label = words(item.label)
        label.truncate(cells, overflow="ellipsis", pad=True)
        style = "" if not is_current else f"bold reverse {ACCENT}" if self._is_active else f"bold {ACCENT}"
        marker = "›" if is_current and not self._is_active else " "
        key = f" {item.key or ' '}" * self._has_keys
        gap = "" if self._marks_choice else " "
        return strip_of(self, words((key, f"bold {ACCENT}"), (f"{marker}{label.plain} ", style), gap, detail), width)

    def _detail(self, index: int) -> Text:
        detail = self._menu.items[index].detail
        if isinstance(detail, Text):
            return detail
        if detail not in self._details:
            if self._deadline and time.monotonic() > self._deadline:
                return Text()
            self._details[detail] = detail()
        return self._details[detail]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (index := offset.y + round(self.scroll_y)) < len(self._menu.items):
            self.post_message(self.Clicked(self._column, index))
