"""Converts ccstatusline's colours, gradients and powerline themes to our styles."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from statusline_theme.customize.importers.ccstatusline.catalog import default_color
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import filtered, hex_color, snake_case, style_of
from statusline_theme.drawing.colors import rgb_of
from statusline_theme.drawing.palette import Palette
from statusline_theme.hosts.fields.tree import Tree

# These are the values of `colorLevel`.
_NO_COLOR, _TERMINALS_OWN, _INDEXED, _TRUE_COLOR = range(4)


@cache
def _color_tables() -> Tree:
    """Return ccstatusline's named colours, gradients and powerline themes, which are in `colors.toml`."""
    return Tree(tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")))


@dataclass(frozen=True)
class Paint:
    """The colours and attributes of one widget or separator."""

    color: str | None = None
    fill: str | None = None
    bold: bool = False
    dim: bool = False
    # These are the colours of a gradient, which is drawn in place of `color`.
    stops: tuple[str, ...] = ()

    @property
    def style(self) -> str:
        """The paint as a segment's `style`, which cannot hold a gradient."""
        return style_of(self.color, self.fill, bold=self.bold, dim=self.dim)

    def with_gradient(self, template: str) -> str:
        """Return the template inside a `gradient` filter, or unchanged if this paint has no gradient."""
        if not self.stops:
            return template
        return filtered(template, f"gradient({', '.join(map(repr, self.stops))})")


class Painter:
    """Works out each widget's `Paint` from its own options, the powerline theme and the global overrides."""

    def __init__(self, settings: Options) -> None:
        level = settings.count("colorLevel")
        self._level = _INDEXED if level is None or level > _TRUE_COLOR else level
        self._settings = settings
        self._is_powerline = settings.is_on("powerline.enabled")
        self._theme: list[tuple[str, str]] = []
        if self._is_powerline:
            # ccstatusline keeps a ribbon's own fills too.
            settings.ignore("overrideBackgroundColor")
            name = settings.choice("powerline.theme", [*_color_tables().table("themes"), "custom"], "custom")
            self._theme = _theme_colors(name, self._level)
        self.line_gradient = self._stops(settings.string("overrideForegroundColor"))

    def definitions(self) -> dict[str, str | int]:
        """Return the `[colors]` table with the exact shade of each name, or nothing for the terminal's own."""
        if self._level not in (_INDEXED, _TRUE_COLOR):
            return {}
        shades = {
            name: _color_tables().items(f"names.{name}")[self._level - _INDEXED]
            for name in _color_tables().table("names")
        }
        return {name: shade for name, shade in shades.items() if isinstance(shade, str | int)}

    def paint(self, widget: Widget, turn: int) -> Paint:
        """Return a widget's paint. `turn` counts the widgets before it, since a powerline theme's colours rotate."""
        given = widget.options.string("color", default_color(widget))
        paint = self._own_paint(given, widget.options)
        if self._theme:
            color, fill = self._theme[turn % len(self._theme)]
            paint = replace(paint, color=color, fill=fill, stops=())
        if widget.options.is_on("preserveColors") and not self._is_powerline:
            paint = replace(paint, color=None, stops=())
        return self.overridden(paint, self._settings.is_on("globalBold"))

    def overridden(self, paint: Paint, bold: bool = False) -> Paint:
        """Return the paint with the settings' global overrides of text and background colour applied."""
        if color := self._color(self._settings.string("overrideForegroundColor")):
            paint = replace(paint, color=color, stops=())
        if not self._is_powerline and (fill := self._color(self._settings.string("overrideBackgroundColor"))):
            paint = replace(paint, fill=fill)
        return replace(paint, bold=paint.bold or bold)

    def along_line(self, start: float, end: float) -> tuple[str, ...]:
        """Return the stops for the part of the line's gradient between two fractions of its length."""
        return tuple(_color_at(self.line_gradient, share) for share in (start, (start + end) / 2, end))

    def _own_paint(self, given: str, options: Options) -> Paint:
        """Return the paint that a widget's own options ask for. `given` is its colour or gradient."""
        fill = self._color(options.string("backgroundColor"))
        stops = self._stops(given)
        color = stops[0] if stops else self._color(given)
        if self._is_powerline:
            stops = ()
        return Paint(color, fill, bold=options.is_on("bold"), dim=options.is_on("dim"), stops=stops)

    def _color(self, given: str) -> str | None:
        """Return our word for a colour, or None for one that ccstatusline does not know either, such as `gray`."""
        if given.startswith("hex:"):
            return hex_color(given.removeprefix("hex:"))
        if match := re.fullmatch(r"ansi256:([0-9]{1,3})", given):
            return f"color({int(match[1])})" if int(match[1]) < 256 else None
        name = snake_case(given.removeprefix("bg"))
        return name if name in _color_tables().table("names") and self._level != _NO_COLOR else None

    def _stops(self, given: str) -> tuple[str, ...]:
        """Return the colours of `gradient:NAME` or `gradient:HEX-HEX…`, and nothing for any other text."""
        kind, _, body = given.partition(":")
        if kind != "gradient" or self._level < _INDEXED:
            return ()
        body = str(_color_tables().table("gradients").get(body.strip().lower(), body))
        colors = [hex_color(stop.removeprefix("hex:")) for stop in re.split(r"[-,\s]+", body)]
        stops = tuple(color for color in colors if color)
        return stops if len(stops) > 1 else ()


def _theme_colors(name: str, level: int) -> list[tuple[str, str]]:
    """Return the pairs of text colour and fill that a powerline theme rotates through. `custom` has none."""
    listed = _color_tables().text(f"themes.{name}.{level}") or ""
    pairs = []
    for pair in listed.split():
        color, fill = pair.split("/")
        pairs.append((_style_word(color), _style_word(fill)))
    return pairs


def _style_word(color: str) -> str:
    """Return a colour of `colors.toml` as a style has it, where a bare number needs `color(N)`."""
    return f"color({color})" if color.isdecimal() else color


def _color_at(stops: tuple[str, ...], share: float) -> str:
    """Return the hex colour that a gradient has at a fraction of its length."""
    place = share * (len(stops) - 1)
    index = min(int(place), len(stops) - 2)
    shade = Palette({}).exact(("mix", stops[index], stops[index + 1], place - index))
    assert shade is not None
    return f"#{bytes(rgb_of(shade)).hex()}"
