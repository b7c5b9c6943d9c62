"""Converts ccstatusline's widgets for the context, the usage limits and their timers."""

from functools import partial

from statusline_theme.customize.importers.ccstatusline.widget import Widget, WidgetType
from statusline_theme.customize.importers.line import Segment
from statusline_theme.customize.importers.text import as_template

# These values of a widget's `display` draw a bar of so many cells.
_BAR_CELLS = {"progress": 32, "progress-short": 16, "slider": 10, "slider-only": 10}
_SLIDERS = ("slider", "slider-only")
_SHORT_BAR_CELLS = 6


def _bar(display: str, cells: int, cursor: str = "") -> str:
    """Return a template for a bar of the segment's `value`. A line is drawn through it at the percentage `cursor`."""
    bar = f"value | bar({cells}, '▓░')" if display in _SLIDERS else f"value | bar({cells})"
    text = as_template(bar)
    if cursor:
        cell = f"({cursor} * {cells} / 100) | int"
        text = f"{{% set bar, at = {bar}, {cell} %}}{as_template('bar[:at]')}│{as_template('bar[at + 1:]')}"
    return text if display in _SLIDERS else f"[{text}]"


def _gauge(widget: Widget, display: str, cursor: str = "") -> list[str]:
    """Return the forms that show the segment's `value` as a percentage, with a bar if `display` asks for one."""
    if display not in _BAR_CELLS:
        return [widget.percent("value"), widget.percent("value", 0)]
    bar = _bar(display, _BAR_CELLS[display], cursor)
    short_bar = _bar(display, _SHORT_BAR_CELLS)
    if display == "slider-only":
        return [bar, short_bar]
    return [f"{bar} {widget.percent('value')}", f"{short_bar} {as_template('value | pct')}", as_template("value | pct")]


def _context_percentage(widget: Widget) -> Segment:
    """Convert the widget that shows how much of the context is used or left."""
    display = widget.metadata.string("display")
    is_left = widget.is_on("inverse")
    label = "Ctx Left: " if is_left else "Ctx Used: "
    short_label = "left " if is_left else "ctx "
    forms = _gauge(widget, display if display in _SLIDERS else "")
    return Segment(
        "context",
        widget.labelled(label, *forms, short_label=short_label),
        value="100 - context.percent" if is_left else "context.percent",
        description="How full the context is",
    )


def _usable_context_percentage(widget: Widget) -> Segment:
    """Convert the widget for the usable context's percentage, which becomes the host's own figure."""
    widget.notes.append(
        "The usable context's percentage will differ: ccstatusline measures against 80% of the window, "
        "and this is the figure that the host itself shows."
    )
    segment = _context_percentage(widget)
    segment.description = "The host's own percentage, not one of 80% of the window"
    return segment


def _context_bar(widget: Widget) -> Segment:
    """Convert the widget that shows the context as a bar, with its tokens and percentage."""
    widget.notes.append("The context bar shows the host's own percentage, which is higher where it compacts early.")
    display = widget.metadata.string("display")
    if display not in _BAR_CELLS:
        display = "progress-short"
    gauge = _gauge(widget, display)
    if display == "slider-only":
        forms = widget.labelled("Context: ", *gauge)
    else:
        bar = widget.unless_raw("Context: ") + _bar(display, _BAR_CELLS[display])
        used = widget.tokens("context.tokens", 0)
        limit = widget.tokens("context.limit", 0)
        percent = widget.parenthesized(widget.percent("value", 0))
        # The limit is absent where the host measures against one that it does not send.
        forms = [f"{bar} {used}/{limit} {percent}", f"{bar} {used} {percent}", f"{bar} {percent}", *gauge[1:]]
    return Segment("context_bar", forms, value="context.percent", priority=90, description="The context as a bar")


def _context_size(name: str, label: str, priority: int, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows the tokens in the context, or the size of its window."""
    forms = widget.labelled(label, widget.tokens(f"context.{name}"), as_template(f"context.{name} | tokens"))
    return Segment(f"context_{name}", forms, priority=priority, description=description)


def _usage(name: str, label: str, short_label: str, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows how much of the five-hour or the weekly limit is used or left."""
    cursor = f"quota.{name}.elapsed_percent" if widget.is_on("cursor") else ""
    forms = _gauge(widget, widget.metadata.string("display"), cursor)
    used = f"quota.{name}.percent"
    return Segment(
        name,
        widget.labelled(label, *forms, short_label=short_label),
        value=f"[100 - {used}, 0] | max" if widget.is_on("invert") else used,
        description=description,
    )


def _timer(name: str, window: str, label: str, field: str, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows a quota window's elapsed time or its reset. A bar always shows the elapsed time."""
    display = widget.metadata.string("display")
    priority = 30 if window == "quota.week" else 45
    if display in _BAR_CELLS:
        elapsed = f"{window}.elapsed_percent"
        return Segment(
            f"{name}_bar",
            widget.labelled(f"{label} ", *_gauge(widget, display)),
            value=f"100 - {elapsed}" if widget.is_on("invert") else elapsed,
            priority=priority,
            description="How much of the window's time has gone",
        )
    is_reset = field == "resets_in"
    has_days = window == "quota.week" and not widget.is_on("hours")
    if is_reset and widget.is_on("absolute"):
        forms = _reset_time(widget, window)
    else:
        forms = _time_span(widget, f"{window}.{field}", has_days)
    forms = widget.labelled(f"{label}: ", *forms, short_label="{{ icons.reset }}" if is_reset else "")
    return Segment(name, forms, priority=priority, description=description)


def _time_span(widget: Widget, seconds: str, has_days: bool) -> list[str]:
    """Return the forms that show the field `seconds` in hours and minutes, and in days if `has_days`."""
    is_compact = widget.is_on("compact")
    if has_days:
        units = "'dhm'" if is_compact else "'d hr m'"
        short_units = "'dhm', 2"
    else:
        units = "'hm'" if is_compact else "'hr m'"
        short_units = "'hm'"
    return [as_template(f"{seconds} | in_units({units})"), as_template(f"{seconds} | in_units({short_units})")]


def _reset_time(widget: Widget, window: str) -> list[str]:
    """Return the forms that show the date and time at which a quota window resets."""
    if widget.metadata.string("timezone") != "local" or widget.metadata.text("locale"):
        widget.notes.append("A reset's time is in this machine's time zone, with English names.")
    is_compact = widget.is_on("compact")
    hour = "%-I:%M %p" if widget.is_on("hour12") else "%H:%M"
    zone = "" if is_compact else " %Z"
    weekday = "%a " if window == "quota.week" else ""
    day = "%m-%d " if is_compact else "%Y-%m-%d "
    if weekday and widget.is_on("weekday"):
        day = weekday
    formats = [day + hour + zone, weekday + hour]
    return [as_template(f"{window}.resets_at | clock('{format}')") for format in formats]


WIDGET_TYPES = {
    "context-percentage": WidgetType("blue", _context_percentage),
    "context-percentage-usable": WidgetType("green", _usable_context_percentage),
    "context-bar": WidgetType("blue", _context_bar),
    "context-length": WidgetType("brightBlack", partial(_context_size, "tokens", "Ctx: ", 65, "Tokens in the context")),
    "context-window": WidgetType(
        "brightBlack", partial(_context_size, "window", "Win: ", 20, "The model's full window")
    ),
    "session-usage": WidgetType("brightBlue", partial(_usage, "five_hour", "Session: ", "5h ", "The five-hour limit")),
    "weekly-usage": WidgetType("brightBlue", partial(_usage, "week", "Weekly: ", "7d ", "The weekly limit")),
    "block-timer": WidgetType(
        "yellow", partial(_timer, "block", "quota.five_hour", "Block", "elapsed", "Time gone of the five hours")
    ),
    "reset-timer": WidgetType(
        "brightBlue", partial(_timer, "reset", "quota.five_hour", "Reset", "resets_in", "When the five hours end")
    ),
    "weekly-reset-timer": WidgetType(
        "brightBlue", partial(_timer, "week_reset", "quota.week", "Weekly Reset", "resets_in", "When the week ends")
    ),
}
