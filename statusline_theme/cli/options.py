"""The arguments and options that several commands share."""

import sys
from collections.abc import Collection
from typing import Annotated

import typer

from statusline_theme import hosts
from statusline_theme.drawing import DEPTHS, GLYPH_SETS, LOOKS
from statusline_theme.errors import UserError
from statusline_theme.theme.config.model import Choices
from statusline_theme.userfiles.problems import quoted, suggestion


def require_known(kind: str, value: str, known: Collection[str]) -> str:
    """Return the value if it is a known one, and else raise a UserError that suggests one."""
    if value not in known:
        raise UserError(f"unknown {kind} {quoted(value)}; {suggestion(value, known)}")
    return value


def choice_option(kind: str, known: Collection[str], about: str, flag: str = "") -> object:
    """Return a Typer option that takes one of the known names, and lists them in its help."""

    def parse(value: str) -> str:
        """Return the option's value, or raise UserError if it is not a known one."""
        return require_known(kind, value, known)

    return typer.Option(flag or f"--{kind}", parser=parse, metavar="NAME", help=f"{about}: {', '.join(known)}.")


def host_option(about: str, flag: str = "") -> object:
    """Return a Typer option that takes the name of a host."""
    return choice_option("host", hosts.names(), about, flag)


def _epoch(value: str) -> float:
    """Parse a time in seconds since 1970. One in milliseconds is too large, and is refused."""
    if not 0 <= float(value) < 1e11:
        raise ValueError(value)
    return float(value)


Theme = Annotated[str, typer.Argument(help="A theme's name, or the path of its file.")]
OptionalTheme = Annotated[str | None, typer.Argument(help="A theme's name or path. Default: the one in use.")]
Palette = Annotated[str | None, typer.Option("--palette", metavar="NAME", help="A palette in place of the theme's.")]
Look = Annotated[str | None, choice_option("look", LOOKS, "How segments are joined")]
Glyphs = Annotated[str | None, choice_option("glyphs", GLYPH_SETS, "The glyph set")]
Color = Annotated[str | None, choice_option("color", DEPTHS, "Colour depth")]
HostName = Annotated[str | None, host_option("The host")]
HostNames = Annotated[list[str] | None, host_option("Only this host; may be repeated")]
Scenario = Annotated[str | None, typer.Option(metavar="NAME", help="Use this sample.")]
Last = Annotated[bool, typer.Option("--last", help="Use the last payload that a host sent.")]
Now = Annotated[float | None, typer.Option(metavar="EPOCH", parser=_epoch, help="The time to take for now.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def choices_of(
    theme: str | None = None,
    palette: str | None = None,
    look: str | None = None,
    glyphs: str | None = None,
    color: str | None = None,
) -> Choices:
    """Return the flags that were given, as choices that beat the config.

    Output that goes to no terminal has no colour unless that is asked for.
    """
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
