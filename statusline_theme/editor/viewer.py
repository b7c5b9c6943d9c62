"""Draws the line for the editor, from the user's last payload or from a scenario, at the width that was chosen."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import replace
from functools import cache

from rich.text import Text

from statusline_theme import hosts
from statusline_theme.engine import Request, Result, render
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.payload import PayloadError
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.hosts.surface import Surface
from statusline_theme.preview.grants import Grant, given_grants
from statusline_theme.preview.last import LastCall, last_payloads
from statusline_theme.preview.scenarios import Scenario, sample_query, scenario_named, scenarios_of
from statusline_theme.preview.terminal import drawn, rows_as_shown
from statusline_theme.serve.records import environment_of_last_call
from statusline_theme.sources.catalog import ROOTS
from statusline_theme.sources.grants import Grants
from statusline_theme.system.environment import Environment
from statusline_theme.theme.model import Loaded, Theme
from statusline_theme.values import Facts

# The data that a line is drawn from.
Sample = Scenario | LastCall

_WIDTH_STEP = 10
_MAX_CACHED_RESULTS = 200
_DEFAULT_HOST = "claude"


class Viewer:
    """Holds the sample and the width that are in view, and draws themes with them.

    `grants` gives what the config would allow if the editor saved now, which the config on disk does not say yet.
    """

    def __init__(self, environment: Environment, grants: Callable[[], Grants], host: str | None = None) -> None:
        self._environment = environment
        self._grants = grants
        self.surface: Surface = "line"
        # What the variables and commands that were tried in the editor really gave. It shows while they are granted.
        self.real_values: dict[Grant, str | None] = {}
        self._last_calls: dict[str, LastCall] = {}
        with suppress(UserError, PayloadError):  # It may be that no host has called yet.
            for caller, payload in last_payloads(environment):
                self._last_calls[caller.name] = LastCall(caller, payload)
        # The hosts that the user works with come first.
        names = [*self._last_calls, _DEFAULT_HOST, *hosts.names()]
        if host:
            names.insert(0, host)
        self._hosts = list(dict.fromkeys(names))
        self.sample = self._samples_of(self._hosts[0])[0]
        # The sample that was last in view on each surface.
        self._last_samples: dict[Surface, Sample] = {}
        self.terminal_width = 80
        self._narrowed_to: int | None = None
        # By host, the first render of its last call, which holds what the sources answered.
        self._first_results: dict[str, Result] = {}
        # By theme id, surface, host, sample, width, and the grants with their values.
        self._results: dict[tuple[bytes, Surface | None, str, str, int, str], Result] = {}

    def show_surface(self, surface: Surface) -> None:
        """Switch to the line, the subagents' rows or the title, on a host that has it."""
        self._last_samples[self.surface] = self.sample
        self.surface = surface
        self.sample = self._last_samples.get(surface) or self._samples_of(self._hosts_with_surface()[0])[0]

    def _hosts_with_surface(self) -> list[str]:
        """Return the names of the hosts that have the surface in view."""
        return [name for name in self._hosts if self.surface == "line" or self.surface in hosts.named(name).slots]

    @property
    def width(self) -> int:
        """The width that the line is drawn at: the terminal's, unless the user has narrowed it."""
        return min(self._narrowed_to or self.terminal_width, self.terminal_width)

    def narrow(self) -> None:
        """Narrow the line to the next multiple of ten cells."""
        self._narrowed_to = max((self.width - 1) // _WIDTH_STEP, 1) * _WIDTH_STEP

    def widen(self) -> None:
        """Widen the line to the next multiple of ten cells, or to the terminal's width if that is less."""
        width = (self.width // _WIDTH_STEP + 1) * _WIDTH_STEP
        self._narrowed_to = width if width < self.terminal_width else None

    def next_sample(self, step: int = 1) -> None:
        """Switch to the next (1) or previous (-1) sample of the same host."""
        samples = self._samples_of(self.sample.host.name)
        index = samples.index(self.sample) + step
        self.sample = samples[index % len(samples)]

    def next_host(self) -> None:
        """Switch to the next host, and stay in the same scenario if that host has it."""
        names = self._hosts_with_surface()
        index = names.index(self.sample.host.name) + 1
        samples = self._samples_of(names[index % len(names)])
        self.sample = next((sample for sample in samples if sample.name == self.sample.name), samples[0])

    def _samples_of(self, host: str) -> list[Sample]:
        """Return the samples to preview for a host: its last real call, if any, and then its scenarios."""
        if self.surface == "subagents":
            return list(_subagent_samples(host))
        samples: list[Sample] = list(scenarios_of(host).values())
        if host in self._last_calls:
            samples.insert(0, self._last_calls[host])
        return samples

    def draw(self, theme: Theme, sample: Sample | None = None, width: int | None = None) -> Result:
        """Render a theme, by default with the sample and the width in view. A width of 0 means no limit.

        Raises UserError if the theme exceeds one of the engine's limits.
        """
        sample = sample or self.sample
        if width is None:
            width = self.width
        # Only a title has the same payload as the line, so that the payload does not tell its surface.
        surface = self.surface if self.surface == "title" else None
        grants = self._grants()
        values = self.real_fields(grants)
        key = (theme["id"], surface, sample.host.name, sample.name, width, repr((grants, values)))
        if key not in self._results:
            if len(self._results) > _MAX_CACHED_RESULTS:
                self._results.clear()
            if isinstance(sample, Scenario):
                result = render(sample.request(theme, width, surface=surface), self._environment)
            else:
                result = self._render_last_call(theme, sample, width)
            result.settings = copy(result.settings)
            result.settings.grants = grants
            result.fields.update(values)
            self._results[key] = drawn(result)
        return self._results[key]

    def real_fields(self, grants: Grants) -> Facts:
        """Return the real values of those variables and commands that were tried, and are among these grants."""
        tried = [grant for grant in given_grants(grants) if grant in self.real_values]
        return {f"{grant.kind}.{grant.name}": self.real_values[grant] for grant in tried}

    def _render_last_call(self, theme: Theme, call: LastCall, width: int) -> Result:
        """Render a theme on a host's last real call, asking the sources only the first time."""
        # The sources are asked once, for every field, so that no later key waits for git.
        request = Request(call.payload, host=call.host, theme=theme, also_read=ROOTS)
        if call.host.name not in self._first_results:
            environment = environment_of_last_call(self._environment, call.host)
            self._first_results[call.host.name] = render(request, environment)
        first = self._first_results[call.host.name]
        loaded: Loaded = {"theme": theme, "notice": None, "details": ""}
        result = Result(first.query, first.settings, loaded, width or None, request)
        result.surface = self.surface
        # The values that are laid over these two groups must not stay for later results.
        granted = {group: deepcopy(first.fields.table(group)) for group in ("env", "command")}
        result.fields = Fields(first.fields.data | granted)
        result.notice = None  # A fault in the config is no part of the theme.
        return result


@cache
def _subagent_samples(host: str) -> list[Scenario]:
    """Return a sample for each subagent of the host's scenario, so that one row at a time is in view."""
    scenario = scenario_named("subagents", host)
    tasks = sample_query(scenario).fields.items("agents.all")
    return [
        replace(scenario, name=f"subagent-{number}", samples=scenario.name, facts={"agents.all": [task]})
        for number, task in enumerate(tasks, 1)
    ]


def rows_as_text(result: Result) -> list[Text]:
    """Return the drawn rows as Rich text, in the colours that the host shows."""
    return [Text.from_ansi(row, end="") for row in rows_as_shown(result, links=False)]


def sample_label(sample: Sample) -> str:
    """Return what the screen calls a sample, such as "your last session" or "sample: nearly full"."""
    if isinstance(sample, LastCall):
        return "your last session"
    if sample.name == sample.host.name:
        return "sample: every field"
    return f"sample: {sample.name.replace('-', ' ')}"
