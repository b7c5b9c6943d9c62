"""The `preview` command, which draws a theme on samples: once, whenever it is saved, or as a picture."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from statusline_theme import hosts, limits
from statusline_theme.cli import options
from statusline_theme.cli.console import console, say, show_rows, terminal_width
from statusline_theme.cli.loading import compile_chosen_theme, warn_of_config_error
from statusline_theme.cli.overwriting import refuse_to_overwrite
from statusline_theme.cli.problems import show_problems
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.engine import Result
from statusline_theme.errors import UserError
from statusline_theme.preview.gallery.svg import FULL_COLOR, Frame, is_picture, moving_picture, picture
from statusline_theme.preview.last import LastCall, last_payloads
from statusline_theme.preview.scenarios import Scenario, played_session, scenario_named, scenarios, scenarios_of
from statusline_theme.preview.terminal import render_and_draw, rows_as_shown, samples_with_widths, valid_theme_or_error
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.model import Theme

_ROWS_PER_ERROR = 4
_PICTURE_CELLS = 100
_POLL_SECONDS = 0.1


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
    environment = Environment()
    choices = options.choices_of(theme, palette, look, glyphs, color)
    names = scenario or []
    if play and (names or last or watch):
        raise UserError("--play has a session of its own; leave out --scenario, --last and --watch")
    senders = {scenario_named(name).host.name for name in names}
    if not host and len(senders) == 1:
        host = senders.pop()
    preview = _Preview(environment, choices, host, names, width or [], last=last, play=play, watch=watch, svg=svg)
    if watch:
        with suppress(KeyboardInterrupt):
            _watch(preview)
        return
    settings = preview.load_settings()
    warn_of_config_error(settings)
    compiled = compile_chosen_theme(environment, settings)
    if svg:
        preview.write_picture(compiled.theme, svg)
    else:
        preview.show(compiled.theme, settings)


@dataclass
class _Preview:
    """What the command's flags ask to be drawn."""

    environment: Environment
    choices: Choices
    host: str | None
    scenario_names: list[str]
    widths: list[int]
    last: bool
    play: bool
    watch: bool
    svg: Path | None

    def samples(self) -> list[Scenario | LastCall]:
        """Return the payloads to draw the theme on."""
        if self.last:
            host = hosts.named(self.host) if self.host else None
            return [LastCall(*call) for call in last_payloads(self.environment, host)]
        if self.play:
            return [*played_session(self.host or "claude")]
        return [scenario_named(name, self.host) for name in self.scenario_names or self._default_scenario_names()]

    def _default_scenario_names(self) -> list[str]:
        """Return the names of the scenarios to preview when the user names none."""
        if self.watch:
            return ["busy", "nearly-full", "first-turn"]  # A watched preview has to fit on one screen.
        if self.svg:
            return ["busy"]
        return list(scenarios_of(self.host) if self.host else scenarios())

    def load_settings(self) -> Settings:
        """Read the settings that apply to the first sample, as the config is now."""
        first = self.samples()[0]
        if isinstance(first, LastCall):
            return first.settings(self.environment, self.choices)
        return load_settings(self.environment, self.host, self.choices)

    def show(self, theme: Theme, settings: Settings) -> None:
        """Print the theme's line for each sample and width, under a caption."""
        ruler = Ruler(settings.ambiguous_width)
        widths = self.widths
        if self.play and not widths:
            widths = [terminal_width()]
        for sample, cells in samples_with_widths(
            self.samples(), widths, terminal_width(), tour=not self.scenario_names
        ):
            caption = f"{sample.name}, {cells} cells: {sample.description}"
            say((ruler.cut(caption, terminal_width(), "…"), "dim"))
            rows = rows_as_shown(self._draw(sample, theme, cells, self.choices))
            show_rows(rows or ["(nothing; `statusline-theme explain` says why)"])
            if not self.watch:
                say()

    def write_picture(self, theme: Theme, path: Path) -> None:
        """Write an SVG of the theme's line for each sample and width. That of a played session moves."""
        refuse_to_overwrite(path, is_picture, "a picture")
        frames = []
        for sample in self.samples():
            for cells in self.widths or [_PICTURE_CELLS]:
                result = self._draw(sample, theme, cells, self.choices | FULL_COLOR)
                frames.append(Frame(result, sample.description, sample.prompt))
        text = moving_picture(frames) if self.play else picture([frame.result for frame in frames])
        path.write_text(text, encoding="utf-8")
        say(f"Wrote {path}")

    def _draw(self, sample: Scenario | LastCall, theme: Theme, cells: int, choices: Choices) -> Result:
        """Draw one sample. A last call is drawn in the theme that it got, which may differ from host to host."""
        environment = self.environment
        if isinstance(sample, LastCall):
            settings = sample.settings(environment, choices)
            environment = sample.environment_at_call(environment)
            theme = valid_theme_or_error(compile_theme(environment, settings.theme, settings.appearance)).theme
        return render_and_draw(sample.request(theme, cells, choices), environment)


def _watch(preview: _Preview) -> None:
    """Show the preview for ever, anew whenever the theme's files, the config or the terminal's width change."""
    environment = preview.environment
    while True:
        config_stamp = files.stamp(environment.config_file)
        cells = terminal_width()
        settings = preview.load_settings()
        compilation = compile_theme(environment, settings.theme, settings.appearance)
        stamps = compilation.stamps | {environment.config_file: config_stamp}
        console().clear()
        say((f"Watching {settings.theme}. Ctrl-C stops.", "bold"), (f" {settings.error or ''}", "red"))
        try:
            if compilation.valid_theme:
                preview.show(compilation.valid_theme.theme, settings)
            else:
                errors_that_fit = max(console().height // _ROWS_PER_ERROR - 1, 1)
                show_problems(compilation.problems.errors()[:errors_that_fit])
        except UserError as error:
            say(("error: ", "bold red"), str(error))
        while cells == terminal_width() and all(files.stamp(path) == seen for path, seen in stamps.items()):
            time.sleep(_POLL_SECONDS)
