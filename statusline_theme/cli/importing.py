"""Shows what another tool's line becomes, asks, and saves it: for `import`, and as an offer after `install`."""

import os
import sys
from collections.abc import Iterable
from functools import partial

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, confirmed, say, show_note, show_rows, terminal_width
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import user_themes
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.importers import grants, search
from statusline_theme.customize.importers.line import Line
from statusline_theme.customize.importers.scripts.search import script_or_program
from statusline_theme.customize.importers.search import FoundConfig
from statusline_theme.customize.importers.writer import theme_text
from statusline_theme.customize.naming import free_name
from statusline_theme.drawing.ansi import encode
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import Span
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import render_and_draw, rows_as_shown
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.files import read_text
from statusline_theme.userfiles.problems import quoted
from statusline_theme.userfiles.tree import TomlFile

_INDENT = "  "


def offer_import(environment: Environment, chosen: Iterable[Host], ask: bool = True) -> bool:
    """Offer to import the status line that ours has just replaced in these hosts. Return whether it was imported.

    Nothing is printed if that line came from no tool that we know. Where we may not `ask`, or cannot, only the command
    that imports it is named.
    """
    found = next(search.run_by_hosts(environment, chosen), None)
    if not found or found.importer.name in THEMES.user_names(environment):
        return False
    title = found.importer.title
    try:
        is_wanted = ask and can_ask() and typer.confirm(f"Keep the line that you had in {title}?", default=True)
        if is_wanted and import_config(environment, found, is_wanted=True):
            return True
    except (OSError, UserError) as error:
        show_note(f"your line from {title} was not imported: {error}")
        return False
    say("`statusline-theme import` brings over the line that you had in ", (title, "bold"), ".")
    return False


def import_config(
    environment: Environment,
    found: FoundConfig,
    *,
    name: str | None = None,
    yes: bool = False,
    dry_run: bool = False,
    commands: bool = False,
    is_wanted: bool = False,
) -> bool:
    """Turn another tool's config into a theme, show it, and save and use it if the user agrees.

    Return whether it was saved. If the user has already said that it `is_wanted`, Enter saves it.
    """
    title = found.importer.title
    line = found.line()
    if name:
        name = name.removesuffix(".toml")
    if name:
        user_themes.theme_file(environment, name)  # An invalid name is refused here, before any question.
    say("Importing ", (title, "bold"), f" from {found.path}" if found.path else ", which has no config file here")

    session = EditSession(environment)
    agrees = partial(ask_consent, commands, may_ask=can_ask() and not (yes or dry_run))
    granted_commands = grants.ask_for_grants(line, session.config, agrees)
    if not line.segments():
        _show_omissions(line)
        raise UserError(f"this config of {title} has nothing that we can show")

    text = theme_text(environment, line, title)
    name = unused_name(environment, name, found.importer.name, text)
    path = user_themes.theme_file(environment, name)
    session.put_theme(name, text)
    session.choose({"theme": name, "palette": None, "look": None})
    if dry_run:
        show_rows(["", f"# {path}", *text.split("\n")])
    _show_sample(session, TomlFile(str(path), text.encode()), granted_commands)
    _show_omissions(line)
    if dry_run or not confirmed(f"Save it as {name}, and use it?", yes, default=is_wanted):
        return False
    save_and_report(session, name, found.host, title)
    return True


def save_and_report(
    session: EditSession, name: str, host: Host | None, title: str, is_installing: bool = False
) -> None:
    """Save an imported theme, and tell the user what is left to do. `title` names the line that the host had."""
    environment = session.environment
    path = user_themes.theme_file(environment, name)
    saved = session.save(f"import --name {name}")
    say("Now using " if saved.is_in_use else "Imported ", (name, "bold"), (f" (saved in {path})", "dim"))
    say("`statusline-theme edit` changes it, and `statusline-theme undo` takes it back.")
    for note in saved.notes:
        show_note(note)
    if not is_installing:
        note_what_the_host_runs(environment, host, title)
        fit_refresh_intervals(environment)


def ask_consent(is_given: bool, verb: str, what: str, may_ask: bool, error: bool = False) -> bool:
    """Say what is to be run or read, and return whether the user allows it. With `error`, this uses standard error."""
    asks = may_ask and not is_given
    say(f"It wants to {verb}: ", (shown_command(what, asks), "bold"), error=error)
    return typer.confirm("  Allow that?", err=error) if asks else is_given


def shown_command(command: str, asks_consent: bool) -> str:
    """Return a command for printing. It may hold a secret, so only a person who is asked to allow it sees it whole.

    Whatever a terminal would hide or move is then spelt out.
    """
    if not asks_consent:
        return script_or_program(command)
    return command if command.isprintable() else ascii(command)


def shown_rows(rows: list[list[Span]], depth: str) -> list[str]:
    """Return a script's rows for printing: without links, and with colours only in a terminal."""
    palette = Palette({}, depth if sys.stdout.isatty() else "none")
    return [encode(row, palette, links=False) for row in rows]


def unused_name(environment: Environment, asked: str | None, usual: str, text: str) -> str:
    """Return a free name for the theme: the one that was asked for, or else the usual one, numbered if need be.

    The name of a theme that already holds just this text counts as free, so that importing twice makes no copy.
    """

    def is_taken(name: str) -> bool:
        """Whether a bundled theme has the name, or a file does that is not this very import."""
        path = user_themes.theme_file(environment, name)
        is_free = not os.path.lexists(path) or (path.is_file() and not path.is_symlink() and read_text(path) == text)
        return not is_free or name in THEMES.bundled_names()

    if not asked:
        return free_name(usual, is_taken)
    if not is_taken(asked):
        return asked
    raise UserError(f"there is already a theme {quoted(asked)}; give another name with --name")


def _show_sample(session: EditSession, file: TomlFile, commands: list[str]) -> None:
    """Print the imported theme's line in a sample session, with each command's name in place of its output."""
    environment = session.environment
    compilation = compile_theme(environment, file, session.state.appearance)
    if not compilation.valid_theme:
        raise UserError(f"this config makes no sound theme: {compilation.problems.errors()[0].message}")
    choices = options.choices_of()
    choices["links"] = False  # Nothing of a line that is not yet accepted can be clicked.
    width = terminal_width(_INDENT) if sys.stdout.isatty() else 0
    request = scenario_named("busy").request(compilation.valid_theme.theme, width, choices)
    outputs = {f"command.{name}": f"<{name}>" for name in commands}
    request.facts = {**(request.facts or {}), **outputs}
    say("In a sample session, it looks like this:")
    rows = [_INDENT + row for row in rows_as_shown(render_and_draw(request, environment))]
    show_rows(["", *rows, ""])


def _show_omissions(line: Line) -> None:
    """Print each widget that the import leaves out with the reason, and the importer's notes."""
    omissions = [(omitted.widget, omitted.why) for omitted in line.left_out()]
    for widget, why in dict.fromkeys(omissions):
        say(("left out: ", "yellow"), (widget, "bold"), f". {why}", wraps=True)
    for note in line.notes:
        show_note(note, wraps=True)


def note_what_the_host_runs(environment: Environment, host: Host | None, title: str) -> None:
    """Print a note if the host does not run our line yet, or still shows the imported line under it."""
    candidates = [host] if host else hosts.every()
    commands = [search.current_command(environment, candidate) for candidate in candidates]
    if not any(map(launcher.calls_us, commands)):
        show_note(f"to see it in {host.title if host else 'your CLI'}, run `statusline-theme install`")
    elif host and launcher.chain_file_of(commands[0], environment.home):
        show_note(f"{title} still shows under this line; `statusline-theme install --no-chain` ends that")
