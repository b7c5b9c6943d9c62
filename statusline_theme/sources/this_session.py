"""Identifies the calling session, and tells progress from a timer's refresh.

A call is progress if the agent's figures have moved, and not only the clock.
"""

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import Store, digest

# The digests of recent running totals (the newest first), the last levels, and when either last changed.
History = tuple[list[bytes], object, float]

# Unlike a host's running totals, these go up and down.
_LEVELS = ("session.state", "context.tokens", "context.percent")
_REMEMBERED_TOTALS = 48
# A start that is worked out from the clock and a duration differs this much between calls that come on time.
START_WANDERS_SECONDS = 2


class Session:
    """One session in one terminal, and whether this call shows progress in it.

    Progress is noticed once for each `purpose`, such as each surface of the host. What has been seen is kept in
    `store`. Without a store, this call is compared with the host's last call, and is not kept.
    """

    def __init__(self, environment: Environment, host: Host, purpose: str, fields: Fields, store: Store | None) -> None:
        _, _, session_id, process_id = record_key(environment, host, fields)
        self.key = host.name, purpose, session_id, process_id
        history_key = ("totals", *self.key)
        history: History = (store or environment.sessions).load(history_key) or ([], None, 0.0)
        seen, last_levels, changed_at = history
        totals = digest([*map(fields.get, host.running_totals)])
        levels = [*map(fields.get, _LEVELS)]
        # Earlier totals can only come from another terminal that has the same session open, and has been idle longer.
        self.is_behind = totals in seen[1:]
        self.has_progressed = not self.is_behind and (seen[:1] != [totals] or last_levels != levels)
        # The time of the last progress follows the environment's clock, even with --now, since it is compared with
        # the times of cached answers.
        now = environment.clock()
        self.progressed_at = now if self.has_progressed else min(changed_at, now)
        if store and self.has_progressed:
            seen = list(dict.fromkeys([totals, *seen]))[:_REMEMBERED_TOTALS]
            store.save(history_key, (seen, levels, now))
        elif store and totals in seen[_REMEMBERED_TOTALS // 2 :]:
            # These totals move up to second place, or else the busier terminal would push them out.
            seen = list(dict.fromkeys([seen[0], totals, *seen]))
            store.save(history_key, (seen, last_levels, changed_at))


def record_key(environment: Environment, host: Host, fields: Fields) -> tuple[str, str, str | None, str | None]:
    """Return the key of the session's record in `environment.live`, which names its host, id and process."""
    return "session", host.name, fields.text("session.id", "dir.path"), host.process_id(environment)


def start_time_of(fields: Fields, now: float) -> float | None:
    """Return the session's start time: now, less its duration.

    That need not be when it really began, since a host restores the duration of a session that is resumed.
    """
    duration = fields.number("session.duration")
    return None if duration is None else now - duration


def is_same_start_time(start: float | None, other: float | None) -> bool:
    """Whether two start times are within a moment of each other. An unknown one matches any other."""
    return start is None or other is None or abs(start - other) <= START_WANDERS_SECONDS
