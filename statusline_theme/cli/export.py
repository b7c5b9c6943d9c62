"""The `export` command, which prints a theme as one file."""

import sys

from statusline_theme.cli import options
from statusline_theme.cli.console import show_note
from statusline_theme.cli.loading import compile_or_exit, load_settings_and_warn
from statusline_theme.customize.export import exported
from statusline_theme.preview.grants import needed_grants
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings


def command(theme: options.Theme, host: options.HostName = None) -> None:
    """Print a theme as one file, with your own parents and palette folded in."""
    environment = Environment()
    settings = load_settings_and_warn(environment, host, {"theme": theme})
    appearance = settings.appearance
    for key, value in appearance.items():
        show_note(f'{key} = "{value}" from your config is included', error=True)
    if host is None:
        for name in settings.config["hosts"]:
            if load_settings(environment, name).appearance != appearance:
                show_note(f"it looks different on {name}; --host {name} exports that", error=True)
    compiled = compile_or_exit(environment, settings.theme, appearance)
    for grant in needed_grants(compiled, settings):
        show_note(f"its readers will have to let it {grant.meaning}; [needs] tells them why", error=True)
    sys.stdout.buffer.write(exported(environment, compiled, appearance).encode())
