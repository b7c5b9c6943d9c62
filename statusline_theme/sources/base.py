"""The base class of sources, and the query that a render hands to each of them."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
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


@dataclass
class Finding:
    """One line of `doctor`'s report."""

    level: Literal["ok", "note", "problem"]
    text: str
    fix: str = ""


class Source:
    """A provider of fields from this machine. The docs, the schema, previews and `doctor` follow from its members."""

    # What it reads, in a few words, for the docs.
    summary: str
    # The fields that it declares, by dotted name.
    fields: Mapping[str, Field] = {}
    # Fields of the hosts that it supplies where a payload lacks them.
    stands_in_for: tuple[str, ...] = ()
    # The names of the hosts that it serves; None for all.
    hosts: tuple[str, ...] | None = None
    # Values for previews, by the scenario's name, on top of those for EVERY_SCENARIO.
    samples: Mapping[str, Facts] = {}

    def gather(self, query: Query) -> Facts:
        """Return this source's fields by dotted name. They replace the host's, and None removes one of those."""
        raise NotImplementedError

    def sample(self, query: Query) -> Facts:
        """Return made-up fields for a preview, in place of those that `gather` would read."""
        return {**self.samples.get(EVERY_SCENARIO, {}), **self.samples.get(query.scenario or "", {})}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return what `doctor` says of this source, once it has gathered in the user's folder.

        `in_use` is whether the user's theme reads the source.
        """
        known = [name for name in self.fields if query.fields.get(name) is not None]
        return [Finding("ok", f"{name}: {query.fields.get(name)}") for name in known]

    def serves(self, host_name: str) -> bool:
        """Whether this source has anything to give on that host."""
        return self.hosts is None or host_name in self.hosts

    def gives_any_of(self, reads: Collection[str]) -> bool:
        """Whether this source supplies any of the fields or groups in `reads`."""
        return any(is_read(name, reads) for name in (*self.fields, *self.stands_in_for))


def is_read(name: str, reads: Collection[str]) -> bool:
    """Whether a field or group is among `reads`, is a member of a group there, or has a member there."""
    if name in reads:
        return True
    group, dot, _ = name.partition(".")
    if dot:
        return group in reads
    return any(read.startswith(f"{name}.") for read in reads)


@functools.lru_cache(maxsize=256)
def _reads_any(names: tuple[str, ...], reads: frozenset[str]) -> bool:
    """Whether any of these fields or groups is read. The answer is cached, since every render asks again."""
    return any(is_read(name, reads) for name in names)


def _seconds_until(deadline: float | None, most: float) -> float:
    """Return the seconds until a time on `time.monotonic`, from 0 to `most`. With no deadline, that is `most`."""
    if deadline is None:
        return most
    return min(max(deadline - time.monotonic(), 0), most)


class Query:
    """What one render gives to the sources: the call, the fields so far, and the means to run programs.

    Only a `live` query caches anything or leaves work in the background, and only one that `is_hosts_call` changes what
    is known of the session. `wait` is the seconds that all sources share; None waits for every program to its end. With
    a `scenario`, sources give their samples. `hurry` is the time on `time.monotonic` after which a host waits no more.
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
        hurry: float | None = None,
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
        # This follows the environment's clock, even with --now. What the sources read is no older than this.
        self.asked_at = environment.clock()
        self._reads = frozenset(reads)
        self._deadline = None if wait is None else time.monotonic() + wait
        self._hurry = hurry
        self._session: Session | None = None

    def wants(self, *names: str) -> bool:
        """Whether the theme reads any of these fields or groups."""
        return _reads_any(names, self._reads)

    @property
    def session(self) -> Session:
        """The session that this call belongs to, which tells whether the agent has made progress."""
        if self._session is None:
            store = self.environment.sessions if self.is_hosts_call else self.environment.cache
            kept_in = store if self.live else None
            self._session = Session(self.environment, self.host, self.surface, self.fields, kept_in)
        return self._session

    def seconds_left(self, most: float) -> float:
        """Return what is left of the wait that all sources share, up to `most` seconds."""
        return _seconds_until(self._deadline, most)

    def seconds_until_hurry(self, most: float) -> float:
        """Return how much longer the host can be kept waiting, up to `most` seconds."""
        return _seconds_until(self._hurry, most)

    def ask(
        self,
        label: str,
        job: jobs.Job,
        work: Callable[[Environment, float, *Arguments], T],
        *arguments: *Arguments,
        wait: bool = True,
    ) -> tuple[T | None, jobs.Outcome]:
        """Run `work` as a cached job, and return its answer and how it fared.

        Without `wait`, a new answer shows only from the next render. `doctor` finds the outcome under `label`.
        """
        seconds = self.seconds_left(job.timeout) if wait or self._deadline is None else 0
        value, outcome = jobs.ask(self.environment, job, work, *arguments, wait=seconds, live=self.live)
        self.outcomes[label] = outcome
        return value, outcome

    def error_of(self, label: str) -> str | None:
        """Return the error of the job that was asked under this label, if it had one."""
        return self.outcomes[label].error if label in self.outcomes else None

    def last_state(self, source: Source) -> Any:
        """Return what the source kept for this session in an earlier render, if anything."""
        return self.environment.sessions.load((type(source).__name__, *self.session.key))

    def keep_state(self, source: Source, state: object) -> None:
        """Store plain data for the source's next render of this session. Only a host's own call does so."""
        if self.is_hosts_call:
            self.environment.sessions.save((type(source).__name__, *self.session.key), state)
