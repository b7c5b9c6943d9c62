"""The style `tui`. Each row of the box is a row of ours, with a wall at the outer end of each side."""

import re
from dataclasses import replace
from itertools import groupby

from statusline_theme import limits
from statusline_theme.customize.importers.claude_powerline.cells import BAR_CELLS, NEEDS, members_of, text_members
from statusline_theme.customize.importers.claude_powerline.settings import Settings
from statusline_theme.customize.importers.line import Entry, LeftOut, Member, Row, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import literal

Cells = list[list[Member]]

# The tool's name for each character of a frame, and ours.
_PIECES = {
    "topLeft": "top_left",
    "topRight": "top_right",
    "bottomLeft": "bottom_left",
    "bottomRight": "bottom_right",
    "horizontal": "edge",
    "vertical": "wall",
    "teeLeft": "left_tee",
    "teeRight": "right_tee",
}
_FRAMES = {
    "rounded": "╭╮╰╯─│├┤",
    "square": "┌┐└┘─│├┤",
    "heavy": "┏┓┗┛━┃┣┫",
    "double": "╔╗╚╝═║╠╣",
    "dashed": "╭╮╰╯┄┊├┤",
    "heavy-dashed": "┏┓┗┛┅┇┣┫",
    "mixed": "┍┑┕┙━│┝┥",
    "ascii": "++++-|++",
    "invisible": " " * 8,
}
_DIVIDER = "---"
# The frame outlasts all that it holds.
_FRAME_PRIORITY = 110
# What stands beside a bar is given this many cells, by the end of its name, so that bars in different rows line up.
_ROOM = {"icon": 1, "label": 7, "context": 4, "five_hour": 4, "week": 4, "tokens": 13, "reset": 13}
_OTHER_ROOM = 20


def box_rows(settings: Settings) -> list[Row]:
    settings.note("The box is as wide as the line; `reserve` in the config narrows it.")
    box, grid = _Box(settings), settings.config.part("display.tui")
    if not (layouts := sorted(grid.parts("breakpoints"), key=lambda layout: layout.count("minWidth") or 0)):
        return [box.border("top", "{model.value}", ""), *box.usual_rows(), box.border("bottom", "", "")]
    top = box.border("top", grid.string("title.left", "{model}"), grid.string("title.right"))
    bottom = box.border("bottom", grid.string("footer.left"), grid.string("footer.right"))
    grids = {layout.count("minWidth") or 0: box.grid_rows(layout) for layout in layouts}
    room = limits.ROWS - 2
    while sum(map(len, grids.values())) > room and len(grids) > 1:
        del grids[min(grids)]
        settings.note(
            f"A theme has at most {limits.ROWS} rows, so the narrowest layouts give way to one that shortens."
        )
    rows = [row for start in grids for row in _between_breakpoints(grids, start)]
    for number in range(room, len(rows)):
        bottom.left.append(LeftOut(f"row {number + 1} of the box", f"a theme has at most {limits.ROWS} rows"))
    return [top, *rows[:room], bottom]


def _between_breakpoints(grids: dict[int, list[Row]], start: int) -> list[Row]:
    """Where the width is unknown, only the widest layout's condition holds."""
    widths = [f"not width < {start}"] * (start > min(grids)) + [f"width < {end}" for end in grids if end > start][:1]
    return [
        replace(row, when=" and ".join(filter(None, [*widths, f"({row.when})" if widths and row.when else row.when])))
        for row in grids[start]
    ]


class _Box:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._grid = grid = settings.config.part("display.tui")
        frame = _FRAMES[grid.choice("box", _FRAMES, "ascii" if settings.is_ascii else "rounded")]
        self._frame = {
            name: grid.string(f"box.{key}", usual) for (key, name), usual in zip(_PIECES.items(), frame, strict=True)
        }
        padding = " " * min(grid.count("padding.horizontal") or 0, 4)
        self._gap = (padding + grid.string("separator.column", "  ") + padding) or " "
        settings.line.separator, settings.line.separator_style = self._gap, "text"

    def border(self, side: str, left_text: str, right_text: str) -> Row:
        left, right, edge = self._title(left_text), self._title(right_text), self._piece("edge")
        return Row(
            [self._piece(f"{side}_left") + left + edge * bool(left)],
            [edge * bool(right) + right + self._piece(f"{side}_right")],
            filler=self._frame["edge"],
        )

    def usual_rows(self) -> list[Row]:
        """Those of a box with no grid."""
        extras = [name for name in ("cacheTimer", "tmux") if self._settings.enabled(name)]
        last = ["version", "thinking", *extras, "metrics.totals", *["env"] * bool(self._settings.enabled("env"))]
        return [
            self._row(["context"], []),
            self._row(["block", "weekly", "session"], ["today", "activity"]),
            self._divider(),
            self._row(["git", "dir.fish"], last),
        ]

    def grid_rows(self, layout: Options) -> list[Row]:
        """The right side starts at the first cell that is aligned there, or that follows the last flexible column."""
        flexible = [at for at, size in enumerate(layout.items("columns")) if str(size).endswith("fr")]
        aligned = [at for at, side in enumerate(layout.items("align")) if side == "right"]
        split = min([*aligned, *[at + 1 for at in flexible[-1:]]], default=None)
        rows = []
        for area in [area.split() for area in layout.items("areas") if isinstance(area, str)]:
            spans = [(name, next(span)[0]) for name, span in groupby(enumerate(area), lambda cell: cell[1])]
            left = [name for name, start in spans if name != "." and (split is None or start < split)]
            right = [name for name, start in spans if name != "." and split is not None and start >= split]
            if left or right:
                rows.append(self._divider() if area == [_DIVIDER] else self._row(left, right))
        return rows

    def _piece(self, name: str) -> list[Member]:
        text = literal(self._frame[name])
        return [Segment(name, [text], priority=_FRAME_PRIORITY, description="Part of the box")] if text.strip() else []

    def _title(self, template: str) -> list[Member]:
        # Every second word is a name in braces.
        words = enumerate(re.split(r"\{([^}]+)\}", template))
        return [member for at, word in words for member in (self._cell(word) if at % 2 else text_members(word))]

    def _cell(self, reference: str) -> list[Member]:
        return members_of(self._settings, reference)

    def _divider(self) -> Row:
        filler = self._grid.string("separator.divider") or self._frame["edge"]
        return Row([*self._piece("left_tee")], [*self._piece("right_tee")], filler=filler)

    def _row(self, left_names: list[str], right_names: list[str]) -> Row:
        names = [name.partition(".")[0] for name in left_names + right_names]
        when = " or ".join(dict.fromkeys(NEEDS[name] for name in names)) if NEEDS.keys() >= set(names) else ""
        cells = self._with_sized_bars([*map(self._cell, left_names + right_names)], len(left_names))
        left, right = cells[: len(left_names)] or [[]], cells[len(left_names) :] or [[]]
        wall = self._piece("wall")
        left[0], right[-1] = wall + left[0], right[-1] + wall
        return Row(_entries(left), _entries(right), when=when)

    def _with_sized_bars(self, cells: Cells, on_the_left: int) -> Cells:
        """The bars share what the rest of the row leaves."""
        segments = [member for cell in cells for member in cell if isinstance(member, Segment)]
        if not (bars := sum(map(_is_bar, segments))):
            return cells
        # Each wall has a space inside it, but one that stands alone on the right has a gap instead.
        walls = 4 if on_the_left < len(cells) else 3
        gaps, joiners = len(cells) - (0 < on_the_left < len(cells)), len(segments) - len(cells)
        taken = walls + gaps * len(self._gap) + joiners + sum(_room(one) for one in segments if not _is_bar(one))
        size = f"[width - {taken}, 10] | max" if bars == 1 else f"[(width - {taken}) // {bars}, 10] | max"

        def sized(member: Member) -> Member:
            if not isinstance(member, Segment) or not member.text:
                return member
            first, *shorter = member.text
            if _is_bar(member):
                return replace(member, text=[first.replace(BAR_CELLS, size), *shorter])
            if member.name.endswith(("context", "five_hour", "week", "tokens", "reset")):
                return replace(member, text=[first.replace(" }}", f" | pad({_room(member)}, 'right') }}}}"), *shorter])
            return member

        return [[*map(sized, cell)] for cell in cells]


def _is_bar(segment: Segment) -> bool:
    return segment.name.endswith("_bar")


def _room(segment: Segment) -> int:
    return next((cells for ending, cells in _ROOM.items() if segment.name.endswith(ending)), _OTHER_ROOM)


def _entries(cells: Cells) -> list[Entry]:
    return [cell[0] if len(cell) == 1 else cell for cell in cells if cell]
