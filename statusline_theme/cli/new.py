"""`new`: starts a theme."""

import os
import shlex
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import user_themes
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.starter import starter
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES


def command(
    name: Annotated[str, typer.Argument(help="The new theme's name.")],
    parent: Annotated[str | None, typer.Option("--from", metavar="THEME", help="Start from this theme.")] = None,
) -> None:
    """Start a theme in your themes folder."""
    environment = Environment()
    name = name.removesuffix(".toml")
    if os.path.lexists(path := user_themes.theme_file(environment, name)):
        raise UserError(f"{path} already exists; choose another name")
    session = EditSession(environment)
    options.warn_of_config(session.settings)
    # `use` clears the palette and the look from the config, so the theme has to hold them.
    chosen = session.settings.appearance.copy()
    chosen.pop("glyphs", None)
    text = starter(environment, parent, options.sound_theme(environment, parent, chosen) if parent else None, chosen)
    session.put_theme(name, text)
    session.save(f"new {name}")
    say("Wrote ", (str(path), "bold"))
    for key, value in chosen.items():
        say(("note: ", "yellow"), f'{key} = "{value}" from your config is included')
    if name in THEMES.bundled_names():
        say(("note: ", "yellow"), f"it takes the place of the bundled theme {name}")
    name = shlex.quote(name)
    say(f"Edit it beside `statusline-theme preview {name} --watch`, then run `statusline-theme use {name}`.")
    fit_refresh_intervals(environment)
