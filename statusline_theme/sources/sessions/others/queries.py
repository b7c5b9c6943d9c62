"""Lets the sources answer for another session, as they would in a render of its own."""

from statusline_theme import hosts
from statusline_theme.hosts.fields.payload import parse_payload
from statusline_theme.sources.base import NO_GRANTS, Query
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.system.environment import Environment


def query_of(environment: Environment, record: Record, now: float, wait: float, live: bool = True) -> Query:
    """Return a query for the session's last payload. A `live` one shares the session's own caches."""
    host = hosts.named(record["host"])
    payload = parse_payload(record["payload"])
    theirs = host.environment_with(environment, record["variables"])
    fields = host.fields(payload, now, "")
    return Query(theirs, host, "line", payload, fields, now, reads=(), grants=NO_GRANTS, live=live, wait=wait)
