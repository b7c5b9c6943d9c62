"""The help of the `render` command. A real call goes from launch.py straight to `serve`, which starts faster."""

import sys
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.drawing import FORMATS
from statusline_theme.hosts.base import SURFACES
from statusline_theme.serve import client, one_off


def command(
    theme: Annotated[str | None, typer.Option(help="A theme's name or path.")] = None,
    palette: options.Palette = None,
    glyphs: options.Glyphs = None,
    look: options.Look = None,
    host: options.HostName = None,
    surface: Annotated[str | None, options.choice_option("surface", SURFACES, "What to draw")] = None,
    width: Annotated[int | None, typer.Option(metavar="CELLS", help="Usable cells.")] = None,
    color: options.Color = None,
    now: options.Now = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="Record nothing and sound no alert.")] = False,
    last: Annotated[bool, typer.Option("--last", help="Read no payload: draw the session last active.")] = False,
    follow: Annotated[bool, typer.Option("--follow", help="With --last: stay, and print each new line.")] = False,
    output_format: Annotated[str | None, options.choice_option("format", FORMATS, "How styles are written")] = None,
) -> None:
    """Draw the status line for the payload on standard input. Always exits 0."""
    flags = sys.argv[sys.argv.index("render") + 1 :]
    one_off.render(client.Call(flags))
