"""Loads the settings and the theme for a command, and tells the user what is wrong with them."""

import typer

from statusline_theme.cli.console import show_warning
from statusline_theme.cli.problems import show_problems
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled, compile_theme
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.model import Appearance


def load_settings_and_warn(
    environment: Environment, host: str | None = None, choices: Choices | None = None
) -> Settings:
    """Return the settings for a host, and print a warning if the config has an error."""
    settings = load_settings(environment, host, choices)
    warn_of_config_error(settings)
    return settings


def warn_of_config_error(settings: Settings) -> None:
    """Print a warning if the config that these settings come from has an error."""
    if settings.error:
        show_warning(settings.error)


def compile_or_exit(environment: Environment, theme: str, appearance: Appearance) -> Compiled:
    """Compile a theme. If it has errors, print them and end the command."""
    compilation = compile_theme(environment, theme, appearance)
    if not compilation.valid_theme:
        show_problems(compilation.problems.errors(), error=True)
        raise typer.Exit(1)
    return compilation.valid_theme


def compile_chosen_theme(environment: Environment, settings: Settings) -> Compiled:
    """Compile the theme that the settings choose. If it is unknown or has errors, end the command."""
    if "theme" in settings.unknown_names:
        raise UserError("name a theme, or choose one with `statusline-theme use`")
    return compile_or_exit(environment, settings.theme, settings.appearance)
