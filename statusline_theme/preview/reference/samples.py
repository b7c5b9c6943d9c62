"""The fields of every preview scenario, which the reference takes its examples from."""

from functools import cache

from statusline_theme import hosts, sources
from statusline_theme.hosts.fields.table import HOST_FIELDS
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.preview.scenarios import sample_query, scenarios, senders
from statusline_theme.sources.catalog import SOURCE_OF

# Hosts that a field's source serves, but that cannot give this field. Copilot CLI's tool names have no `mcp__`.
_ABSENT_ON = {"tools.servers": ["copilot"]}


def hosts_with(field: str) -> list[str]:
    """The names of the hosts on which the field can have a value."""
    if field in SOURCE_OF:
        served = filter(sources.named(SOURCE_OF[field]).serves, hosts.names())
        return [host for host in served if host not in _ABSENT_ON.get(field, [])]
    return senders().get(field, []) if field in HOST_FIELDS else hosts.names()


@cache
def sample_fields(scenario_name: str) -> Fields:
    query = sample_query(scenarios()[scenario_name])
    sources.gather(query, sources.NAMES)
    return query.fields


@cache
def sample_fields_on(host: str, scenario_name: str) -> Fields:
    """Any host's scenario, without what this host cannot have. Most situations have a sample for one host only."""
    fields = Fields({})
    for group, members in sample_fields(scenario_name).data.items():
        if isinstance(members, dict) and group != "raw":
            named = {f"{group}.{key}": value for key, value in members.items()}
            fields.update({name: value for name, value in named.items() if host in hosts_with(name)})
        elif group != "raw" or scenarios()[scenario_name].host.name == host:
            fields.data[group] = members
    fields.update({"host.name": host})
    return fields
