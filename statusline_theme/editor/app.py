"""Puts the screen together, hands each key to the page, and redraws."""

import time
from functools import partial

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical

from statusline_theme.editor.chores import chores
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.keys import common_keys, view_keys
from statusline_theme.editor.page import ACCENT, BAD, CHANGED, QUIET, Action, Key, words
from statusline_theme.editor.pages.reading import FilePage
from statusline_theme.editor.pages.segments import SegmentsPage
from statusline_theme.editor.pages.theme import ThemePage
from statusline_theme.editor.survey import Survey
from statusline_theme.editor.widgets import bars
from statusline_theme.editor.widgets.board import Board
from statusline_theme.editor.widgets.lines import Lines
from statusline_theme.editor.widgets.listing import Listing
from statusline_theme.editor.widgets.preview import Preview, other_views
from statusline_theme.editor.widgets.text_box import TextBox
from statusline_theme.errors import UserError

_MOST_MENUS = 4
# The cells that a frame takes from a line, with its padding.
_FRAME = 4
# From this height, the rows stay in view under a dialog.
_TALL = 32
# The lines that the page keeps before any go to other views of the line.
_PAGE_LINES = 19
# Seconds, in which a key can get in.
_BETWEEN_CHORES = 0.01


class EditorApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    TITLE = "statusline-theme"
    _survey: Survey
    _key_time = 0.0

    def __init__(self, editor: Editor) -> None:
        # The terminal's own colours and background: the line looks as it will in the host, on dark and on light.
        super().__init__(ansi_color=True)
        self.editor = editor
        self._segments = SegmentsPage(editor)
        editor.tabs = {"Segments": self._segments, "Theme": ThemePage(editor), "File": FilePage(editor)}
        self._lines = {name: Lines(id=name) for name in ("tabs", "view", "introduction", "note", "others", "keys")}
        self._preview, self._board, self._box = Preview(), Board(), TextBox()
        self._listings = [Listing(column) for column in range(_MOST_MENUS)]
        self._menus = Horizontal(*self._listings)
        self._page = Vertical(id="page")

    def compose(self) -> ComposeResult:
        yield from (self._lines["tabs"], self._preview, self._lines["view"], self._board)
        with self._page:
            yield from (self._lines["introduction"], self._box, self._menus, self._lines["note"])
        yield from (self._lines["others"], self._lines["keys"])

    def on_mount(self) -> None:
        self._lines["others"].border_title = "At other times and widths"
        self._redraw()
        self._chores = chores(self.editor)
        self.set_timer(_BETWEEN_CHORES, self._next_chore)

    def _next_chore(self) -> None:
        if chore := next(self._chores, None):
            chore()
            self.set_timer(_BETWEEN_CHORES, self._next_chore)

    async def on_event(self, event: events.Event) -> None:
        """Each key is done with before the next, so that keys typed ahead reach the page that the earlier ones open."""
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        # An Enter that was typed before the screen came up arrives as a line feed.
        name = "enter" if event.key == "ctrl+j" else event.key
        if key := next((key for key in self._keys() if name in key.names.split()), None):
            self._do(key.action)
        elif self.editor.page.entry:
            await self._box.take(event)
            self._do(self._box.read)

    def _keys(self) -> list[Key]:
        editor = self.editor
        # Only a click on a tab sends these, and it also closes any dialog.
        tabs = [Key(f"tab-{tab}", partial(editor.show, tab)) for tab in editor.tabs]
        return [*editor.page.keys(), *view_keys(editor).values(), *common_keys(editor), *tabs]

    def on_resize(self, event: events.Resize) -> None:
        self.call_next(self._redraw)

    def on_text_area_selection_changed(self) -> None:
        """After a paste or a click."""
        if self._box.read():
            self._redraw()

    def on_listing_clicked(self, message: Listing.Clicked) -> None:
        self._do(partial(self.editor.page.click, message.column, message.index))

    def on_board_dragged(self, message: Board.Dragged) -> None:
        # Under a dialog, the rows may show a change that is only being tried.
        only_selects = message.place == message.target or bool(self.editor.dialogs)
        self.editor.show("Segments")
        if only_selects:
            self._do(partial(self._segments.select, message.place))
        else:
            self._do(partial(self._segments.drag, message.place, message.target))

    def on_preview_clicked(self, message: Preview.Clicked) -> None:
        rows = self._survey.rows
        if self.editor.page is self._segments and rows and (place := rows.place_of(message.segment)):
            self._do(partial(self._segments.select, place))

    def _do(self, action: Action) -> None:
        editor = self.editor
        if editor.finished:  # keys that were typed ahead
            return
        editor.message, self._key_time, sample = Text(), time.monotonic(), editor.viewer.sample
        try:
            action()
        except (UserError, OSError) as error:
            editor.say(str(error), BAD)
        for listing in self._listings if editor.viewer.sample is not sample else ():
            listing.forget_details()
        if editor.finished:
            self.exit()
        else:
            self._redraw()

    def _redraw(self) -> None:
        editor, lines, (width, height) = self.editor, self._lines, self.size
        page, segments = editor.page, self._segments
        editor.viewer.terminal_width = width
        page.update()

        self._survey = survey = Survey(editor)
        lines["tabs"].show([bars.tabs(editor, width)])
        used = 2 + self._preview.show_line(survey, editor.viewer, max(height // 4, 2))
        lines["view"].show([bars.view(editor, width)])
        self._board.set_class(page is segments and page.focus is None, "active")
        if survey.rows and (page is segments or height >= _TALL):
            used += self._board.show_rows(survey, survey.rows, editor.holding, width - _FRAME, max(height // 5, 2))
        else:
            self._board.show([])
        outcome = survey.outcomes.get(survey.place)
        why = [words((outcome.why, QUIET if outcome.kind == "shown" else CHANGED))] if outcome else []
        self._show_page(width, why if page is segments else [])

        keys = bars.key_lines(page.keys(), common_keys(editor), width)
        if editor.dialogs and outcome and outcome.kind != "shown":  # else a trial would seem to do nothing
            keys[1] = words(" ", why[0])
        if editor.message:
            keys[1:] = [words(" ", line) for line in self._wrapped([editor.message], width - 2)]
        lines["keys"].show(keys)
        lines["others"].show(other_views(editor, width - _FRAME, height - used - _PAGE_LINES - 4))

    def _show_page(self, width: int, why: list[Text]) -> None:
        page, has_columns = self.editor.page, len(self.editor.page.menus) > 1
        self._page.border_title = words(page.title)
        self._page.set_class(has_columns, "columns")
        self._page.set_class(page.focus is not None, "active")
        self._lines["introduction"].show(self._wrapped(why + page.introduction(), width - _FRAME))
        self._box.show(page.entry)
        note = self._wrapped(page.note(), width - _FRAME)[:3]
        # A note of changing length would make the lists above it jump.
        self._lines["note"].show(note + [Text()] * (2 - len(note)) if note else [])
        self._menus.display = any(menu.items for menu in page.menus)  # else the note follows what is typed
        for column, listing in enumerate(self._listings):
            listing.display = column < len(page.menus)
            if listing.display:
                menu, is_active = page.menus[column], column == page.focus
                listing.styles.width = f"{menu.share}fr"
                listing.border_title = words((menu.title, f"bold {ACCENT}" if is_active else QUIET))
                listing.set_class(is_active and has_columns, "active")
                listing.show(menu, is_active, has_columns, self._key_time)

    def _wrapped(self, paragraphs: list[Text], width: int) -> list[Text]:
        return [line for paragraph in paragraphs for line in paragraph.wrap(self.console, max(width, 1))]
