"""Bundles all that a line is drawn with: its colours, glyphs, look, widths and link policy."""

from statusline_theme.drawing.frame import Frame
from statusline_theme.drawing.links import LinkPolicy
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.ruler import Ruler


class Canvas:
    """A theme's colours and glyphs, on one terminal."""

    def __init__(
        self,
        palette: Palette,
        ruler: Ruler,
        links: LinkPolicy,
        *,
        look: str,
        icons: dict[str, str],
        bars: dict[str, str],
        separator: str,
        joiner: str,
        frame: Frame,
    ) -> None:
        self.palette = palette
        self.ruler = ruler
        self.links = links
        self.look = look
        self.icons = icons
        self.bars = bars
        self.separator = separator
        self.joiner = joiner
        self.frame = frame
