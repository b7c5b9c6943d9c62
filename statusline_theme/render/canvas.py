"""Draws one surface of a compiled theme. Everything that shows a line, live or as a preview, comes through here."""

from __future__ import annotations

from statusline_theme import limits
from statusline_theme.render import DEPTHS, ansi
from statusline_theme.render.colors import Palette
from statusline_theme.render.fit import fit_rows
from statusline_theme.render.links import TRUSTED_GROUPS, LinkPolicy, host_of
from statusline_theme.render.looks import look_named
from statusline_theme.render.run import Run
from statusline_theme.render.segments import evaluate_rows, notice_row
from statusline_theme.render.spans import text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from statusline_theme.render.ruler import Ruler
    from statusline_theme.render.segments import Row
    from statusline_theme.render.spans import Span


class Canvas:
    def __init__(
        self,
        theme: dict[str, Any],
        fields: dict[str, Any],
        ruler: Ruler,
        depth: str = "truecolor",
        link_hosts: Iterable[str] = (),
    ) -> None:
        self.depth = depth
        self.scope = {**fields, "vars": theme["vars"], "icons": theme["icons"]}
        own_hosts = [host_of(fields.get(group, {}).get("url")) for group in TRUSTED_GROUPS]
        links = LinkPolicy({*link_hosts, *filter(None, own_hosts)}, theme["addresses"])
        self.run = Run(theme, Palette(theme["colors"], depth), ruler, links)
        self.look = look_named(theme["look"], self.run)
        # As last evaluated, with what the fitting chose.
        self.rows: list[Row] = []

    def draw(
        self,
        width: int | None,
        surface: str = "line",
        most_rows: int = limits.ROWS,
        notice: str | None = None,
        task: dict[str, Any] | None = None,
    ) -> list[list[Span]]:
        """Raises LimitError if the templates ask for too much."""
        self.run.steps_left = limits.TEMPLATE_STEPS
        scope = {**self.scope, "width": width, "task": task}
        self.rows = evaluate_rows(self.run, self.run.theme["surfaces"][surface]["rows"], scope)
        if notice and most_rows > 1:
            lines = fit_rows(self.rows, self.look, width, most_rows - 1)
            return lines + fit_rows([notice_row(self.run, notice)], self.look, width)
        rows = [notice_row(self.run, notice), *self.rows] if notice else self.rows
        return fit_rows(rows, self.look, width, most_rows)

    def encode(self, row: list[Span], links: bool = True, most_characters: int | None = None) -> str:
        """The row with its escape codes. Where a host counts those, links go first, then depth, then text."""
        text = ansi.encode(row, self.run.palette, self.depth, links)
        if self.depth != "none" and text.startswith(" "):
            text = ansi.RESET + text  # Claude Code trims leading spaces unless a code comes first
        if most_characters is None or len(text) <= most_characters:
            return text
        cheaper = DEPTHS[: DEPTHS.index(self.depth) + 1] if self.depth in DEPTHS else ("none", self.depth)
        for depth in reversed(cheaper):
            text = ansi.encode(row, Palette(self.run.theme["colors"], depth), depth, links=False)
            if len(text) <= most_characters:
                return text
        whole = text_of(row)
        return self.run.ruler.cut(whole, self.run.ruler.width(whole[:most_characters]) - 2)[:most_characters]
