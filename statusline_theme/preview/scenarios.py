"""Sample situations to draw a theme in."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from statusline_theme import hosts, sources
from statusline_theme.config.defaults import EMPTY
from statusline_theme.config.model import Choices
from statusline_theme.engine import SAMPLE_HOME, Request
from statusline_theme.errors import UserError
from statusline_theme.fields.payload import Payload, parse_payload
from statusline_theme.fields.tree import Fields, Tree
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.surface import Surface
from statusline_theme.sources.base import Query
from statusline_theme.system.environment import Environment
from statusline_theme.theme.model import Theme
from statusline_theme.tomlfile.problems import quoted, suggestion
from statusline_theme.values import Value


@dataclass
class Scenario:
    name: str
    description: str
    host: Host
    payload: Payload
    now: float

    def request(
        self, theme: Theme | None = None, width: int = 0, choices: Choices | None = None, surface: Surface | None = None
    ) -> Request:
        """Without a `theme`, the one that the user has chosen for this host. A width of 0 drops nothing."""
        return Request(
            self.payload,
            host=self.host,
            surface=surface,
            width=width,
            now=self.now,
            choices=choices,
            theme=theme,
            scenario=self.name,
        )


@cache
def scenarios() -> dict[str, Scenario]:
    """The states that matter, then each host with everything that it can send."""
    declared = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    plain = {host.name: {"host": host.name, "description": f"{host.title} with every field"} for host in hosts.every()}
    found = {}
    for name, scenario in (declared["scenario"] | plain).items():
        sample = parse_payload(Path(hosts.sample_file(scenario["host"])).read_bytes())
        payload = Payload(_overlaid(sample.data, scenario.get("payload", {})))
        for path in scenario.get("without", []):
            table, _, key = path.rpartition(".")
            del (payload.table(table) if table else payload.data)[key]
        found[name] = Scenario(name, scenario["description"], hosts.named(scenario["host"]), payload, declared["now"])
    return found


def scenario_named(name: str) -> Scenario:
    if name not in scenarios():
        raise UserError(f"unknown scenario {quoted(name)}; {suggestion(name, scenarios())}")
    return scenarios()[name]


@cache
def senders() -> dict[str, list[str]]:
    """For each field of the hosts, those on which a scenario has it: from the payload, or a source that stands in."""
    found: dict[str, set[str]] = {}
    for scenario in scenarios().values():
        fields = _with_stand_ins(scenario)
        groups = [(name, group) for name, group in fields.data.items() if name != "raw"]
        groups += [("window", window) for window in fields.items("quota.all")]
        groups += [("task", task) for task in fields.items("agents.all")]
        for name, group in groups:
            for key in Tree(group).data:
                found.setdefault(f"{name}.{key}", set()).add(scenario.host.name)
    return {field: sorted(names) for field, names in found.items()}


def _with_stand_ins(scenario: Scenario) -> Fields:
    host, payload, now = scenario.host, scenario.payload, scenario.now
    fields = host.fields(payload, now, SAMPLE_HOME)
    query = Query(
        Environment({}),
        host,
        host.surface_of(payload),
        payload,
        fields,
        now,
        reads=(),
        grants=EMPTY["grants"],
        live=False,
        wait=None,
        scenario=scenario.name,
    )
    for source in map(sources.named, sources.NAMES):
        if source.stands_in_for and source.serves(host.name):
            fields.update({name: value for name, value in source.sample(query).items() if name in source.stands_in_for})
    return fields


def _overlaid(below: dict[str, Value], above: dict[str, Value]) -> dict[str, Value]:
    merged = below | above
    for key, upper in above.items():
        if isinstance(upper, dict) and isinstance(lower := below.get(key), dict):
            merged[key] = _overlaid(lower, upper)
    return merged
