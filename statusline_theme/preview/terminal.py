"""Previews as rows of text with escape codes."""

from collections.abc import Iterator
from typing import Any

from statusline_theme.errors import UserError
from statusline_theme.limits import LimitError
from statusline_theme.pipeline.compiling import place_of
from statusline_theme.pipeline.settings import Settings
from statusline_theme.preview.scenarios import Scenario
from statusline_theme.render.canvas import Canvas
from statusline_theme.render.ruler import Ruler
from statusline_theme.render.spans import Span

_NARROWER = (80, 60, 40, 20)


class Previewer:
    def __init__(self, settings: Settings, depth: str) -> None:
        self._settings = settings
        self._depth = depth
        self.ruler = Ruler(settings["ambiguous_width"])

    def draw(self, theme: dict[str, Any], scenario: Scenario, width: int | None) -> tuple[Canvas, list[list[Span]]]:
        granted = {"env": self._settings["env"], "command": self._settings["commands"]} if scenario.is_sample else {}
        stand_ins = {group: {name: f"<{name}>" for name in names} for group, names in granted.items()}
        canvas = Canvas(theme, scenario.fields | stand_ins, self.ruler, self._depth, self._settings["link_hosts"])
        try:
            return canvas, scenario.draw(canvas, width)
        except LimitError as error:
            raise UserError(f"{place_of(error.args[1])}: {error.args[0]}") from None

    def rows(self, theme: dict[str, Any], scenario: Scenario, width: int | None) -> list[str]:
        canvas, rows = self.draw(theme, scenario, width)
        return [canvas.encode(row, self._settings["links"]) for row in rows]


def views(chosen: list[Scenario], widths: list[int], terminal: int, tour: bool) -> Iterator[tuple[Scenario, int]]:
    """Each scenario at each width. Left to us, a tour narrows only its first scenario."""
    narrowing = [terminal, *(width for width in _NARROWER if width < terminal)]
    for index, scenario in enumerate(chosen):
        for width in widths or ([terminal] if tour and index else narrowing):
            yield scenario, width
