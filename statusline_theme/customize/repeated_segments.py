"""Keeps a segment from showing twice when a new version of an added theme has one that the user had added."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.preview.layout_parts import row_members
from statusline_theme.theme.compile import Compiled
from statusline_theme.userfiles.files import read_only_part
from statusline_theme.userfiles.transaction import exact_text


@dataclass
class Removal:
    """A change to one of the user's themes, which takes out the segments that it now inherits."""

    path: Path
    names: list[str]
    text_before: str
    text_after: str


def removal_of_repeats(before: Compiled, after: Compiled) -> Removal | None:
    """Return the change to a theme's own file that leaves one of each segment that an update would repeat."""
    repeated = _repeated_segments(after) - _repeated_segments(before)
    path = Path(after.lineage[-1].file.path)
    text = exact_text(path) if repeated and not read_only_part(path) else None
    if text is None:
        return None
    document = ThemeDocument(text)
    removed = document.remove_own_entries(repeated)
    return Removal(path, sorted(removed), text, document.text) if removed else None


def _repeated_segments(compiled: Compiled) -> set[str]:
    """Return the segments that a line holds more than once. A row with a condition may not show, so it is left out."""
    layout = compiled.layout
    rows = [row for row in layout.rows["line"] if not row.get("when")]
    counts = Counter(member.value for row in rows for member in row_members(row))
    return {name for name in layout.used["line"] if counts[name] > 1}
