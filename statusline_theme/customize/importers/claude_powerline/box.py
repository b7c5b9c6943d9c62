"""Makes the box of the style `tui`. Each of its rows is a row of ours, with a wall at the outer end of each side."""

import re
from dataclasses import replace

from statusline_theme import limits
from statusline_theme.customize.importers.claude_powerline.cells import BAR_CELLS, SHOW_WHEN, members_of, text_members
from statusline_theme.customize.importers.claude_powerline.settings import Settings
from statusline_theme.customize.importers.line import LeftOut, Member, Row, Segment, row_items
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import literal

Cells = list[list[Member]]

# The keys are the tool's names for the characters of a frame, and the values are ours.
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
# Each frame has its characters in the order of `_PIECES`.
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
    """Return all rows of the box, from its top border to its bottom one."""
    settings.note("The box is as wide as the line; `reserve` in the config narrows it.")
    box = _Box(settings)
    grid = settings.config.part("display.tui")
    layouts = sorted(grid.parts("breakpoints"), key=_min_width)
    if not layouts:
        return [box.border("top", "{model.value}", ""), *box.usual_rows(), box.border("bottom", "", "")]
    top = box.border("top", grid.string("title.left", "{model}"), grid.string("title.right"))
    bottom = box.border("bottom", grid.string("footer.left"), grid.string("footer.right"))
    grids = {_min_width(layout): box.grid_rows(layout) for layout in layouts}

    # The two borders count towards a theme's rows.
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


def _min_width(layout: Options) -> int:
    """Return the width from which a breakpoint's layout applies."""
    return layout.count("minWidth") or 0


def _between_breakpoints(grids: dict[int, list[Row]], start: int) -> list[Row]:
    """Return the rows of the layout for the width `start`, set to show only from there up to the next breakpoint.

    Where the width is unknown, only the widest layout's condition holds.
    """
    bounds = []
    if start > min(grids):
        bounds.append(f"not width < {start}")
    wider = [width for width in grids if width > start]
    if wider:
        bounds.append(f"width < {min(wider)}")
    if not bounds:
        return grids[start]
    in_range = " and ".join(bounds)
    return [replace(row, when=f"{in_range} and ({row.when})" if row.when else in_range) for row in grids[start]]


class _Box:
    """Makes the rows of a box in the frame and with the spacing that the config asks for."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        grid = settings.config.part("display.tui")
        self._grid = grid
        frame = _FRAMES[grid.choice("box", _FRAMES, "ascii" if settings.is_ascii else "rounded")]
        self._frame = {
            name: grid.string(f"box.{key}", usual) for (key, name), usual in zip(_PIECES.items(), frame, strict=True)
        }
        padding = " " * min(grid.count("padding.horizontal") or 0, 4)
        self._gap = (padding + grid.string("separator.column", "  ") + padding) or " "
        settings.line.separator = self._gap
        settings.line.separator_style = "text"

    def border(self, side: str, left_text: str, right_text: str) -> Row:
        """Return the `top` or `bottom` border, with a title beside each corner."""
        left = self._title(left_text)
        right = self._title(right_text)
        edge = self._piece("edge")
        if left:
            left = left + edge
        if right:
            right = edge + right
        return Row(
            [self._piece(f"{side}_left") + left],
            [right + self._piece(f"{side}_right")],
            filler=self._frame["edge"],
        )

    def usual_rows(self) -> list[Row]:
        """Return the rows that the tool shows inside a box whose config has no grid."""
        extras = [name for name in ("cacheTimer", "tmux") if self._settings.enabled_options(name)]
        last = ["version", "thinking", *extras, "metrics.totals"]
        if self._settings.enabled_options("env"):
            last.append("env")
        return [
            self._row(["context"], []),
            self._row(["block", "weekly", "session"], ["today", "activity"]),
            self._divider(),
            self._row(["git", "dir.fish"], last),
        ]

    def grid_rows(self, layout: Options) -> list[Row]:
        """Return a row for each of the `areas` in one breakpoint's layout."""
        right_start = _first_right_column(layout)
        areas = [area.split() for area in layout.items("areas") if isinstance(area, str)]
        rows = []
        for area in areas:
            left: list[str] = []
            right: list[str] = []
            for column, name in enumerate(area):
                # A dot is an empty cell, and a repeated name is one cell that spans several columns.
                if name == "." or (column > 0 and name == area[column - 1]):
                    continue
                if right_start is not None and column >= right_start:
                    right.append(name)
                else:
                    left.append(name)
            if area == [_DIVIDER]:
                rows.append(self._divider())
            elif left or right:
                rows.append(self._row(left, right))
        return rows

    def _piece(self, name: str) -> list[Member]:
        """Return the segment for one character of the frame, as a list that is empty if the character is blank."""
        text = literal(self._frame[name])
        return [Segment(name, [text], priority=_FRAME_PRIORITY, description="Part of the box")] if text.strip() else []

    def _title(self, template: str) -> list[Member]:
        """Return the members of a title, which is text with references in braces, such as `on {git.branch}`."""
        members: list[Member] = []
        for index, word in enumerate(re.split(r"\{([^}]+)\}", template)):
            # Every second word is what stood in braces.
            members += self._cell(word) if index % 2 else text_members(word)
        return members

    def _cell(self, reference: str) -> list[Member]:
        """Return the members that a reference such as `git.branch` stands for."""
        return members_of(self._settings, reference)

    def _divider(self) -> Row:
        """Return the row that draws a line across the box."""
        filler = self._grid.string("separator.divider") or self._frame["edge"]
        return Row([*self._piece("left_tee")], [*self._piece("right_tee")], filler=filler)

    def _row(self, left_names: list[str], right_names: list[str]) -> Row:
        """Return a row of these cells between two walls. It hides while none of its cells has anything to show."""
        references = left_names + right_names
        names = [reference.partition(".")[0] for reference in references]
        when = ""
        if all(name in SHOW_WHEN for name in names):
            when = " or ".join(dict.fromkeys(SHOW_WHEN[name] for name in names))
        cells = [self._cell(reference) for reference in references]
        cells = self._with_sized_bars(cells, len(left_names))
        # A side without cells still needs one for its wall.
        left = cells[: len(left_names)] or [[]]
        right = cells[len(left_names) :] or [[]]
        wall = self._piece("wall")
        left[0] = wall + left[0]
        right[-1] = right[-1] + wall
        return Row(row_items(left), row_items(right), when=when)

    def _with_sized_bars(self, cells: Cells, on_the_left: int) -> Cells:
        """Return a row's cells with their bars sized to share the width that the rest of the row leaves."""
        segments = [member for cell in cells for member in cell if isinstance(member, Segment)]
        others = [segment for segment in segments if not _is_bar(segment)]
        bars = len(segments) - len(others)
        if not bars:
            return cells
        # Each wall has a space inside it, but one that stands alone on the right has a gap instead.
        walls = 4 if on_the_left < len(cells) else 3
        has_both_sides = 0 < on_the_left < len(cells)
        gaps = len(cells) - 1 if has_both_sides else len(cells)
        joiners = len(segments) - len(cells)
        taken = walls + gaps * len(self._gap) + joiners + sum(_room(segment) for segment in others)
        size = f"[width - {taken}, 10] | max" if bars == 1 else f"[(width - {taken}) // {bars}, 10] | max"
        return [[_sized(member, size) for member in cell] for cell in cells]


def _first_right_column(layout: Options) -> int | None:
    """Return the column at which a layout's right side starts, or None if it has no right side.

    That is the first column that is aligned to the right, or that follows the last flexible column.
    """
    flexible = [column for column, size in enumerate(layout.items("columns")) if str(size).endswith("fr")]
    starts = [column for column, side in enumerate(layout.items("align")) if side == "right"]
    if flexible:
        starts.append(flexible[-1] + 1)
    return min(starts, default=None)


def _sized(member: Member, bar_size: str) -> Member:
    """Return a member whose longest form has a known width: a bar gets `bar_size` cells, and a figure is padded."""
    if not isinstance(member, Segment) or not member.text:
        return member
    first, *shorter = member.text
    if _is_bar(member):
        first = first.replace(BAR_CELLS, bar_size)
    elif member.name.endswith(("context", "five_hour", "week", "tokens", "reset")):
        first = first.replace(" }}", f" | pad({_room(member)}, 'right') }}}}")
    return replace(member, text=[first, *shorter])


def _is_bar(segment: Segment) -> bool:
    """Whether the segment draws a bar, as its name tells."""
    return segment.name.endswith("_bar")


def _room(segment: Segment) -> int:
    """Return how many cells to allow for a segment that shares its row with a bar."""
    return next((cells for ending, cells in _ROOM.items() if segment.name.endswith(ending)), _OTHER_ROOM)
