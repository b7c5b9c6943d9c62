"""`preview` draws a theme on samples: once, whenever it is saved, or as a picture."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from statusline_theme import hosts, limits
from statusline_theme.cli import options
from statusline_theme.cli.console import console, say, show_problems, show_rows, terminal_width
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.engine import Result
from statusline_theme.errors import UserError
from statusline_theme.preview.gallery.svg import FULL_COLOR, Frame, is_picture, moving_picture, picture
from statusline_theme.preview.last import LastCall, last_payloads
from statusline_theme.preview.scenarios import Scenario, played_session, scenario_named, scenarios, scenarios_of
from statusline_theme.preview.terminal import drawn, sound_or_error, views
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.model import Theme

_ROWS_PER_ERROR = 4


def command(
    theme: options.OptionalTheme = None,
    scenario: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"Only this sample; may be repeated: {', '.join(scenarios())}."),
    ] = None,
    width: Annotated[
        list[int] | None,
        typer.Option(metavar="CELLS", min=1, max=limits.COLUMNS, help="Usable cells; may be repeated."),
    ] = None,
    last: Annotated[bool, typer.Option("--last", help="Use the last payload that each host sent.")] = False,
    play: Annotated[
        bool, typer.Option("--play", help="A session from its first turn to a full context; it moves in a picture.")
    ] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Redraw whenever the theme is saved.")] = False,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a picture instead.")] = None,
    palette: options.Palette = None,
    look: options.Look = None,
    glyphs: options.Glyphs = None,
    host: options.HostName = None,
    color: options.Color = None,
) -> None:
    """Draw a theme on sample payloads, at several widths."""
    environment, choices = Environment(), options.choices_of(theme, palette, look, glyphs, color)
    names = scenario or []
    if play and (names or last or watch):
        raise UserError("--play has a session of its own; leave out --scenario, --last and --watch")
    if len(senders := {scenario_named(name).host.name for name in names}) == 1:
        host = host or senders.pop()

    def samples() -> list[Scenario | LastCall]:
        if last:
            return [LastCall(*call) for call in last_payloads(environment, hosts.named(host) if host else None)]
        if play:
            return [*played_session(host or "claude")]
        every = scenarios_of(host) if host else scenarios()
        # A watched preview has to fit on one screen.
        usual = ["busy", "nearly-full", "first-turn"] if watch else ["busy"] if svg else every
        return [scenario_named(name, host) for name in names or usual]

    def settings_now() -> Settings:
        first = samples()[0]
        return (
            first.settings(environment, choices)
            if isinstance(first, LastCall)
            else load_settings(environment, host, choices)
        )

    def show(compiled: Theme, settings: Settings) -> None:
        ruler = Ruler(settings.ambiguous_width)
        widths = width or ([terminal_width()] if play else [])
        for sample, cells in views(samples(), widths, terminal_width(), tour=not names):
            say((ruler.cut(f"{sample.name}, {cells} cells: {sample.description}", terminal_width(), "…"), "dim"))
            rows = _draw(sample, compiled, cells, choices, environment).rows()
            show_rows(rows or ["(nothing; `statusline-theme explain` says why)"])
            if not watch:
                say()

    if watch:
        _watch(environment, settings_now, show)
        return
    options.warn_of_config(settings := settings_now())
    compiled = options.theme_of(environment, settings).theme
    if not svg:
        show(compiled, settings)
        return
    options.refuse_to_overwrite(svg, is_picture, "a picture")
    frames = [
        Frame(_draw(sample, compiled, cells, choices | FULL_COLOR, environment), sample.description, sample.prompt)
        for sample in samples()
        for cells in width or [100]
    ]
    svg.write_text(moving_picture(frames) if play else picture([frame.result for frame in frames]), encoding="utf-8")
    say(f"Wrote {svg}")


def _draw(sample: Scenario | LastCall, theme: Theme, cells: int, choices: Choices, environment: Environment) -> Result:
    """A last call is drawn in the theme that it got, which may differ from host to host."""
    if isinstance(sample, LastCall):
        settings, environment = sample.settings(environment, choices), sample.as_it_was(environment)
        theme = sound_or_error(compile_theme(environment, settings.theme, settings.appearance)).theme
    return drawn(sample.request(theme, cells, choices), environment)


def _watch(environment: Environment, load: Callable[[], Settings], show: Callable[[Theme, Settings], None]) -> None:
    """Redraws whenever the theme's files, the config or the terminal's width change."""
    try:
        while True:
            config_stamp, cells = files.stamp(environment.config_file), terminal_width()
            settings = load()
            compilation = compile_theme(environment, settings.theme, settings.appearance)
            stamps = compilation.stamps | {environment.config_file: config_stamp}
            console().clear()
            say((f"Watching {settings.theme}. Ctrl-C stops.", "bold"), (f" {settings.error or ''}", "red"))
            try:
                if compilation.sound:
                    show(compilation.sound.theme, settings)
                else:
                    show_problems(compilation.problems.errors()[: max(console().height // _ROWS_PER_ERROR - 1, 1)])
            except UserError as error:
                say(("error: ", "bold red"), str(error))
            while cells == terminal_width() and all(files.stamp(path) == seen for path, seen in stamps.items()):
                time.sleep(0.1)
    except KeyboardInterrupt:
        return
