"""Turns spans into tmux's own style syntax, for its status bar."""

from statusline_theme.drawing import COLORLESS
from statusline_theme.drawing.colors import BASIC_COLOR_NAMES, RGB
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span
from statusline_theme.drawing.styles import Style

# These are tmux's names for the attributes, by their SGR codes.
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
_RESET = "#[default]"


def encode(row: list[Span], palette: Palette) -> str:
    """Return a row in tmux's style syntax. What a span leaves unset is the bar's own, and the bar has no links."""
    output = []
    open_style = _RESET
    for text, span_style, _ in row:
        if not text:
            continue
        style = _tmux_style(span_style, palette)
        if style != open_style:
            output.append(style)
            open_style = style
        output.append(escaped(text, style))
    if open_style != _RESET:
        output.append(_RESET)
    return "".join(output)


def _tmux_style(style: Style, palette: Palette) -> str:
    """Return a style as `#[default,bold,fg=red]`, with as much of it as the palette's depth allows."""
    foreground, background, attributes, _ = style
    words = ["default"]
    if palette.depth != "none":
        words += [word for code, word in _ATTRIBUTES.items() if attributes >> code & 1]
    if palette.depth not in ("none", COLORLESS):
        shades = {"fg": palette.resolve(foreground), "bg": palette.resolve(background)}
        words += [f"{side}={_color(shade)}" for side, shade in shades.items() if shade is not None]
    return f"#[{','.join(words)}]"


def escaped(text: str, style: str = _RESET) -> str:
    """Return the text so that tmux shows each `#` in it as it is. `style` is the one in force.

    tmux reads a command's output twice: as a format, and then for styles. Each time `##` becomes `#`, except that
    the first reading leaves alone a run of them that leads into a style. So every `#` is given a style to lead into.
    """
    return text.replace("#", f"##{style}")


def _color(shade: int | RGB) -> str:
    """Return tmux's name for a shade."""
    if not isinstance(shade, int):
        # The digits are in lower case, since `#D` and `#F` are formats.
        return "#" + bytes(shade).hex()
    if shade < 8:
        return BASIC_COLOR_NAMES[shade]
    if shade < 16:
        return "bright" + BASIC_COLOR_NAMES[shade - 8]
    return f"colour{shade}"
