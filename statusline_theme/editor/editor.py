"""Everything that the editor holds while it runs."""

from pathlib import Path
from typing import Literal

from rich.text import Text

from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.colors import GOOD
from statusline_theme.editor.page import Page
from statusline_theme.editor.rows import Place
from statusline_theme.editor.viewer import Viewer
from statusline_theme.hosts.surface import Surface
from statusline_theme.preview.grants import Grant
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.sources.grants import Grants

Tab = Literal["Segments", "Theme", "File", "Subagents", "Title"]
# The tabs on which rows are arranged, each with the surface that those rows are drawn on.
SURFACE_OF_TAB: dict[Tab, Surface] = {"Segments": "line", "Subagents": "subagents", "Title": "title"}


class Editor:
    """The state of a running editor: the edit session, the tabs, the open dialogs and the cursor.

    `picking` is the mode of the `pick` command: Enter in the list of themes saves and leaves, and Escape just leaves.
    """

    def __init__(self, session: EditSession, picking: bool = False) -> None:
        self.session = session
        # Where the config names a theme or a palette that does not exist, a save chooses what stands in for it.
        session.choose(dict.fromkeys(session.settings.unknown_names))
        self.picking = picking
        # The files that were written in place of a save that could not be done.
        self.copies: list[Path] = []
        # Alerts are saved apart from the session, as soon as they are changed.
        self.has_saved_alerts = False
        self.viewer = Viewer(session.environment, self._grants_in_view, session.host)
        self.tabs: dict[Tab, Page] = {}
        self.tab: Tab = "Theme" if picking else "Segments"
        # The dialogs that are open over the tab. The last is on top.
        self.dialogs: list[Page] = []
        # Where the cursor is in the theme's rows.
        self.place = Place(0, "left")
        # This is shown at the bottom of the screen until the next key.
        self.message = Text()
        # Whether the plain arrows move the selected segment or row. Some terminals do not send shift with an arrow.
        self.is_moving = False
        # The user has said no to these, and is not asked for them again.
        self.refused_grants: set[Grant] = set()
        # The cells inside the page's frame, which the app keeps up to date.
        self.page_width = 76
        self.finished = False

    @property
    def page(self) -> Page:
        """The page in view: the top dialog, or else the current tab."""
        return self.dialogs[-1] if self.dialogs else self.tabs[self.tab]

    @property
    def surface(self) -> Surface:
        """What is being drawn and edited: the line, the subagents' rows or the window title."""
        return self.viewer.surface

    def _grants_in_view(self) -> Grants:
        """Return what the config would allow after a save, with any grant that is being tried."""
        return self.session.settings_in(self.page.trial or self.session.state).grants

    def show(self, tab: Tab) -> None:
        """Switch to a tab, and close any dialogs. Going to any rows ends `picking`."""
        self.tab = tab
        self.dialogs = []
        self.is_moving = False
        surface = SURFACE_OF_TAB.get(tab, "line")
        if surface != self.surface:
            self.viewer.show_surface(surface)
            self.place = Place(0, "left")
        if tab in SURFACE_OF_TAB:
            self.picking = False

    def open(self, dialog: Page) -> None:
        """Open a dialog over the page in view."""
        self.dialogs.append(dialog)

    def close(self) -> None:
        """Close the top dialog."""
        self.dialogs.pop()

    def say(self, message: str, style: str = GOOD) -> None:
        """Show a message at the bottom of the screen until the next key."""
        self.message = styled_text((message, style))

    def finish(self) -> None:
        """Make the editor exit once the current key has been handled."""
        self.finished = True

    def other_changed_themes(self) -> list[str]:
        """Return the themes that have unsaved changes, apart from the one that is chosen now."""
        return [theme for theme in self.session.changed_themes() if theme != self.session.state.theme]
