"""The `alert` command and its subcommands, which add, list, remove and try alerts."""

import os
from pathlib import Path
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_note
from statusline_theme.cli.loading import warn_of_config_error
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.customize import alerts
from statusline_theme.customize.alerts import READY_ALERTS
from statusline_theme.customize.open_theme import file_at
from statusline_theme.engine import render
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.install.own_hosts import own_hosts
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.serve.alert_actions import MESSAGE_VARIABLE, run_program
from statusline_theme.serve.notifiers import notify
from statusline_theme.serve.notifiers.notification import TEST_MESSAGE, Notification
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError
from statusline_theme.theme.cache import default_file, load_theme
from statusline_theme.theme.config.compile import compile_config
from statusline_theme.theme.config.model import Alert
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import Loader
from statusline_theme.userfiles.draft import Draft
from statusline_theme.userfiles.toml_values import value_text
from statusline_theme.values import Facts

command = typer.Typer(
    no_args_is_help=True, help="Get a notification when a session waits for you, has finished, or is running out."
)

_NAME_OR_NUMBER = "A ready alert's name, or a number from `alert list`."
# A test's message is drawn from a sample, with these fields in place of the sample's own.
_SAMPLE_FACTS: Facts = {"session.name": "A test", "session.last_turn": 190}


@command.command()
def add(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="`waiting`, `finished`, `context` or `quota`.")],
) -> None:
    """Add a ready alert to your config."""
    for name in names:
        options.require_known("ready alert", name, list(READY_ALERTS))
    environment = Environment()
    warn_of_config_error(load_settings(environment))
    added = alerts.add_alerts(environment, names)
    for name in dict.fromkeys(names):
        meaning = (READY_ALERTS[name].meaning, "bold")
        if name in added:
            say("You will be notified when ", meaning, (f" (saved in {environment.config_file})", "dim"))
        else:
            say(f"The alert {name} is on already, and was left as it is.")
    if not added:
        return
    say("Open sessions follow from their next update. `statusline-theme alert test` tries a notification.")
    for name in added:
        for note in alerts.limits_of(environment, name, own_hosts(environment)):
            show_note(note)
    fit_refresh_intervals(environment)


@command.command("list")
def list_alerts() -> None:
    """List your alerts, and the ready ones that are off."""
    environment = Environment()
    warn_of_config_error(load_settings(environment))
    tables = alerts.alert_tables(Draft(Path(environment.config_file)))
    for number, table in enumerate(tables, 1):
        run = table.get("run")
        action = f"runs {value_text(run)}" if run else "notifies"
        kind = alerts.ready_name(table) or "your own"
        say(f"{number:<4}", (f"{kind:<10}", "cyan"), f"{action} when {table.get('when')}")
    names_on = [alerts.ready_name(table) for table in tables]
    for name, ready in READY_ALERTS.items():
        if name not in names_on:
            say((f"off {name:<10}would notify when {ready.meaning}", "dim"))


@command.command()
def remove(names: Annotated[list[str], typer.Argument(metavar="NAME...", help=_NAME_OR_NUMBER)]) -> None:
    """Take an alert out of your config."""
    environment = Environment()
    removed = alerts.remove_alerts(environment, names)
    for name in dict.fromkeys(names):
        if name in removed:
            say("Removed the alert ", (name, "bold"), (" (`statusline-theme undo` brings it back)", "dim"))
        else:
            say(f"The alert {name} is off already.")
    fit_refresh_intervals(environment)


@command.command()
def test(name: Annotated[str | None, typer.Argument(help=f"{_NAME_OR_NUMBER} Default: a plain test.")] = None) -> None:
    """Send a notification or run an alert's program now, and say which way it went. Exits 1 if that fails."""
    environment = Environment()
    if not name:
        _try_notification(environment, TEST_MESSAGE)
        return
    alert = _compiled(environment, _table_named(environment, name))
    message = _sample_message(environment, alert)
    if not alert["run"]:
        _try_notification(environment, message)
        return
    try:
        run_program(environment, alert, message)
    except ProgramError as error:
        raise UserError(str(error)) from None
    say(f"Ran its program, with this in {MESSAGE_VARIABLE}: ", (message, "bold"))


def _table_named(environment: Environment, name: str) -> Tree:
    """Return the config's alert of this name or number, or else the ready alert as it would be added."""
    config = Draft(Path(environment.config_file))
    if indexes := alerts.indexes_of(config, name):
        return alerts.alert_tables(config)[indexes[0]]
    return Tree(READY_ALERTS[name].table)


def _compiled(environment: Environment, table: Tree) -> Alert:
    """Compile one alert by itself. Raise UserError if it has an error."""
    text = f"alert = {value_text([table.data])}"
    compiled = compile_config(Loader(environment), file_at(Path(environment.config_file), text))["alerts"]
    if not compiled:
        raise UserError("that alert has an error; `statusline-theme check` shows it")
    return compiled[0]


def _sample_message(environment: Environment, alert: Alert) -> str:
    """Return the message that the alert would have in a sample session."""
    theme = load_theme(environment, default_file(), {})["theme"]
    request = scenario_named("nearly-full").request(theme, 0, options.choices_of())
    request.facts = {**(request.facts or {}), **_SAMPLE_FACTS}
    return render(request, environment).message_of(alert)


def _try_notification(environment: Environment, message: str) -> None:
    """Show a notification, and say which way it went. Raise UserError if there is no way."""
    delivery = notify(environment, Notification("statusline-theme", message, os.getpid()))
    for failure in delivery.failures:
        show_note(failure)
    if not delivery.way:
        raise UserError("there is no way to notify you from here; an alert with `run` can use a program of yours")
    say("Sent ", (f'"{message}"', "bold"), f" through {delivery.way}.")
