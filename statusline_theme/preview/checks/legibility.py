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
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")


def check_glyphs(node: Node, compiled: Compiled, report: Report) -> None:
    if not isinstance(node.value, str):
        children = node.value.values() if isinstance(node.value, dict) else node.value
        for child in children if isinstance(node.value, dict | list) else ():
            check_glyphs(child, compiled, report)
        return
    if node.path[0] in ("name", "description", "author"):
        return
    for kind, pattern in _UNEVEN_GLYPHS.items():
        if match := re.search(pattern, node.value):
            message = f"terminals disagree on the width of {match[0]} ({kind})"
            report.warn(node, message, "an emoji of one code point is two cells everywhere", match.start())
            break
    if (escape := node.value.find("\x1b")) >= 0:
        report.warn(node, "escape codes are removed", "use the `style` key or filter", escape)
    if compiled.theme["glyphs"] != "nerd" and (match := PRIVATE_USE.search(node.value)):
        report.warn(node, "this glyph needs a patched font", 'set glyphs = "nerd", or use another', match.start())


def check_contrast(compiled: Compiled, report: Report) -> None:
    palette = Palette(compiled.theme["colors"])
    for (foreground, fill, _, _), node, at in compiled.colors.styles:
        if not foreground or (not fill and compiled.theme["look"] != "plain"):
            continue
        ink, ground = palette.resolve(foreground), palette.resolve(fill or "background")
        least = READABLE if fill else VISIBLE
        if ink is None or ground is None or (not fill and is_terminals_own(ink)):
            continue
        if (ratio := contrast(ink, ground)) < least:
            message = f"low contrast: {foreground} on {fill or 'the background'} is {ratio:.1f}:1"
            report.warn(node, message, f"aim for {least}:1 or more", at)
