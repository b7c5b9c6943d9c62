"""How long the context will last, from how fast it has grown lately."""

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import Query, Source
from statusline_theme.values import Facts

# Each is a time and how much the context held then: tokens, or percent where the host sends nothing better.
Readings = list[tuple[float, float]]

_RECENT_SECONDS = 600
_SHORTEST_TREND_SECONDS = 60
_READING_SECONDS = 10


class Runway(Source):
    """Estimates the time until the context is full."""

    summary = "The session's context over the last ten minutes"
    fields = {"context.runway": Field("seconds", "Time until the context fills at its recent rate")}
    samples = {"busy": {"context.runway": 2700}, "nearly-full": {"context.runway": 240}}

    def gather(self, query: Query) -> Facts:
        """Return `context.runway`, the seconds until the context is full at its recent rate of growth."""
        readings: Readings = query.last_state(self) or []
        percent = query.fields.number("context.percent")
        if query.session.has_progressed:
            _add_reading(readings, query.now, query.fields.count("context.tokens") or percent)
            query.keep_state(self, readings)
        if not percent or not readings or query.session.is_behind:
            return {}
        start, before = readings[0]
        end, used = readings[-1]
        if end - start < _SHORTEST_TREND_SECONDS or used <= before or query.now - end >= _RECENT_SECONDS:
            return {}
        room = max(used * 100 / percent - used, 0)
        return {"context.runway": room * (end - start) / (used - before)}


def _add_reading(readings: Readings, now: float, used: float | None) -> None:
    """Append a reading, and drop those that are too old or too close together.

    A compaction or a break starts the list afresh.
    """
    if readings:
        last_at, last_used = readings[-1]
        has_shrunk = not used or used < last_used
        is_after_break = not 0 <= now - last_at < _RECENT_SECONDS
        if has_shrunk or is_after_break:
            readings.clear()
    if len(readings) > 1 and readings[-1][0] - readings[-2][0] < _READING_SECONDS:
        readings.pop()
    if used:
        readings.append((now, used))
    while len(readings) > 2 and now - readings[1][0] >= _RECENT_SECONDS:
        del readings[0]


SOURCE = Runway()
