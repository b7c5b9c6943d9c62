"""`use` saves a choice of theme or appearance in the config."""

from typing import Annotated

from statusline_theme.cli import options
from statusline_theme.cli.changed_line import sample_line, show_line
from statusline_theme.cli.console import say
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize.config_edit import clear_overrides
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.edit_state import APPEARANCE_KEYS
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import BLANK
from statusline_theme.theme.config.settings import load_settings


def command(
    theme: options.OptionalTheme = None,
    palette: options.Palette = None,
    look: options.Look = None,
    glyphs: options.Glyphs = None,
    host: options.HostName = None,
    override: Annotated[
        str | None,
        options.host_option("Also clear whatever in the config would hide this choice on a host", "--override"),
    ] = None,
) -> None:
    """Choose a theme, which clears an earlier palette and look; the glyph set stays. Or change just one of those."""
    environment = Environment()
    choice: dict[str, str | None] = {}
    if theme:
        # A relative path is saved in full, since hosts call from other folders.
        choice = {"theme": load_settings(environment, host, {"theme": theme}).theme, "palette": None, "look": None}
    choice |= {key: name for key, name in {"palette": palette, "look": look, "glyphs": glyphs}.items() if name}
    if not choice:
        raise UserError("name a theme; `statusline-theme list` shows them")
    if host and override:
        raise UserError("give either --host or --override, not both")
    _save_and_show(environment, choice, host, override)


def _save_and_show(
    environment: Environment, choice: dict[str, str | None], host: str | None, override: str | None
) -> None:
    """None clears a setting. A choice that cannot be drawn is not saved."""
    session = EditSession(environment, host)
    options.warn_of_config(session.settings)
    session.choose(choice)
    appearance = session.appearance_in(session.state)
    compiled = options.sound_theme(environment, session.state.theme, appearance)
    if compiled.is_blank:
        raise UserError("; ".join(BLANK))
    result = sample_line(environment, compiled.theme, host or override)
    words = [
        f"--{key} {name}".removeprefix("--theme ")
        for key, name in (choice | {"host": host, "override": override}).items()
        if name
    ]
    cleared = clear_overrides(environment, session.config, choice, override) if override else []
    saved = session.save(" ".join(["use", *words]))
    show_line(result)
    over_it = ", ".join(f"{key} {appearance[key]}" for key in APPEARANCE_KEYS if key in appearance)
    say(
        "Now using ",
        (saved.theme, "bold"),
        f" for {host}" if host else "",
        f", with {over_it}" if over_it else "",
        (f" (saved in {environment.config_file})", "dim"),
    )
    notes = [
        f"{found.label} no longer sets {', '.join(found.keys)}; `statusline-theme undo` brings that back"
        for found in cleared
    ]
    for note in notes + saved.notes:
        say(("note: ", "yellow"), note)
    fit_refresh_intervals(environment)
