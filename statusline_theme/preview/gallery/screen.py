"""The stand-in terminal that the pictures and the page show: its colours, and how text lies on its cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from statusline_theme.drawing.colors import Shade, rgb_of
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.styles import ATTRIBUTES

FONTS = "ui-monospace, 'SF Mono', Menlo, 'Cascadia Mono', Consolas, 'DejaVu Sans Mono', monospace"


def hex_of(shade: Shade) -> str:
    """Return a colour as `#rrggbb`."""
    assert shade is not None
    return "#" + bytes(rgb_of(shade)).hex()


@dataclass(frozen=True)
class Scheme:
    """A terminal's own colours, in CSS: its background, its text, and the 16 ANSI colours."""

    background: str
    foreground: str
    ansi: list[str]

    def css(self, shade: Shade, default: str) -> str:
        """Return the CSS colour in which this terminal shows a shade, or `default` if there is no shade."""
        if shade is None:
            return default
        if isinstance(shade, int) and shade < 16:
            return self.ansi[shade]
        return hex_of(shade)


SCHEMES = {
    "dark": Scheme(
        "#16181d",
        "#d5d8de",
        [
            "#000000",
            "#e5484d",
            "#2fbf84",
            "#e0b73a",
            "#4a8fe7",
            "#c466d1",
            "#2bb3cf",
            "#d5d8de",
            "#747a86",
            "#f16c6c",
            "#4fd69c",
            "#f2d264",
            "#6ea8f2",
            "#d98ae3",
            "#55cbe3",
            "#ffffff",
        ],
    ),
    "light": Scheme(
        "#fcfcfa",
        "#24272e",
        [
            "#000000",
            "#c62f35",
            "#1a9150",
            "#ad7c00",
            "#1f5fc4",
            "#a032b0",
            "#0c8ca6",
            "#c9ccd2",
            "#6c727e",
            "#e5484d",
            "#25a862",
            "#c49000",
            "#4a8fe7",
            "#c466d1",
            "#1aa3bf",
            "#ffffff",
        ],
    ),
}


# A host that greys text without a colour uses these, as Claude Code does in its dark and its light theme.
HOST_GREYS = {"dark": "#a8a8a8", "light": "#5f5f5f"}


def split_into_runs(text: str, ruler: Ruler) -> Iterator[tuple[str, int, int]]:
    """Yield a text's runs, each with its cells and how often it repeats.

    A run is a stretch of ASCII, or one other character, since only ASCII is one cell a character in every font.
    """
    for is_ascii, graphemes in groupby(ruler.graphemes(text), key=lambda grapheme: grapheme[0].isascii()):
        if is_ascii:
            word = "".join(grapheme for grapheme, _ in graphemes)
            yield word, len(word), 1
        else:
            for (grapheme, cells), repeats in groupby(graphemes):
                yield grapheme, cells, len(list(repeats))


def attribute_names(bits: int) -> list[str]:
    """Return the names of the attributes, such as `bold`, whose bits are set in a style."""
    return [name for name, code in ATTRIBUTES.items() if bits >> code & 1]
