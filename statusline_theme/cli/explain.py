"""`explain`: says why each segment looks as it does."""

from typing import Annotated

import typer

from statusline_theme import hosts, limits
from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, say, show_rows, terminal_width
from statusline_theme.engine import Request, payload_fields
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import NoPayloadError, Payload, parse_payload
from statusline_theme.preview.explain import explain_choices, explain_rows
from statusline_theme.preview.last import last_payloads
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import drawn
from statusline_theme.serve import records
from statusline_theme.serve.client import read_payload
from statusline_theme.system.environment import Environment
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
    sent = None if scenario else _real_payload(environment, hosts.named(host) if host else None, last)
    sample = scenario_named(scenario or host or "busy", host)
    sender = sent[0] if sent else sample.host
    if sent and last:
        environment = records.environment_of_last_call(environment, sender)
    fields = sent and payload_fields(environment, sender, sent[1], environment.clock() if now is None else now)
    options.warn_of_config(settings := load_settings(environment, sender.name, choices, fields=fields))
    compiled = options.theme_of(environment, settings)
    if sent:
        if last and (display := records.last_display(environment, sender.name)):
            width = width or display["width"]
        if sender.surface_of(sent[1]) == "title" or not sender.columns(sent[1], environment):
            width = width or terminal_width()
        request = Request(sent[1], host=sender, width=width, now=now, choices=choices, theme=compiled.theme)
        origin = f"{'last' if last else 'standard input'} ({sender.title})"
    else:
        request = sample.request(compiled.theme, width or terminal_width(), choices)
        origin = f"{sample.name} ({sample.description})"
    result = drawn(request, environment)
    show_rows([*result.rows(), ""])
    choosers = explain_choices(compiled, result.settings, is_sample=not sent)
    for label, text in [("payload", f"{origin}, {result.width} cells"), *choosers]:
        say((f"{label:<9} ", "cyan"), text)
    for title, explanations in explain_rows(compiled, result):
        say()
        say((title, "bold underline"))
        for found in explanations:
            say((found.name, "bold"), "  ", (found.outcome, "green" if found.shown else "yellow"))
            for label, text in found.details:
                say((f"    {label:<10} ", "cyan"), text)


def _real_payload(environment: Environment, host: Host | None, last: bool) -> tuple[Host, Payload] | None:
    if last:
        return last_payloads(environment, host)[0]
    try:
        payload = None if can_ask() else parse_payload(read_payload())
    except NoPayloadError:
        return None
    return (host or hosts.sender_of(payload), payload) if payload else None
