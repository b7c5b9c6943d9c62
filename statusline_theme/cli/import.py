"""The `import` command, which turns another tool's config into a theme.

No `import` statement can name this module, so the work that `install` shares is in `importing.py`.
"""

from pathlib import Path
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.cli.importing import find_likeliest_config, find_named_config, import_config
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="A config, or a tool's name. Default: the tool that your CLI runs, or ran."
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The name to give the theme. Default: the tool's.")] = None,
    yes: options.Yes = False,
    dry_run: options.DryRun = False,
    commands: Annotated[
        bool, typer.Option("--commands", help="Agree to the config's commands being run, and its variables read.")
    ] = False,
) -> None:
    """Bring your line over from ccstatusline, claude-powerline, claude-hud, CCometixLine or ccusage."""
    environment = Environment()
    found = find_named_config(environment, file) if file else find_likeliest_config(environment)
    if import_config(environment, found, name=name, yes=yes, dry_run=dry_run, commands=commands):
        return
    if not dry_run:
        raise UserError("nothing was changed")
    say("This was a dry run, so nothing was changed.")
