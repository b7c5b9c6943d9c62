"""Spans in tmux's own style syntax, for its status bar."""

from statusline_theme.drawing import COLORLESS
from statusline_theme.drawing.colors import Shade
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span

# By SGR code.
_ATTRIBUTES = {
    1: "bold",
    2: "dim",
    3: "italics",
    4: "underscore",
    5: "blink",
    7: "reverse",
    9: "strikethrough",
    53: "overline",
}
_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_RESET = "#[default]"


def encode(row: list[Span], palette: Palette) -> str:
    """What a span leaves unset is the bar's own. The bar has no links."""
    output, open_style = [], _RESET
    for text, (foreground, background, attributes, _), _ in [span for span in row if span[0]]:
        words = [word for code, word in _ATTRIBUTES.items() if attributes >> code & 1 and palette.depth != "none"]
        if palette.depth not in ("none", COLORLESS):
            shades = {"fg": palette.resolve(foreground), "bg": palette.resolve(background)}
            words += [f"{side}={_color(shade)}" for side, shade in shades.items() if shade is not None]
        style = f"#[{','.join(['default', *words])}]"
        output += [style] * (style != open_style) + [escaped(text, style)]
        open_style = style
    return "".join(output) + _RESET * (open_style != _RESET)


def escaped(text: str, style: str = _RESET) -> str:
    """tmux reads a command's output twice: as a format, and then for styles. Each time `##` becomes `#`, except that
    the first reading leaves alone a run of them that leads into a style. So every `#` is given a style to lead into.
    """
    return text.replace("#", f"##{style}")


def _color(shade: Shade) -> str:
    if isinstance(shade, int):
        return "bright" * (shade >= 8) + _NAMES[shade % 8] if shade < 16 else f"colour{shade}"
    return "#" + bytes(shade or ()).hex()  # in lower case, since `#D` and `#F` are formats
