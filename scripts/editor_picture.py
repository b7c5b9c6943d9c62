"""A picture of the editor after some keys, the same on every machine."""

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
from statusline_theme.editor.widgets.listing import Listing
from statusline_theme.preview.gallery.screen import SCHEMES
from statusline_theme.preview.gallery.svg import screen_picture
from statusline_theme.system.environment import Environment


def editor_picture(keys: Sequence[str] = (), size: tuple[int, int] = (100, 26), scheme: str = "dark") -> str:
    """As SVG, for a user who has no config yet. `keys` are Textual's names, such as "a", "enter" and "shift+down"."""

    async def press(environment: Environment) -> str:
        async with EditorApp(Editor(EditSession(environment))).run_test(size=size) as pilot:
            await pilot.press(*keys)
            return screen_picture(await screen_of(pilot), SCHEMES[scheme], Ruler())

    with tempfile.TemporaryDirectory() as home:
        return asyncio.run(press(Environment({"HOME": home, "USERPROFILE": home, "COLORTERM": "truecolor"})))


async def screen_of(pilot: Pilot[None]) -> list[list[Span]]:
    """Once the lists have drawn all their rows."""
    while True:
        await pilot.pause()
        # Textual's own screenshot loads a font from the network, and has no shapes for the powerline arrows.
        strips = pilot.app.screen._compositor.render_strips()
        if all(listing.is_complete for listing in pilot.app.query(Listing) if listing.display):
            return [_joined([_span(segment) for segment in strip]) for strip in strips]


def _span(segment: Segment) -> Span:
    if not (style := segment.style):
        return segment.text, PLAIN, None
    bits = sum(1 << code for name, code in ATTRIBUTES.items() if getattr(style, name))
    return segment.text, (_literal(style.color), _literal(style.bgcolor), bits, 0), None


def _literal(color: Color | None) -> str | None:
    if color is None or color.is_default:
        return None
    return color.triplet.hex if color.triplet else f"color({color.number})"


def _joined(spans: list[Span]) -> list[Span]:
    """Where Textual cuts a run of one style depends on what it drew before."""
    joined: list[Span] = []
    for text, style, link in spans:
        before = joined.pop()[0] if joined and joined[-1][1] == style else ""
        joined.append((before + text, style, link))
    return joined
