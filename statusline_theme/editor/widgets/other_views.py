"""Fills the spare room of a tall terminal with the same line in other scenarios and at other widths."""

from rich.text import Text

from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.viewer import rows_as_text, sample_label
from statusline_theme.errors import UserError
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.preview.terminal import valid_theme_or_error


def other_views(editor: Editor, width: int, max_lines: int) -> list[Text]:
    """Draw the line in as many other scenarios and widths as fit in `max_lines`, each under a caption."""
    if max_lines < 2:
        return []
    viewer = editor.viewer
    views = [
        (scenario_named("nearly-full"), width),
        (viewer.sample, min(60, width)),
        (viewer.sample, min(40, width)),
        (scenario_named("first-turn"), width),
        (scenario_named("copilot"), width),
    ]
    if editor.surface != "line":
        views = [(sample, cells) for sample, cells in views if sample is viewer.sample]
    lines: list[Text] = []
    for sample, cells in views:
        try:
            theme = valid_theme_or_error(editor.session.compilation(editor.page.trial)).theme
            rows = rows_as_text(viewer.draw(theme, sample, cells))
        except UserError:
            break
        caption = styled_text((f"{sample.host.title}, {sample_label(sample)}, {cells} cells", QUIET))
        view = [caption, *rows]
        if len(lines) + len(view) > max_lines:
            break
        lines += view
    return lines
