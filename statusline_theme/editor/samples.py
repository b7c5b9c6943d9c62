"""Small drawings for the menus: one segment alone, a colour, a bar. All come from the engine, in the theme's look."""

from rich.text import Text

from statusline_theme.drawing import ansi
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span
from statusline_theme.drawing.styles import StyleError, parse_style
from statusline_theme.editor.page import QUIET, words
from statusline_theme.editor.viewer import Sample, Viewer, texts_of
from statusline_theme.engine import Result
from statusline_theme.errors import UserError
from statusline_theme.preview.reference.segments import line_of
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.system.store import digest
from statusline_theme.template.color_names import Colors
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.model import Segment


def alone(viewer: Viewer, compiled: Compiled, segment: Segment, width: int = 0, sample: Sample | None = None) -> Result:
    """A line that holds only this segment."""
    theme = compiled.theme.copy()
    layout = theme["surfaces"]["line"].copy()
    layout["lines"] = [line_of(segment)]
    theme["id"] += digest(segment)  # The viewer keeps what it has drawn by this id.
    theme["surfaces"] = dict.fromkeys(theme["surfaces"], layout)
    return viewer.draw(theme, sample, width)


def segment_sample(viewer: Viewer, compiled: Compiled, segment: Segment, width: int = 0) -> Text:
    """From the sample in view if it has the data, else from the first that has."""
    for sample in [viewer.sample, *scenarios().values()]:
        try:
            if rows := texts_of(alone(viewer, compiled, segment, width, sample)):
                return rows[0]
        except UserError as error:
            return words((str(error), QUIET))
    return words(("nothing in the samples", QUIET))


def swatch(colors: Colors, depth: str, *parts: tuple[str, str]) -> Text:
    """Texts, each in some style words."""
    spans: list[Span] = []
    for text, style in parts:
        try:
            spans.append((words(text).plain, parse_style(style, colors.knows), None))
        except StyleError:
            continue
    return Text.from_ansi(ansi.encode(spans, Palette(colors.shades, depth)), end="")
