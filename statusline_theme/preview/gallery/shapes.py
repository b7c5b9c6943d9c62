"""Characters that are drawn as shapes, so that they fill their cell exactly and need no particular font.

Each is an SVG element in a cell 10 wide and 20 high, painted in the current colour.
"""

from statusline_theme.preview.checks.legibility import PRIVATE_USE


def _solid(path: str, opacity: float = 1) -> str:
    """Return an SVG element that fills a path."""
    opacity_attribute = f' opacity="{opacity}"' if opacity < 1 else ""
    return f'<path d="{path}" fill="currentColor"{opacity_attribute}/>'


def _outline(path: str) -> str:
    """Return an SVG element that strokes a path, with round ends."""
    return f'<path d="{path}" fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"/>'


def _hairline(path: str) -> str:
    """Return an SVG element that strokes a path one pixel wide at any size.

    A thinner line with crisp edges would vanish.
    """
    return f'<path d="{path}" fill="none" stroke="currentColor" vector-effect="non-scaling-stroke"/>'


def _ring(x: float, y: float, radius: float) -> str:
    """Return the SVG path of a circle around a point."""
    return f"M{x - radius:g} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"


_FULL = "M0 0h10v20H0z"
_BLOCKS = {
    **{block: _solid(f"M0 0h{1.25 * (8 - index)}v20H0z") for index, block in enumerate("█▉▊▋▌▍▎▏")},
    **{block: _solid(f"M0 20h10v{-2.5 * (index + 1)}H0z") for index, block in enumerate("▁▂▃▄▅▆▇")},
    **{block: _solid(_FULL, (index + 1) / 4) for index, block in enumerate("░▒▓")},
    "▐": _solid("M5 0h5v20H5z"),
    "━": _solid("M0 8.5h10v3H0z"),
    "╸": _solid("M0 8.5h5v3H0z") + _hairline("M5 10h5"),
    "─": _hairline("M0 10h10"),
    "│": _hairline("M5 0v20"),
    "┃": _solid("M3.5 0h3v20h-3z"),
    "▀": _solid("M0 0h10v10H0z"),
    "▔": _solid("M0 0h10v2.5H0z"),
    "▕": _solid("M8.75 0H10v20H8.75z"),
    "╺": _solid("M5 8.5h5v3H5z"),
    "┌": _hairline("M10 10H5v10"),
    "┐": _hairline("M0 10h5v10"),
    "└": _hairline("M5 0v10h5"),
    "┘": _hairline("M5 0v10H0"),
    "├": _hairline("M5 0v20M5 10h5"),
    "┤": _hairline("M5 0v20M0 10h5"),
    "╭": _hairline("M5 20v-5a5 5 0 0 1 5-5"),
    "╮": _hairline("M5 20v-5a5 5 0 0 0-5-5"),
    "╰": _hairline("M5 0v5a5 5 0 0 0 5 5"),
    "╯": _hairline("M5 0v5a5 5 0 0 1-5 5"),
}
# A solid edge reaches a little into the fill that it ends, or a seam would show in a scaled picture.
_EDGES = {
    "↻": _outline("M8.6 11.5a3.7 3.7 0 1 1-1.3-3.4M7.8 5.2v3.2H4.6"),
    "\ue0b0": _solid("M-.5 0H0l10 10L0 20h-.5z"),
    "\ue0b1": _outline("M1 1l8 9-8 9"),
    "\ue0b2": _solid("M10.5 0H10L0 10l10 10h.5z"),
    "\ue0b3": _outline("M9 1l-8 9 8 9"),
    "\ue0b4": _solid("M-.5 0H0a10 10 0 0 1 0 20h-.5z"),
    "\ue0b6": _solid("M10.5 0H10a10 10 0 0 0 0 20h.5z"),
    **dict.fromkeys("\ue0bc◤", _solid("M-.5 0H10L0 20h-.5z")),
    **dict.fromkeys("\ue0ba◢", _solid("M10 0h.5v20H0z")),
    **dict.fromkeys("\ue0bb╱", _outline("M9 1L1 19")),
}
# These sketches stand in for the Nerd Font icons of the bundled glyph set.
_ICONS = {
    "\uf2db": _outline("M2.5 7.5h5v5h-5zM4 5.5v2M6 5.5v2M4 12.5v2M6 12.5v2M.5 9h2M.5 11h2M7.5 9h2M7.5 11h2"),
    "\uf07b": _solid("M0 6h4l1 1.5h5V14H0z"),
    "\ue0a0": _outline(
        f"M2.5 6.5v7M7.5 9c0 3-5 1.5-5 4.5{_ring(2.5, 5, 1.3)}{_ring(7.5, 7.5, 1.3)}{_ring(2.5, 15, 1.3)}"
    ),
    "\uf417": _outline(f"M.5 10h2M7.5 10h2{_ring(5, 10, 2.3)}"),
    "\uf1bb": _solid("M5 4.5L9.5 13H6v2.5H4V13H.5z"),
    "\uf407": _outline(f"M2 7.5v5M8 12.5V6H5.5{_ring(2, 6, 1.3)}{_ring(2, 14, 1.3)}{_ring(8, 14, 1.3)}"),
    "\uf200": _solid("M4.5 6v4.5H9A4.5 4.5 0 1 1 4.5 6zM5.5 5A4.5 4.5 0 0 1 10 9.5H5.5z"),
    "\uf252": _outline("M1.5 5.5h7l-7 9h7z"),
    "\uf0d6": _outline(f"M.5 7h9v6h-9z{_ring(5, 10, 1.3)}"),
    "\uf1c0": _solid("M1 5.5h8V8H1zM1 8.8h8v2.5H1zM1 12h8v2.5H1z"),
    "\uf017": _outline(f"M5 7.5V10h2{_ring(5, 10, 4.3)}"),
    "\uf440": _outline("M2 8.5h6M5 5.5v6M2 14h6"),
    "\uf040": _solid("M1 14.5l.6-2.8L7.5 5.8l2.2 2.2-5.9 5.9z"),
    "\uf0e4": _outline("M1.3 13.5a4.5 4.5 0 1 1 7.4 0zM5 11.5l2-3"),
    "\uf0ad": _solid("M.5 13l4-4a3 3 0 0 1 3.8-3.4L6.7 7.2l1.3 1.3 1.7-1.6A3 3 0 0 1 6 10.6l-4 4z"),
    "\uf0ae": _outline("M.5 7l1 1 1.5-2M5 7h4.5M.5 12.5l1 1 1.5-2M5 12.5h4.5"),
    "\uf02b": _outline(f"M.5 6h4l5 5-4 4-5-5z{_ring(2.8, 8.3, 0.3)}"),
    "\uf0ee": _outline(
        "M2.5 13a2.3 2.3 0 0 1-.3-4.5a3 3 0 0 1 5.7.3a2.2 2.2 0 0 1-.3 4.2M5 15v-5M3.5 11.5L5 10l1.5 1.5"
    ),
    "\uf0c5": _outline("M3.5 5.5h5.5v7H3.5zM1 8v7h5.5"),
    "\uf013": _outline(
        f"M5 5.5v1.5M5 13v1.5M1 7.7l1.4.8M7.6 11.5l1.4.8M1 12.3l1.4-.8M7.6 8.5L9 7.7{_ring(5, 10, 2.8)}"
    ),
    "\uf073": _outline("M1 6.5h8v8H1zM1 9h8M3 5v2M7 5v2"),
    "\uf0f3": _solid("M.5 13c2-1.5.5-7.5 4.5-7.5s2.5 6 4.5 7.5zM3.8 13.7h2.4a1.2 1.2 0 0 1-2.4 0z"),
    "\uf0c0": _solid(f"{_ring(3, 8, 1.7)}{_ring(7.2, 8, 1.7)}M0 14c0-5 10-5 10 0z"),
    "\uf0c2": _solid("M2.5 13.5a2.4 2.4 0 0 1-.3-4.8a3 3 0 0 1 5.7.3a2.3 2.3 0 0 1-.3 4.5z"),
    "\uf023": _solid("M1.5 9.5h7v5h-7z") + _outline("M3 9.5V8a2 2 0 0 1 4 0v1.5"),
    "\uf0f4": _solid("M1 7h6v5.5H1zM0 13.3h9v1H0z") + _outline("M7 7.5a2 1.7 0 0 1 0 3.4"),
    "\uf256": _outline("M2 8v4c0 4 6 4 6 0V7M4 10V5.5M6 10V5.5"),
    "\uf0e7": _solid("M6.5 4L2 11h2.7l-1.2 5L8 9H5.3z"),
    "\uf071": _outline("M5 5.5l4.5 8.5h-9zM5 9v2.5"),
}
_ANY_ICON = _solid("M5 6l4 4-4 4-4-4z")
_SHAPES = _BLOCKS | _EDGES | _ICONS


def shape_of(grapheme: str) -> str | None:
    """Return the SVG that draws a character, or None if a font is to draw it. An unknown icon gets a diamond."""
    if grapheme in _SHAPES:
        return _SHAPES[grapheme]
    return _ANY_ICON if PRIVATE_USE.match(grapheme) else None


def is_block(grapheme: str) -> bool:
    """Whether a character is a block or a box's line, whose edges must meet its neighbours' without a seam."""
    return grapheme in _BLOCKS


def is_sketch(grapheme: str) -> bool:
    """Whether a character's shape only stands in for an icon of a Nerd Font."""
    return grapheme not in _EDGES and bool(PRIVATE_USE.match(grapheme))


def stretches(grapheme: str) -> bool:
    """Whether a run of this character looks the same as one of them made wider."""
    return grapheme in "█▁▂▃▄▅▆▇░▒▓━─▀▔"
