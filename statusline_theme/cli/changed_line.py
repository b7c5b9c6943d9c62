"""Shows the line that a change has led to."""

import sys

from statusline_theme.cli import options
from statusline_theme.cli.console import show_rows, terminal_width
from statusline_theme.engine import Result
from statusline_theme.install.own_hosts import own_hosts
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import render_and_draw, rows_as_shown
from statusline_theme.system.environment import Environment
from statusline_theme.theme.model import Theme
from statusline_theme.values import Facts


def sample_line(environment: Environment, theme: Theme, host: str | None, facts: Facts | None = None) -> Result:
    """Draw a theme on a sample session of this host, or else of one of the user's hosts, with any real `facts`."""
    scenario = scenario_named("busy")
    host_names = [host] if host else own_hosts(environment)
    if host_names and scenario.host.name not in host_names:
        scenario = scenario_named("busy", host_names[0])
    # Output that goes to no terminal has no width, so nothing is dropped.
    width = terminal_width() if sys.stdout.isatty() else 0
    request = scenario.request(theme, width, options.choices_of())
    request.facts = {**(request.facts or {}), **(facts or {})}
    return render_and_draw(request, environment)


def show_line(result: Result) -> None:
    """Print a drawn line, or say that it is empty."""
    show_rows(rows_as_shown(result) or ["(nothing in this sample)"])
