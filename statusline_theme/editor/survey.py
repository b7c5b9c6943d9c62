"""One look at the line as it now stands, with any change that is being tried. The whole screen draws from it."""

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.rows import Place, Rows
from statusline_theme.engine import Result
from statusline_theme.errors import UserError
from statusline_theme.preview.terminal import sound_or_error
from statusline_theme.preview.visibility import Outcome, outcome_of


class Survey:
    def __init__(self, editor: Editor) -> None:
        session, page = editor.session, editor.page
        self.result: Result | None = None
        # Why there is no result.
        self.error = ""
        # Only on the Segments tab, and only for a theme that can be read.
        self.rows: Rows | None = None
        self.place = editor.place
        self.outcomes: dict[Place, Outcome] = {}
        try:
            if editor.tab == "Segments":
                self.rows = Rows(session.document_of(page.trial).rows())
                self.place = self.rows.nearest((page.trial and page.trial_place) or editor.place)
            compiled = sound_or_error(session.compilation(page.trial))
            self.result = editor.viewer.draw(compiled.theme)
        except UserError as error:
            # The compiler also names the file, and how to mend it.
            errors = session.compilation(page.trial).problems.errors()
            self.error = errors[0].summary() if errors else str(error)
            return
        if rows := self.rows:
            names = {place: rows.name_at(place) for row in rows.numbers for place in rows.places(row)}
            self.outcomes = {
                place: outcome_of(name, place.row, compiled, self.result) for place, name in names.items() if name
            }

    @property
    def selected(self) -> str | None:
        return self.rows.name_at(self.place) if self.rows else None
