"""Converts ccstatusline's widgets for token counts, their speeds and the prompt cache."""

from functools import partial

from statusline_theme.customize.importers.ccstatusline.widget import Widget, WidgetType
from statusline_theme.customize.importers.line import Segment
from statusline_theme.customize.importers.templates import CACHED_TOKENS, LAST_REQUEST_USAGE, TOTAL_TOKENS
from statusline_theme.customize.importers.text import as_template, quoted

_OUT = "session.output_tokens"
# Our input tokens include the cache's, and ccstatusline's do not.
_UNCACHED = "session.input_tokens - session.cached_tokens | default(0) - session.cache_write_tokens | default(0)"
_USUAL_CACHE_SECONDS = 300


def _tokens(name: str, label: str, total: str, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows one of the session's token totals. `total` is the expression for it."""
    widget.notes.append("Token totals may be lower: ccstatusline can count a reply twice, and we count it once.")
    return Segment(
        f"{name}_tokens",
        widget.labelled(f"{label}: ", widget.tokens("value"), "{{ value | tokens }}", short_label=f"{label.lower()} "),
        value=total,
        when=widget.condition_if_hidden("zero", "value != 0"),
        priority=20,
        description=description,
    )


def _speed(name: str, label: str, speed: str, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows tokens a second. `speed` is the expression for them."""
    widget.notes.append(
        "Speeds will differ: each is the average over the time that the host says it has waited for the model."
    )
    figure = widget.decimal("value", "speed")
    text = f"{{% if value < 1000 %}}{figure}{{% else %}}{as_template('value | tokens(1)')}{{% endif %}} t/s"
    return Segment(name, widget.labelled(label, text), value=speed, priority=15, description=description)


def _no_cache(widget: Widget, label: str) -> str:
    """Return what a cache widget shows while there are no figures: "n/a", or nothing if it hides then."""
    return "" if widget.hides("empty") else widget.labelled(label, "n/a")[0]


def _hit_rate(widget: Widget) -> Segment:
    """Convert the widget that shows the prompt cache's hit rate."""
    widget.notes.append(
        "The cache's hit rate will differ: it is the host's own figure for the session, and counts uncached input too."
    )
    forms = [widget.percent("cache.hit_percent"), widget.percent("cache.hit_percent", 0)]
    return Segment(
        "cache",
        widget.labelled("Cache Hit: ", *forms, short_label="cache "),
        when=widget.condition_if_hidden("empty", "cache.hit_percent"),
        missing=_no_cache(widget, "Cache Hit: "),
        description="The host's own share of input read from the cache",
    )


def _cache_use(verb: str, in_session: str, in_request: str, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows the tokens read from the cache or written to it, with their share of input.

    `in_session` and `in_request` name the count for the whole session and for the last request.
    """
    is_session = widget.is_on("cacheScopeSession")
    label = f"Cache {verb.title()}: "
    share = f"(100 * value / {'session.input_tokens' if is_session else 'context.tokens'})"
    count = widget.tokens("value")
    return Segment(
        f"cache_{verb}",
        widget.labelled(label, f"{count} {widget.parenthesized(widget.percent(share))}", count),
        value=f"session.{in_session}" if is_session else f"{LAST_REQUEST_USAGE}.{in_request}",
        when=widget.condition_if_hidden("empty", "value"),
        missing=_no_cache(widget, label),
        priority=20,
        description=description,
    )


def _cache_timer(widget: Widget) -> Segment:
    """Convert the widget that counts down to the prompt cache's expiry, after a coloured light."""
    widget.notes.append("The cache's timer is the host's own, and runs on while the agent works.")
    lifetime = widget.metadata.count("ttlSeconds") or _USUAL_CACHE_SECONDS
    fresh = widget.prefix("🟢", key="symbolFresh")
    draining = widget.prefix("🟡", key="symbolDraining")
    urgent = widget.prefix("🔴", key="symbolUrgent")
    cold = widget.prefix("❄", key="symbolCold")
    later = f"{quoted(draining)} if value > {lifetime // 5} else {quoted(urgent)}"
    light = as_template(f"{quoted(fresh)} if value > {lifetime // 2} else {later}")
    clock = "{{ (value // 60) | int }}:{{ '%02d' % (value % 60) }}"
    label = widget.unless_raw("Cache: ")
    unknown = "none" if widget.hides("empty") else quoted(f"{label}n/a")
    return Segment(
        "cache_timer",
        widget.labelled("Cache: ", light + clock),
        value="cache.expires_in",
        missing=as_template(f"{quoted(f'{label}{cold}COLD')} if cache.warm is false else {unknown}"),
        priority=30,
        description="Time until the prompt cache expires",
    )


WIDGET_TYPES = {
    "tokens-input": WidgetType("blue", partial(_tokens, "input", "In", _UNCACHED, "Input tokens, without the cache's")),
    "tokens-output": WidgetType("white", partial(_tokens, "output", "Out", _OUT, "Output tokens")),
    "tokens-cached": WidgetType(
        "cyan", partial(_tokens, "cached", "Cached", CACHED_TOKENS, "Tokens from and to the cache")
    ),
    "tokens-total": WidgetType("cyan", partial(_tokens, "total", "Total", TOTAL_TOKENS, "All of the session's tokens")),
    "input-speed": WidgetType(
        "cyan", partial(_speed, "input_speed", "In: ", f"({_UNCACHED}) / session.api_duration", "Input tokens a second")
    ),
    "output-speed": WidgetType("cyan", partial(_speed, "speed", "Out: ", "session.speed", "Output tokens a second")),
    "total-speed": WidgetType(
        "cyan",
        partial(
            _speed, "total_speed", "Total: ", f"({_UNCACHED} + {_OUT}) / session.api_duration", "All tokens a second"
        ),
    ),
    "cache-hit-rate": WidgetType("green", _hit_rate),
    "cache-read": WidgetType(
        "green", partial(_cache_use, "read", "cached_tokens", "cache_read_input_tokens", "Tokens read from the cache")
    ),
    "cache-write": WidgetType(
        "yellow",
        partial(
            _cache_use, "write", "cache_write_tokens", "cache_creation_input_tokens", "Tokens written to the cache"
        ),
    ),
    "cache-timer": WidgetType("brightCyan", _cache_timer),
}
