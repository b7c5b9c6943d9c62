"""The `rested` command, which restarts the break timer."""

from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.errors import UserError
from statusline_theme.sources import rest
from statusline_theme.system.environment import Environment


def command(now: options.Now = None) -> None:
    """Restart the break timer."""
    environment = Environment()
    if not rest.restart(environment, environment.clock() if now is None else now):
        raise UserError(f"cannot write in {environment.state.folder}")
    say("The break timer starts again.")
