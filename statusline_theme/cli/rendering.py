"""render, inspect, rested"""

import json
import sys
import time
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from statusline_theme import hosts, limits
from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.errors import UserError
from statusline_theme.fields.table import ROOTS
from statusline_theme.pipeline import command
from statusline_theme.pipeline.options import SURFACES
from statusline_theme.pipeline.stdin import read_payload
from statusline_theme.pipeline.width import usable_width
from statusline_theme.preview.scenarios import last_payloads, real_scenario, scenario_named
from statusline_theme.sources import rest
from statusline_theme.system import folders


def render(
    theme: Annotated[str | None, typer.Option(help="A theme's name or path.")] = None,
    palette: options.Palette = None,
    glyphs: options.Glyphs = None,
    look: options.Look = None,
    host: options.HostName = None,
    surface: Annotated[str | None, options.choice("surface", SURFACES, "What to draw")] = None,
    width: Annotated[int | None, typer.Option(metavar="CELLS", help="Usable cells.")] = None,
    color: options.Color = None,
    now: options.Now = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="Record nothing and sound no alert.")] = False,
) -> None:
    """Draw the status line for the payload on standard input. Always exits 0."""
    # These parameters only give --help its text: launch.py sends a real call straight to the pipeline.
    command.render(sys.argv[sys.argv.index("render") + 1 :])


def inspect(
    as_json: options.AsJson = False,
    host: options.HostName = None,
    now: options.Now = None,
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="Use this sample.")] = None,
    last: Annotated[bool, typer.Option("--last", help="Use the last payload that a host sent.")] = False,
) -> None:
    """Show the fields of the payload on standard input or, in a terminal, of a sample."""
    if scenario or (sys.stdin.isatty() and not last):
        fields = scenario_named(scenario or "busy").fields
        if not scenario:
            say(
                ("No payload on standard input, so this is the sample 'busy'. --last shows your own.", "dim"),
                error=True,
            )
    else:
        sender = hosts.named(host) if host else None
        if last:
            sender, payload = last_payloads(sender)[0]
        else:
            payload = read_payload(limits.STDIN_SECONDS * 4)[1]
        sender = sender or hosts.sender_of(payload)
        settings = options.settings_for(sender.name)
        found = real_scenario("", payload, sender, settings, ROOTS, now)
        fields = found.fields
        if width := usable_width(sender, payload, found.surface, fields.get("dir", {}), settings["reserve"]):
            fields["width"] = width
    fields = {root: fields[root] for root in ROOTS if root in fields and root != "raw"}
    if as_json:
        print(json.dumps(fields, indent=2))
        return
    rows = list(_flattened("", fields))
    for name, value in rows:
        say((name.ljust(max(len(name) for name, _ in rows) + 2), "cyan"), value)


def _flattened(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _flattened(f"{name}.{key}".lstrip("."), member)
    elif isinstance(value, list) and isinstance(value[0], dict):
        for index, item in enumerate(value):
            yield from _flattened(f"{name}[{index}]", item)
    else:
        yield name, json.dumps(round(value, 4) if isinstance(value, float) else value, ensure_ascii=False)


def rested(now: options.Now = None) -> None:
    """Restart the break timer."""
    if not rest.restart(time.time() if now is None else now):
        raise UserError(f"cannot write in {folders.state()}")
    say("The break timer starts again.")
