"""`render --last`: the line of the live session that was last active, for a status bar."""

from statusline_theme import hosts
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload, parse_payload
from statusline_theme.sources.sessions.others.records import live_records
from statusline_theme.system.environment import Environment


def last_active(environment: Environment, only: Host | None, now: float) -> tuple[Host, Payload, Environment] | None:
    """Find the session that was last active. Return its host, its payload as of now, and its environment."""
    live = [record for record in live_records(environment).values() if not only or record["host"] == only.name]
    if not live:
        return None
    record = max(live, key=lambda record: record["active_at"])
    host = hosts.named(record["host"])
    payload = parse_payload(record["payload"])
    # A call in which only the clock has moved is not stored.
    duration = payload.duration()
    if duration is not None:
        payload = payload.with_duration(duration + max(now - record["at"], 0))
    return host, payload, host.environment_with(environment, record["variables"])
