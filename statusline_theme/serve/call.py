"""Answers one call of `render`, in a resident or in a process of its own. It always gives something useful in time."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass

from statusline_theme import hosts, limits
from statusline_theme.drawing.output import plain_rows_as
from statusline_theme.drawing.spans import clean
from statusline_theme.engine import Patience, Request, Result, payload_fields, render
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_payload
from statusline_theme.limits import LimitError
from statusline_theme.serve import alerts, records
from statusline_theme.serve.chain import chained_rows
from statusline_theme.serve.flags import Flags
from statusline_theme.serve.last_active import last_active
from statusline_theme.serve.request import Route
from statusline_theme.serve.unthemed import unthemed_rows
from statusline_theme.sources.base import RENDER_WAIT
from statusline_theme.system.deadline import Late, within
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import default_file

# Of a host's time limit, the part that we may spend waiting. Python's start and the drawing need the rest.
_WAITING_SHARE = 0.6
# What is left for sources and drawing once the compiler has taken all its time.
_DRAWING_SECONDS = 0.5


@dataclass(frozen=True)
class Answer:
    # What to print.
    output: bytes
    # The status line that was drawn, if this was a host's own call for one.
    line: Result | None = None
    # If a wait has only just begun, the seconds after which the alerts must be evaluated again.
    alerts_due_in: float | None = None


def answer_call(
    words: list[str], sent: bytes, environment: Environment, route: Route, *, is_typed: bool = False
) -> Answer:
    """Draw the payload `sent` with the flags in `words`. A call that `is_typed` prints to a terminal."""
    flags = Flags(words)
    try:
        payload = parse_payload(sent)
    except PayloadError as error:
        notice = f"statusline-theme: {error}"
        _report(notice)
        rows = [] if flags.surface == "subagents" else [notice[: flags.width or None]]
        return Answer(_as_output(plain_rows_as(flags.output_format, rows)))
    call = _Call(payload, flags, environment)
    rows = call.draw(may_be_hosts=not is_typed and not flags.read_only)
    if call.surface == "line" and not flags.read_only:
        try:
            rows = call.with_chained_rows(rows)
            call.record_display(route)
        except Exception as error:  # The rows are ready, and worth more than the rest.
            _report(f"statusline-theme: internal error: {error!r}")
    if call.result and call.alerts_due_in and route == "one-off":
        environment.in_background(alerts.sound_alerts_later, call.result, call.alerts_due_in)
    return Answer(_as_output(rows), call.result if call.is_recorded() else None, call.alerts_due_in)


def answer_with_last_session(words: list[str], environment: Environment) -> bytes:
    """Draw the live session that was last active, for `--last`. The output is empty if there is none."""
    flags = Flags(words)
    found = last_active(environment, flags.host, environment.clock() if flags.now is None else flags.now)
    if not found:
        return b""
    flags.host, payload, environment = found
    # The host's width is not that of the place where this line goes.
    flags.width = flags.width or 0
    return _as_output(_Call(payload, flags, environment).draw(may_be_hosts=False))


class _Call:
    """The steps of one call, and what each leaves for the next."""

    def __init__(self, payload: Payload, flags: Flags, environment: Environment) -> None:
        self._started = time.monotonic()
        self._payload = payload
        self._flags = flags
        self._environment = environment
        if flags.output_format != "ansi":
            # Whatever reads another format takes any colour, and reduces it for its own terminal.
            self._environment = environment.with_variables({"COLORTERM": "truecolor"})
        self._host = flags.host or hosts.sender_of(payload)
        self.surface = flags.surface or self._host.surface_of(payload)
        self.result: Result | None = None
        self.alerts_due_in: float | None = None
        self._chain_error: str | None = None
        self._request = Request(
            payload,
            host=self._host,
            surface=self.surface,
            width=flags.width,
            choices=flags.choices,
            notice=flags.complaint,
            live=not flags.read_only,
            output_format=flags.output_format,
            patience=self._patience(),
        )

    def is_recorded(self) -> bool:
        """Whether this is a host's own call for its status line, the only kind that is recorded."""
        return self._request.is_hosts_call and self.surface == "line"

    def draw(self, may_be_hosts: bool) -> list[str]:
        """Record the call if it is a host's, and return the theme's rows, or plain ones if those cannot be had."""
        deadline = self._started + limits.RENDER_SECONDS + _DRAWING_SECONDS
        try:
            return within(deadline - time.monotonic(), lambda: self._record_and_draw(may_be_hosts))
        except (Late, Exception) as error:
            fault = None if isinstance(error, Late) else error
            return unthemed_rows(self._request, self._host, self.surface, self._environment, fault)

    def with_chained_rows(self, rows: list[str]) -> list[str]:
        """Add the rows of the status line that the user had before, if `--chain` names one."""
        if not self._flags.chain or self._flags.output_format != "ansi":
            return rows
        session = self.result.fields.text("session.id") if self.result else None
        wait = self._started + _waiting_seconds(self._host) - time.monotonic()
        more, self._chain_error = chained_rows(self._environment, self._flags.chain, session, self._payload.sent, wait)
        return (rows + more)[: self._host.most_rows]

    def record_display(self, route: Route) -> None:
        """Store how this call's line was drawn, for `doctor`, since only a real call can tell that."""
        if self.result and self.is_recorded():
            display: records.Display = {
                "width": self.result.width,
                "color": self.result.settings.color,
                "chain_error": self._chain_error,
                "profile": self._host.profile_folder(self._environment),
                "route": route,
            }
            records.record_display(self._environment, self._host.name, self._payload, display)

    def _patience(self) -> Patience:
        """Return how long this call may wait, given its host's time limit."""
        render_by = self._started + limits.RENDER_SECONDS
        if self._flags.last:  # No host is waiting.
            return Patience(limits.RENDER_SECONDS, give_up=render_by, hurry=render_by)
        time_limit = self._host.time_limit
        # Under a limit too short for the compiler, only a theme that was never compiled is worth waiting for.
        compiled_by = self._started + time_limit - _DRAWING_SECONDS if time_limit and time_limit >= 1 else render_by
        return Patience(RENDER_WAIT, give_up=compiled_by, hurry=self._started + _waiting_seconds(self._host))

    def _record_and_draw(self, may_be_hosts: bool) -> list[str]:
        """Record a host's call, render it and start its alerts. Return its rows, or the default's at a limit."""
        request = self._request
        environment = self._environment
        request.now = environment.clock() if self._flags.now is None else self._flags.now
        request.fields = payload_fields(environment, self._host, self._payload, request.now)
        request.is_hosts_call = may_be_hosts
        if self.is_recorded():
            request.is_hosts_call = records.record_call(
                environment, self._host, self._payload, request.fields, request.now
            )
        self.result = render(request, environment)
        _report(self.result.details)
        try:
            if self.is_recorded():
                self.alerts_due_in = alerts.sound_alerts(self.result)
            return self.result.output()
        except LimitError as error:
            return self._draw_default_theme(error)

    def _draw_default_theme(self, error: LimitError) -> list[str]:
        """Draw the bundled default, with a row that says where the user's theme asked for too much."""
        from statusline_theme.userfiles.tree import place_of  # This loads the TOML library.

        request = self._request
        request.notice = f"{place_of(error.origin) if error.origin else 'config.toml'}: {error}"
        request.choices = {**(request.choices or {}), "theme": default_file()}
        request.fields = None  # The sources have added to them.
        _report(request.notice)
        return render(request, self._environment).output()


def _waiting_seconds(host: Host) -> float:
    """Return how long a call of this host may wait for other programs."""
    return host.time_limit * _WAITING_SHARE if host.time_limit else limits.RENDER_SECONDS


def _report(details: str | None) -> None:
    """Write to standard error."""
    if details:
        with suppress(OSError):
            os.write(2, _as_output([clean(line) for line in details.split("\n")]))


def _as_output(rows: list[str]) -> bytes:
    """Return the rows as UTF-8, each with a line break after it."""
    return "".join(f"{row}\n" for row in rows).encode(errors="replace")
