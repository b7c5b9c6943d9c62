"""The `import` command, which turns a script or another tool's config into a theme.

No `import` statement can name this module, so the work that `install` shares is in `importing.py` and `keeping.py`.
"""

from pathlib import Path
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.cli.finding_lines import find_likeliest_lines, find_named_line
from statusline_theme.cli.importing import import_config
from statusline_theme.cli.keeping import keep_script
from statusline_theme.customize.importers.scripts.search import Script
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment


def command(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            help="A script, a config, or a tool's or host's name. Default: what your CLIs run or ran.",
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The name to give the theme. Default: the tool's, or my-line.")
    ] = None,
    yes: options.Yes = False,
    dry_run: options.DryRun = False,
    commands: Annotated[
        bool, typer.Option("--commands", help="Agree to the script or commands being run, and variables read.")
    ] = False,
) -> None:
    """Bring your line over: your own script, or ccstatusline, claude-powerline, claude-hud, CCometixLine or ccusage."""
    environment = Environment()
    lines = [find_named_line(environment, file)] if file else find_likeliest_lines(environment)
    are_saved = []
    for found in lines:
        if isinstance(found, Script):
            is_saved = keep_script(environment, found, name=name, yes=yes, dry_run=dry_run, commands=commands)
        else:
            is_saved = import_config(environment, found, name=name, yes=yes, dry_run=dry_run, commands=commands)
        are_saved.append(is_saved)
        if is_saved or dry_run:
            name = None  # Each script has a theme of its own, and only the first can have this name.
    if dry_run:
        say("This was a dry run, so nothing was changed.")
    elif not all(are_saved):
        raise UserError("not every script was kept" if any(are_saved) else "nothing was changed")
