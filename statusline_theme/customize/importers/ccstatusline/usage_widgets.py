"""ccstatusline's widgets for the context, the usage limits and their timers."""

from functools import partial

from statusline_theme.customize.importers.ccstatusline.widget import Kind, Widget
from statusline_theme.customize.importers.line import Segment
from statusline_theme.customize.importers.text import shown

_BAR_CELLS = {"progress": 32, "progress-short": 16, "slider": 10, "slider-only": 10}
_SLIDERS = ("slider", "slider-only")
_SHORT_BAR_CELLS = 6


def _bar(display: str, cells: int, cursor: str = "") -> str:
    """Of the segment's `value`. `cursor` is a percentage, at which a line is drawn through it."""
    bar = f"value | bar({cells}, '▓░')" if display in _SLIDERS else f"value | bar({cells})"
    text = shown(bar)
    if cursor:
        cell = f"({cursor} * {cells} / 100) | int"
        text = f"{{% set bar, at = {bar}, {cell} %}}{shown('bar[:at]')}│{shown('bar[at + 1:]')}"
    return text if display in _SLIDERS else f"[{text}]"


def _gauge(widget: Widget, display: str, cursor: str = "") -> list[str]:
    """The forms of a percentage, as text or with a bar."""
    if display not in _BAR_CELLS:
        return [widget.percent("value"), widget.percent("value", 0)]
    bar, short_bar = _bar(display, _BAR_CELLS[display], cursor), _bar(display, _SHORT_BAR_CELLS)
    if display == "slider-only":
        return [bar, short_bar]
    return [f"{bar} {widget.percent('value')}", f"{short_bar} {shown('value | pct')}", shown("value | pct")]


def _context_percentage(widget: Widget) -> Segment:
    display, is_left = widget.metadata.string("display"), widget.is_on("inverse")
    label, short_label = ("Ctx Left: ", "left ") if is_left else ("Ctx Used: ", "ctx ")
    return Segment(
        "context",
        widget.labelled(label, *_gauge(widget, display if display in _SLIDERS else ""), short_label=short_label),
        value="100 - context.percent" if is_left else "context.percent",
        description="How full the context is",
    )


def _usable_context_percentage(widget: Widget) -> Segment:
    widget.notes.append(
        "The usable context's percentage will differ: ccstatusline measures against 80% of the window, "
        "and this is the figure that the host itself shows."
    )
    segment = _context_percentage(widget)
    segment.description = "The host's own percentage, not one of 80% of the window"
    return segment


def _context_bar(widget: Widget) -> Segment:
    widget.notes.append("The context bar shows the host's own percentage, which is higher where it compacts early.")
    display = given if (given := widget.metadata.string("display")) in _BAR_CELLS else "progress-short"
    forms = _gauge(widget, display)
    if display != "slider-only":
        sizes = f"{widget.tokens('context.tokens', 0)}/{widget.tokens('context.limit', 0)}"
        bar, percent = _bar(display, _BAR_CELLS[display]), widget.parenthesized(widget.percent("value", 0))
        label = "" if widget.is_raw else "Context: "
        # The limit is absent where the host measures against one that it does not send.
        with_sizes = [f"{label}{bar} {shown} {percent}" for shown in (sizes, widget.tokens("context.tokens", 0))]
        forms = [*with_sizes, f"{label}{bar} {percent}", *forms[1:]]
    else:
        forms = widget.labelled("Context: ", *forms)
    return Segment("context_bar", forms, value="context.percent", priority=90, description="The context as a bar")


def _context_size(name: str, label: str, priority: int, about: str, widget: Widget) -> Segment:
    forms = widget.labelled(label, widget.tokens(f"context.{name}"), shown(f"context.{name} | tokens"))
    return Segment(f"context_{name}", forms, priority=priority, description=about)


def _usage(name: str, label: str, short_label: str, about: str, widget: Widget) -> Segment:
    cursor = f"quota.{name}.elapsed_percent" * widget.is_on("cursor")
    forms = _gauge(widget, widget.metadata.string("display"), cursor)
    used = f"quota.{name}.percent"
    return Segment(
        name,
        widget.labelled(label, *forms, short_label=short_label),
        value=f"[100 - {used}, 0] | max" if widget.is_on("invert") else used,
        description=about,
    )


def _timer(widget: Widget, name: str, window: str, label: str, field: str, about: str) -> Segment:
    """As a bar, each shows how much of its window has gone."""
    display, priority = widget.metadata.string("display"), 30 if window == "quota.week" else 45
    if display in _BAR_CELLS:
        gone = f"{window}.elapsed_percent"
        return Segment(
            f"{name}_bar",
            widget.labelled(f"{label} ", *_gauge(widget, display)),
            value=f"100 - {gone}" if widget.is_on("invert") else gone,
            priority=priority,
            description="How much of the window's time has gone",
        )
    is_reset, has_days = field == "resets_in", window == "quota.week" and not widget.is_on("hours")
    if is_reset and widget.is_on("absolute"):
        forms = _reset_time(widget, window)
    else:
        units = "d" * has_days + "hm" if widget.is_on("compact") else "d " * has_days + "hr m"
        short = "'dhm', 2" if has_days else "'hm'"
        forms = [shown(f"{window}.{field} | in_units('{units}')"), shown(f"{window}.{field} | in_units({short})")]
    forms = widget.labelled(f"{label}: ", *forms, short_label="{{ icons.reset }}" * is_reset)
    return Segment(name, forms, priority=priority, description=about)


def _reset_time(widget: Widget, window: str) -> list[str]:
    if widget.metadata.string("timezone") != "local" or widget.metadata.text("locale"):
        widget.notes.append("A reset's time is in this machine's time zone, with English names.")
    is_compact, hour = widget.is_on("compact"), "%-I:%M %p" if widget.is_on("hour12") else "%H:%M"
    weekday = "%a " * (window == "quota.week")
    day = weekday if weekday and widget.is_on("weekday") else "%m-%d " if is_compact else "%Y-%m-%d "
    formats = day + hour + " %Z" * (not is_compact), weekday + hour
    return [shown(f"{window}.resets_at | clock('{format}')") for format in formats]


KINDS = {
    "context-percentage": Kind("blue", _context_percentage),
    "context-percentage-usable": Kind("green", _usable_context_percentage),
    "context-bar": Kind("blue", _context_bar),
    "context-length": Kind("brightBlack", partial(_context_size, "tokens", "Ctx: ", 65, "Tokens in the context")),
    "context-window": Kind("brightBlack", partial(_context_size, "window", "Win: ", 20, "The model's full window")),
    "session-usage": Kind("brightBlue", partial(_usage, "five_hour", "Session: ", "5h ", "The five-hour limit")),
    "weekly-usage": Kind("brightBlue", partial(_usage, "week", "Weekly: ", "7d ", "The weekly limit")),
    "block-timer": Kind(
        "yellow",
        lambda widget: _timer(widget, "block", "quota.five_hour", "Block", "elapsed", "Time gone of the five hours"),
    ),
    "reset-timer": Kind(
        "brightBlue",
        lambda widget: _timer(widget, "reset", "quota.five_hour", "Reset", "resets_in", "When the five hours end"),
    ),
    "weekly-reset-timer": Kind(
        "brightBlue",
        lambda widget: _timer(widget, "week_reset", "quota.week", "Weekly Reset", "resets_in", "When the week ends"),
    ),
}
