"""The `new` command, which starts a theme in the user's themes folder."""

import os
import shlex
from typing import Annotated

import typer

from statusline_theme.cli.console import say, show_note
from statusline_theme.cli.loading import compile_or_exit, warn_of_config_error
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import user_themes
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.starter import starter_text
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
    path = user_themes.theme_file(environment, name)
    if os.path.lexists(path):
        raise UserError(f"{path} already exists; choose another name")
    session = EditSession(environment)
    warn_of_config_error(session.settings)
    # `use` clears the palette and the look from the config, so the theme has to hold them.
    chosen = session.settings.appearance.copy()
    chosen.pop("glyphs", None)
    compiled_parent = compile_or_exit(environment, parent, chosen) if parent else None
    session.put_theme(name, starter_text(environment, parent, compiled_parent, chosen))
    session.save(f"new {name}")
    say("Wrote ", (str(path), "bold"))
    for key, value in chosen.items():
        show_note(f'{key} = "{value}" from your config is included')
    if name in THEMES.bundled_names():
        show_note(f"it takes the place of the bundled theme {name}")
    word = shlex.quote(name)
    say(f"Edit it beside `statusline-theme preview {word} --watch`, then run `statusline-theme use {word}`.")
    fit_refresh_intervals(environment)
