"""ccstatusline's colours as our style words."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from statusline_theme.customize.importers.ccstatusline.catalog import default_color
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import filtered, hex_color, style_of
from statusline_theme.drawing.colors import rgb_of
from statusline_theme.drawing.palette import Palette
from statusline_theme.hosts.fields.tree import Tree

_NO_COLOR, _TERMINALS_OWN, _INDEXED, _TRUE_COLOR = range(4)


@cache
def _known() -> Tree:
    return Tree(tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")))


@dataclass(frozen=True)
class Paint:
    color: str | None = None
    fill: str | None = None
    bold: bool = False
    dim: bool = False
    # The colours of a gradient, in place of `color`.
    stops: tuple[str, ...] = ()

    @property
    def style(self) -> str:
        return style_of(self.color, self.fill, bold=self.bold, dim=self.dim)

    def shaded(self, template: str) -> str:
        return filtered(template, f"gradient({', '.join(map(repr, self.stops))})") if self.stops else template


class Painter:
    def __init__(self, settings: Options) -> None:
        level = settings.count("colorLevel")
        self._level = _INDEXED if level is None or level > _TRUE_COLOR else level
        self._settings = settings
        self._is_powerline = settings.is_on("powerline.enabled")
        if self._is_powerline:
            settings.ignore("overrideBackgroundColor")  # ccstatusline keeps a ribbon's own fills too
        names = [*_known().table("themes"), "custom"]
        name = settings.choice("powerline.theme", names, "custom") if self._is_powerline else "custom"
        pairs = (_known().text(f"themes.{name}.{self._level}") or "").split()
        self._theme = [(_word(color), _word(fill)) for color, fill in (pair.split("/") for pair in pairs)]
        self.line_gradient = self._stops(settings.string("overrideForegroundColor"))

    def definitions(self) -> dict[str, str | int]:
        """For `[colors]`: what the names stand for, where that is not the terminal's own colour."""
        if self._level not in (_INDEXED, _TRUE_COLOR):
            return {}
        shades = {name: _known().items(f"names.{name}")[self._level - _INDEXED] for name in _known().table("names")}
        return {name: shade for name, shade in shades.items() if isinstance(shade, str | int)}

    def paint(self, widget: Widget, turn: int) -> Paint:
        """`turn` counts the widgets before it, for a powerline theme's colours."""
        given = widget.options.string("color", default_color(widget))
        paint = self._paint(given, widget.options)
        if self._theme:
            color, fill = self._theme[turn % len(self._theme)]
            paint = replace(paint, color=color, fill=fill, stops=())
        if widget.options.is_on("preserveColors") and not self._is_powerline:
            paint = replace(paint, color=None, stops=())
        return self.overridden(paint, self._settings.is_on("globalBold"))

    def overridden(self, paint: Paint, bold: bool = False) -> Paint:
        if color := self._color(self._settings.string("overrideForegroundColor")):
            paint = replace(paint, color=color, stops=())
        if not self._is_powerline and (fill := self._color(self._settings.string("overrideBackgroundColor"))):
            paint = replace(paint, fill=fill)
        return replace(paint, bold=paint.bold or bold)

    def along_line(self, start: float, end: float) -> tuple[str, ...]:
        """The stops for the part of the line's gradient between two shares of its length."""
        return tuple(_color_at(self.line_gradient, share) for share in (start, (start + end) / 2, end))

    def _paint(self, given: str, options: Options) -> Paint:
        fill, stops = self._color(options.string("backgroundColor")), self._stops(given)
        color = self._color(given) or (stops[0] if stops else None)
        return Paint(color, fill, options.is_on("bold"), options.is_on("dim"), () if self._is_powerline else stops)

    def _color(self, given: str) -> str | None:
        """None for what ccstatusline does not know either, such as `gray`."""
        if given.startswith("hex:"):
            return hex_color(given.removeprefix("hex:"))
        if match := re.fullmatch(r"ansi256:([0-9]{1,3})", given):
            return f"color({int(match[1])})" if int(match[1]) < 256 else None
        name = re.sub("(?<=.)([A-Z])", r"_\1", given.removeprefix("bg")).lower()
        return name if name in _known().table("names") and self._level != _NO_COLOR else None

    def _stops(self, given: str) -> tuple[str, ...]:
        kind, _, body = given.partition(":")
        if kind != "gradient" or self._level < _INDEXED:
            return ()
        body = str(_known().table("gradients").get(body.strip().lower(), body))
        stops = tuple(filter(None, (hex_color(stop.removeprefix("hex:")) for stop in re.split(r"[-,\s]+", body))))
        return stops if len(stops) > 1 else ()


def _word(color: str) -> str:
    return f"color({color})" if color.isdecimal() else color


def _color_at(stops: tuple[str, ...], share: float) -> str:
    place = share * (len(stops) - 1)
    index = min(int(place), len(stops) - 2)
    shade = Palette({}).exact(("mix", stops[index], stops[index + 1], place - index))
    assert shade is not None
    return f"#{bytes(rgb_of(shade)).hex()}"
