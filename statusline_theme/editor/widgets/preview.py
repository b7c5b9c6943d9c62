"""The line itself, between two rules as wide as it may be. A mark runs along the selected segment."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import ACCENT, BAD, QUIET, RULE, words
from statusline_theme.editor.positions import positions
from statusline_theme.editor.survey import Survey
from statusline_theme.editor.viewer import Viewer, describe, texts_of
from statusline_theme.editor.widgets.lines import Lines
from statusline_theme.errors import UserError
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import sound_or_error

# So that the screen does not jump between themes of one row and of two.
_LEAST_ROWS = 2


class Preview(Lines):
    @dataclass
    class Clicked(Message):
        segment: str

    _positions: list[tuple[str, int, range]] = []

    def show_line(self, survey: Survey, viewer: Viewer, most_rows: int) -> int:
        """Returns its height."""
        width, selected = viewer.width, survey.selected
        self._positions = list(positions(survey.result)) if survey.result else []
        if survey.result:
            rows = texts_of(survey.result) or [words(("Nothing shows here.", QUIET))]
        else:
            rows = list(words((survey.error, BAD)).wrap(self.app.console, viewer.terminal_width))
        above, below = words(("─" * width, RULE)), words(("─" * width, RULE))
        if len(rows) > most_rows:
            rows[most_rows - 1 :] = [words((f"and {len(rows) - most_rows + 1} more rows", QUIET))]
        if found := [(line, cells) for name, line, cells in self._positions if name == selected]:
            line, cells = found[0]
            marked = words(("─" * cells.start, RULE), ("━" * len(cells), ACCENT), ("─" * (width - cells.stop), RULE))
            if len(rows) < _LEAST_ROWS:
                rows.append(words(" " * cells.start, ("▔" * len(cells), ACCENT)))
            else:
                above, below = (below, marked) if line else (marked, below)
        self.show(lines := [above, *rows, *[Text()] * (_LEAST_ROWS - len(rows)), below])
        return len(lines)

    def on_click(self, event: events.Click) -> None:
        for name, line, cells in self._positions:
            if event.y == line + 1 and event.x in cells:
                self.post_message(self.Clicked(name))


def other_views(editor: Editor, width: int, most_lines: int) -> list[Text]:
    """For a tall terminal: the same line in other situations, as many as there is room for."""
    viewer = editor.viewer
    views = [(scenario_named("nearly-full"), width), (viewer.sample, 60), (viewer.sample, 40)]
    views += [(scenario_named("first-turn"), width), (scenario_named("copilot"), width)]
    lines: list[Text] = []
    for sample, cells in views if most_lines > 1 else ():
        try:
            theme = sound_or_error(editor.session.compilation(editor.page.trial)).theme
            rows = texts_of(viewer.draw(theme, sample, cells := min(cells, width)))
        except UserError:
            break
        if len(lines) + len(rows) >= most_lines:
            break
        lines += [words((f"{sample.host.title}, {describe(sample)}, {cells} cells", QUIET)), *rows]
    return lines
