"""Everything that the editor holds while it runs."""

from typing import Literal

from rich.text import Text

from statusline_theme.editor.page import GOOD, Page, words
from statusline_theme.editor.rows import Place
from statusline_theme.editor.viewer import Viewer
from statusline_theme.editor.work import Work

Tab = Literal["Segments", "Theme", "File"]


class Editor:
    """With `picking`, Enter in the list of themes saves and leaves, and Escape just leaves."""

    def __init__(self, work: Work, picking: bool = False) -> None:
        self.work = work
        self.picking = picking
        self.viewer = Viewer(work.environment, work.host)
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
