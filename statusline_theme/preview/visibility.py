"""Says whether a segment shows in a drawn line, and why not. The editor, `segment` and `explain` all use it."""

from dataclasses import dataclass
from typing import Literal

from statusline_theme.drawing.segments import MISSING, Piece
from statusline_theme.engine import Result
from statusline_theme.hosts.surface import Surface
from statusline_theme.preview.checks.trial import describe_mismatch
from statusline_theme.preview.grants import grant_for
from statusline_theme.preview.layout_parts import names_read
from statusline_theme.preview.reference.samples import hosts_with
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.layout import Definition

# Templates can read these names, but they are not among the fields of a render.
_NOT_FIELDS = ("vars", "icons", "width", "task")


@dataclass
class Outcome:
    """What became of a segment in a drawn line, with a sentence for the user that says why."""

    kind: Literal["shown", "no room", "no data", "hidden"]
    why: str


def outcome_of(name: str, row: int, compiled: Compiled, result: Result, surface: Surface = "line") -> Outcome:
    """Return whether the named segment shows in a surface's row, and why. Only the line's rows have numbers."""
    if result.surface != surface:
        return Outcome("hidden", "Not shown: this sample is of the subagents' rows, not of the line.")
    layout = compiled.layout
    for node, drawn_row in zip(layout.rows[surface], result.drawing().rows, strict=True):
        if (surface == "line" and node.path[-1] != str(row)) or name not in layout.used[surface]:
            continue
        pieces = [piece for piece in drawn_row.all_pieces if piece.name == name]
        if not pieces:
            return Outcome("hidden", f"Hidden: its row shows only when {node.setting('when')}.")
        piece = next((piece for piece in pieces if piece.shown), pieces[0])
        return outcome_of_piece(piece, layout.segments[name], result)
    return Outcome("hidden", "Gone: the theme that this one extends has changed on disk.")


def outcome_of_piece(piece: Piece, definition: Definition, result: Result) -> Outcome:
    """Return whether an evaluated segment shows in the drawn line, and why."""
    if piece.shown:
        return Outcome("shown", _how_shown(piece))
    if piece.forms:
        cells = min(form.width for form in piece.forms)
        why = f"Dropped: at priority {piece.priority:g}, no room is left for its {cells} cells in {result.width}."
        return Outcome("no room", why)
    if piece.mismatch:
        _, mismatch = piece.mismatch
        return Outcome("no data", f"Absent: {'; '.join(describe_mismatch(*mismatch))}.")
    return _outcome_without_forms(piece, definition, result)


def _outcome_without_forms(piece: Piece, definition: Definition, result: Result) -> Outcome:
    """Return why a segment gave no text at all: it is hidden, or it lacks a grant or its data."""
    reads = [name for name in names_read(definition.findings) if not name.startswith(_NOT_FIELDS)]
    if definition.segment["hides_money"] and any(field.startswith(("cost.", "today.")) for field in reads):
        return Outcome("hidden", "Hidden: `hide` has cost, which hides all money.")
    absent = [field for field in reads if result.fields.get(field) is None]
    for field in absent:
        grant = grant_for(field, result.settings)
        # A pull request shows without the state of its checks, so that grant is not the cause.
        if grant and field != "pr.ci":
            return Outcome("no data", f"Absent: it is not allowed yet, and needs {grant}.")
    if absent and (piece.hidden == "absent" or absent == reads):
        if result.host.name not in hosts_with(absent[0]):
            return Outcome("no data", f"Absent: {result.host.title} never gives {absent[0]}.")
        return Outcome("no data", f"Absent: there is no {absent[0]} at this moment.")
    if piece.hidden == "when":
        return Outcome("hidden", f"Hidden: it shows only when {definition.node.setting('when')}.")
    if piece.hidden == "each":
        return Outcome("no data", f"Absent: {definition.node.setting('each')} has no items.")
    if piece.hidden == "absent":
        return Outcome("no data", "Absent: every form of its text would print something absent.")
    return Outcome("hidden", "Hidden: it has nothing to say here.")


def _how_shown(piece: Piece) -> str:
    """Return a sentence that says whether a shown piece is whole, shortened, cut, or its stand-in text."""
    assert piece.shown
    if piece.shown.number == MISSING:
        return "Shown with its stand-in text, since its data is absent."
    if piece.shown not in piece.forms:
        return f"Cut to fit: even its shortest form needs {min(form.width for form in piece.forms)} cells."
    if piece.shown is not piece.forms[0]:
        return f"Shortened to {piece.shown.width} cells; in full it needs {piece.forms[0].width}."
    return "Shown in full."
