"""A theme's adjustments to its look."""

from typing import TypedDict

from statusline_theme.drawing.styles import Style


class Frame(TypedDict):
    """What a theme sets around its segments: the separators' style, the padding, and a ribbon's arrows and caps."""

    # None stands for the style of the segment before.
    separator_style: Style | None
    # Cells before and after a group. None, here and for the caps, leaves it to the look.
    padding: tuple[int, int] | None
    arrows: str
    start_cap: str | None
    end_cap: str | None
