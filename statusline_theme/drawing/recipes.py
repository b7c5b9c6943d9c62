"""The types by which a style names a colour."""

from typing import Literal, TypeAlias

# A colour that `Palette.exact` works out from others. Recipes keep a drawn line independent of its palette, which
# lets the gallery swap palettes under it.
Recipe: TypeAlias = (
    # The colour, adjusted to show on the background.
    tuple[Literal["visible"], "Color"]
    # The colour as a fill.
    | tuple[Literal["fill"], "Color"]
    # A readable colour for text on this fill.
    | tuple[Literal["ink"], "Color"]
    # A share of the way from one colour to another.
    | tuple[Literal["mix"], "Color", "Color", float]
    # The first colour if it has this contrast with the second, a fill, and otherwise a readable one.
    | tuple[Literal["legible"], "Color", "Color", float]
)
# A palette's name for a colour, a literal such as "#ff8800", or a recipe. None is the terminal's default.
Color: TypeAlias = str | Recipe | None
