"""The Textual app: it puts the screen together, hands each key to the page in view, and redraws."""

import time
from functools import partial

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical

from statusline_theme.editor.colors import ACCENT, BAD, CHANGED, QUIET
from statusline_theme.editor.editor import SURFACE_OF_TAB, Editor
from statusline_theme.editor.keys import common_keys, view_keys
from statusline_theme.editor.page import Action, KeyBinding
from statusline_theme.editor.pages.file import FilePage
from statusline_theme.editor.pages.segments import SegmentsPage
from statusline_theme.editor.pages.theme import ThemePage
from statusline_theme.editor.snapshot import LineSnapshot
from statusline_theme.editor.warm_up import warm_up_steps
from statusline_theme.editor.widgets.bars import key_bars, tab_bar, view_bar
from statusline_theme.editor.widgets.lines import Lines
from statusline_theme.editor.widgets.menu_view import MenuView
from statusline_theme.editor.widgets.other_views import other_views
from statusline_theme.editor.widgets.preview import Preview
from statusline_theme.editor.widgets.rows_panel import RowsPanel
from statusline_theme.editor.widgets.side_panel import side_panel
from statusline_theme.editor.widgets.text_box import TextBox
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.preview.visibility import Outcome

_MAX_MENUS = 4
# The cells that a frame and its padding take from a line, and the lines that a frame takes.
_FRAME_WIDTH = 4
_FRAME_HEIGHT = 2
# The tab bar, the view bar and the two bars of keys.
_BARS_HEIGHT = 4
# In a terminal of this height or more, the rows stay in view while a dialog is open.
_TALL_TERMINAL = 32
# From this width, a panel beside the page takes this share of the screen.
_WIDE_TERMINAL = 130
_SIDE_PANEL_SHARE = 0.38
# The lines that the page keeps before any go to other views of the line.
_PAGE_HEIGHT = 19
_MIN_NOTE_HEIGHT = 2
_MAX_NOTE_HEIGHT = 3
# The pause lets a key be handled between two steps.
_SECONDS_BETWEEN_WARM_UP_STEPS = 0.01
_SECONDS_BETWEEN_POLLS = 0.05


class EditorApp(App[None], inherit_bindings=False):
    """Shows an `Editor` on the full screen, and passes the keyboard and the mouse on to it."""

    CSS_PATH = "app.tcss"
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    TITLE = "statusline-theme"
    _snapshot: LineSnapshot
    _last_action_time = 0.0
    _is_poll_due = False

    def __init__(self, editor: Editor) -> None:
        # With the terminal's own colours and background, the line looks as it will in the host, on dark and on light.
        super().__init__(ansi_color=True)
        self.editor = editor
        self._segments_page = SegmentsPage(editor)
        editor.tabs = {
            "Segments": self._segments_page,
            "Theme": ThemePage(editor),
            "File": FilePage(editor),
            "Subagents": self._segments_page,
            "Title": self._segments_page,
        }
        self._tab_bar = Lines(id="tabs")
        self._preview = Preview()
        self._view_bar = Lines(id="view")
        self._rows_panel = RowsPanel()
        self._page_frame = Vertical(id="page")
        self._introduction = Lines(id="introduction")
        self._text_box = TextBox()
        self._menu_views = [MenuView(column) for column in range(_MAX_MENUS)]
        self._menu_columns = Horizontal(*self._menu_views)
        self._note = Lines(id="note")
        self._side_panel = Lines(id="side")
        self._other_views = Lines(id="others")
        self._key_bars = Lines(id="keys")

    def compose(self) -> ComposeResult:
        """Lay out the widgets, from the top of the screen down."""
        yield self._tab_bar
        yield self._preview
        yield self._view_bar
        yield self._rows_panel
        with Horizontal(id="middle"):
            with self._page_frame:
                yield self._introduction
                yield self._text_box
                yield self._menu_columns
                yield self._note
            yield self._side_panel
        yield self._other_views
        yield self._key_bars

    def on_mount(self) -> None:
        """Draw the first screen, and start to fill the caches."""
        self._other_views.border_title = "At other times and widths"
        self._redraw()
        self._warm_up_steps = warm_up_steps(self.editor)
        self.set_timer(_SECONDS_BETWEEN_WARM_UP_STEPS, self._run_warm_up_step)

    def _run_warm_up_step(self) -> None:
        """Run the next step that fills a cache, and schedule the one after it."""
        if step := next(self._warm_up_steps, None):
            step()
            self.set_timer(_SECONDS_BETWEEN_WARM_UP_STEPS, self._run_warm_up_step)

    async def on_event(self, event: events.Event) -> None:
        """Run a key's binding, or type the key into the text box. Other events are left to Textual.

        Each key is done with before the next, so that keys typed ahead reach the page that the earlier ones open.
        """
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        # An Enter that was typed before the screen came up arrives as a line feed.
        name = "enter" if event.key == "ctrl+j" else event.key
        # A symbol, such as @, may be bound by itself as well as by Textual's name for it.
        if binding := self._binding_for(name) or self._binding_for(event.character or ""):
            self._perform(binding.action)
        elif self.editor.page.is_typing:
            await self._text_box.apply_key(event)
            self._perform(self._text_box.copy_to_input)

    def _binding_for(self, key_name: str) -> KeyBinding | None:
        """Return the first binding that has this key, or None."""
        editor = self.editor
        # These are no real keys. Only a click on a tab sends one, and it works even while a dialog is open.
        tab_clicks = [KeyBinding(f"tab-{tab}", partial(editor.show, tab)) for tab in editor.tabs]
        bindings = [*editor.page.keys(), *view_keys(editor), *common_keys(editor), *tab_clicks]
        return next((binding for binding in bindings if key_name in binding.names.split()), None)

    def on_resize(self, event: events.Resize) -> None:
        """Redraw once Textual has taken the new size."""
        self.call_next(self._redraw)

    def on_text_area_selection_changed(self) -> None:
        """Take over what a paste or a click has changed in the text box."""
        if self._text_box.copy_to_input():
            self._redraw()

    def on_menu_view_clicked(self, message: MenuView.Clicked) -> None:
        """Pass a click on a menu item to the page."""
        self._perform(partial(self.editor.page.click, message.column, message.index))

    def on_rows_panel_dragged(self, message: RowsPanel.Dragged) -> None:
        """Select the segment or row that was clicked in the rows, or move the one that was dragged."""
        # While a dialog is open, the rows may show a change that is only being tried, so nothing is moved.
        only_selects = message.place == message.target or bool(self.editor.dialogs)
        self.editor.show(self.editor.tab)
        if only_selects:
            self._perform(partial(self._segments_page.select, message.place))
        else:
            self._perform(partial(self._segments_page.drag, message.place, message.target))

    def on_preview_clicked(self, message: Preview.Clicked) -> None:
        """Select the segment that was clicked in the line."""
        rows = self._snapshot.rows
        if self.editor.page is not self._segments_page or not rows:
            return
        if place := rows.place_of(message.segment):
            self._perform(partial(self._segments_page.select, place))

    def _perform(self, action: Action) -> None:
        """Run an action, show its error if it fails, and then redraw or exit."""
        editor = self.editor
        if editor.finished:
            # Keys that were typed ahead still arrive after the one that quits.
            return
        editor.message = Text()
        self._last_action_time = time.monotonic()
        sample_before = editor.viewer.sample
        try:
            action()
        except (UserError, OSError) as error:
            editor.say(str(error), BAD)
        if editor.viewer.sample is not sample_before:
            for menu_view in self._menu_views:
                menu_view.forget_details()
        if editor.finished:
            self.exit()
        else:
            self._redraw()

    def _poll(self) -> None:
        """Redraw for a page that waits for work in the background."""
        self._is_poll_due = False
        self._redraw()

    def _redraw(self) -> None:
        """Bring the page up to date, draw the line anew, and refresh every widget."""
        editor = self.editor
        width, height = self.size
        editor.viewer.terminal_width = width
        has_side_panel = width >= _WIDE_TERMINAL and editor.tab in SURFACE_OF_TAB
        side_width = int(width * _SIDE_PANEL_SHARE) if has_side_panel else 0
        editor.page_width = width - side_width - _FRAME_WIDTH
        editor.page.update()
        if editor.page.is_waiting and not self._is_poll_due:
            self._is_poll_due = True
            self.set_timer(_SECONDS_BETWEEN_POLLS, self._poll)
        self._snapshot = LineSnapshot(editor)
        outcome = self._snapshot.outcomes.get(self._snapshot.place)

        self._tab_bar.show([tab_bar(editor, width)])
        preview_height = self._preview.show_line(self._snapshot, editor.viewer, max_rows=max(height // 4, 2))
        self._view_bar.show([view_bar(editor, width)])
        rows_height = self._show_rows()
        self._show_page(outcome)
        self._show_side_panel(side_width)
        self._show_keys(outcome)
        spare_height = height - preview_height - rows_height - _BARS_HEIGHT - _PAGE_HEIGHT - _FRAME_HEIGHT
        self._other_views.show(other_views(editor, width - _FRAME_WIDTH, spare_height))

    def _show_rows(self) -> int:
        """Show the panel of rows, or hide it if the page needs its room. Return its height."""
        width, height = self.size
        page = self.editor.page
        rows = self._snapshot.rows
        is_segments_page = page is self._segments_page
        self._rows_panel.set_class(is_segments_page and page.focus is None, "active")
        if rows and (is_segments_page or height >= _TALL_TERMINAL):
            return self._rows_panel.show_rows(
                self._snapshot, rows, self.editor.is_moving, width - _FRAME_WIDTH, max_lines=max(height // 5, 2)
            )
        self._rows_panel.show([])
        return 0

    def _show_page(self, outcome: Outcome | None) -> None:
        """Show the page in view. `outcome` says whether the selected segment shows, and why."""
        page = self.editor.page
        width = self.editor.page_width
        self._page_frame.border_title = styled_text(page.title)
        self._page_frame.set_class(len(page.menus) > 1, "columns")
        self._page_frame.set_class(page.focus is not None, "active")

        introduction = page.introduction()
        if outcome and page is self._segments_page:
            introduction = [_explanation(outcome), *introduction]
        self._introduction.show(self._wrap(introduction, width))
        self._text_box.show(page.text_input)

        note = self._wrap(page.note(), width)[:_MAX_NOTE_HEIGHT]
        if note:
            # A note of changing length would make the menus above it jump.
            note += [Text()] * (_MIN_NOTE_HEIGHT - len(note))
        self._note.show(note)
        self._show_menus()

    def _show_side_panel(self, width: int) -> None:
        """Show the panel beside the page in this many cells, or hide it for none."""
        paragraphs = side_panel(self.editor, self._snapshot)[: self.size.height] if width else []
        self._side_panel.styles.width = width
        self._side_panel.show(self._wrap(paragraphs, width - _FRAME_WIDTH))

    def _show_menus(self) -> None:
        """Show each of the page's menus in its column, and hide the unused columns."""
        page = self.editor.page
        has_columns = len(page.menus) > 1
        # Empty menus take no room, so that the note stands right under what is typed.
        self._menu_columns.display = any(menu.items for menu in page.menus)
        # In a tall terminal, the note would otherwise stand far below a short menu.
        is_note_near = self.size.height >= _TALL_TERMINAL and not has_columns
        self._menu_columns.styles.max_height = len(page.menu.items) + 1 if is_note_near else None
        for column, view in enumerate(self._menu_views):
            view.display = column < len(page.menus)
            if not view.display:
                continue
            menu = page.menus[column]
            has_focus = column == page.focus
            view.styles.width = f"{menu.width_share}fr"
            view.border_title = styled_text((menu.title, f"bold {ACCENT}" if has_focus else QUIET))
            view.set_class(has_focus and has_columns, "active")
            view.show(menu, has_focus, has_columns, self._last_action_time)

    def _show_keys(self, outcome: Outcome | None) -> None:
        """Show the two bars of keys. A message, or the reason why a tried segment is absent, replaces the second."""
        editor = self.editor
        width = self.size.width
        lines = key_bars(editor.page.keys(), common_keys(editor), width)
        if editor.message:
            lines[1:] = [styled_text(" ", line) for line in self._wrap([editor.message], width - 2)]
        elif editor.dialogs and outcome and outcome.kind != "shown":
            # Without the reason, a change that is being tried would seem to do nothing.
            lines[1] = styled_text(" ", _explanation(outcome))
        self._key_bars.show(lines)

    def _wrap(self, paragraphs: list[Text], width: int) -> list[Text]:
        """Return the paragraphs as lines that fit the width."""
        return [line for paragraph in paragraphs for line in paragraph.wrap(self.console, max(width, 1))]


def _explanation(outcome: Outcome) -> Text:
    """Return the sentence that says why a segment shows or does not."""
    return styled_text((outcome.why, QUIET if outcome.kind == "shown" else CHANGED))
