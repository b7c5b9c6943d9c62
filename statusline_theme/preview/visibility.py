"""Whether a segment shows in a drawn line, and why not. The editor, `segment` and `explain` all say it from here."""

from dataclasses import dataclass
from typing import Literal

from statusline_theme.drawing.segments import MISSING, Piece
from statusline_theme.engine import Result
from statusline_theme.preview.checks.trial import describe_mismatch
from statusline_theme.preview.grants import grant_for
from statusline_theme.preview.reference.samples import hosts_with
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.layout import Definition

# These are not among the fields of a render.
_OWN_NAMES = ("vars", "icons", "width", "task")


@dataclass
class Outcome:
    kind: Literal["shown", "no room", "no data", "hidden"]
    why: str


def outcome_of(name: str, row: int, compiled: Compiled, result: Result) -> Outcome:
    """For the segment in the row of this number."""
    if result.surface != "line":
        return Outcome("hidden", "Not shown: this sample is of the subagents' rows, not of the line.")
    rows = zip(compiled.layout.rows["line"], result.drawing().rows, strict=True)
    node, drawn = next((pair for pair in rows if pair[0].path[-1] == str(row)), (None, None))
    if not (node and drawn) or name not in compiled.layout.used["line"]:
        return Outcome("hidden", "Gone: the theme that this one extends has changed on disk.")
    pieces = [piece for piece in drawn.all_pieces if piece.name == name]
    if not pieces:
        return Outcome("hidden", f"Hidden: its row shows only when {node.setting('when')}.")
    piece = next((piece for piece in pieces if piece.shown), pieces[0])
    return outcome_of_piece(piece, compiled.layout.segments[name], result)


def outcome_of_piece(piece: Piece, definition: Definition, result: Result) -> Outcome:
    if piece.shown:
        return Outcome("shown", _how_shown(piece))
    if piece.forms:
        cells = min(form.width for form in piece.forms)
        why = f"Dropped: at priority {piece.priority:g}, no room is left for its {cells} cells in {result.width}."
        return Outcome("no room", why)
    if piece.mismatch:
        return Outcome("no data", f"Absent: {'; '.join(describe_mismatch(*piece.mismatch[1]))}.")
    reads = [field for found in definition.findings for field in found.reads if not field.startswith(_OWN_NAMES)]
    if definition.segment["hides_money"] and any(field.startswith(("cost.", "today.")) for field in reads):
        return Outcome("hidden", "Hidden: `hide` has cost, which hides all money.")
    absent = [field for field in dict.fromkeys(reads) if result.fields.get(field) is None]
    if grant := next(filter(None, (grant_for(field, result.settings) for field in absent if field != "pr.ci")), None):
        return Outcome("no data", f"Absent: it needs {grant} in your config.")
    if absent and (piece.hidden == "absent" or len(absent) == len(set(reads))):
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
    assert piece.shown
    if piece.shown.number == MISSING:
        return "Shown with its stand-in text, since its data is absent."
    if piece.shown not in piece.forms:
        return f"Cut to fit: even its shortest form needs {min(form.width for form in piece.forms)} cells."
    if piece.shown is not piece.forms[0]:
        return f"Shortened to {piece.shown.width} cells; in full it needs {piece.forms[0].width}."
    return "Shown in full."
