"""Keeps a status line script as the rows of a theme: for `import`, and as an offer in `install`."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import typer

from statusline_theme.cli.console import can_ask, confirmed, say, show_note, show_rows, terminal_width
from statusline_theme.cli.importing import (
    ask_consent,
    note_what_the_host_runs,
    save_and_report,
    shown_command,
    shown_rows,
    unused_name,
)
from statusline_theme.customize import user_themes
from statusline_theme.customize.importers.scripts import host_themes, keeping, search
from statusline_theme.customize.importers.scripts.search import Script
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import Span, spans_of, styled
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install.skill import HOSTS as SKILL_HOSTS
from statusline_theme.sources.kept_scripts import Printed, save_sample
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.userfiles.draft import Draft

_INDENT = "  "


def offer_to_keep(environment: Environment, chosen: Iterable[Host], ask: bool) -> list[Callable[[], None]]:
    """Ask whether to keep each script that these hosts run, and return a step that does so for each yes.

    Where we may not `ask`, or cannot, only the command that keeps it is named.
    """
    asks = ask and can_ask()
    steps: list[Callable[[], None]] = []
    for script in search.run_by_hosts(environment, chosen):
        if host_themes.is_in_use(environment, script):
            continue
        say(f"Your own status line in {_titles(script)} runs: ", (shown_command(script.line, asks), "bold"))
        is_outdated = _warn_of_earlier_script(environment, script)
        if not asks:
            if not is_outdated:
                say("`statusline-theme import` keeps that line, so that you can add to it.")
        elif typer.confirm("Keep my line, and add to it?", default=True):
            steps.append(partial(_keep_for_install, environment, script))
    return steps


def _warn_of_earlier_script(environment: Environment, script: Script) -> bool:
    """Print a note for each of the script's hosts whose theme runs another kept script. Return whether any does."""
    is_outdated = False
    for host in script.hosts:
        lines = host_themes.lines_run_on(environment, host)
        if lines and script.line not in lines:
            is_outdated = True
            theme = load_settings(environment, host.name).theme
            cause = f"in {host.title}, the theme {theme} still runs the command that you kept earlier, not this one"
            show_note(f"{cause}; `statusline-theme import {host.name}` keeps this one in its place")
    return is_outdated


def _keep_for_install(environment: Environment, script: Script) -> None:
    """Keep a script that the user has asked to keep. A failure is only noted, so that `install` can go on."""
    try:
        keep_script(environment, script, yes=True, commands=True, is_installing=True)
    except (OSError, UserError) as error:
        show_note(f"your line was not kept: {error}")
    say()


def keep_script(
    environment: Environment,
    script: Script,
    *,
    name: str | None = None,
    yes: bool = False,
    dry_run: bool = False,
    commands: bool = False,
    is_installing: bool = False,
) -> bool:
    """Make a theme whose rows are the script's, show it, and save and use it if the user agrees.

    A theme that has those rows already is used as it is, unless another `name` is given. Return whether the script is
    now kept. While `install` is at work, the user has already seen the script's command.
    """
    if name:
        name = name.removesuffix(".toml")
        user_themes.theme_file(environment, name)  # An invalid name is refused here, before any question.
    kept_in = host_themes.theme_keeping(environment, script)
    if name and name != kept_in:
        kept_in = None
    if kept_in and host_themes.is_in_use(environment, script):
        say((kept_in, "bold"), f" already keeps this script for {_titles(script)}, so nothing was changed.")
        note_what_the_host_runs(environment, script.hosts[0], "Your script")
        return True
    if kept_in:
        say((kept_in, "bold"), " already keeps this script.")

    config = Draft(Path(environment.config_file))
    command, table = keeping.command_for(environment, script, config)
    may_run = is_installing or config.get(("command", command)) == table
    if not may_run:
        say("Keeping ", ("your own status line", "bold"), f", for {_titles(script)}")
        may_run = ask_consent(commands, "run", script.line, may_ask=can_ask() and not (yes or dry_run))
    if not may_run and not dry_run:
        show_note("the script runs only with your consent, which --commands gives")
        return False

    printed: Printed = keeping.try_script(environment, script) if may_run else {"rows": [], "error": None}
    text = keeping.theme_text(command, len(printed["rows"]))
    name = kept_in or unused_name(environment, name, keeping.THEME_NAME, text)
    session = host_themes.session_choosing_for(environment, script, name)
    session.config.set(("command", command), table)
    if not kept_in:
        session.put_theme(name, text)
        if dry_run:
            show_rows(["", f"# {user_themes.theme_file(environment, name)}", *text.split("\n")])
    if may_run:
        _show_trial(printed, session.settings.color)
    question = f"Use {name}?" if kept_in else f"Save it as {name}, and use it?"
    if dry_run or not confirmed(question, yes, default=True):
        return False

    # A sample is no place for links, since their addresses lead to the scratch home.
    sample: list[list[Span]] = [[(text, style, None) for text, style, _ in row] for row in printed["rows"]]
    save_sample(environment, script.line, sample)
    save_and_report(session, name, script.hosts[0], "Your script", is_installing)
    only_here = f" --host {session.host}" if session.host else ""
    say(f"`statusline-theme segment add today{only_here}` puts a segment beside your line; `--line N` chooses the row.")
    _show_way_to_convert(script, command)
    return True


def _titles(script: Script) -> str:
    """Return the titles of the script's hosts."""
    return " and ".join(host.title for host in script.hosts)


def _show_trial(printed: Printed, depth: str) -> None:
    """Print what the script printed in its trial, and why it failed if it did."""
    if printed["rows"]:
        width = terminal_width(_INDENT)
        rows = [spans_of(Ruler().cut(styled(row), width, "…")) for row in printed["rows"]]
        say("In a sample session, it looks like this:")
        show_rows(["", *[_INDENT + row for row in shown_rows(rows, depth)], ""])
    if printed["error"] or not printed["rows"]:
        cause = printed["error"] or "it printed nothing"
        show_note(f"on a sample session in a scratch home, {cause}. `doctor` tries it on a real one", wraps=True)


def _show_way_to_convert(script: Script, command: str) -> None:
    """Print the sentence with which the user can have their agent turn the script into an ordinary theme."""
    host = script.hosts[0]
    skill = "run `statusline-theme install --skill`, and " if host.name in SKILL_HOSTS else ""
    source = script.path.absolute() if script.path else f"(the kept command `{command}`)"
    say(f"For a theme that needs no script, and shortens to fit, {skill}say to your agent:", wraps=True)
    say((f"{_INDENT}Convert my status line script {source} into a statusline-theme theme.", "bold"))
