"""Holds a finished drawing, and gives it in the formats that hosts take."""

import copy
import json
from typing import Self

from statusline_theme.drawing import DEPTHS, Format, ansi, codex_tree, host_grey, span_json, tmux
from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.segments import Row
from statusline_theme.drawing.spans import Span, spans_of, text_of


class Drawing:
    """The fitted rows of one render, as spans that can be put into any output format."""

    def __init__(self, canvas: Canvas, host_greys_text: bool = False) -> None:
        self.canvas = canvas
        self._host_greys_text = host_greys_text
        # These are the rows that show on the screen.
        self.lines: list[list[Span]] = []
        # For subagents, the task that each of those lines is about.
        self.task_ids: list[str] = []
        # The theme's rows as evaluated, with what the fitting chose. For subagents, those of the last task.
        self.rows: list[Row] = []

    def plain(self) -> list[str]:
        """Return the rows as text without styles."""
        return [text_of(line) for line in self.lines]

    def encoded(self, links: bool, most_characters: int | None = None) -> list[str]:
        """Return the rows with ANSI escape codes. `most_characters` is for a host that limits a row, codes and all."""
        return [self._encoded(line, links, most_characters) for line in self._lines_to_send()]

    def as_shown(self, grey: str | None) -> Self:
        """Return a copy for a preview, in which text is in the colour `grey` wherever the host will make it so."""
        shown = copy.copy(self)
        if grey:
            shown.lines = [host_grey.painted_grey(line, self.canvas.palette, grey) for line in self._lines_to_send()]
        return shown

    def _lines_to_send(self) -> list[list[Span]]:
        """Return the rows with the colours that the host is to get."""
        if not self._host_greys_text:
            return self.lines
        return [host_grey.with_muted_left_to_host(line, self.canvas.palette) for line in self.lines]

    def for_tmux(self) -> list[str]:
        """Return the rows in tmux's own style syntax."""
        return [tmux.encode(line, self.canvas.palette) for line in self.lines]

    def as_json(self, links: bool) -> list[str]:
        """Return one line of JSON that holds every row's spans."""
        return [span_json.encode(self.lines, self.canvas.palette, links)]

    def for_codex(self, links: bool) -> list[str]:
        """Return one line of JSON that holds the rows as a tree for Codex CLI."""
        return [codex_tree.encode(self.lines, self.canvas.palette, links)]

    def as_task_answers(self, links: bool) -> list[str]:
        """Return one line of JSON for each subagent, with its id and its row."""
        answers = zip(self.task_ids, self.encoded(links), strict=True)
        return [json.dumps({"id": task_id, "content": row}) for task_id, row in answers]

    def _encoded(self, line: list[Span], links: bool, most_characters: int | None) -> str:
        """Encode one row. To stay within `most_characters` it gives up links, then colour depth, then text."""
        palette = self.canvas.palette
        text = ansi.encode(line, palette, links)
        if palette.depth != "none" and text.startswith(" "):
            # Claude Code trims leading spaces unless a code comes first.
            text = ansi.RESET + text
        if most_characters is None or len(text) <= most_characters:
            return text
        cheaper = DEPTHS[: DEPTHS.index(palette.depth) + 1] if palette.depth in DEPTHS else ("none", palette.depth)
        for depth in reversed(cheaper):
            text = ansi.encode(line, palette.at_depth(depth), links=False)
            if len(text) <= most_characters:
                return text
        ruler = self.canvas.ruler
        whole = text_of(line)
        return ruler.cut(whole, ruler.width(whole[:most_characters]) - 2)[:most_characters]


def plain_rows_as(output_format: Format, rows: list[str]) -> list[str]:
    """Return the lines to print for rows of plain text that no theme has drawn, such as a notice."""
    if output_format == "tmux":
        return [tmux.escaped(row) for row in rows[:1]]
    if output_format == "ansi":
        return rows
    encode = codex_tree.encode if output_format == "codex" else span_json.encode
    return [encode([spans_of(row) for row in rows], Palette({}), False)]
