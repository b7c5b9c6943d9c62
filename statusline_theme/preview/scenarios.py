"""Sample situations to draw a theme in."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from statusline_theme import hosts, sources
from statusline_theme.engine import SAMPLE_HOME, Request
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.hosts.surface import Surface
from statusline_theme.preview import payloads
from statusline_theme.preview.session import moments
from statusline_theme.sources.base import Query
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.defaults import EMPTY
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.model import Theme
from statusline_theme.userfiles.problems import quoted, suggestion
from statusline_theme.values import Facts, Value

# The moments of the played session that are also every host's scenarios, where its line would differ from `busy`.
_ON_EVERY_HOST = ("busy", "first-turn", "nearly-full", "approval")


@dataclass
class Scenario:
    name: str
    description: str
    host: Host
    payload: Payload
    now: float
    # For a moment of the played session: the scenario whose values the sources give, the fields to lay over those, and
    # the last prompt that the user sent.
    samples: str | None = None
    facts: Facts | None = None
    prompt: str = ""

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
            scenario=self.samples or self.name,
            facts=self.facts,
        )


class _Declared(TypedDict):
    description: str
    without: NotRequired[list[str]]
    payload: NotRequired[dict[str, Value]]


@cache
def _declarations() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _built(name: str, host_name: str, declared: _Declared) -> Scenario:
    payload = payloads.sample_of(host_name)
    payloads.overlay(payload.data, declared.get("payload", {}))
    payloads.remove(payload, declared.get("without", []))
    return Scenario(name, declared["description"], hosts.named(host_name), payload, payloads.NOW)


@cache
def scenarios() -> dict[str, Scenario]:
    """The states that matter, each on one host, then each host with everything that it can send."""
    states = {name: _built(name, entry["host"], entry) for name, entry in _declarations()["scenario"].items()}
    return states | {
        host.name: _built(host.name, host.name, {"description": f"{host.title} with every field"})
        for host in hosts.every()
    }


@cache
def scenarios_of(host_name: str) -> dict[str, Scenario]:
    """Those that make a difference on this host. `busy` is first, and the last has the host's name and every field."""
    played = {moment.name: moment for moment in played_session(host_name)}
    common = [name for name in _ON_EVERY_HOST if name != "approval" or _tells_of_approval(played[name])]
    own = {name: scenario for name, scenario in scenarios().items() if scenario.host.name == host_name}
    variants = _declarations()["variant"].get(host_name, {})
    found = {name: played[name] for name in common} | own
    found |= {name: _built(name, host_name, declared) for name, declared in variants.items()}
    return {name: found[name] for name in scenarios() if name in found}


def _tells_of_approval(moment: Scenario) -> bool:
    sent = moment.host.fields(moment.payload, moment.now, SAMPLE_HOME)
    return bool(sent.flag("session.needs_approval") or (moment.facts or {}).get("session.needs_approval"))


@cache
def played_session(host_name: str = "claude") -> list[Scenario]:
    """The moments of one session, from its first turn to a full context."""
    host = hosts.named(host_name)
    return [
        Scenario(
            moment.step["name"],
            f"{host.title} {moment.step['description']}",
            host,
            moment.payload,
            moment.now,
            moment.samples,
            moment.facts,
            moment.prompt,
        )
        for moment in moments(host)
    ]


def scenario_named(name: str, host_name: str | None = None) -> Scenario:
    """On that host if it has such a scenario, else on the scenario's own."""
    if name not in scenarios():
        raise UserError(f"unknown scenario {quoted(name)}; {suggestion(name, scenarios())}")
    return (scenarios_of(host_name) if host_name else {}).get(name, scenarios()[name])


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


def sample_query(scenario: Scenario) -> Query:
    """For asking the sources about a scenario without a theme or a config. It has the payload's fields so far."""
    host, payload, now = scenario.host, scenario.payload, scenario.now
    return Query(
        Environment({}),
        host,
        host.surface_of(payload),
        payload,
        host.fields(payload, now, SAMPLE_HOME),
        now,
        reads=(),
        grants=EMPTY["grants"],
        live=False,
        wait=None,
        scenario=scenario.samples or scenario.name,
    )


def _with_stand_ins(scenario: Scenario) -> Fields:
    query = sample_query(scenario)
    for source in map(sources.named, sources.NAMES):
        if source.stands_in_for and source.serves(scenario.host.name):
            sample = source.sample(query)
            query.fields.update({name: value for name, value in sample.items() if name in source.stands_in_for})
    return query.fields
