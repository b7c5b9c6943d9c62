"""The `gallery` command, which builds a web page of every theme."""

import webbrowser
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from statusline_theme.cli.console import console, say, show_warning
from statusline_theme.cli.overwriting import refuse_to_overwrite
from statusline_theme.customize.export import exported
from statusline_theme.preview.gallery.collect import collect
from statusline_theme.preview.gallery.page import is_gallery, page_html
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES


def command(
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Only build it, in this folder.")] = None,
) -> None:
    """Build a page of every theme, yours included, and open it."""
    environment = Environment()
    folder = out or Path(environment.cache.folder, "gallery")
    page = folder.absolute() / "index.html"
    if out:
        refuse_to_overwrite(page, is_gallery, "a gallery")
    names = track(THEMES.names(environment), description="Drawing themes", console=console(error=True))
    data, warnings = collect(environment, names, exported)
    for warning in warnings:
        show_warning(warning)
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(page_html(data), encoding="utf-8")
    say(f"The gallery is at {page}")
    if out is None and not webbrowser.open(page.as_uri()):
        say("No browser could be started; open that file in one.")
