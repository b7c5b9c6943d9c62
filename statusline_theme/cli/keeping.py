"""Keeps a status line script as the rows of a theme: for `import`, and as an offer in `install`."""

from collections.abc import Callable, Iterable
from functools import partial

import typer

from statusline_theme.cli.console import can_ask, confirmed, say, show_note, show_rows, terminal_width
from statusline_theme.cli.importing import ask_consent, save_and_report, shown_command, shown_rows, unused_name
from statusline_theme.customize import user_themes
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.importers.scripts import keeping, search
from statusline_theme.customize.importers.scripts.search import Script
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.drawing.spans import Span, spans_of, styled
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.install.skill import HOSTS as SKILL_HOSTS
from statusline_theme.sources.kept_scripts import Printed, save_sample
from statusline_theme.system.environment import Environment

_INDENT = "  "


def offer_to_keep(environment: Environment, chosen: Iterable[Host], ask: bool) -> list[Callable[[], None]]:
    """Ask whether to keep each script that these hosts run, and return a step that does so for each yes.

    Where we may not `ask`, or cannot, only the command that keeps it is named.
    """
    kept_lines = [script.line for script in search.kept(environment).values()]
    asks = ask and can_ask()
    steps: list[Callable[[], None]] = []
    for script in search.run_by_hosts(environment, chosen):
        if script.line in kept_lines:
            continue
        say(f"Your own status line in {_titles(script)} runs: ", (shown_command(script.line, asks), "bold"))
        if not asks:
            say("`statusline-theme import` keeps that line, so that you can add to it.")
        elif typer.confirm("Keep my line, and add to it?", default=True):
            steps.append(partial(_keep_for_install, environment, script))
    return steps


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

    Return whether it was saved. While `install` is at work, the user has already seen the script's command.
    """
    if name:
        name = name.removesuffix(".toml")
        user_themes.theme_file(environment, name)  # An invalid name is refused here, before any question.
    session = EditSession(environment, keeping.only_host(environment, script))
    command, table = keeping.command_for(script, session.config)
    may_run = is_installing or bool(session.config.get(("command", command)))
    if not may_run:
        say("Keeping ", ("your own status line", "bold"), f", for {_titles(script)}")
        may_run = ask_consent(commands, "run", script.line, may_ask=can_ask() and not (yes or dry_run))
    if not may_run and not dry_run:
        raise UserError("nothing was changed: the script runs only with your consent, which --commands gives")

    printed: Printed = keeping.try_script(environment, script) if may_run else {"rows": [], "error": None}
    text = keeping.theme_text(command, len(printed["rows"]))
    name = unused_name(environment, name, keeping.THEME_NAME, text)
    session.config.set(("command", command), table)
    session.put_theme(name, text)
    session.choose({"theme": name, "palette": None, "look": None})
    if dry_run:
        show_rows(["", f"# {user_themes.theme_file(environment, name)}", *text.split("\n")])
    if may_run:
        _show_trial(printed, session.settings.color)
    if dry_run or not confirmed(f"Save it as {name}, and use it?", yes, default=True):
        return False

    # A sample is no place for links, since their addresses lead to the scratch home.
    sample: list[list[Span]] = [[(text, style, None) for text, style, _ in row] for row in printed["rows"]]
    save_sample(environment, script.line, sample)
    save_and_report(session, name, script.hosts[0], "Your script", is_installing)
    say("`statusline-theme segment add today` puts a segment beside your line; `--line N` chooses the row.")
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
