"""Fills the spare room of a wide terminal: what the selected segment is made of, and how the theme's file changes."""

from contextlib import suppress
from itertools import groupby

from rich.text import Text

from statusline_theme.editor.colors import ACCENT, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.pages.file import diff_lines
from statusline_theme.editor.selection import segment_label
from statusline_theme.editor.snapshot import LineSnapshot
from statusline_theme.editor.thumbnails import form_thumbnail
from statusline_theme.editor.wording import without_backticks
from statusline_theme.errors import UserError
from statusline_theme.preview.explain import explain_piece
from statusline_theme.preview.styled_text import styled_text

# These are the details of `explain` that the page beside the panel lacks.
_DETAILS = ("value", "reads", "absent", "failed")
_LABEL_WIDTH = 8


def side_panel(editor: Editor, snapshot: LineSnapshot) -> list[Text]:
    """Return the paragraphs of the panel, for the theme with any change that is being tried."""
    about = _about_segment(editor, snapshot)
    heading = styled_text(("Changes to the theme's file", "bold"))
    gap = [Text()] if about else []
    return [*about, *gap, heading, *_changes(editor)]


def _about_segment(editor: Editor, snapshot: LineSnapshot) -> list[Text]:
    """Return the selected segment's description, each of its forms, and the values that it reads in this sample."""
    name = snapshot.selected_name
    compiled = editor.session.compilation(editor.page.trial).valid_theme
    if not name or not compiled or not snapshot.result or name not in compiled.layout.segments:
        return []
    definition = compiled.layout.segments[name]
    description = without_backticks(definition.node.setting("description", ""))
    lines = [styled_text((segment_label(name), "bold"), "  ", (description, QUIET))]
    for index in range(len(definition.segment["forms"])):
        lines.append(_labelled(f"form {index + 1}", form_thumbnail(editor.viewer, compiled, definition.segment, index)))
    pieces = [piece for row in snapshot.result.drawing().rows for piece in row.all_pieces if piece.name == name]
    if pieces:
        details = explain_piece(pieces[0], compiled.layout, snapshot.result).details
        lines += [_labelled(label, styled_text(text)) for label, text in details if label in _DETAILS]
        if pieces[0].link:
            lines.append(_labelled("link", styled_text(pieces[0].link)))
    return lines


def _labelled(label: str, text: Text) -> Text:
    """Return a text after its label, which is padded so that the texts line up."""
    return styled_text((label.ljust(_LABEL_WIDTH), ACCENT), text)


def _changes(editor: Editor) -> list[Text]:
    """Return the lines that differ from the theme's file, each under the header of its table."""
    lines: list[Text] = []
    with suppress(UserError):  # The preview says why a theme cannot be opened.
        old = editor.session.open().original.text
        new = editor.session.document_of(editor.page.trial).text
        for is_same, run in groupby(diff_lines(old, new), key=lambda line: line.plain.startswith(" ")):
            run_lines = [line for line in run if line.plain[1:].strip()]
            headers = [line for line in run_lines if line.plain.startswith("  [")]
            lines += headers[-1:] if is_same else run_lines
        # No change follows the last run of lines that are the same.
        if lines and lines[-1].plain.startswith(" "):
            lines.pop()
    return lines or [styled_text(("None yet.", QUIET))]
