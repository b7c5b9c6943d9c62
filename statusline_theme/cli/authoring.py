"""new, check, explain"""

import json
import os
import shlex
import sys
from typing import Annotated

import typer

from statusline_theme import hosts, limits
from statusline_theme.authoring.collection import store_theme, theme_file
from statusline_theme.authoring.explain import choices, explain_rows
from statusline_theme.authoring.lint import lint
from statusline_theme.authoring.starter import starter
from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_problems, show_rows, terminal_width
from statusline_theme.compiler.config import compile_config
from statusline_theme.compiler.diagnostics import Problem
from statusline_theme.compiler.library import THEMES, Loader
from statusline_theme.compiler.theme import compile_theme
from statusline_theme.errors import UserError
from statusline_theme.fields.payload import NoPayloadError, Payload
from statusline_theme.hosts.base import Host
from statusline_theme.pipeline import records
from statusline_theme.pipeline.settings import choices_in_force, load_settings
from statusline_theme.pipeline.stdin import read_payload
from statusline_theme.pipeline.width import usable_width
from statusline_theme.preview.scenarios import last_payloads, real_scenario, scenario_named


def new(
    name: Annotated[str, typer.Argument(help="The new theme's name.")],
    parent: Annotated[str | None, typer.Option("--from", metavar="THEME", help="Start from this theme.")] = None,
) -> None:
    """Start a theme in your themes folder."""
    name = name.removesuffix(".toml")
    if os.path.lexists(theme_file(name)):
        raise UserError(f"{theme_file(name)} already exists; choose another name")
    # `use` clears these from the config, so the theme has to hold them.
    settings = options.settings_for()
    chosen = {key: settings[key] for key in ("palette", "look") if settings[key]}
    text = starter(parent, options.sound_theme(parent, chosen) if parent else None, chosen)
    say("Wrote ", (str(store_theme(name, text.encode())), "bold"))
    for key, value in chosen.items():
        say(("note: ", "yellow"), f'{key} = "{value}" from your config is included')
    if name in THEMES.bundled_names():
        say(("note: ", "yellow"), f"it takes the place of the bundled theme {name}")
    name = shlex.quote(name)
    say(f"Edit it beside `statusline-theme preview {name} --watch`, then run `statusline-theme use {name}`.")


def check(
    themes: Annotated[
        list[str] | None, typer.Argument(help="Names or paths. Default: your config and its theme.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Report every problem in a theme. Exits 1 on an error; warnings do not count."""
    settings, problems = load_settings(None, {}), list[Problem]()
    if not themes:
        loader = Loader()
        compile_config(loader)
        problems += loader.problems.all()
    for theme, overrides in [(theme, {}) for theme in themes] if themes else choices_in_force():
        compiled = compile_theme(theme, overrides)
        lint(compiled, settings)
        problems += compiled.loader.problems.all()
    # Themes that share a parent share its problems.
    problems = list({problem.details(): problem for problem in problems}.values())
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        print(json.dumps([_as_json(problem) for problem in problems], indent=2))
    else:
        show_problems(problems)
        counts = [(errors, "error"), (len(problems) - errors, "warning")]
        say(", ".join(f"{count} {noun}{'s' * (count > 1)}" for count, noun in counts if count) or "No problems.")
    raise typer.Exit(bool(errors))


def _as_json(problem: Problem) -> dict[str, object]:
    place = {"file": problem.document.path, "line": problem.line, "column": problem.column} if problem.document else {}
    return {**place, "severity": problem.severity, "message": problem.message, "hint": problem.hint}


def explain(
    theme: options.OptionalTheme = None,
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="Use this sample.")] = None,
    last: Annotated[bool, typer.Option("--last", help="Use the last payload that a host sent.")] = False,
    width: Annotated[int | None, typer.Option(metavar="CELLS", min=1, max=limits.COLUMNS, help="Usable cells.")] = None,
    palette: options.Palette = None,
    look: options.Look = None,
    glyphs: options.Glyphs = None,
    host: options.HostName = None,
    color: options.Color = None,
    now: options.Now = None,
) -> None:
    """Say why each segment looks as it does, for the payload on standard input or a sample."""
    sent = None if scenario else _real_payload(hosts.named(host) if host else None, last)
    sample = scenario_named(scenario or host or "busy")
    sender = sent[0] if sent else sample.host
    settings = options.settings_for(sender.name, theme=theme, palette=palette, look=look, glyphs=glyphs)
    compiled = options.theme_of(settings)
    if sent:
        reads = compiled.data["surfaces"][sender.surface_of(sent[1])]["reads"]
        sample = real_scenario("last" if last else "standard input", sent[1], sender, settings, reads, now)
        if last:
            width = width or (records.last_display(sender.name) or {}).get("width")
        width = width or usable_width(
            sender, sent[1], sample.surface, sample.fields.get("dir", {}), settings["reserve"]
        )
    width = width or terminal_width()
    canvas, rows = options.previewer_for(settings, color).draw(compiled.data, sample, width)
    show_rows([*(canvas.encode(row, settings["links"]) for row in rows), ""])
    for label, text in [
        ("payload", f"{sample.name} ({sample.description}), {width} cells"),
        *choices(compiled, settings),
    ]:
        say((f"{label:<9} ", "cyan"), text)
    for title, explanations in explain_rows(compiled, canvas, sample.surface, width, settings):
        say()
        say((title, "bold underline"))
        for found in explanations:
            say((found.name, "bold"), "  ", (found.outcome, "green" if found.shown else "yellow"))
            for label, text in found.details:
                say((f"    {label:<10} ", "cyan"), text)


def _real_payload(host: Host | None, last: bool) -> tuple[Host, Payload] | None:
    if last:
        return last_payloads(host)[0]
    try:
        payload = None if sys.stdin.isatty() else read_payload(limits.STDIN_SECONDS)[1]
    except NoPayloadError:
        return None
    return (host or hosts.sender_of(payload), payload) if payload else None
