"""The line as it stands for one redraw. Every part of the screen draws from the same snapshot."""

from statusline_theme.editor.editor import SURFACE_OF_TAB, Editor
from statusline_theme.editor.rows import Place, Rows
from statusline_theme.engine import Result
from statusline_theme.errors import UserError
from statusline_theme.hosts.surface import Surface
from statusline_theme.preview.terminal import valid_theme_or_error
from statusline_theme.preview.visibility import Outcome, outcome_of
from statusline_theme.theme.compile import Compiled


class LineSnapshot:
    """The rendered line, its rows and the cursor, with any change that is being tried."""

    def __init__(self, editor: Editor) -> None:
        self.result: Result | None = None
        # Why there is no result.
        self.error = ""
        # There are rows only on the tabs that arrange them, and only for a theme that can be read.
        self.rows: Rows | None = None
        self.place = editor.place
        # For each segment in the rows, whether it shows and why.
        self.outcomes: dict[Place, Outcome] = {}

        session = editor.session
        page = editor.page
        trial_place = page.trial_place if page.trial else None
        try:
            if editor.tab in SURFACE_OF_TAB:
                self.rows = Rows.of(session.document_of(page.trial), editor.surface)
                self.place = self.rows.nearest(trial_place or editor.place)
            compiled = valid_theme_or_error(session.compilation(page.trial))
            self.result = editor.viewer.draw(compiled.theme)
        except UserError as error:
            # The compiler's own message is better, since it also names the file and says how to mend it.
            errors = session.compilation(page.trial).problems.errors()
            self.error = errors[0].summary() if errors else str(error)
            return
        if self.rows:
            self.outcomes = _outcomes(self.rows, compiled, self.result, editor.surface)

    @property
    def selected_name(self) -> str | None:
        """The name of the segment under the cursor, if there is one."""
        return self.rows.name_at(self.place) if self.rows else None


def _outcomes(rows: Rows, compiled: Compiled, result: Result, surface: Surface) -> dict[Place, Outcome]:
    """Return, for each place that holds a segment, whether the segment shows and why."""
    outcomes = {}
    for row in rows.numbers:
        for place in rows.places(row):
            if name := rows.name_at(place):
                outcomes[place] = outcome_of(name, row, compiled, result, surface)
    return outcomes
