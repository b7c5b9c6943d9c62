"""The `use` command, which saves a choice of theme or appearance in the config."""

import shlex
from typing import Annotated

from statusline_theme.cli import options
from statusline_theme.cli.changed_line import sample_line, show_line
from statusline_theme.cli.console import say, show_note
from statusline_theme.cli.loading import compile_or_exit, warn_of_config_error
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import origins, user_themes
from statusline_theme.customize.config_edit import clear_overrides
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.edit_state import APPEARANCE_KEYS
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import BLANK_LINE_PROBLEM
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
        reference = load_settings(environment, host, {"theme": theme}).theme
        choice = {"theme": reference, "palette": None, "look": None}
    flags = {"palette": palette, "look": look, "glyphs": glyphs}
    choice |= {key: name for key, name in flags.items() if name}
    if not choice:
        raise UserError("name a theme; `statusline-theme list` shows them")
    if host and override:
        raise UserError("give either --host or --override, not both")
    _save_and_show(environment, choice, host, override)


def _save_and_show(
    environment: Environment, choice: dict[str, str | None], host: str | None, override: str | None
) -> None:
    """Save a choice, in which None clears a setting, and print the new line. One that cannot be drawn is not saved."""
    session = EditSession(environment, host)
    warn_of_config_error(session.settings)
    session.choose(choice)
    appearance = session.appearance_in(session.state)
    compiled = compile_or_exit(environment, session.state.theme, appearance)
    if compiled.is_blank:
        raise UserError("; ".join(BLANK_LINE_PROBLEM))
    result = sample_line(environment, compiled.theme, host or override)
    cleared = clear_overrides(environment, session.config, choice, override) if override else []
    saved = session.save(_command_line(choice | {"host": host, "override": override}))
    show_line(result)
    appearance_text = ", ".join(f"{key} {appearance[key]}" for key in APPEARANCE_KEYS if key in appearance)
    say(
        "Now using ",
        (saved.theme, "bold"),
        f" for {host}" if host else "",
        f", with {appearance_text}" if appearance_text else "",
        (f" (saved in {environment.config_file})", "dim"),
    )
    for table in cleared:
        show_note(f"{table.label} no longer sets {', '.join(table.keys)}; `statusline-theme undo` brings that back")
    if choice.get("theme") in origins.added_themes(environment):
        for child in user_themes.children_of(environment, saved.theme):
            show_note(f"your changes to it are in {child}; `statusline-theme use {shlex.quote(child)}` shows them")
    for note in saved.notes:
        show_note(note)
    fit_refresh_intervals(environment)


def _command_line(arguments: dict[str, str | None]) -> str:
    """Return the `use` command with these arguments, by which `undo` will name the change."""
    words = ["use"]
    for key, name in arguments.items():
        if name:
            words.append(name if key == "theme" else f"--{key} {name}")
    return " ".join(words)
