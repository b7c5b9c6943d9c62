"""Reads one side of a row as parts with a boundary before each, and folds labels into the widgets that they name."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from statusline_theme.customize.importers.ccstatusline.catalog import TEXT_KEYS, converted, own_text
from statusline_theme.customize.importers.ccstatusline.colors import Paint
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.line import Member, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import literal, quoted, shown, style_of

# Own text that stands between two widgets, and says nothing about either.
_PUNCTUATION = re.compile(r"[\s|│┃┆┊¦·•∙⋅/\\,:;>›»❯▸–—-]+")
_CLOSING = re.compile(r"\s*[)\]}>%]")
_SPACED = {"|": " | ", "-": " - ", ",": ", "}


@dataclass
class Boundary:
    """What stands between two parts, besides their padding."""

    text: str = ""
    paint: Paint = field(default_factory=Paint)
    # The `merge` of the part before: none, "padded" or "flush".
    merge: str = ""


@dataclass
class Part:
    widget: Widget
    member: Member
    paint: Paint
    before: Boundary

    @property
    def text(self) -> str:
        return own_text(self.widget)


class Spacing:
    """The settings that put text around and between all widgets."""

    def __init__(self, settings: Options) -> None:
        self.is_powerline = settings.is_on("powerline.enabled")
        self.inherits_colors = settings.is_on("inheritSeparatorColors")
        self.given_separator = settings.string("defaultSeparator")
        self.separator = "" if self.is_powerline else spaced(self.given_separator)
        text, side = settings.string("defaultPadding"), settings.string("defaultPaddingSide")
        self.padding_text = text
        self.before, self.after = text * (side != "right"), text * (side != "left")

    def between(self, boundary: Boundary) -> str:
        """All the text from one part's end to the next one's start."""
        return "" if boundary.merge == "flush" else self.after + boundary.text + self.before


def spaced(separator: str) -> str:
    return _SPACED.get(separator, separator)


def merge_of(widget: Widget) -> str:
    if widget.options.string("merge") == "no-padding":
        return "flush"
    return "padded" if widget.options.is_on("merge") else ""


def parts_of(painted: list[tuple[Widget, Paint]], spacing: Spacing, plain: Paint) -> list[Part]:
    """`plain` is the paint of the default separator."""
    parts: list[Part] = []
    separator: Boundary | None = None
    for widget, paint in painted:
        if widget.type == "separator":
            # Of several in a row, the first that is not blank shows.
            widget.options.ignore("character")
            if not spacing.is_powerline and not (separator and separator.text.strip()):
                own = spaced(widget.options.string("character", spacing.given_separator or "|"))
                separator = Boundary(spacing.separator + own + spacing.separator, paint)
            separator = separator or Boundary()
        elif widget.type not in TEXT_KEYS or own_text(widget):
            merge = merge_of(parts[-1].widget) if parts else ""
            before = separator or Boundary("" if merge else spacing.separator, plain, merge)
            parts.append(Part(widget, converted(widget), paint, before))
            separator = None
    return parts


def is_punctuation(parts: list[Part], index: int, spacing: Spacing) -> bool:
    """Whether the part is own text that does a separator's job."""
    if spacing.is_powerline or spacing.padding_text or not 0 < index < len(parts) - 1:
        return False
    is_alone = not (parts[index].before.text or parts[index + 1].before.text)
    return is_alone and bool(_PUNCTUATION.fullmatch(parts[index].text))


def without_punctuation(parts: list[Part], spacing: Spacing, paint: Paint) -> list[Part]:
    """Such text becomes a boundary, so that it goes when a neighbour does. `paint` is that of all separators."""
    kept: list[Part] = []
    for index, part in enumerate(parts):
        is_alike = part.paint == paint or (part.text.isspace() and part.paint.fill == paint.fill)
        if is_alike and is_punctuation(parts, index, spacing):
            parts[index + 1].before = Boundary(part.text, paint)
        else:
            kept.append(part)
    return kept


def with_labels_folded(parts: list[Part], spacing: Spacing) -> list[Part]:
    """Own text that touches a widget becomes part of it, so that the two shorten, drop and hide as one."""

    def touches(first: Part, second: Part) -> bool:
        is_flush = not (spacing.between(second.before) or spacing.is_powerline)
        return first.paint.fill == second.paint.fill and bool(second.before.merge or is_flush)

    kept: list[Part] = []
    labels: list[Part] = []
    for index, part in enumerate(parts):
        following = _next_widget(parts, index, touches) if part.text else None
        follows = bool(part.text and not labels and kept and not kept[-1].text and touches(kept[-1], part))
        if follows and (not following or _CLOSING.match(part.text)):
            _surround(kept[-1], "", literal(spacing.between(part.before)) + _label(part, kept[-1]))
        elif following:
            labels.append(part)
        else:
            for label in reversed(labels):
                _surround(part, _label(label, part) + literal(spacing.between(part.before)), "")
                part.before = label.before
            kept.append(part)
            labels = []
    return kept


def _next_widget(parts: list[Part], index: int, touches: Callable[[Part, Part], bool]) -> Part | None:
    """The first after this one that is not own text, if all up to it touch."""
    for first, second in pairwise(parts[index:]):
        if not touches(first, second):
            return None
        if not second.text:
            return second
    return None


def _label(label: Part, owner: Part) -> str:
    if label.paint == owner.paint or label.text.isspace():
        return literal(label.text)
    if label.paint.stops:
        return label.paint.shaded(literal(label.text))
    undone = ["not bold"] * (owner.paint.bold > label.paint.bold) + ["not dim"] * (owner.paint.dim > label.paint.dim)
    words = style_of(label.paint.color or "text", bold=label.paint.bold, dim=label.paint.dim)
    return shown(f"{quoted(label.text)} | style('{' '.join([*undone, words])}')")


def _surround(part: Part, start: str, end: str) -> None:
    """A label goes with a widget that is left out."""
    if isinstance(segment := part.member, Segment):
        segment.text = [start + form + end for form in segment.text]
        segment.missing = segment.missing and start + segment.missing + end
