"""What a source declares, and what it is given."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, TypeVar, TypeVarTuple

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.field import Field
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.hosts.surface import Surface
from statusline_theme.sources.grants import Grants
from statusline_theme.sources.this_session import Session
from statusline_theme.system import WINDOWS, jobs
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


# How long a host's call waits for all its sources. On Windows that includes starting a second Python.
RENDER_WAIT = 0.25 if WINDOWS else 0.1
# The key of the sample values that hold in every scenario.
EVERY_SCENARIO = "*"
NO_GRANTS: Grants = {"env": [], "links": [], "gh": False, "commands": {}}


class Finding:
    """One line of `doctor`'s report."""

    def __init__(self, level: Literal["ok", "note", "problem"], text: str, fix: str = "") -> None:
        self.level = level
        self.text = text
        self.fix = fix


class Source:
    """Everything about one source. The docs, the schema, previews and `doctor` follow from this."""

    # What it reads, in a few words, for the docs.
    summary: str
    # By dotted name.
    fields: Mapping[str, Field] = {}
    # Fields of the hosts that it supplies where a payload lacks them.
    stands_in_for: tuple[str, ...] = ()
    # The names of the hosts that it serves; None for all.
    hosts: tuple[str, ...] | None = None
    # Values for previews, by the scenario's name, on top of those for EVERY_SCENARIO.
    samples: Mapping[str, Facts] = {}

    def gather(self, query: Query) -> Facts:
        """Its fields, by dotted name. They replace the host's, and None takes one of those out."""
        raise NotImplementedError

    def sample(self, query: Query) -> Facts:
        """In place of `gather`, for a preview."""
        return {**self.samples.get(EVERY_SCENARIO, {}), **self.samples.get(query.scenario or "", {})}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """What `doctor` says, after gathering in the user's folder. `in_use` is whether their theme reads it."""
        known = [name for name in self.fields if query.fields.get(name) is not None]
        return [Finding("ok", f"{name}: {query.fields.get(name)}") for name in known]

    def serves(self, host_name: str) -> bool:
        return self.hosts is None or host_name in self.hosts

    def gives_any_of(self, reads: Collection[str]) -> bool:
        return any(is_read(name, reads) for name in (*self.fields, *self.stands_in_for))


def is_read(name: str, reads: Collection[str]) -> bool:
    """Whether a field or group is among `reads`, is a member of a group there, or has a member there."""
    group, dot, _ = name.partition(".")
    return name in reads or (group in reads if dot else any(read.startswith(f"{name}.") for read in reads))


@functools.lru_cache(maxsize=256)
def _reads_any(names: tuple[str, ...], reads: frozenset[str]) -> bool:
    return any(is_read(name, reads) for name in names)


class Query:
    """One render's question to the sources. Only a `live` one caches anything or leaves work in the background, and
    only one that `is_hosts_call` changes what is known of the session.

    `wait` is the seconds that all sources share; None waits for every program to its end. With a `scenario`, sources
    give their samples.
    """

    def __init__(
        self,
        environment: Environment,
        host: Host,
        surface: Surface,
        payload: Payload,
        fields: Fields,
        now: float,
        *,
        reads: Collection[str],
        grants: Grants,
        live: bool,
        wait: float | None,
        scenario: str | None = None,
        is_hosts_call: bool = False,
    ) -> None:
        self.environment = environment
        self.host = host
        self.surface = surface
        self.payload = payload
        self.fields = fields
        self.now = now
        self.grants = grants
        self.live = live
        self.is_hosts_call = is_hosts_call
        self.scenario = scenario
        # For `doctor`: how each program fared, by the label that it was asked under, and which sources raised.
        self.outcomes: dict[str, jobs.Outcome] = {}
        self.failures: dict[str, str] = {}
        # By the environment's clock, even with --now. What the sources read is no older than this.
        self.asked_at = environment.clock()
        self._reads = frozenset(reads)
        self._give_up = None if wait is None else time.monotonic() + wait
        self._session: Session | None = None

    def wants(self, *names: str) -> bool:
        """Whether the theme reads any of these fields or groups."""
        return _reads_any(names, self._reads)

    @property
    def session(self) -> Session:
        if self._session is None:
            store = self.environment.sessions if self.is_hosts_call else self.environment.cache
            self._session = Session(
                self.environment, self.host, self.surface, self.fields, store if self.live else None
            )
        return self._session

    def seconds_left(self, most: float) -> float:
        """Of the wait that all sources share."""
        return most if self._give_up is None else min(max(self._give_up - time.monotonic(), 0), most)

    def ask(
        self,
        label: str,
        job: jobs.Job,
        work: Callable[[Environment, float, *Arguments], T],
        *arguments: *Arguments,
        wait: bool = True,
    ) -> tuple[T | None, jobs.Outcome]:
        """Ask another program, as `jobs.ask` does. Without `wait`, a new answer shows from the next render."""
        seconds = self.seconds_left(job.timeout) if wait or self._give_up is None else 0
        value, outcome = jobs.ask(self.environment, job, work, *arguments, wait=seconds, live=self.live)
        self.outcomes[label] = outcome
        return value, outcome

    def error_of(self, label: str) -> str | None:
        return self.outcomes[label].error if label in self.outcomes else None

    def last_state(self, source: Source) -> Any:
        """What the source kept for this session in an earlier render, if anything."""
        return self.environment.sessions.load((type(source).__name__, *self.session.key))

    def keep_state(self, source: Source, state: object) -> None:
        """`state` is plain data."""
        if self.is_hosts_call:
            self.environment.sessions.save((type(source).__name__, *self.session.key), state)
