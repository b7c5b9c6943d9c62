"""One call from a host. Whatever happens, it prints something useful in time."""

from __future__ import annotations

import time

from statusline_theme import hosts, limits
from statusline_theme.fields.paths import last_part
from statusline_theme.fields.payload import PayloadError
from statusline_theme.limits import LimitError
from statusline_theme.pipeline import records, themes
from statusline_theme.pipeline.last_line import reused_or_drawn
from statusline_theme.pipeline.options import parse_options
from statusline_theme.pipeline.settings import color_depth, load_settings
from statusline_theme.pipeline.stdin import read_payload
from statusline_theme.pipeline.width import usable_width
from statusline_theme.sources import RENDER_WAIT, Inquiry
from statusline_theme.sources.activity import Session
from statusline_theme.system import chores, folders, write_all
from statusline_theme.system.deadline import Late, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.hosts.base import Host

# Of a host's time limit, the part that we may spend waiting. Python's start and the drawing need the rest.
_USABLE_SHARE = 0.6
_FALLBACK_SECONDS = 0.5
_DRAWING_SETTINGS = ("ambiguous_width", "links", "link_hosts")


def render(words: list[str]) -> None:
    call = Call(words)
    try:
        rows = call.rows()
    except PayloadError as error:
        rows = call.plain_notice(str(error))
    except Late:
        rows = call.plain_notice("the render took too long")
    except Exception as error:
        import traceback

        _write(2, traceback.format_exc())
        rows = call.plain_notice(f"internal error: {type(error).__name__}")
    _write(1, "\n".join(rows))
    chores.do_all()


def _write(descriptor: int, text: str) -> None:
    try:
        write_all(descriptor, f"{text}\n".encode(errors="replace") if text else b"")
    except OSError:
        pass  # the host has moved on


def _report(details: str | None) -> None:
    if details:
        from statusline_theme.render.spans import clean

        _write(2, "\n".join(map(clean, details.split("\n"))))


class Call:
    def __init__(self, words: list[str]) -> None:
        self._started = time.monotonic()
        self._options, self._complaint = parse_options(words)
        self._host: Host | None = hosts.named(self._options["host"]) if "host" in self._options else None
        self._surface: str = self._options.get("surface", "line")
        self._live = "read-only" not in self._options
        self._session: Session | None = None

    def plain_notice(self, cause: str) -> list[str]:
        _report(notice := f"statusline-theme: {cause}")
        return [] if self._surface == "subagents" else [notice[: self._options.get("width") or None]]

    def _waiting_left(self, most: float) -> float:
        limit = self._host and self._host.time_limit
        return max(min(most, self._left(limit * _USABLE_SHARE if limit else limits.RENDER_SECONDS)), 0)

    def _left(self, of: float) -> float:
        return of - (time.monotonic() - self._started)

    def rows(self) -> list[str]:
        options = self._options
        sent, payload = read_payload(self._waiting_left(limits.STDIN_SECONDS))
        host = self._host = self._host or hosts.sender_of(payload)
        self._surface = options.get("surface") or host.surface_of(payload)
        now = options["now"] if "now" in options else time.time()
        fields = host.fields(payload, now, folders.home())
        settings = within(self._left(limits.RENDER_SECONDS), lambda: load_settings(host.name, options))
        if "width" not in options:
            measure = host, payload, self._surface, fields.get("dir", {}), settings["reserve"]
            options["width"] = within(self._left(limits.RENDER_SECONDS), lambda: usable_width(*measure))
        if self._surface != "line" or not self._live:
            return self._themed_rows(host, fields, settings)
        newest_quota = False
        if "quota" in fields:
            self._session = Session(fields, self._surface, live=True)
            moved = self._session.active and not self._session.is_new
            newest_quota = records.is_newest_quota(host.settings_file(), fields["quota"]["all"], now, moved)
        chores.defer(lambda: records.record_payload(host.name, sent, newest_quota))
        rows = self._themed_rows(host, fields, settings)
        display = {"width": options["width"] or None, "color": color_depth(settings)}
        if "chain" in options:
            from statusline_theme.pipeline.chain import chained_rows

            session, wait = fields.get("session", {}).get("id"), self._waiting_left(limits.RENDER_SECONDS)
            more, display["chain_error"] = chained_rows(options["chain"], session, sent, wait)
            rows += more[: host.most_rows - len(rows)]
        records.record_display(host.name, display)
        return rows

    def _themed_rows(self, host: Host, fields: dict[str, Any], settings: dict[str, Any]) -> list[str]:
        def as_asked() -> list[str]:
            hurried = host.time_limit is not None and host.time_limit < 1
            theme, notice, details = themes.load_theme(settings, self._waiting_left(1) if hurried else None)
            _report(details or settings["error"])
            return self._draw(host, theme, fields, settings, self._complaint or settings["error"] or notice)

        try:
            return within(self._left(limits.RENDER_SECONDS), as_asked)
        except LimitError as error:
            from statusline_theme.pipeline.compiling import place_of

            cause, *origin = error.args
            notice = f"{place_of(*origin) if origin else 'config.toml'}: {cause}"
        except Late:
            notice = f"{last_part(settings['theme'])}:1: the theme takes too long"
        _report(notice)
        settings = settings | {"alerts": ()}
        return within(
            _FALLBACK_SECONDS, lambda: self._draw(host, themes.default_theme(settings), fields, settings, notice)
        )

    def _draw(
        self, host: Host, theme: dict[str, Any], fields: dict[str, Any], settings: dict[str, Any], notice: str | None
    ) -> list[str]:
        alerting = settings["alerts"] and self._live and self._surface == "line"
        reads = theme["surfaces"][self._surface]["reads"] | (settings["alert_reads"] if alerting else frozenset())
        wait = self._waiting_left(RENDER_WAIT)
        inquiry = Inquiry(fields, reads, settings, self._live, wait, self._surface, self._session)
        inquiry.gather()
        width, surface = self._options["width"] or None, self._surface
        if alerting:
            from statusline_theme.pipeline.output import canvas_for
            from statusline_theme.sources import alerts

            alerts.sound(inquiry, canvas_for(theme, fields, settings).run)

        def draw() -> list[str]:
            from statusline_theme.pipeline.output import canvas_for, rows_for

            return rows_for(canvas_for(theme, fields, settings), host, surface, width, settings["links"], notice)

        if surface != "line" or not self._live:
            return draw()
        options = width, notice, color_depth(settings), [settings[key] for key in _DRAWING_SETTINGS]
        return reused_or_drawn(inquiry.session_key(), theme, fields, options, draw)
