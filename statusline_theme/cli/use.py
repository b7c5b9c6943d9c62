"""`use` saves a choice of theme or appearance in the config."""

import os

from statusline_theme.authoring import history
from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_rows, terminal_width
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.config.edit import save_choice
from statusline_theme.config.settings import load_settings
from statusline_theme.errors import UserError
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import drawn
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import BLANK
from statusline_theme.theme.model import Appearance


def command(
    theme: options.OptionalTheme = None,
    palette: options.Palette = None,
    look: options.Look = None,
    glyphs: options.Glyphs = None,
    host: options.HostName = None,
) -> None:
    """Choose a theme, which clears an earlier palette and look; the glyph set stays. Or change just one of those."""
    environment = Environment()
    choice: dict[str, str | None] = {}
    if theme:
        # A relative path is saved in full, since hosts call from other folders.
        located = load_settings(environment, host, {"theme": theme}).theme
        choice = {"theme": theme if located == theme else os.path.normpath(located), "palette": None, "look": None}
    choice |= {key: name for key, name in {"palette": palette, "look": look, "glyphs": glyphs}.items() if name}
    if not choice:
        raise UserError("name a theme; `statusline-theme list` shows them")
    save_and_show(environment, choice, host)


def save_and_show(environment: Environment, choice: dict[str, str | None], host: str | None = None) -> None:
    """None clears a setting. A choice that cannot be drawn is not saved."""
    settings = options.settings_for(environment, host)
    # What is cleared for one host falls back on the rest of the config.
    fallback: Appearance = load_settings(environment).appearance if host else {}
    appearance: Appearance = {}
    for key in ("palette", "glyphs", "look"):
        inherited = fallback if key in choice else settings.appearance
        if name := choice.get(key):
            appearance[key] = name
        elif key in inherited:
            appearance[key] = inherited[key]
    theme = choice.get("theme") or settings.theme
    compiled = options.sound_theme(environment, theme, appearance)
    if compiled.is_blank:
        raise UserError("; ".join(BLANK))
    request = scenario_named(host or "busy").request(compiled.theme, terminal_width(), options.choices_of())
    rows = drawn(request, environment).rows()
    words = [f"--{key} {name}".removeprefix("--theme ") for key, name in (choice | {"host": host}).items() if name]
    with history.recorded(environment, " ".join(["use", *words])) as step:
        step.host = host
        overriding_hosts = save_choice(environment, choice, host)
    show_rows(rows)
    say(
        "Now using ", (theme, "bold"), f" for {host}" if host else "", (f" (saved in {environment.config_file})", "dim")
    )
    for name in overriding_hosts:
        say(("note: ", "yellow"), f"[host.{name}] in the config has its own choice, which still applies there")
    fit_refresh_intervals(environment)
