"""Packs evaluated segments for the page, keeping each distinct style, span, form and piece once."""

from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from statusline_theme.drawing.colors import Shade, is_color_literal, parse_color
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.segments import Form, Piece
from statusline_theme.drawing.spans import spans_of
from statusline_theme.drawing.styles import ATTRIBUTES, Style
from statusline_theme.preview.gallery.model import PackedForm, PackedPiece, PackedSpan, Runs, Steps, Tables
from statusline_theme.preview.gallery.screen import split_into_runs

T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int], Generic[T]):
    """A table that gives each distinct value the next number, when that value is first looked up."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]


class Packer:
    """Builds the page's `Tables`. Each method that packs something returns its index in its table."""

    def __init__(self) -> None:
        self.steps = Numbering[Steps]()
        self.series = Numbering[tuple[int, ...]]()
        # This holds every character beyond ASCII in any text.
        self.characters: set[str] = set()
        self.styles = Numbering[Style]()
        self._spans = Numbering[PackedSpan]()
        self._forms = Numbering[PackedForm]()
        self._pieces = Numbering[PackedPiece]()
        self._texts = Numbering[tuple[tuple[int, Runs], ...]]()
        self._shades = Numbering[tuple[tuple[str, Shade], ...]]()
        self._runs: dict[tuple[str, Ruler], Runs] = {}

    def piece(self, piece: Piece, ruler: Ruler) -> int:
        """Pack an evaluated segment with its styles and forms, and return its index."""
        styles = tuple(self.styles[style] for style in piece.styles)
        forms = tuple(self._form(form, ruler) for form in piece.forms)
        return self._pieces[styles, piece.link, forms, piece.is_urgent, piece.has_own_row]

    def shades(self, shades: dict[str, Shade]) -> int:
        """Pack a table of colours by name, and return its index."""
        return self._shades[tuple(shades.items())]

    def text(self, text: str, rulers: dict[int, Ruler]) -> int:
        """Pack a text that goes between pieces, as each ruler measures it, and return its index."""
        measured = tuple((cells, self._runs_of(ruler.detached(text), ruler)) for cells, ruler in rulers.items())
        return self._texts[measured]

    def tables(self) -> Tables:
        """Return all that has been packed, as the page takes it."""
        color_words: set[str] = set()
        for ink, fill, _, _ in self.styles:
            color_words.update(_color_words(ink), _color_words(fill))
        return {
            "styles": [(ink, fill, _compact_bits(on), _compact_bits(off)) for ink, fill, on, off in self.styles],
            "spans": list(self._spans),
            "forms": list(self._forms),
            "pieces": list(self._pieces),
            "steps": list(self.steps),
            "series": list(self.series),
            "texts": [dict(text) for text in self._texts],
            "shades": [dict(shades) for shades in self._shades],
            "literals": {word: parse_color(word) for word in sorted(color_words) if is_color_literal(word)},
        }

    def _runs_of(self, text: str, ruler: Ruler) -> Runs:
        """Return a text's runs as the page takes them, and note its characters beyond ASCII."""
        if (text, ruler) not in self._runs:
            runs = list(split_into_runs(text, ruler))
            self.characters.update(part for part, _, _ in runs if not part.isascii())
            self._runs[text, ruler] = tuple(run[0] if run[0].isascii() else run for run in runs)
        return self._runs[text, ruler]

    def _form(self, form: Form, ruler: Ruler) -> int:
        """Pack one form of a segment with its spans, and return its index."""
        spans = [(self.styles[style], link, self._runs_of(text, ruler)) for text, style, link in spans_of(form.text)]
        return self._forms[form.width, tuple(self._spans[span] for span in spans)]


def _color_words(color: Color | float) -> Iterator[str]:
    """Yield the names and literals that a colour is made from."""
    if isinstance(color, str):
        yield color
    elif isinstance(color, tuple):
        for part in color[1:]:
            yield from _color_words(part)


def _compact_bits(bits: int) -> int:
    """Return a style's attribute bits renumbered from 0, in the order of `ATTRIBUTES`.

    JavaScript's bitwise operators stop at 32 bits, and the bit of `overline` is the 53rd.
    """
    return sum(1 << place for place, code in enumerate(ATTRIBUTES.values()) if bits >> code & 1)
