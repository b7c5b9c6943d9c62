"""Tells activity from a timer's refresh. A call is activity if the agent's figures moved, not if only the clock did."""

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import Store, digest

# Digests of the running totals seen lately, the newest first; the last levels; when either last changed.
History = tuple[list[bytes], object, float]

# Unlike a host's running totals, these go up and down.
_LEVELS = ("session.state", "context.tokens", "context.percent")
_REMEMBERED_TOTALS = 48
# A start that is worked out from the clock and a duration differs this much between calls that come on time.
START_WANDERS_SECONDS = 2


class Session:
    """One session in one terminal. Activity is noticed once for each `purpose`, such as each surface of the host.

    What has been seen is kept in `store`. Without one, this call is compared with the host's last, and not kept.
    """

    def __init__(self, environment: Environment, host: Host, purpose: str, fields: Fields, store: Store | None) -> None:
        self.key = host.name, purpose, *live_key(environment, host, fields)[2:]
        history: History = (store or environment.sessions).load(key := ("totals", *self.key)) or ([], None, 0.0)
        seen, last_levels, changed_at = history
        totals, levels = digest([*map(fields.get, host.running_totals)]), [*map(fields.get, _LEVELS)]
        # Earlier totals can only come from another terminal that has the same session open, and has been idle longer.
        self.is_behind = totals in seen[1:]
        self.active = not self.is_behind and (seen[:1], last_levels) != ([totals], levels)
        # By the environment's clock, even with --now, since it is compared with the times of cached answers.
        self.changed_at = environment.clock() if self.active else min(changed_at, environment.clock())
        if self.active:
            history = list(dict.fromkeys([totals, *seen]))[:_REMEMBERED_TOTALS], levels, self.changed_at
        elif totals in seen[_REMEMBERED_TOTALS // 2 :]:  # or the busier terminal would push these out
            history = list(dict.fromkeys([seen[0], totals, *seen])), last_levels, changed_at
        if store and history[0] is not seen:
            store.save(key, history)


def live_key(environment: Environment, host: Host, fields: Fields) -> tuple[str, str, str | None, str | None]:
    """That of the session's record in `environment.live`."""
    return "session", host.name, fields.text("session.id", "dir.path"), host.process_id(environment)


def start_of(fields: Fields, now: float) -> float | None:
    """Not a real time, since a host restores the duration of a session that is resumed."""
    return None if (duration := fields.number("session.duration")) is None else now - duration


def has_start(start: float | None, other: float | None) -> bool:
    """Whether two starts are the same one, as far as can be told."""
    return start is None or other is None or abs(start - other) <= START_WANDERS_SECONDS
