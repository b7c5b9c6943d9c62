"""The break timer. There is one for the user, whichever session is active."""

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import EVERY_SCENARIO, Finding, Query, Source
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

_KEY = ("rest",)
_BREAK_SECONDS = 600


class Rest(Source):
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
        now, state = query.now, query.environment.state
        saved: tuple[float, float] | None = state.load(_KEY)
        # Renders of two sessions can finish out of order, so a little time may run backward.
        started, last_active = saved if saved and -60 < now - saved[1] < _BREAK_SECONDS else (now, now)
        if query.is_hosts_call and query.session.active:
            last_active = max(now, last_active)
            state.save(_KEY, (started, last_active))
        return {"rest.worked": last_active - started}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        return []


def restart(environment: Environment, now: float) -> bool:
    return environment.state.save(_KEY, (now, now))


SOURCE = Rest()
