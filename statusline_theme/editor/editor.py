"""Everything that the editor holds while it runs."""

from pathlib import Path
from typing import Literal

from rich.text import Text

from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.page import GOOD, Page, words
from statusline_theme.editor.rows import Place
from statusline_theme.editor.viewer import Viewer

Tab = Literal["Segments", "Theme", "File"]


class Editor:
    """With `picking`, Enter in the list of themes saves and leaves, and Escape just leaves."""

    def __init__(self, session: EditSession, picking: bool = False) -> None:
        self.session = session
        # Where the config names a theme or a palette that does not exist, a save chooses what stands in for it.
        session.choose(dict.fromkeys(session.settings.unknown_names))
        self.picking = picking
        # The files that were written in place of a save that could not be done.
        self.copies: list[Path] = []
        self.viewer = Viewer(session.environment, session.host)
        self.tabs: dict[Tab, Page] = {}
        self.tab: Tab = "Theme" if picking else "Segments"
        # Above the tab, the last on top.
        self.dialogs: list[Page] = []
        self.place = Place(0, "left")
        # Shown until the next key.
        self.message = Text()
        # Whether the plain arrows move the selection: some terminals do not send shift with an arrow.
        self.holding = False
        self.finished = False

    @property
    def page(self) -> Page:
        return self.dialogs[-1] if self.dialogs else self.tabs[self.tab]

    def show(self, tab: Tab) -> None:
        self.tab, self.dialogs, self.holding = tab, [], False
        self.picking &= tab != "Segments"

    def open(self, dialog: Page) -> None:
        self.dialogs.append(dialog)

    def close(self) -> None:
        self.dialogs.pop()

    def say(self, message: str, style: str = GOOD) -> None:
        self.message = words((message, style))

    def finish(self) -> None:
        self.finished = True
