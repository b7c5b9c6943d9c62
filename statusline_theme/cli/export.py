"""`export`: prints a theme as one file."""

import sys

from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.customize.export import exported
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings


def command(theme: options.Theme, host: options.HostName = None) -> None:
    """Print a theme as one file, with your own parents and palette folded in."""
    environment = Environment()
    settings = options.settings_for(environment, host, {"theme": theme})
    appearance = settings.appearance
    for key, value in appearance.items():
        say(("note: ", "yellow"), f'{key} = "{value}" from your config is included', error=True)
    for name in settings.config["hosts"] if host is None else ():
        if load_settings(environment, name).appearance != appearance:
            say(("note: ", "yellow"), f"it looks different on {name}; --host {name} exports that", error=True)
    compiled = options.sound_theme(environment, settings.theme, appearance)
    sys.stdout.buffer.write(exported(environment, compiled, appearance).encode())
