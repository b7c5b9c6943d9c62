"""Small drawings for the menus: one segment alone, or a colour. All come from the engine, in the theme's look."""

from contextlib import suppress

from rich.text import Text

from statusline_theme.drawing import ansi
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span, clean
from statusline_theme.drawing.styles import StyleError, parse_style
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.viewer import Viewer, rows_as_text
from statusline_theme.errors import UserError
from statusline_theme.preview.reference.segments import line_of
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.system.store import digest
from statusline_theme.template.color_names import Colors
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.model import Segment, Theme


def segment_thumbnail(viewer: Viewer, compiled: Compiled, segment: Segment, width: int = 0) -> Text:
    """Draw one segment alone, from the sample in view or else from the first scenario that has its data."""
    theme = _theme_with_only(segment, compiled)
    for sample in [viewer.sample, *scenarios().values()]:
        try:
            rows = rows_as_text(viewer.draw(theme, sample, width))
        except UserError as error:
            return styled_text((str(error), QUIET))
        if rows:
            return rows[0]
    return styled_text(("nothing in the samples", QUIET))


def form_thumbnail(viewer: Viewer, compiled: Compiled, segment: Segment, index: int) -> Text:
    """Draw one of a segment's forms alone, whether or not its condition holds."""
    only_form = segment.copy()
    only_form["forms"] = segment["forms"][index : index + 1]
    only_form["missing"] = None
    only_form["when"] = None
    return segment_thumbnail(viewer, compiled, only_form)


def refused_link_hosts(viewer: Viewer, compiled: Compiled, segment: Segment) -> list[str]:
    """Return the hosts that a segment would link to in the sample in view, but may not."""
    with suppress(UserError):
        result = viewer.draw(_theme_with_only(segment, compiled), width=0)
        return sorted(result.drawing().canvas.links.refused_hosts)
    return []


def _theme_with_only(segment: Segment, compiled: Compiled) -> Theme:
    """Return a copy of the theme that shows this segment and no other."""
    theme = compiled.theme.copy()
    layout = theme["surfaces"]["line"].copy()
    layout["lines"] = [line_of(segment)]
    theme["id"] += digest(segment)  # The viewer caches its drawings by this id.
    theme["surfaces"] = dict.fromkeys(theme["surfaces"], layout)
    return theme


def swatch(colors: Colors, color_depth: str, *parts: tuple[str, str]) -> Text:
    """Draw each (text, style) part in the theme's colours. A part whose style is not valid is left out."""
    spans: list[Span] = []
    for text, style in parts:
        try:
            spans.append((clean(text), parse_style(style, colors.knows), None))
        except StyleError:
            continue
    return Text.from_ansi(ansi.encode(spans, Palette(colors.shades, color_depth)), end="")
