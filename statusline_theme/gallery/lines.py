"""Every line that the gallery can show for one theme, drawn ahead by the real engine and packed small.

Lines are drawn once for all palettes. Their colours stay recipes, and each recipe becomes a CSS variable.
"""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from statusline_theme.gallery.screen import attribute_names, hex_of, runs
from statusline_theme.preview.scenarios import Scenario
from statusline_theme.render import LOOKS
from statusline_theme.render.canvas import Canvas
from statusline_theme.render.colors import Palette, Shade
from statusline_theme.render.filled import Ribbon
from statusline_theme.render.fit import fit_rows
from statusline_theme.render.looks import Plain, look_named
from statusline_theme.render.ruler import Ruler
from statusline_theme.render.spans import Span
from statusline_theme.render.styles import Color

SCENARIOS = ("busy", "first-turn", "nearly-full", "quota-exhausted", "antigravity", "cjk")
WIDTHS = (30, 50, 80, 100, 120)

T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int], Generic[T]):
    """Gives each distinct value the next number."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]


class _UndecidedRibbon(Ribbon):
    """Whether two fills are equal depends on the palette, so the page gets the divider along with each arrow."""

    dividers: dict[Span, Span]

    def joint(self, fill: Color, neighbour: Color, right: bool) -> Span:
        arrow, divider = self.joints(fill, neighbour, right)
        if neighbour:
            self.dividers[arrow] = divider
        return arrow


class Lines:
    def __init__(self, ruler: Ruler) -> None:
        self._ruler = ruler
        self._spans = Numbering[Span]()
        self._rows = Numbering[tuple[int, ...]]()
        self._colors = Numbering[Color]()
        self._joints = Numbering[tuple[Color, Color]]()
        self._dividers: dict[Span, Span] = {}
        # Row numbers, by glyph set, scenario, width and look, in the order in which they were drawn.
        self._views: list[list[int]] = []

    def draw(self, theme: dict[str, Any], scenario: Scenario) -> None:
        # A template can tell a filled look from the plain one, but not one filled look from another.
        plain, filled = (Canvas(theme | {"look": name}, scenario.fields, self._ruler) for name in LOOKS[:2])
        looks = [(canvas := plain if name == "plain" else filled, self._look(name, canvas)) for name in LOOKS]
        for width in WIDTHS:
            if not plain.rows or "width" in theme["surfaces"]["line"]["reads"]:
                plain.draw(width)
                filled.draw(width)
            for canvas, look in looks:
                rows = fit_rows(canvas.rows, look, width, scenario.host.most_rows)
                self._views.append([self._rows[tuple(self._spans[span] for span in row if span[0])] for row in rows])

    def _look(self, name: str, canvas: Canvas) -> Plain:
        look = look_named(name, canvas.run)
        if isinstance(look, Ribbon):
            look = _UndecidedRibbon(canvas.run, name)
            look.dividers = self._dividers
        return look

    def packed(self) -> dict[str, Any]:
        return {"views": self._views, "rows": list(self._rows), "spans": [self._packed(span) for span in self._spans]}

    def _packed(self, span: Span, in_joint: bool = False) -> dict[str, Any]:
        text, (foreground, background, bits, _), link = span
        if span in self._dividers and not in_joint:
            either = [self._packed(span, True), self._packed(self._dividers[span], True)]
            return {"joint": self._joints[foreground, background], "either": either}
        optional = {"attributes": attribute_names(bits), "link": link}
        packed = {"runs": list(runs(text, self._ruler)), "colors": [self._colors[foreground], self._colors[background]]}
        return packed | {key: value for key, value in optional.items() if value}

    def texts(self) -> set[str]:
        return {run[0] for span in [*self._spans, *self._dividers.values()] for run in runs(span[0], self._ruler)}

    def variables(self, palette: Palette) -> str:
        """CSS declarations for one palette. Call `packed` first."""
        colors = [f"--c{number}:{_css(palette.resolve(color))}" for color, number in self._colors.items()]
        joints = [
            f"--arrow{number}:none;--divider{number}:flex"
            for (fill, neighbour), number in self._joints.items()
            if palette.resolve(fill) == palette.resolve(neighbour)
        ]
        return ";".join([color for color in colors if not color.endswith(":")] + joints)


def _css(shade: Shade) -> str:
    """Empty for the terminal's default, which the page supplies wherever a variable is not set."""
    return "" if shade is None else f"var(--ansi{shade})" if isinstance(shade, int) and shade < 16 else hex_of(shade)
