"""Packs evaluated segments for the page, keeping each distinct style, span, form and piece once."""

from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from statusline_theme.drawing.colors import Shade, is_literal, parse_color
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.segments import Form, Piece
from statusline_theme.drawing.spans import spans_of
from statusline_theme.drawing.styles import ATTRIBUTES, Style
from statusline_theme.preview.gallery.model import Runs, Tables
from statusline_theme.preview.gallery.screen import runs

T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int], Generic[T]):
    """Gives each distinct value the next number."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]


class Packer:
    def __init__(self) -> None:
        self.steps = Numbering[tuple[tuple[int, tuple[int, ...]], ...]]()
        self.series = Numbering[tuple[int, ...]]()
        # Every character beyond ASCII in any text.
        self.characters: set[str] = set()
        self.styles = Numbering[Style]()
        self._spans = Numbering[tuple[int, str | None, Runs]]()
        self._forms = Numbering[tuple[int, tuple[int, ...]]]()
        self._pieces = Numbering[tuple[tuple[int, ...], str | None, tuple[int, ...], bool]]()
        self._texts = Numbering[tuple[tuple[int, Runs], ...]]()
        self._shades = Numbering[tuple[tuple[str, Shade], ...]]()
        self._runs: dict[tuple[str, Ruler], Runs] = {}

    def piece(self, piece: Piece, ruler: Ruler) -> int:
        styles = tuple(self.styles[style] for style in piece.styles)
        forms = tuple(self._form(form, ruler) for form in piece.forms)
        return self._pieces[styles, piece.link, forms, piece.is_urgent]

    def shades(self, shades: dict[str, Shade]) -> int:
        return self._shades[tuple(shades.items())]

    def text(self, text: str, rulers: dict[int, Ruler]) -> int:
        return self._texts[
            tuple((cells, self._runs_of(ruler.detached(text), ruler)) for cells, ruler in rulers.items())
        ]

    def tables(self) -> Tables:
        words = {word for ink, fill, _, _ in self.styles for color in (ink, fill) for word in _words(color)}
        return {
            "styles": [(ink, fill, _compact(on), _compact(off)) for ink, fill, on, off in self.styles],
            "spans": list(self._spans),
            "forms": list(self._forms),
            "pieces": list(self._pieces),
            "steps": list(self.steps),
            "series": list(self.series),
            "texts": [dict(text) for text in self._texts],
            "shades": [dict(shades) for shades in self._shades],
            "literals": {word: parse_color(word) for word in sorted(words) if is_literal(word)},
        }

    def _runs_of(self, text: str, ruler: Ruler) -> Runs:
        if (text, ruler) not in self._runs:
            found = list(runs(text, ruler))
            self.characters.update(part for part, _, _ in found if not part.isascii())
            self._runs[text, ruler] = tuple(run[0] if run[0].isascii() else run for run in found)
        return self._runs[text, ruler]

    def _form(self, form: Form, ruler: Ruler) -> int:
        spans = [(self.styles[style], link, self._runs_of(text, ruler)) for text, style, link in spans_of(form.text)]
        return self._forms[form.width, tuple(self._spans[span] for span in spans)]


def _words(color: Color | float) -> Iterator[str]:
    """The names and literals that a colour is made from."""
    if isinstance(color, str):
        yield color
    elif isinstance(color, tuple):
        for part in color[1:]:
            yield from _words(part)


def _compact(bits: int) -> int:
    """JavaScript's bitwise operators stop at 32 bits, and the bit of `overline` is the 53rd."""
    return sum(1 << place for place, code in enumerate(ATTRIBUTES.values()) if bits >> code & 1)
