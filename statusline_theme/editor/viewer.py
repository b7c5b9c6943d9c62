"""Draws the line for the editor, from the user's last payload or from a scenario, at the width that was chosen."""

from contextlib import suppress

from rich.text import Text

from statusline_theme import hosts
from statusline_theme.engine import Request, Result, render
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.payload import PayloadError
from statusline_theme.limits import LimitError
from statusline_theme.preview.last import LastCall, last_payloads
from statusline_theme.preview.scenarios import Scenario, scenarios_of
from statusline_theme.preview.terminal import render_and_draw
from statusline_theme.serve.records import environment_of_last_call
from statusline_theme.sources.catalog import ROOTS
from statusline_theme.system.environment import Environment
from statusline_theme.theme.model import Loaded, Theme

# The data that a line is drawn from.
Sample = Scenario | LastCall

_WIDTH_STEP = 10
_MAX_CACHED_RESULTS = 200
_DEFAULT_HOST = "claude"


class Viewer:
    """Holds the sample and the width that are in view, and draws themes with them."""

    def __init__(self, environment: Environment, host: str | None = None) -> None:
        self._environment = environment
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
        self.terminal_width = 80
        self._narrowed_to: int | None = None
        # By host, the first render of its last call, which holds what the sources answered.
        self._first_results: dict[str, Result] = {}
        # By theme id, host, sample and width.
        self._results: dict[tuple[bytes, str, str, int], Result] = {}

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
        index = self._hosts.index(self.sample.host.name) + 1
        samples = self._samples_of(self._hosts[index % len(self._hosts)])
        self.sample = next((sample for sample in samples if sample.name == self.sample.name), samples[0])

    def _samples_of(self, host: str) -> list[Sample]:
        """Return the samples to preview for a host: its last real call, if any, and then its scenarios."""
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
        key = (theme["id"], sample.host.name, sample.name, width)
        if key not in self._results:
            if len(self._results) > _MAX_CACHED_RESULTS:
                self._results.clear()
            if isinstance(sample, Scenario):
                self._results[key] = render_and_draw(sample.request(theme, width), self._environment)
            else:
                self._results[key] = self._draw_last_call(theme, sample, width)
        return self._results[key]

    def _draw_last_call(self, theme: Theme, call: LastCall, width: int) -> Result:
        """Render a theme on a host's last real call, asking the sources only the first time."""
        # The sources are asked once, for every field, so that no later key waits for git.
        request = Request(call.payload, host=call.host, theme=theme, also_read=ROOTS)
        if call.host.name not in self._first_results:
            environment = environment_of_last_call(self._environment, call.host)
            self._first_results[call.host.name] = render(request, environment)
        first = self._first_results[call.host.name]
        loaded: Loaded = {"theme": theme, "notice": None, "details": ""}
        result = Result(first.query, first.settings, loaded, width or None, request)
        result.notice = None  # A fault in the config is no part of the theme.
        try:
            result.drawing()
        except LimitError as error:
            raise UserError(str(error)) from None
        return result


def rows_as_text(result: Result) -> list[Text]:
    """Return the drawn rows as Rich text, made from the very codes that a host would get so that they look the same."""
    return [Text.from_ansi(row, end="") for row in result.drawing().encoded(links=False)]


def sample_label(sample: Sample) -> str:
    """Return what the screen calls a sample, such as "your last session" or "sample: nearly full"."""
    if isinstance(sample, LastCall):
        return "your last session"
    if sample.name == sample.host.name:
        return "sample: every field"
    return f"sample: {sample.name.replace('-', ' ')}"
