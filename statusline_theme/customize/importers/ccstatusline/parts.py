"""Reads one side of a row as parts with a boundary before each, and folds labels into the widgets that they name."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from statusline_theme.customize.importers.ccstatusline.catalog import TEXT_KEYS, convert_widget, own_text
from statusline_theme.customize.importers.ccstatusline.colors import Paint
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.line import MOST_PADDING, Member, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import as_template, literal, quoted, style_of

PaintedWidget = tuple[Widget, Paint]

# The user's own text is punctuation if it has only these characters, which say nothing about a widget.
_PUNCTUATION = re.compile(r"[\s|│┃┆┊¦·•∙⋅/\\,:;>›»❯▸–—-]+")
# Own text that starts like this belongs to the widget before it, even if it also touches the next one.
_CLOSING = re.compile(r"\s*[)\]}>%]")
_SPACED = {"|": " | ", "-": " - ", ",": ", "}


@dataclass
class Boundary:
    """What stands between two parts, besides their padding."""

    text: str = ""
    paint: Paint = field(default_factory=Paint)
    # This tells how the part before is merged with the next: not at all, "padded" or "flush".
    merge: str = ""


@dataclass
class Part:
    """A widget other than a separator, with what it was converted to, its paint and the boundary before it."""

    widget: Widget
    member: Member
    paint: Paint
    before: Boundary

    @property
    def text(self) -> str:
        """The user's own text if this is a text widget, and otherwise empty."""
        return own_text(self.widget)


class Spacing:
    """The settings that put text around and between all widgets."""

    def __init__(self, settings: Options) -> None:
        self.is_powerline = settings.is_on("powerline.enabled")
        self.inherits_colors = settings.is_on("inheritSeparatorColors")
        self.given_separator = settings.string("defaultSeparator")
        self.separator = "" if self.is_powerline else spaced(self.given_separator)
        self.padding_text = settings.string("defaultPadding")
        side = settings.string("defaultPaddingSide")
        self.before = "" if side == "right" else self.padding_text
        self.after = "" if side == "left" else self.padding_text
        self.padding = (min(len(self.before), MOST_PADDING), min(len(self.after), MOST_PADDING))

    def between(self, boundary: Boundary) -> str:
        """Return all the text from one part's end to the next one's start, including their padding."""
        return "" if boundary.merge == "flush" else self.after + boundary.text + self.before


def spaced(separator: str) -> str:
    """Return a separator with the spaces that ccstatusline puts around it."""
    return _SPACED.get(separator, separator)


def merge_of(widget: Widget) -> str:
    """Return how a widget is merged with the next: "flush" without padding, "padded", or "" for not at all."""
    if widget.options.string("merge") == "no-padding":
        return "flush"
    return "padded" if widget.options.is_on("merge") else ""


def parts_of(painted: list[PaintedWidget], spacing: Spacing, default_separator_paint: Paint) -> list[Part]:
    """Convert the widgets of one side to parts. A separator widget becomes the boundary before the next part."""
    parts: list[Part] = []
    separator: Boundary | None = None
    for widget, paint in painted:
        if widget.type == "separator":
            # Of several in a row, the first that is not blank shows.
            widget.options.ignore("character")
            if spacing.is_powerline:
                separator = Boundary()
            elif not separator or not separator.text.strip():
                own = spaced(widget.options.string("character", spacing.given_separator or "|"))
                separator = Boundary(spacing.separator + own + spacing.separator, paint)
        elif widget.type not in TEXT_KEYS or own_text(widget):
            merge = merge_of(parts[-1].widget) if parts else ""
            before = separator or Boundary("" if merge else spacing.separator, default_separator_paint, merge)
            parts.append(Part(widget, convert_widget(widget), paint, before))
            separator = None
    return parts


def is_punctuation(parts: list[Part], index: int, spacing: Spacing) -> bool:
    """Whether the part at `index` is the user's own text that does a separator's job."""
    if spacing.is_powerline or spacing.padding_text or not 0 < index < len(parts) - 1:
        return False
    is_alone = not (parts[index].before.text or parts[index + 1].before.text)
    return is_alone and bool(_PUNCTUATION.fullmatch(parts[index].text))


def without_punctuation(parts: list[Part], spacing: Spacing, paint: Paint) -> list[Part]:
    """Return the parts with punctuation turned into boundaries, so that it goes when a neighbour does.

    Only punctuation that looks like `paint`, the paint of all separators, is turned.
    """
    kept: list[Part] = []
    for index, part in enumerate(parts):
        is_alike = part.paint == paint or (part.text.isspace() and part.paint.fill == paint.fill)
        if is_alike and is_punctuation(parts, index, spacing):
            parts[index + 1].before = Boundary(part.text, paint)
        else:
            kept.append(part)
    return kept


def with_labels_folded(parts: list[Part], spacing: Spacing) -> list[Part]:
    """Return the parts with the user's own text moved into the widget that it touches.

    The label and its widget then shorten, drop and hide as one.
    """

    def touches(first: Part, second: Part) -> bool:
        """Whether two neighbours have the same fill, and are merged or have nothing between them."""
        is_flush = not (spacing.between(second.before) or spacing.is_powerline)
        return first.paint.fill == second.paint.fill and bool(second.before.merge or is_flush)

    kept: list[Part] = []
    labels: list[Part] = []
    for index, part in enumerate(parts):
        can_be_prefix = part.text and _touches_next_widget(parts[index:], touches)
        can_be_suffix = part.text and not labels and kept and not kept[-1].text and touches(kept[-1], part)
        if can_be_suffix and (not can_be_prefix or _CLOSING.match(part.text)):
            _surround(kept[-1], "", literal(spacing.between(part.before)) + _label(part, kept[-1]))
        elif can_be_prefix:
            labels.append(part)
        else:
            for label in reversed(labels):
                _surround(part, _label(label, part) + literal(spacing.between(part.before)), "")
                part.before = label.before
            kept.append(part)
            labels = []
    return kept


def _touches_next_widget(parts: list[Part], touches: Callable[[Part, Part], bool]) -> bool:
    """Whether the first part touches a following widget, either directly or through more of the user's own text."""
    for first, second in pairwise(parts):
        if not touches(first, second):
            return False
        if not second.text:
            return True
    return False


def _label(label: Part, owner: Part) -> str:
    """Return a template that prints a label in its own paint, inside the segment of its owner."""
    if label.paint == owner.paint or label.text.isspace():
        return literal(label.text)
    if label.paint.stops:
        return label.paint.with_gradient(literal(label.text))
    words = []
    if owner.paint.bold and not label.paint.bold:
        words.append("not bold")
    if owner.paint.dim and not label.paint.dim:
        words.append("not dim")
    words.append(style_of(label.paint.color or "text", bold=label.paint.bold, dim=label.paint.dim))
    return as_template(f"{quoted(label.text)} | style('{' '.join(words)}')")


def _surround(part: Part, start: str, end: str) -> None:
    """Put text around each form of the part's segment. If the widget is left out, the text is dropped with it."""
    segment = part.member
    if not isinstance(segment, Segment):
        return
    segment.text = [start + form + end for form in segment.text]
    if segment.missing:
        segment.missing = start + segment.missing + end
