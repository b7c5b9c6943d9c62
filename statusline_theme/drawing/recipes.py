"""How a style names a colour. A render needs these names only as types."""

from typing import Literal, TypeAlias

# A colour that `Palette.exact` works out from others. Recipes keep a drawn line independent of its palette, which
# lets the gallery swap palettes under it.
Recipe: TypeAlias = (
    tuple[Literal["visible"], "Color"]
    | tuple[Literal["fill"], "Color"]
    | tuple[Literal["ink"], "Color"]
    | tuple[Literal["mix"], "Color", "Color", float]
    | tuple[Literal["legible"], "Color", "Color", float]
)
# A palette's name for a colour, a literal such as "#ff8800", or a recipe. None is the terminal's default.
Color: TypeAlias = str | Recipe | None
