"""ccstatusline's widgets for token counts, their speeds and the prompt cache."""

from functools import partial

from statusline_theme.customize.importers.ccstatusline.widget import Kind, Widget
from statusline_theme.customize.importers.line import Segment
from statusline_theme.customize.importers.text import quoted, shown

_CACHED = "session.cached_tokens + session.cache_write_tokens | default(0)"
# Our input tokens include the cache's, and ccstatusline's do not.
_UNCACHED = "session.input_tokens - session.cached_tokens | default(0) - session.cache_write_tokens | default(0)"
_LAST_REQUEST = "raw.context_window.current_usage"
_USUAL_LIFETIME = 300


def _tokens(name: str, label: str, total: str, about: str, widget: Widget) -> Segment:
    widget.notes.append("Token totals may be lower: ccstatusline can count a reply twice, and we count it once.")
    return Segment(
        f"{name}_tokens",
        widget.labelled(f"{label}: ", widget.tokens("value"), "{{ value | tokens }}", short_label=f"{label.lower()} "),
        value=total,
        when="value != 0" * widget.hides("zero"),
        priority=20,
        description=about,
    )


def _speed(name: str, label: str, speed: str, about: str, widget: Widget) -> Segment:
    widget.notes.append(
        "Speeds will differ: each is the average over the time that the host says it has waited for the model."
    )
    figure = widget.decimal("value", "speed")
    text = f"{{% if value < 1000 %}}{figure}{{% else %}}{shown('value | tokens(1)')}{{% endif %}} t/s"
    return Segment(name, widget.labelled(label, text), value=speed, priority=15, description=about)


def _no_cache(widget: Widget, label: str) -> str:
    return "" if widget.hides("empty") else widget.labelled(label, "n/a")[0]


def _hit_rate(widget: Widget) -> Segment:
    widget.notes.append(
        "The cache's hit rate will differ: it is the host's own figure for the session, and counts uncached input too."
    )
    forms = widget.percent("cache.hit_percent"), widget.percent("cache.hit_percent", 0)
    return Segment(
        "cache",
        widget.labelled("Cache Hit: ", *forms, short_label="cache "),
        when="cache.hit_percent" * widget.hides("empty"),
        missing=_no_cache(widget, "Cache Hit: "),
        description="The host's own share of input read from the cache",
    )


def _cache_use(verb: str, in_session: str, in_request: str, about: str, widget: Widget) -> Segment:
    is_session, label = widget.is_on("cacheScopeSession"), f"Cache {verb.title()}: "
    share = f"(100 * value / {'session.input_tokens' if is_session else 'context.tokens'})"
    count = widget.tokens("value")
    return Segment(
        f"cache_{verb}",
        widget.labelled(label, f"{count} {widget.parenthesized(widget.percent(share))}", count),
        value=f"session.{in_session}" if is_session else f"{_LAST_REQUEST}.{in_request}",
        when="value" * widget.hides("empty"),
        missing=_no_cache(widget, label),
        priority=20,
        description=about,
    )


def _cache_timer(widget: Widget) -> Segment:
    widget.notes.append("The cache's timer is the host's own, and runs on while the agent works.")
    lifetime = widget.metadata.count("ttlSeconds") or _USUAL_LIFETIME
    fresh, draining, urgent, cold = (
        f"{sign} " if (sign := widget.symbol(f"symbol{state}", default)) else ""
        for state, default in (("Fresh", "🟢"), ("Draining", "🟡"), ("Urgent", "🔴"), ("Cold", "❄"))
    )
    later = f"{quoted(draining)} if value > {lifetime // 5} else {quoted(urgent)}"
    light = shown(f"{quoted(fresh)} if value > {lifetime // 2} else {later}")
    clock = "{{ (value // 60) | int }}:{{ '%02d' % (value % 60) }}"
    label = "" if widget.is_raw else "Cache: "
    unknown = "none" if widget.hides("empty") else quoted(f"{label}n/a")
    return Segment(
        "cache_timer",
        widget.labelled("Cache: ", light + clock),
        value="cache.expires_in",
        missing=shown(f"{quoted(f'{label}{cold}COLD')} if cache.warm is false else {unknown}"),
        priority=30,
        description="Time until the prompt cache expires",
    )


_IN, _OUT = "session.input_tokens", "session.output_tokens"
KINDS = {
    "tokens-input": Kind("blue", partial(_tokens, "input", "In", _UNCACHED, "Input tokens, without the cache's")),
    "tokens-output": Kind("white", partial(_tokens, "output", "Out", _OUT, "Output tokens")),
    "tokens-cached": Kind("cyan", partial(_tokens, "cached", "Cached", _CACHED, "Tokens from and to the cache")),
    "tokens-total": Kind("cyan", partial(_tokens, "total", "Total", f"{_IN} + {_OUT}", "All of the session's tokens")),
    "input-speed": Kind(
        "cyan", partial(_speed, "input_speed", "In: ", f"({_UNCACHED}) / session.api_duration", "Input tokens a second")
    ),
    "output-speed": Kind("cyan", partial(_speed, "speed", "Out: ", "session.speed", "Output tokens a second")),
    "total-speed": Kind(
        "cyan",
        partial(
            _speed, "total_speed", "Total: ", f"({_UNCACHED} + {_OUT}) / session.api_duration", "All tokens a second"
        ),
    ),
    "cache-hit-rate": Kind("green", _hit_rate),
    "cache-read": Kind(
        "green", partial(_cache_use, "read", "cached_tokens", "cache_read_input_tokens", "Tokens read from the cache")
    ),
    "cache-write": Kind(
        "yellow",
        partial(
            _cache_use, "write", "cache_write_tokens", "cache_creation_input_tokens", "Tokens written to the cache"
        ),
    ),
    "cache-timer": Kind("brightCyan", _cache_timer),
}
