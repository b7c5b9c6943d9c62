"""Shows what another tool's line becomes, asks, and saves it: for `import`, and as an offer after `install`."""

import os
import sys
from collections.abc import Iterable
from functools import partial
from itertools import chain, count
from pathlib import Path

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, confirmed, say, show_rows, terminal_width
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import user_themes
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.importers import grants, search
from statusline_theme.customize.importers.line import Line
from statusline_theme.customize.importers.search import Found
from statusline_theme.customize.importers.writer import theme_text
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import drawn
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.files import read_text
from statusline_theme.userfiles.problems import quoted
from statusline_theme.userfiles.tree import TomlFile

_NOTE = ("note: ", "yellow")


def offer_import(environment: Environment, chosen: Iterable[Host], ask: bool = True) -> bool:
    """Call it once we have taken another status line's place in these hosts. Whether a line was imported.

    It says nothing if that was no tool that we know. Where it may not `ask`, or cannot, it only names the command.
    """
    found = next(search.run_by_hosts(environment, chosen), None)
    if not found or found.importer.name in THEMES.user_names(environment):
        return False
    title = found.importer.title
    try:
        is_wanted = ask and can_ask() and typer.confirm(f"Keep the line that you had in {title}?", default=True)
        if is_wanted and bring_over(environment, found, is_wanted=True):
            return True
    except (OSError, UserError) as error:
        say(_NOTE, f"your line from {title} was not imported: {error}")
        return False
    say("`statusline-theme import` brings over the line that you had in ", (title, "bold"), ".")
    return False


def named(environment: Environment, typed: Path) -> Found:
    """The config in a file, or that of the tool with this name."""
    if not typed.exists() and str(typed).replace("-", "").isalpha():
        word = str(typed).lower().replace("-", "")
        for found in search.on_this_machine(environment):
            if word in found.importer.name.replace("-", ""):
                return found
        raise UserError(f"there is no file {typed}, and no config of such a tool here; `import` alone looks for one")
    return search.in_file(environment, typed)


def likeliest(environment: Environment) -> Found:
    if not (found := search.on_this_machine(environment)):
        running = [host.title for host in hosts.every() if search.commands_of(environment, host)]
        hint = f". The status line of {running[0]} is another program, which `install --chain` keeps" if running else ""
        raise UserError(f"found no config of {search.known_tools()}; name its file: `import FILE`{hint}")
    for other in found[1:]:
        if other.path:
            say(_NOTE, f"there is also a config of {other.importer.title}; `import {other.path}` takes that")
    return found[0]


def bring_over(
    environment: Environment,
    found: Found,
    *,
    name: str | None = None,
    yes: bool = False,
    dry_run: bool = False,
    commands: bool = False,
    is_wanted: bool = False,
) -> bool:
    """Whether the theme was saved. If the user has said that it `is_wanted`, Enter saves it."""
    title, line = found.importer.title, found.line()
    if name := name and name.removesuffix(".toml"):
        user_themes.theme_file(environment, name)  # a name that cannot be is refused before any question
    say("Importing ", (title, "bold"), f" from {found.path}" if found.path else ", which has no config file here")
    session = EditSession(environment)
    agrees = partial(_agrees, commands, may_ask=can_ask() and not (yes or dry_run))
    granted = grants.settle(line, session.config, agrees)
    if not line.segments():
        _summarize(line)
        raise UserError(f"this config of {title} has nothing that we can show")
    text = theme_text(environment, line, title)
    name = _unused_name(environment, name, found.importer.name, text)
    path = user_themes.theme_file(environment, name)
    session.put_theme(name, text)
    session.choose({"theme": name, "palette": None, "look": None})
    if dry_run:
        show_rows(["", f"# {path}", *text.split("\n")])
    _preview(session, TomlFile(str(path), text.encode()), granted)
    _summarize(line)
    if dry_run or not confirmed(f"Save it as {name}, and use it?", yes, default=is_wanted):
        return False
    saved = session.save(f"import --name {name}")
    say("Now using " if saved.is_in_use else "Imported ", (name, "bold"), (f" (saved in {path})", "dim"))
    say("`statusline-theme edit` changes it, and `statusline-theme undo` takes it back.")
    for note in saved.notes:
        say(_NOTE, note)
    _note_what_the_host_runs(environment, found)
    fit_refresh_intervals(environment)
    return True


def _agrees(commands: bool, verb: str, what: str, may_ask: bool) -> bool:
    # Whatever a terminal would hide or move is spelt out, so that the user sees all that they agree to.
    say(f"It wants to {verb}: ", (what if what.isprintable() else ascii(what), "bold"))
    return commands or (may_ask and typer.confirm("  Allow that?"))


def _unused_name(environment: Environment, asked: str | None, usual: str, text: str) -> str:
    """A theme that already holds just this text will do, so that importing twice makes no copy."""
    for name in [asked] if asked else chain([usual], (f"{usual}-{number}" for number in count(2))):
        path = user_themes.theme_file(environment, name)
        is_free = not os.path.lexists(path) or (path.is_file() and not path.is_symlink() and read_text(path) == text)
        if is_free and name not in THEMES.bundled_names():
            return name
    raise UserError(f"there is already a theme {quoted(name)}; give another name with --name")


def _preview(session: EditSession, file: TomlFile, commands: list[str]) -> None:
    environment = session.environment
    compilation = compile_theme(environment, file, session.state.appearance)
    if not compilation.sound:
        raise UserError(f"this config makes no sound theme: {compilation.problems.errors()[0].message}")
    choices = options.choices_of()
    choices["links"] = False  # nothing of a line that is not yet accepted can be clicked
    width = max(terminal_width() - 2, 1) if sys.stdout.isatty() else 0
    request = scenario_named("busy").request(compilation.sound.theme, width, choices)
    request.facts = {**(request.facts or {}), **{f"command.{name}": f"<{name}>" for name in commands}}
    say("In a sample session, it looks like this:")
    show_rows(["", *(f"  {row}" for row in drawn(request, environment).rows()), ""])


def _summarize(line: Line) -> None:
    for widget, why in dict.fromkeys((gone.widget, gone.why) for gone in line.left_out()):
        say(("left out: ", "yellow"), (widget, "bold"), f". {why}", wraps=True)
    for note in line.notes:
        say(_NOTE, note, wraps=True)


def _note_what_the_host_runs(environment: Environment, found: Found) -> None:
    commands = [search.present_command(environment, host) for host in ([found.host] if found.host else hosts.every())]
    if not any(map(launcher.calls_us, commands)):
        host = found.host.title if found.host else "your CLI"
        say(_NOTE, f"to see it in {host}, run `statusline-theme install`")
    elif found.host and launcher.chain_file_of(commands[0], environment.home):
        title = found.importer.title
        say(_NOTE, f"{title} still shows under this line; `statusline-theme install --no-chain` ends that")
