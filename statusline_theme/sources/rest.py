"""The break timer. The user has one, whichever session they work in."""

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import EVERY_SCENARIO, Finding, Query, Source
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

_KEY = ("rest",)
_BREAK_SECONDS = 600
# Renders of two sessions can finish out of order, so a little time may run backward.
_OUT_OF_ORDER_SECONDS = 60


class Rest(Source):
    """Gives the time worked since the last break, which is ten minutes without progress in any session."""

    summary = "The break timer, over all your sessions"
    fields = {"rest.worked": Field("seconds", "Time worked since the last break")}
    samples = {
        EVERY_SCENARIO: {"rest.worked": 900},
        "busy": {"rest.worked": 2040},
        "first-turn": {"rest.worked": 0},
        "nearly-full": {"rest.worked": 5700},
        "quota-exhausted": {"rest.worked": 3120},
    }

    def gather(self, query: Query) -> Facts:
        """Return `rest.worked`, the seconds of work since the last break, and record any progress."""
        now = query.now
        state = query.environment.state
        saved: tuple[float, float] | None = state.load(_KEY)
        if saved and -_OUT_OF_ORDER_SECONDS < now - saved[1] < _BREAK_SECONDS:
            started, last_progress = saved
        else:
            started = last_progress = now
        if query.is_hosts_call and query.session.has_progressed:
            last_progress = max(now, last_progress)
            state.save(_KEY, (started, last_progress))
        return {"rest.worked": last_progress - started}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return no findings, since the break timer needs no setup."""
        return []


def restart(environment: Environment, now: float) -> bool:
    """Set the break timer back to zero. Return whether that could be stored."""
    return environment.state.save(_KEY, (now, now))


SOURCE = Rest()
