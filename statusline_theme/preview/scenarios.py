"""Sample situations to draw a theme in: those of scenarios.toml, each host's sample, and a played session."""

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

# These moments of the played session are also scenarios of every host on which the line would differ from `busy`.
_ON_EVERY_HOST = ("busy", "first-turn", "nearly-full", "approval")


@dataclass
class Scenario:
    """A sample payload of one host at a fixed time, to preview a theme with."""

    name: str
    description: str
    host: Host
    payload: Payload
    now: float
    # Only a moment of the played session has these: the name of the scenario whose values the sources give, the fields
    # to lay over those, and the last prompt that the user sent.
    samples: str | None = None
    facts: Facts | None = None
    prompt: str = ""

    def request(
        self, theme: Theme | None = None, width: int = 0, choices: Choices | None = None, surface: Surface | None = None
    ) -> Request:
        """Return the request that renders a theme in this scenario.

        Without a `theme`, it is the one that the user has chosen for this host. A width of 0 drops nothing.
        """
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


class _Declaration(TypedDict):
    """A table of scenarios.toml: what to lay over a host's sample payload, and what to remove from it."""

    description: str
    without: NotRequired[list[str]]
    payload: NotRequired[dict[str, Value]]


@cache
def _declarations() -> dict[str, Any]:
    """Return the content of scenarios.toml."""
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _build_scenario(name: str, host_name: str, declared: _Declaration) -> Scenario:
    """Make a scenario by changing a host's sample payload as a declaration says."""
    payload = payloads.sample_of(host_name)
    payloads.overlay(payload.data, declared.get("payload", {}))
    payloads.remove(payload, declared.get("without", []))
    return Scenario(name, declared["description"], hosts.named(host_name), payload, payloads.NOW)


@cache
def scenarios() -> dict[str, Scenario]:
    """Return all scenarios by name: the states that matter, each on one host, then each host with all its fields."""
    found = {}
    for name, declared in _declarations()["scenario"].items():
        found[name] = _build_scenario(name, declared["host"], declared)
    for host in hosts.every():
        found[host.name] = _build_scenario(host.name, host.name, {"description": f"{host.title} with every field"})
    return found


@cache
def scenarios_of(host_name: str) -> dict[str, Scenario]:
    """Return the scenarios that make a difference on one host, by name, each with a payload of that host.

    `busy` is the first. The last has the host's name and every field.
    """
    played = {moment.name: moment for moment in played_session(host_name)}
    found = {name: played[name] for name in _ON_EVERY_HOST}
    if not _shows_wait_for_approval(found["approval"]):
        del found["approval"]
    for name, scenario in scenarios().items():
        if scenario.host.name == host_name:
            found[name] = scenario
    for name, declared in _declarations()["variant"].get(host_name, {}).items():
        found[name] = _build_scenario(name, host_name, declared)
    return {name: found[name] for name in scenarios() if name in found}


def _shows_wait_for_approval(moment: Scenario) -> bool:
    """Whether the payload or the logs of a moment show that the agent is waiting for approval."""
    sent = moment.host.fields(moment.payload, moment.now, SAMPLE_HOME)
    logged = moment.facts or {}
    return bool(sent.flag("session.needs_approval") or logged.get("session.needs_approval"))


@cache
def played_session(host_name: str = "claude") -> list[Scenario]:
    """Return a scenario for each moment of a sample session, from its first turn to a full context."""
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
    """Return the scenario of this name, on the given host if that has one. Raise UserError for an unknown name."""
    if name not in scenarios():
        raise UserError(f"unknown scenario {quoted(name)}; {suggestion(name, scenarios())}")
    if host_name and name in scenarios_of(host_name):
        return scenarios_of(host_name)[name]
    return scenarios()[name]


@cache
def hosts_by_field() -> dict[str, list[str]]:
    """Return, for each field that hosts send, the names of the hosts on which some scenario has it.

    A field counts whether it comes from the payload or from a source that stands in for the host.
    """
    found: dict[str, set[str]] = {}
    for scenario in scenarios().values():
        fields = _fields_with_stand_ins(scenario)
        groups = [(name, group) for name, group in fields.data.items() if name != "raw"]
        groups += [("window", window) for window in fields.items("quota.all")]
        groups += [("task", task) for task in fields.items("agents.all")]
        groups += [("tool", call) for call in [*fields.items("tools.running"), fields.get("tools.last")]]
        groups += [("todo", todo) for todo in fields.items("todos.all")]
        for name, group in groups:
            for key in Tree(group).data:
                found.setdefault(f"{name}.{key}", set()).add(scenario.host.name)
    # Whichever host tells of a wait also tells what it is for, but only a scenario with a wait would show that.
    found["session.waiting_for"] = found["session.needs_approval"]
    return {field: sorted(names) for field, names in found.items()}


def sample_query(scenario: Scenario) -> Query:
    """Return a query that asks the sources for a scenario's sample values, without a theme or a config.

    Its fields are at first only those of the payload.
    """
    host = scenario.host
    return Query(
        Environment({}),
        host,
        host.surface_of(scenario.payload),
        scenario.payload,
        host.fields(scenario.payload, scenario.now, SAMPLE_HOME),
        scenario.now,
        reads=(),
        grants=EMPTY["grants"],
        live=False,
        wait=None,
        scenario=scenario.samples or scenario.name,
    )


def _fields_with_stand_ins(scenario: Scenario) -> Fields:
    """Return the fields of a scenario's payload, with those that a source gives in the host's place."""
    query = sample_query(scenario)
    for source in map(sources.named, sources.NAMES):
        if source.stands_in_for and source.serves(scenario.host.name):
            sample = source.sample(query)
            query.fields.update({name: value for name, value in sample.items() if name in source.stands_in_for})
    return query.fields
