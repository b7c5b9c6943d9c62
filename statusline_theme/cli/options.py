"""Arguments that several commands share, and what they lead to."""

import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated

import typer

from statusline_theme import hosts
from statusline_theme.cli.console import say, show_problems
from statusline_theme.drawing import DEPTHS, GLYPH_SETS, LOOKS
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled, compile_theme
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.model import Appearance
from statusline_theme.userfiles.problems import quoted, suggestion
from statusline_theme.userfiles.tree import TomlFile


def checked(kind: str, value: str, known: Collection[str]) -> str:
    if value not in known:
        raise UserError(f"unknown {kind} {quoted(value)}; {suggestion(value, known)}")
    return value


def choice(kind: str, known: Collection[str], about: str, flag: str = "") -> object:
    def parse(value: str) -> str:
        return checked(kind, value, known)

    return typer.Option(flag or f"--{kind}", parser=parse, metavar="NAME", help=f"{about}: {', '.join(known)}.")


def host_option(about: str, flag: str = "") -> object:
    return choice("host", hosts.names(), about, flag)


def _epoch(value: str) -> float:
    if not 0 <= float(value) < 1e11:
        raise ValueError(value)
    return float(value)


Theme = Annotated[str, typer.Argument(help="A theme's name, or the path of its file.")]
OptionalTheme = Annotated[str | None, typer.Argument(help="A theme's name or path. Default: the one in use.")]
Palette = Annotated[str | None, typer.Option("--palette", metavar="NAME", help="A palette in place of the theme's.")]
Look = Annotated[str | None, choice("look", LOOKS, "How segments are joined")]
Glyphs = Annotated[str | None, choice("glyphs", GLYPH_SETS, "The glyph set")]
Color = Annotated[str | None, choice("color", DEPTHS, "Colour depth")]
HostName = Annotated[str | None, host_option("The host")]
HostNames = Annotated[list[str] | None, host_option("Only this host; may be repeated")]
Scenario = Annotated[str | None, typer.Option(metavar="NAME", help="Use this sample.")]
Last = Annotated[bool, typer.Option("--last", help="Use the last payload that a host sent.")]
Now = Annotated[float | None, typer.Option(metavar="EPOCH", parser=_epoch, help="The time to take for now.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def choices_of(
    theme: str | None = None,
    palette: str | None = None,
    look: str | None = None,
    glyphs: str | None = None,
    color: str | None = None,
) -> Choices:
    """The flags that were given. Output that goes to no terminal has no colour unless that is asked for."""
    choices: Choices = {}
    if theme:
        choices["theme"] = theme
    if palette:
        choices["palette"] = palette
    if look:
        choices["look"] = look
    if glyphs:
        choices["glyphs"] = glyphs
    if color or not sys.stdout.isatty():
        choices["color"] = color or "none"
    return choices


def settings_for(environment: Environment, host: str | None = None, choices: Choices | None = None) -> Settings:
    """Warns of a fault in the config."""
    settings = load_settings(environment, host, choices)
    warn_of_config(settings)
    return settings


def warn_of_config(settings: Settings) -> None:
    if settings.error:
        say(("warning: ", "bold yellow"), settings.error, error=True)


def sound_theme(environment: Environment, theme: str | TomlFile, appearance: Appearance) -> Compiled:
    """Shows the errors and ends the command if the theme has any."""
    compilation = compile_theme(environment, theme, appearance)
    if not compilation.sound:
        show_problems(compilation.problems.errors(), error=True)
        raise typer.Exit(1)
    return compilation.sound


def theme_of(environment: Environment, settings: Settings) -> Compiled:
    if "theme" in settings.unknown_names:
        raise UserError("name a theme, or choose one with `statusline-theme use`")
    return sound_theme(environment, settings.theme, settings.appearance)


def refuse_to_overwrite(path: Path, is_ours: Callable[[str], bool], kind: str) -> None:
    """`is_ours` tells from a file's text whether we wrote it."""
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    if text and not is_ours(text):
        raise UserError(f"{path} already exists, and is not {kind} by statusline-theme; move it, or write elsewhere")
