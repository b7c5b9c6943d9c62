"""Takes a picture of the editor after some keys. The picture is the same on every machine."""

import asyncio
import tempfile
from collections.abc import Sequence

from rich.color import Color
from rich.segment import Segment
from textual.pilot import Pilot

from statusline_theme.customize.edit_session import EditSession
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import Span
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN
from statusline_theme.editor.app import EditorApp
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.widgets.menu_view import MenuView
from statusline_theme.preview.gallery.screen import SCHEMES
from statusline_theme.preview.gallery.svg import screen_picture
from statusline_theme.system.environment import Environment


def editor_picture(keys: Sequence[str] = (), size: tuple[int, int] = (100, 26), scheme: str = "dark") -> str:
    """Return an SVG of the editor after these keys, for a user who has no config yet.

    `keys` are Textual's names, such as "a", "enter" and "shift+down".
    """

    async def take_picture(environment: Environment) -> str:
        app = EditorApp(Editor(EditSession(environment)))
        async with app.run_test(size=size) as pilot:
            await pilot.press(*keys)
            return screen_picture(await _read_screen(pilot), SCHEMES[scheme], Ruler())

    with tempfile.TemporaryDirectory() as home:
        environment = Environment({"HOME": home, "USERPROFILE": home, "COLORTERM": "truecolor"})
        return asyncio.run(take_picture(environment))


async def _read_screen(pilot: Pilot[None]) -> list[list[Span]]:
    """Return the spans of each line on the screen, once the menus have drawn all their items."""
    while True:
        await pilot.pause()
        # Textual's own screenshot loads a font from the network, and has no shapes for the powerline arrows.
        strips = pilot.app.screen._compositor.render_strips()
        if all(view.is_complete for view in pilot.app.query(MenuView) if view.display):
            return [_merge_neighbors([_to_span(segment) for segment in strip]) for strip in strips]


def _to_span(segment: Segment) -> Span:
    style = segment.style
    if not style:
        return segment.text, PLAIN, None
    attribute_bits = sum(1 << code for name, code in ATTRIBUTES.items() if getattr(style, name))
    return segment.text, (_color_literal(style.color), _color_literal(style.bgcolor), attribute_bits, 0), None


def _color_literal(color: Color | None) -> str | None:
    """Return a Rich colour as a theme writes it, or None for the terminal's default."""
    if color is None or color.is_default:
        return None
    return color.triplet.hex if color.triplet else f"color({color.number})"


def _merge_neighbors(spans: list[Span]) -> list[Span]:
    """Merge neighbouring spans of one style, since where Textual cuts them depends on what it drew before."""
    merged: list[Span] = []
    for text, style, link in spans:
        if merged and merged[-1][1] == style:
            earlier_text, _, _ = merged.pop()
            text = earlier_text + text
        merged.append((text, style, link))
    return merged
