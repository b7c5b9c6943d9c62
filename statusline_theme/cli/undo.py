"""The `undo` command, which takes back the last change to a theme or to the choice of one."""

import time
from typing import Annotated

import typer

from statusline_theme.cli.changed_line import sample_line, show_line
from statusline_theme.cli.console import say, show_note
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import history
from statusline_theme.customize.undo import undo
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import load_theme
from statusline_theme.theme.config.settings import load_settings


def command(
    only_list: Annotated[bool, typer.Option("--list", help="Only show what can be taken back, latest first.")] = False,
    skip: Annotated[bool, typer.Option("--skip", help="Keep the last change, and go on to the one before it.")] = False,
) -> None:
    """Take back the last change that a command or the editor made to your themes or config. Repeat it to go on."""
    environment = Environment()
    if only_list:
        _list_steps(environment)
        return
    step, notes = undo(environment, skip)
    if not skip:
        settings = load_settings(environment, step.host)
        theme = load_theme(environment, settings.theme, settings.appearance)["theme"]
        show_line(sample_line(environment, theme, step.host))
    earlier = history.own_steps(environment, history.load_steps(environment))
    say(
        "Left as it is: " if skip else "Took back: ",
        (step.description, "bold"),
        (f" (next: {earlier[-1].description})" if earlier else "", "dim"),
    )
    for note in notes:
        show_note(note)
    fit_refresh_intervals(environment)


def _list_steps(environment: Environment) -> None:
    """Print the changes that can be taken back, latest first."""
    steps = history.own_steps(environment, history.load_steps(environment))
    for step in reversed(steps):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(step.time))
        say((f"{when}  ", "dim"), step.description)
    if not steps:
        say("There is nothing to undo.")
