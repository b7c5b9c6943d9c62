"""The `explain` command, which says why each segment looks as it does."""

from typing import Annotated

import typer

from statusline_theme import hosts, limits
from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, say, show_rows, terminal_width
from statusline_theme.cli.loading import compile_chosen_theme, load_settings_and_warn, warn_of_config_error
from statusline_theme.engine import Request, Result, payload_fields
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import NoPayloadError, Payload, parse_payload
from statusline_theme.preview.explain import explain_choices, explain_rows
from statusline_theme.preview.last import last_payloads
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import render_and_draw, rows_as_shown
from statusline_theme.serve import records
from statusline_theme.serve.client import read_payload
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.config.settings import load_settings


def command(
    theme: options.OptionalTheme = None,
    scenario: options.Scenario = None,
    last: options.Last = False,
    width: Annotated[int | None, typer.Option(metavar="CELLS", min=1, max=limits.COLUMNS, help="Usable cells.")] = None,
    palette: options.Palette = None,
    look: options.Look = None,
    glyphs: options.Glyphs = None,
    host: options.HostName = None,
    color: options.Color = None,
    now: options.Now = None,
) -> None:
    """Say why each segment looks as it does, for the payload on standard input or a sample."""
    environment = Environment()
    choices = options.choices_of(theme, palette, look, glyphs, color)
    call = None if scenario else _real_call(environment, host, last)
    if call:
        sender, payload = call
        if last:
            environment = records.environment_of_last_call(environment, sender)
        fields = payload_fields(environment, sender, payload, environment.clock() if now is None else now)
        settings = load_settings(environment, sender.name, choices, fields=fields)
        warn_of_config_error(settings)
        compiled = compile_chosen_theme(environment, settings)
        width = width or _default_width(environment, sender, payload, last)
        request = Request(payload, host=sender, width=width, now=now, choices=choices, theme=compiled.theme)
        origin = f"{'last' if last else 'standard input'} ({sender.title})"
    else:
        sample = scenario_named(scenario or host or "busy", host)
        settings = load_settings_and_warn(environment, sample.host.name, choices)
        compiled = compile_chosen_theme(environment, settings)
        request = sample.request(compiled.theme, width or terminal_width(), choices)
        origin = f"{sample.name} ({sample.description})"
    _show_explanation(compiled, render_and_draw(request, environment), origin, is_sample=not call)


def _real_call(environment: Environment, host_name: str | None, last: bool) -> tuple[Host, Payload] | None:
    """Return a host and the payload that it last sent, or else the one on standard input, if there is one."""
    host = hosts.named(host_name) if host_name else None
    if last:
        return last_payloads(environment, host)[0]
    if can_ask():
        return None
    try:
        payload = parse_payload(read_payload())
    except NoPayloadError:
        return None
    if not payload:
        return None
    return host or hosts.sender_of(payload), payload


def _default_width(environment: Environment, host: Host, payload: Payload, last: bool) -> int | None:
    """Return the width to draw a real payload at, or None if the engine can find the host's own."""
    display = records.last_display(environment, host.name) if last else None
    width = display["width"] if display else None
    if host.surface_of(payload) == "title" or not host.columns(payload, environment):
        return width or terminal_width()
    return width


def _show_explanation(compiled: Compiled, result: Result, origin: str, is_sample: bool) -> None:
    """Print the line, what chose its payload and appearance, and what became of each segment."""
    show_rows([*rows_as_shown(result), ""])
    choices = explain_choices(compiled, result.settings, is_sample=is_sample)
    for label, text in [("payload", f"{origin}, {result.width} cells"), *choices]:
        say((f"{label:<9} ", "cyan"), text)
    for title, explanations in explain_rows(compiled, result):
        say()
        say((title, "bold underline"))
        for segment in explanations:
            say((segment.name, "bold"), "  ", (segment.outcome, "green" if segment.shown else "yellow"))
            for label, text in segment.details:
                say((f"    {label:<10} ", "cyan"), text)
