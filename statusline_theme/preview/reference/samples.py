"""Gives the fields of every preview scenario, from which the reference takes its examples and its hosts."""

from functools import cache

from statusline_theme import hosts, sources
from statusline_theme.hosts.fields.table import HOST_FIELDS
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.preview.scenarios import hosts_by_field, sample_query, scenarios
from statusline_theme.sources.catalog import SOURCE_OF

# These hosts cannot give a field, although its source serves them. Copilot CLI's tool names have no `mcp__`.
_ABSENT_ON = {"tools.servers": ["copilot"]}
# A source works these out from a field that only some hosts send.
_FOLLOWS_FROM = {"quota.forecast": "quota.all", "window.runs_out_in": "quota.all"}


def hosts_with(field: str) -> list[str]:
    """Return the names of the hosts on which a field can have a value."""
    field = _FOLLOWS_FROM.get(field, field)
    if field in SOURCE_OF:
        source = sources.named(SOURCE_OF[field])
        lacking = _ABSENT_ON.get(field, [])
        served = [host for host in hosts.names() if source.serves(host) and host not in lacking]
        # A host's plugin may send what a source reads elsewhere.
        return sorted({*served, *hosts_by_field().get(field, [])})
    if field in HOST_FIELDS:
        return hosts_by_field().get(field, [])
    return hosts.names()


@cache
def sample_fields(scenario_name: str) -> Fields:
    """Return all the fields of a scenario: those of its payload, and every source's sample values."""
    query = sample_query(scenarios()[scenario_name])
    sources.gather(query, sources.NAMES)
    return query.fields


@cache
def sample_fields_on(host: str, scenario_name: str) -> Fields:
    """Return the fields of any host's scenario as this host would have them, without those that it cannot give.

    Most situations have a sample for one host only.
    """
    fields = Fields({})
    for group, members in sample_fields(scenario_name).data.items():
        if isinstance(members, dict) and group != "raw":
            facts = {f"{group}.{key}": value for key, value in members.items()}
            fields.update({name: value for name, value in facts.items() if host in hosts_with(name)})
        elif group != "raw" or scenarios()[scenario_name].host.name == host:
            fields.data[group] = members
    fields.update({"host.name": host})
    return fields
