"""The one way to a line. A host's call, previews, `explain`, `doctor` and the gallery all go through `render`."""

from __future__ import annotations

import copy
import time
from collections.abc import Collection
from contextlib import nullcontext, suppress
from dataclasses import KW_ONLY, dataclass, field

from statusline_theme import hosts, limits, sources
from statusline_theme.drawing import Format
from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.output import Drawing
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import clean
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.hosts.surface import Surface
from statusline_theme.hosts.width import margin, within_limits
from statusline_theme.sources.base import RENDER_WAIT, Query
from statusline_theme.system.environment import Environment
from statusline_theme.template.evaluate import evaluate, render_template
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme import reuse
from statusline_theme.theme.cache import load_theme
from statusline_theme.theme.config.cache import load_config
from statusline_theme.theme.config.model import Alert, Choices
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.draw import canvas_for, draw
from statusline_theme.theme.model import Loaded, Theme
from statusline_theme.values import Facts

# A sample payload's folders are in this home.
SAMPLE_HOME = "/home/user"
# An alert's message waits this long for its sources, and is cut after so many characters.
_MESSAGE_SECONDS = 1
_LONGEST_MESSAGE = 500


@dataclass
class Patience:
    """How long a render may wait."""

    # The seconds that all sources share. With None, each program is waited for to its end.
    sources: float | None = 2
    # The next two are times on `time.monotonic`. At this one, a render that still waits for the compiler raises Late.
    give_up: float | None = None
    # From this one it makes do with the theme as it was before an edit, and waits for no source.
    hurry: float | None = None

    def left_for_sources(self) -> float | None:
        """Return the seconds that the sources may take from now."""
        if self.sources is None or self.hurry is None:
            return self.sources
        return min(self.sources, max(self.hurry - time.monotonic(), 0))


@dataclass
class Request:
    """What to draw. Whatever is left out follows from the payload, the environment and the user's config."""

    payload: Payload
    _: KW_ONLY
    host: Host | None = None
    # The result of `payload_fields`, if the caller has needed that already.
    fields: Fields | None = None
    surface: Surface | None = None
    # The usable cells. 0 says that the width is unknown, so that nothing is dropped.
    width: int | None = None
    now: float | None = None
    # These choices beat the config's, and a theme that is already compiled beats both.
    choices: Choices | None = None
    theme: Theme | None = None
    # A message to show under the line.
    notice: str | None = None
    # For a sample payload, the scenario whose values the sources give in place of this machine's.
    scenario: str | None = None
    # Fields to lay over the sources' samples, for a moment of a played session.
    facts: Facts | None = None
    # Fields or groups to gather even if the theme does not read them.
    also_read: Collection[str] = ()
    # Only a live render caches anything, or leaves work running in the background.
    live: bool = False
    # Only a host's own call changes what is known of its session, and sounds alerts.
    is_hosts_call: bool = False
    # With "tmux", the line has one row, whatever the host itself can show.
    output_format: Format = "ansi"
    patience: Patience = field(default_factory=Patience)


def payload_fields(environment: Environment, host: Host, payload: Payload, now: float) -> Fields:
    """Return the fields that are known without any source. A `[[profile]]` is chosen by these."""
    fields = host.fields(payload, now, environment.home)
    if folder := host.profile_folder(environment):
        fields.update({"host.profile": folder.rpartition("/")[2]})
    return fields


def render(request: Request, environment: Environment) -> Result:
    """Choose the settings and the theme for a payload, and gather the fields that the theme reads."""
    payload = request.payload
    patience = request.patience
    host = request.host or hosts.sender_of(payload)
    surface = request.surface or host.surface_of(payload)
    now = environment.clock() if request.now is None else request.now
    if request.scenario:
        fields = host.fields(payload, now, SAMPLE_HOME)
    else:
        fields = request.fields or payload_fields(environment, host, payload, now)

    fields_for_profile = None if request.scenario else fields  # No profile applies to a sample.
    settings = load_settings(environment, host.name, request.choices, patience.give_up, fields_for_profile)
    if request.output_format != "tmux" and not request.scenario:
        settings.color = host.color_depth(settings.color, environment)
    if request.theme:
        loaded: Loaded = {"theme": request.theme, "notice": None, "details": ""}
    else:
        loaded = load_theme(environment, settings.theme, settings.appearance, patience.give_up, patience.hurry)

    width = request.width
    if width is None and surface != "title":
        width = host.columns(payload, environment)
        if width:
            if surface == "line":
                project = fields.text("dir.project", "dir.path")
                width -= settings.reserve + margin(host, project, environment, patience.give_up)
            width = within_limits(width)

    layout = loaded["theme"]["surfaces"][surface]
    reads = layout["reads"]
    needed = layout["sources"]
    if request.is_hosts_call and surface == "line":
        reads = reads | settings.config["alert_reads"]
        needed = needed + settings.config["alert_sources"]
    if request.also_read:
        reads = reads | set(request.also_read)
        needed = needed + sources.needed_for(request.also_read)
    query = Query(
        environment,
        host,
        surface,
        payload,
        fields,
        now,
        reads=reads,
        grants=settings.grants,
        live=request.live,
        wait=patience.left_for_sources(),
        scenario=request.scenario,
        is_hosts_call=request.is_hosts_call,
        hurry=patience.hurry,
    )
    sources.gather(query, sources.NAMES if request.scenario else needed)
    fields.update(request.facts or {})
    return Result(query, settings, loaded, width or None, request)


class _TmuxBar(Host):
    """Stands in for the host when the line goes to tmux's status bar."""

    most_rows = 1


class Result:
    """A line, and all that went into it. It is drawn when it is first asked for: `inspect` needs only the fields."""

    def __init__(self, query: Query, settings: Settings, loaded: Loaded, width: int | None, request: Request) -> None:
        self.query = query
        self.host = query.host
        self.surface = query.surface
        self.fields = query.fields
        self.settings = settings
        self.theme = loaded["theme"]
        self.width = width
        # What is wrong with the theme or the config, in full. `notice` is the row that says so.
        self.details = loaded["details"] or settings.error
        self._format = request.output_format
        self.notice = request.notice or (settings.error if query.scenario is None else None) or loaded["notice"]
        self._drawing: Drawing | None = None

    def __getstate__(self) -> dict[str, object]:
        """Leave the drawing out of a copy. It cannot be pickled, which a background process on Windows needs."""
        return vars(self) | {"_drawing": None}

    def drawing(self) -> Drawing:
        """Return the rows as styled text. Raises LimitError if the templates ask for too much."""
        if self._drawing is None:
            display = _TmuxBar() if self._format == "tmux" else self.host
            canvas = self._canvas()
            is_repeated = self.query.live and self.surface == "line"
            with reuse.cache_for(self.theme, canvas) if is_repeated else nullcontext() as cache:
                self._drawing = draw(
                    self.theme, canvas, self.fields, display, self.surface, self.width, self.notice, cache
                )
            # `check` and `explain` also look at the forms that were not needed.
            if not self.query.live:
                for row in self._drawing.rows:
                    for piece in row.pieces:
                        piece.add_shorter_forms()
        return self._drawing

    def rows(self) -> list[str]:
        """Return the rows with their escape codes."""
        return self.drawing().encoded(self.settings.links, self.host.characters_per_row)

    def output(self) -> list[str]:
        """Return the lines to print, in the format that was asked for or that the surface takes."""
        if self._format == "tmux":
            return self.drawing().for_tmux()
        if self._format == "codex":
            return self.drawing().for_codex(self.settings.links)
        if self._format == "json":
            return self.drawing().as_json(self.settings.links)
        if self.surface == "title":
            return [row.strip() for row in self.drawing().plain()]
        if self.surface == "subagents":
            return self.drawing().as_task_answers(self.settings.links)
        return self.rows()

    def true_alerts(self, fields: Fields) -> list[Alert]:
        """Return the config's alerts whose conditions hold for these fields."""
        runtime = Runtime(self._canvas())
        return [alert for alert in self.settings.config["alerts"] if evaluate(runtime, alert["when"], fields.data)]

    def message_of(self, alert: Alert) -> str:
        """Return an alert's message as one line of plain text. Its condition stands in for one that is absent."""
        text = None
        if message := alert["message"]:
            query = self.query
            fields = Fields(copy.deepcopy(self.fields.data))
            if not query.scenario:
                more = self._query(query.payload, fields, query.now, message["reads"], _MESSAGE_SECONDS)
                sources.gather(more, message["sources"])
            with suppress(limits.LimitError):
                text = render_template(Runtime(self._canvas()), message["template"], fields.data)
        line = " ".join((text or "").split()) or alert["written"]
        return clean(line)[:_LONGEST_MESSAGE].encode(errors="replace").decode()

    def renewed_for_alerts(self, payload: Payload | None = None) -> Result:
        """Return the result that the same payload or a later one has now, with only the sources that alerts read."""
        environment = self.query.environment
        payload = payload or self.query.payload
        now = environment.clock()
        config = load_config(environment, give_up=time.monotonic() + limits.RENDER_SECONDS)
        renewed = copy.copy(self)
        renewed.settings = Settings(environment, config, self.host.name, {}, None)
        renewed.fields = payload_fields(environment, self.host, payload, now)
        renewed.query = renewed._query(payload, renewed.fields, now, config["alert_reads"], RENDER_WAIT)
        sources.gather(renewed.query, config["alert_sources"])
        return renewed

    def _query(self, payload: Payload, fields: Fields, now: float, reads: frozenset[str], wait: float) -> Query:
        """Return a query for more fields of this result's session, which counts as its host's own call."""
        return Query(
            self.query.environment,
            self.host,
            self.surface,
            payload,
            fields,
            now,
            reads=reads,
            grants=self.settings.grants,
            live=True,
            wait=wait,
            is_hosts_call=True,
        )

    def _canvas(self) -> Canvas:
        """Return the canvas for this result's theme, fields and terminal settings."""
        ruler = Ruler(self.settings.ambiguous_width)
        return canvas_for(self.theme, self.fields, ruler, self.settings.color, self.settings.grants["links"])
