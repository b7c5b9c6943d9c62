"""What the line is drawn from: the user's last payload or a sample, at some width."""

from contextlib import suppress

from rich.text import Text

from statusline_theme import hosts
from statusline_theme.engine import Request, Result, render
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.payload import PayloadError
from statusline_theme.limits import LimitError
from statusline_theme.preview.last import LastCall, last_payloads
from statusline_theme.preview.scenarios import Scenario, scenarios_of
from statusline_theme.preview.terminal import drawn
from statusline_theme.serve.records import environment_of_last_call
from statusline_theme.sources.catalog import ROOTS
from statusline_theme.system.environment import Environment
from statusline_theme.theme.model import Loaded, Theme

Sample = Scenario | LastCall

_WIDTH_STEP = 10
_MOST_DRAWINGS = 200
_USUAL_HOST = "claude"


class Viewer:
    def __init__(self, environment: Environment, host: str | None = None) -> None:
        self._environment = environment
        self._calls: dict[str, LastCall] = {}
        with suppress(UserError, PayloadError):  # no host has called yet
            self._calls = {call[0].name: LastCall(*call) for call in last_payloads(environment)}
        # The user's own come first.
        self._hosts = list(dict.fromkeys(filter(None, [host, *self._calls, _USUAL_HOST, *hosts.names()])))
        self.sample = self._samples_of(self._hosts[0])[0]
        self.terminal_width = 80
        self._narrowed_to: int | None = None
        self._gathered: dict[str, Result] = {}
        self._drawn: dict[tuple[bytes, str, str, int], Result] = {}

    @property
    def width(self) -> int:
        return min(self._narrowed_to or self.terminal_width, self.terminal_width)

    def narrower(self) -> None:
        self._narrowed_to = max((self.width - 1) // _WIDTH_STEP, 1) * _WIDTH_STEP

    def wider(self) -> None:
        width = (self.width // _WIDTH_STEP + 1) * _WIDTH_STEP
        self._narrowed_to = width if width < self.terminal_width else None

    def next_sample(self, step: int = 1) -> None:
        samples = self._samples_of(self.sample.host.name)
        self.sample = samples[(samples.index(self.sample) + step) % len(samples)]

    def next_host(self) -> None:
        """In the same situation, if it has that."""
        samples = self._samples_of(self._hosts[(self._hosts.index(self.sample.host.name) + 1) % len(self._hosts)])
        self.sample = next((sample for sample in samples if sample.name == self.sample.name), samples[0])

    def _samples_of(self, host: str) -> list[Sample]:
        return [*filter(None, [self._calls.get(host)]), *scenarios_of(host).values()]

    def draw(self, theme: Theme, sample: Sample | None = None, width: int | None = None) -> Result:
        """Raises UserError if the theme asks for too much."""
        sample, width = sample or self.sample, self.width if width is None else width
        if (key := (theme["id"], sample.host.name, sample.name, width)) not in self._drawn:
            if len(self._drawn) > _MOST_DRAWINGS:
                self._drawn.clear()
            self._drawn[key] = self._draw(theme, sample, width)
        return self._drawn[key]

    def _draw(self, theme: Theme, sample: Sample, width: int) -> Result:
        if isinstance(sample, Scenario):
            return drawn(sample.request(theme, width), self._environment)
        # The sources are asked once, for everything, so that no key waits for git.
        request = Request(sample.payload, host=sample.host, theme=theme, also_read=ROOTS)
        if sample.host.name not in self._gathered:
            self._gathered[sample.host.name] = render(request, environment_of_last_call(self._environment, sample.host))
        first = self._gathered[sample.host.name]
        loaded: Loaded = {"theme": theme, "notice": None, "details": ""}
        result = Result(first.query, first.settings, loaded, width or None, request)
        result.notice = None  # a fault in the config is no part of the theme
        try:
            result.drawing()
        except LimitError as error:
            raise UserError(str(error)) from None
        return result


def texts_of(result: Result) -> list[Text]:
    """The very codes that a host would be given, so that the terminal shows the same."""
    return [Text.from_ansi(row, end="") for row in result.drawing().encoded(links=False)]


def describe(sample: Sample) -> str:
    if isinstance(sample, LastCall):
        return "your last session"
    if sample.name == sample.host.name:
        return "sample: every field"
    return f"sample: {sample.name.replace('-', ' ')}"
