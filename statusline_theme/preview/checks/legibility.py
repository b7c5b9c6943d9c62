"""Warns of glyphs and colours that a terminal will not show well."""

import re

from statusline_theme.drawing.colors import READABLE, VISIBLE, contrast, is_terminals_own
from statusline_theme.drawing.palette import Palette
from statusline_theme.preview.checks.report import Report
from statusline_theme.theme.compile import Compiled
from statusline_theme.userfiles.tree import Node

_UNEVEN_GLYPHS = {
    "a joined emoji": "\\S\ufe0f?[\U0001f3fb-\U0001f3ff]?(?:\u200d[\u2190-\U0001faff]\ufe0f?)+",
    "an emoji with a variation selector": "\\S[\ufe0e\ufe0f]",
    "an emoji with a skin tone": "\\S[\U0001f3fb-\U0001f3ff]",
    "a flag": "[\U0001f1e6-\U0001f1ff]{2}",
}
# Patched fonts, such as the Nerd Fonts, put their icons at these code points.
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")


def check_glyphs(node: Node, compiled: Compiled, report: Report) -> None:
    """Warn of emoji of uncertain width, escape codes and glyphs of a patched font, in all the texts under a node."""
    if isinstance(node.value, dict):
        for child in node.value.values():
            check_glyphs(child, compiled, report)
    elif isinstance(node.value, list):
        for child in node.value:
            check_glyphs(child, compiled, report)
    elif isinstance(node.value, str) and node.path[0] not in ("name", "description", "author"):
        _check_glyphs_in_text(node, compiled, report)


def _check_glyphs_in_text(node: Node, compiled: Compiled, report: Report) -> None:
    """Warn of an emoji of uncertain width, an escape code or a patched font's glyph in one text."""
    for kind, pattern in _UNEVEN_GLYPHS.items():
        if match := re.search(pattern, node.value):
            message = f"terminals disagree on the width of {match[0]} ({kind})"
            report.warn(node, message, "an emoji of one code point is two cells everywhere", match.start())
            break
    if "\x1b" in node.value:
        report.warn(node, "escape codes are removed", "use the `style` key or filter", node.value.index("\x1b"))
    icon = PRIVATE_USE.search(node.value)
    if icon and compiled.theme["glyphs"] != "nerd":
        report.warn(node, "this glyph needs a patched font", 'set glyphs = "nerd", or use another', icon.start())


def check_contrast(compiled: Compiled, report: Report) -> None:
    """Warn of each style whose text has too little contrast with its fill, or with the palette's background."""
    palette = Palette(compiled.theme["colors"])
    for (foreground, fill, _, _), node, at in compiled.colors.styles:
        # In a look that fills, a colour without a fill is not drawn on the background.
        if not foreground or (not fill and compiled.theme["look"] != "plain"):
            continue
        ink = palette.resolve(foreground)
        ground = palette.resolve(fill or "background")
        if ink is None or ground is None or (not fill and is_terminals_own(ink)):
            continue
        ratio = contrast(ink, ground)
        least = READABLE if fill else VISIBLE
        if ratio < least:
            message = f"low contrast: {foreground} on {fill or 'the background'} is {ratio:.1f}:1"
            report.warn(node, message, f"aim for {least}:1 or more", at)
