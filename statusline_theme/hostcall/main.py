"""The `render` command. Whatever happens, it prints something useful in time."""

from __future__ import annotations

import time

from statusline_theme import hosts, limits
from statusline_theme.engine import Patience, Request, payload_fields, render
from statusline_theme.fields.payload import PayloadError
from statusline_theme.hostcall import last_line, records
from statusline_theme.hostcall.flags import Flags
from statusline_theme.hostcall.stdin import read_payload
from statusline_theme.limits import LimitError
from statusline_theme.sources.base import RENDER_WAIT
from statusline_theme.system import files, write_all
from statusline_theme.system.deadline import Late, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.engine import Result
    from statusline_theme.fields.payload import Payload
    from statusline_theme.hosts.base import Host
    from statusline_theme.system.environment import Environment

# Of a host's time limit, the part that we may spend waiting. Python's start and the drawing need the rest.
_WAITING_SHARE = 0.6
# What is left for sources and drawing once the compiler has taken all its time.
_DRAWING_SECONDS = 0.5


def answer_host(words: list[str], environment: Environment, begun: bytes = b"", is_watched: bool = False) -> None:
    """Read the payload from standard input, of which `begun` has been read, and print the line.

    If it `is_watched`, the next call with the same words may be answered by `unchanged.py`.
    """
    started, flags = time.monotonic(), Flags(words)
    if flags.for_tmux:  # it takes any colour, and reduces it for each of its terminals
        environment = environment.with_variables({"COLORTERM": "truecolor"})
    if flags.last:
        _print(_last_rows(flags, environment, started))
        return
    try:
        sent, payload = read_payload(min(limits.STDIN_SECONDS, _waiting_seconds(flags.host)), begun)
    except PayloadError as error:
        _report(notice := f"statusline-theme: {error}")
        _print([] if flags.surface == "subagents" else [notice[: flags.width or None]])
    else:
        _print(rows_for(sent, payload, flags, environment, started, words if is_watched else None))


def _last_rows(flags: Flags, environment: Environment, started: float) -> list[str]:
    from statusline_theme.hostcall.last_active import last_active

    if not (found := last_active(environment, flags.host, environment.clock() if flags.now is None else flags.now)):
        return []
    flags.host, payload, environment = found
    # The host's width is not that of the place where this line goes.
    flags.width = flags.width or 0
    return rows_for(payload.sent, payload, flags, environment, started)


def rows_for(
    sent: bytes,
    payload: Payload,
    flags: Flags,
    environment: Environment,
    started: float,
    watched_words: list[str] | None = None,
) -> list[str]:
    """`sent` is the payload's own bytes, and `started` when the call began, on `time.monotonic`."""
    host = flags.host or hosts.sender_of(payload)
    surface = flags.surface or host.surface_of(payload)
    stop_waiting, render_by = started + _waiting_seconds(host), started + limits.RENDER_SECONDS
    # Under a limit too short for the compiler, only a theme that was never compiled is worth waiting for.
    compiled_by = (
        render_by if not host.time_limit or host.time_limit < 1 else started + host.time_limit - _DRAWING_SECONDS
    )
    patience = Patience(RENDER_WAIT, give_up=compiled_by, hurry=stop_waiting)
    if flags.last:  # no host is waiting, and nothing will finish a slow git in the background
        patience = Patience(limits.RENDER_SECONDS, give_up=render_by, hurry=render_by)
    request = Request(
        payload,
        host=host,
        surface=surface,
        width=flags.width,
        choices=flags.choices,
        notice=flags.complaint,
        live=not flags.read_only,
        for_tmux=flags.for_tmux,
        patience=patience,
    )
    result: Result | None = None
    is_recorded = surface == "line" and not flags.read_only

    may_watch = watched_words is not None and flags.now is None and not flags.chain and not flags.for_tmux

    def draw() -> tuple[Result, list[str]]:
        request.now = now = environment.clock() if flags.now is None else flags.now
        request.fields = fields = payload_fields(environment, host, payload, now)
        if not is_recorded:
            return _themed(request, environment, False)
        request.is_refresh = records.record_call(environment, host, sent, fields, now)
        # While the agent works, the next call is seldom a repeat, so nothing is kept for one.
        may_repeat = request.is_refresh or not host.is_working(payload, environment)
        files.seen = {} if may_repeat and may_watch else None
        return _themed(request, environment, may_repeat)

    try:
        result, rows = within(render_by + _DRAWING_SECONDS - time.monotonic(), draw)
    except (Late, Exception) as error:
        from statusline_theme.hostcall.unthemed import unthemed_rows

        rows = unthemed_rows(request, host, surface, environment, None if isinstance(error, Late) else error)
    seen, files.seen = files.seen, None
    if not is_recorded:
        return rows
    try:
        chain_error = None
        if flags.chain and not flags.for_tmux:
            from statusline_theme.hostcall.chain import chained_rows

            session = result.fields.text("session.id") if result else None
            more, chain_error = chained_rows(environment, flags.chain, session, sent, stop_waiting - time.monotonic())
            rows = (rows + more)[: host.most_rows]
        environment.catch_up()
        if result:
            display: records.Display = {
                "width": result.width,
                "color": result.settings.color,
                "chain_error": chain_error,
                "profile": host.profile_folder(environment),
            }
            records.record_display(environment, host.name, sent, display)
            if watched_words and seen and not (result.notice or result.details or request.notice):
                from statusline_theme.hostcall import watch

                watch.keep(watched_words, result, _as_output(rows), seen)
    except Exception as error:  # the rows are ready, and worth more than the rest
        _report(f"statusline-theme: internal error: {error!r}")
    return rows


def _themed(request: Request, environment: Environment, may_repeat: bool) -> tuple[Result, list[str]]:
    result = render(request, environment)
    _report(result.details)
    try:
        if not request.live or result.surface != "line":
            return result, result.output()
        if result.settings.config["alerts"]:
            from statusline_theme.hostcall import alerts

            alerts.sound(result, environment)
        return result, last_line.output_of(result, environment) if may_repeat else result.output()
    except LimitError as error:
        from statusline_theme.theme.cache import default_file
        from statusline_theme.tomlfile.tree import place_of

        request.notice = f"{place_of(error.origin) if error.origin else 'config.toml'}: {error}"
        request.choices = {**(request.choices or {}), "theme": default_file()}
        request.fields = None  # the sources have added to them
        _report(request.notice)
        return result, render(request, environment).output()


def _waiting_seconds(host: Host | None) -> float:
    return host.time_limit * _WAITING_SHARE if host and host.time_limit else limits.RENDER_SECONDS


def _report(details: str | None) -> None:
    if details:
        from statusline_theme.drawing.spans import clean

        _print([clean(line) for line in details.split("\n")], descriptor=2)


def _as_output(rows: list[str]) -> bytes:
    return "".join([f"{row}\n" for row in rows]).encode(errors="replace")


def _print(rows: list[str], descriptor: int = 1) -> None:
    try:
        write_all(descriptor, _as_output(rows))
    except OSError:
        pass  # the host has moved on
