"""The `remove` command, which deletes one of the user's themes."""

from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import confirmed, say, show_note
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import origins, private_addresses, user_themes
from statusline_theme.customize.addresses import MASK
from statusline_theme.customize.config_edit import forget_theme
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment


def command(name: Annotated[str, typer.Argument(help="One of your own themes.")], yes: options.Yes = False) -> None:
    """Delete a theme from your themes folder."""
    environment = Environment()
    path = user_themes.existing_theme_file(environment, name)
    children = user_themes.children_of(environment, name)
    if children:
        raise UserError(f"{', '.join(children)} extends {name}; change or remove that first")
    origin = origins.origin_of(origins.user_file(environment, name))
    session = EditSession(environment)
    session.put_theme(name, None)
    forget_theme(environment, session.config, name)
    was_in_use = session.config.text != session.config.original
    if not confirmed(f"Delete {path}?", yes):
        raise UserError("nothing was changed")
    session.save(f"remove {name}")
    say(f"Removed {path}", ". It was in use, so the config no longer names it." if was_in_use else "")
    say("`statusline-theme undo` brings it back.")
    if origin and MASK in origin.source:
        private_addresses.forget_unused(environment)
        show_note("the secret parts of its address are deleted for good")
    fit_refresh_intervals(environment)
