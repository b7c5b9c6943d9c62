"""The `allow` command, which lists the config's grants, gives one, or takes one back."""

import shlex
from typing import Annotated, cast

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_note
from statusline_theme.cli.loading import warn_of_config_error
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import granting, history
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.importers.scripts.search import script_or_program
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import GRANT_KINDS, Grant, GrantKind, given_grants, missing_grants
from statusline_theme.system.environment import Environment

_USAGES = {"env": "env NAME...", "links": "links HOST...", "gh": "gh", "command": "command NAME 'LINE'"}


def command(
    kind: Annotated[
        str | None, typer.Argument(help="`env NAME`, `links HOST`, `gh` or `command NAME 'LINE'`. Default: list them.")
    ] = None,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="The variables or hosts.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the grant back.")] = False,
) -> None:
    """List what themes may read, link to and run, or allow one more variable, site or command."""
    environment = Environment()
    if not kind:
        if remove:
            raise UserError("say what to take back, as in `statusline-theme allow --remove env NAME`")
        _list_grants(EditSession(environment))
        return
    options.require_known("kind of grant", kind, GRANT_KINDS)
    grants = _grants_meant(cast(GrantKind, kind), names or [], remove)
    # Commands that run at once take turns, or two changes to one list would conflict.
    with history.locked(environment, "segment"):
        session = EditSession(environment)
        warn_of_config_error(session.settings)
        _change_grants(session, grants, remove)
    fit_refresh_intervals(environment)


def _grants_meant(kind: GrantKind, words: list[str], remove: bool) -> list[Grant]:
    """Return the grants that the words after their kind name. Raise UserError if there are too many or too few."""
    gives_command = kind == "command" and not remove
    if kind == "gh" and not words:
        return [Grant("gh")]
    if gives_command and len(words) == 2:
        return [granting.typed_grant(kind, *words)]
    if kind != "gh" and not gives_command and words:
        return [granting.typed_grant(kind, name) for name in words]
    usage = "--remove command NAME" if kind == "command" and remove else _USAGES[kind]
    raise UserError(f"write `statusline-theme allow {usage}`")


def _change_grants(session: EditSession, grants: list[Grant], remove: bool) -> None:
    """Give the grants or take them back, save the config, and say what came of it."""
    config = session.config
    commands_before = session.settings.grants["commands"]
    for grant in grants:
        if remove:
            granting.take_back(config, grant)
        else:
            granting.give(config, grant)
    if config.text == config.original:
        say(f"That is {'not allowed anyway' if remove else 'allowed already'}, and nothing was changed.")
        return
    # A command's line may hold a secret, so the history gets only its name.
    words = ["allow", *(["--remove"] if remove else []), grants[0].kind, *(grant.name for grant in grants)]
    session.save(shlex.join(filter(None, words)))
    for grant in grants:
        verb = "may no longer" if remove else "may now"
        say(f"Themes {verb} ", (grant.meaning, "bold"), (f" (saved in {config.path})", "dim"))
        if grant.kind == "command" and not remove and grant.name in commands_before:
            show_note(f"this line replaces what {grant.name} ran before, which `statusline-theme undo` brings back")
        if grant.kind == "env" and not remove and not session.environment.variable(grant.name):
            show_note(
                f"{grant.name} is not set in this terminal; the line has the variables that its host started with"
            )


def _list_grants(session: EditSession) -> None:
    """Print each grant of the config, and the command for each that the theme in use lacks."""
    settings = session.settings
    warn_of_config_error(settings)
    given = given_grants(settings.grants)
    for grant in given:
        # A kept script's line comes from a host's settings, where it may have been given a secret.
        is_kept_script = grant.kind == "command" and "script" in settings.grants["commands"][grant.name]
        line = script_or_program(grant.line) if is_kept_script else grant.line
        say((f"{grant.kind:<9}", "cyan"), "  ".join(filter(None, [grant.name, line])) or "on")
    if not given:
        say("Nothing is allowed yet, so themes read no variable and run no command.")
    compiled = session.compilation().valid_theme
    for grant in missing_grants(compiled, settings) if compiled else []:
        show_note(f"your theme would also {grant.meaning}, after `{grant.allow_command}`")
