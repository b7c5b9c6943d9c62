"""Turns spans into the tree that Codex CLI reads from a status line provider.

One invalid tree turns Codex's footer off until the user chooses the provider again. So whatever the spans are, the tree
has only documented nodes and props, and stays within Codex's limits.
"""

import json
import re
from dataclasses import dataclass, replace
from itertools import groupby

from statusline_theme.drawing import COLORLESS, DEPTHS
from statusline_theme.drawing.colors import BASIC_COLOR_NAMES, Shade, rgb_of
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.recipes import Color
from statusline_theme.drawing.spans import SPACER, Span, clean
from statusline_theme.drawing.styles import ATTRIBUTES, Style
from statusline_theme.values import Value

Node = dict[str, Value]

# Codex's limits. A string counts as a node.
_MOST_NODES = 256
_MOST_BYTES = 64 * 1024
# At four bytes each, three rows of this many characters are within Codex's 16 KiB of text.
_MOST_ROWS = 3
_MOST_CHARACTERS = 1300
# Codex has no dim text and no bright black, so this grey stands for both. It can be read on dark and on light.
_GREY = "#808080"
# The normal blue is too dark to read in many terminals, so this one is sent as its typical value.
_BRIGHT_BLUE = 12
# Codex refuses an address that it cannot parse. This allows only plain host names, so no punycode and no numbers.
_SAFE_URL = re.compile(
    r"https://(?:(?!xn--)[a-z0-9-]+\.)*(?!xn--)[a-z][a-z0-9-]*(?::[1-5]?\d{1,4})?(?:[/?#][!-~]*)?", re.I | re.A
)


@dataclass(frozen=True)
class _Appearance:
    """How a run of text looks, in Codex's terms."""

    color: str | None = None
    background: str | None = None
    bold: bool = False
    italic: bool = False
    underline: bool = False
    link: str | None = None


# A run is text of one appearance. None stands for the spacer between a row's two sides.
_Run = tuple[str, _Appearance] | None


def encode(rows: list[list[Span]], palette: Palette, links: bool) -> str:
    """Return the rows' tree as JSON. To stay within the limits it gives up links, then colour depth, then all style."""
    rows = rows[:_MOST_ROWS]
    lower_depths = DEPTHS[: DEPTHS.index(palette.depth)] if palette.depth in DEPTHS else ("none",)
    attempts = [(palette, links), (palette, False), *[(palette.at_depth(depth), False) for depth in lower_depths[::-1]]]
    for reduced_palette, with_links in attempts:
        lines: list[Value] = [_line(_runs(row, reduced_palette, with_links)) for row in rows]
        tree = _node("col", {"gap": 0}, lines) if lines else None
        text = json.dumps(tree, ensure_ascii=False, separators=(",", ":"))
        if _count_nodes(tree) <= _MOST_NODES and len(text.encode()) <= _MOST_BYTES:
            break
    # The last attempt has no styles, and so at most a few nodes in each row.
    return text


def _runs(row: list[Span], palette: Palette, links: bool) -> list[_Run]:
    """Return a row's text as runs, joining the spans that look alike."""
    runs: list[_Run] = []
    characters_left = _MOST_CHARACTERS
    for span in row:
        whole_text, style, link = span
        text = clean(whole_text[:characters_left])
        characters_left -= len(text)
        if not text:
            continue
        appearance = _appearance(style, palette, link if links else None)
        last = runs[-1] if runs else None
        if last and _can_continue(last[1], text, appearance):
            runs[-1] = last[0] + text, last[1]
        else:
            runs.append((text, appearance))
        if span is SPACER:
            runs.append(None)
    return runs


def _can_continue(before: _Appearance, text: str, appearance: _Appearance) -> bool:
    """Whether text would look right in the appearance of the run before it. Spaces show no colour of their own."""
    if text.isspace() and not appearance.underline and not appearance.link:
        appearance = replace(appearance, color=before.color, bold=before.bold, italic=before.italic)
    return appearance == before


def _appearance(style: Style, palette: Palette, link: str | None) -> _Appearance:
    """Return the nearest appearance that Codex has to a style."""
    if palette.depth == "none":
        return _Appearance()
    foreground, background, bits, _ = style
    attributes = {name for name, code in ATTRIBUTES.items() if bits >> code & 1}
    if "reverse" in attributes:
        # Codex cannot name the terminal's own two colours, so a reversed span gets a fill and an ink to go with it.
        fill: Color = ("fill", foreground)
        ink: Color = ("ink", fill)
        foreground = background or ink
        background = fill
    has_colors = palette.depth != COLORLESS
    color = _color(palette.resolve(foreground)) if has_colors else None
    return _Appearance(
        color=color or (_GREY if has_colors and "dim" in attributes else None),
        background=_color(palette.resolve(background)) if has_colors else None,
        bold="bold" in attributes,
        italic="italic" in attributes,
        underline="underline" in attributes,
        link=link if link and _SAFE_URL.fullmatch(link) else None,
    )


def _color(shade: Shade) -> str | None:
    """Return Codex's name for a shade. It has no bright colours, so most of those become the normal one."""
    if shade is None:
        return None
    if shade == 8:
        return _GREY
    if isinstance(shade, int) and shade < 16 and shade != _BRIGHT_BLUE:
        return BASIC_COLOR_NAMES[shade % 8]
    return "#" + bytes(rgb_of(shade)).hex()


def _line(runs: list[_Run]) -> Node:
    """Return one row's node. Whatever does not fit wraps, and the limit of one line then cuts that off with `…`."""
    items: list[Value] = []
    for background, alike in groupby(runs, key=lambda run: run[1].background if run else None):
        nodes: list[Value] = [_text(*run) if run else {"type": "spacer"} for run in alike]
        # Only a `row` can have a background.
        items += [_node("row", {"gap": 0, "background": background}, nodes)] if background else nodes
    row = _node("row", {"gap": 0, "rowGap": 0, "wrap": "wrap"}, items)
    return _node("text", {"maxLines": 1}, [row])


def _text(text: str, appearance: _Appearance) -> Node:
    """Return the node for one run, without its background."""
    props: Node = {
        "preserveWhitespace": True,
        "color": appearance.color,
        "weight": "bold" if appearance.bold else None,
        "italic": appearance.italic,
        "underline": appearance.underline,
    }
    node = _node("text", {name: value for name, value in props.items() if value}, [text])
    return _node("link", {"href": appearance.link}, [node]) if appearance.link else node


def _node(kind: str, props: Node, children: list[Value]) -> Node:
    """Return a node of the tree."""
    return {"type": kind, "props": props, "children": children}


def _count_nodes(node: Value) -> int:
    """Return how many nodes a tree has."""
    children = node.get("children") if isinstance(node, dict) else None
    return 1 + sum(map(_count_nodes, children)) if isinstance(children, list) else 1
