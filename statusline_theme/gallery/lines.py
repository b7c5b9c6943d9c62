"""Packs one theme's lines for the page, keeping each distinct span and row once.

A line serves every palette: its colours are kept unresolved, and each becomes a CSS variable that a palette sets.
"""

from collections.abc import Hashable
from typing import Generic, TypeVar

from statusline_theme.drawing.colors import Shade, is_terminals_own
from statusline_theme.drawing.filled import Joint
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import Span
from statusline_theme.engine import Result
from statusline_theme.gallery.model import JointSpan, PackedLines, TextSpan
from statusline_theme.gallery.screen import attribute_names, hex_of, runs

T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int], Generic[T]):
    """Gives each distinct value the next number."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]


class Lines:
    def __init__(self) -> None:
        # Each run of text in any line.
        self.texts: set[str] = set()
        self._views: list[list[int]] = []
        self._rows = Numbering[tuple[int, ...]]()
        self._spans: list[TextSpan | JointSpan] = []
        # By the span, its divider if it is a joint, and `ambiguous_width`, which may differ from host to host.
        self._span_numbers: dict[tuple[Span, Span | None, int], int] = {}
        self._colors = Numbering[Color]()
        self._joints = Numbering[tuple[Color, Color]]()

    def add(self, result: Result) -> None:
        rows = [tuple([self._number(span, result) for span in line if span[0]]) for line in result.drawing().lines]
        self._views.append([self._rows[row] for row in rows])

    def packed(self) -> PackedLines:
        return {"views": self._views, "rows": list(self._rows), "spans": self._spans}

    def variables(self, palette: Palette) -> str:
        """CSS declarations for one palette. The page supplies the terminal's default wherever a colour is not set."""
        shades = {number: palette.resolve(color) for color, number in self._colors.items()}
        colors = [f"--c{number}:{_css(shade)}" for number, shade in shades.items() if shade is not None]
        joints = [
            f"--arrow{number}:none;--divider{number}:flex"
            for (fill, neighbour), number in self._joints.items()
            if palette.resolve(fill) == palette.resolve(neighbour)
        ]
        return ";".join(colors + joints)

    def _number(self, span: Span, result: Result) -> int:
        text, style, link = span
        divider = None
        if isinstance(text, Joint):
            span, divider = text.arrow, text.divider
        elif link and not result.settings.links:
            span = text, style, None
        key = span, divider, result.settings.ambiguous_width
        if (number := self._span_numbers.get(key)) is None:
            number = self._span_numbers[key] = len(self._spans)
            self._spans.append(self._packed_span(span, divider, result.drawing().canvas.ruler))
        return number

    def _packed_span(self, span: Span, divider: Span | None, ruler: Ruler) -> TextSpan | JointSpan:
        _, (fill, neighbour, _, _), _ = span
        # The joint at a ribbon's end has no neighbour, and is an arrow in every palette.
        if divider and neighbour:
            either = self._text_span(span, ruler), self._text_span(divider, ruler)
            return {"joint": self._joints[fill, neighbour], "either": either}
        return self._text_span(span, ruler)

    def _text_span(self, span: Span, ruler: Ruler) -> TextSpan:
        text, (ink, fill, bits, _), link = span
        packed: TextSpan = {"runs": list(runs(text, ruler)), "colors": (self._colors[ink], self._colors[fill])}
        if attributes := attribute_names(bits):
            packed["attributes"] = attributes
        if link:
            packed["link"] = link
        self.texts.update(run for run, _, _ in packed["runs"])
        return packed


def _css(shade: Shade) -> str:
    return f"var(--ansi{shade})" if is_terminals_own(shade) else hex_of(shade)
