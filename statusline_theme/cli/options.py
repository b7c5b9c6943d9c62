"""Arguments that several commands share, and what they lead to."""

import sys
from collections.abc import Collection
from typing import Annotated, Any

import typer

from statusline_theme import hosts
from statusline_theme.cli.console import say, show_problems
from statusline_theme.compiler.diagnostics import quoted, suggestion
from statusline_theme.compiler.document import Document
from statusline_theme.compiler.theme import Compiled, Overrides, compile_theme
from statusline_theme.errors import UserError
from statusline_theme.pipeline.settings import Settings, color_depth, load_settings, overrides_of
from statusline_theme.preview.terminal import Previewer
from statusline_theme.render import DEPTHS, GLYPH_SETS, LOOKS


def checked(kind: str, value: str, known: Collection[str]) -> str:
    if value not in known:
        raise UserError(f"unknown {kind} {quoted(value)}; {suggestion(value, known)}")
    return value


def choice(kind: str, known: Collection[str], about: str) -> Any:
    def parse(value: str) -> str:
        return checked(kind, value, known)

    return typer.Option(f"--{kind}", parser=parse, metavar="NAME", help=f"{about}: {', '.join(known)}.")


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
HostName = Annotated[str | None, choice("host", hosts.names(), "The host")]
HostNames = Annotated[list[str] | None, choice("host", hosts.names(), "Only this host; may be repeated")]
Now = Annotated[float | None, typer.Option(metavar="EPOCH", parser=_epoch, help="The time to take for now.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def settings_for(host: str | None = None, **flags: str | None) -> Settings:
    settings = load_settings(host, flags)
    if settings["error"]:
        say(("warning: ", "bold yellow"), settings["error"], error=True)
    return settings


def sound_theme(theme: str | Document, overrides: Overrides) -> Compiled:
    """Shows the errors and ends the command if the theme has any."""
    compiled = compile_theme(theme, overrides)
    if compiled.failed:
        show_problems(compiled.loader.problems.errors(), error=True)
        raise typer.Exit(1)
    return compiled


def theme_of(settings: Settings) -> Compiled:
    if "theme" in settings["misnamed"]:
        raise UserError("name a theme, or choose one with `statusline-theme use`")
    return sound_theme(settings["theme"], overrides_of(settings))


def previewer_for(settings: Settings, color: str | None = None) -> Previewer:
    return Previewer(settings, color or (color_depth(settings) if sys.stdout.isatty() else "none"))
