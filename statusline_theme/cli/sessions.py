"""The `sessions` command, which lists the live sessions or goes to the one that waits."""

import json
import time
from contextlib import suppress
from typing import Annotated

import typer
from rich.console import Group, RenderableType
from rich.live import Live

from statusline_theme.cli import options
from statusline_theme.cli.amounts import format_amounts
from statusline_theme.cli.console import console, counted, is_interactive, say
from statusline_theme.cli.session_tables import host_title, quota_table, sessions_table
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.preview.styled_text import Part, styled_text
from statusline_theme.sources.sessions.ledger.file import Ledger, LedgerError, day_of, sum_over_hosts
from statusline_theme.sources.sessions.others.jump import JumpError, jump_to_pane, show_in_status_bar
from statusline_theme.sources.sessions.others.labels import Labels
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.sources.sessions.others.records import live_records
from statusline_theme.sources.sessions.others.states import describe_sessions
from statusline_theme.sources.sessions.quota.overview import quota_by_account
from statusline_theme.system import tmux
from statusline_theme.system.environment import Environment

_WAIT_SECONDS = 2
_WATCH_SECONDS = 1
_UNLIMITED_CELLS = 1000


def command(
    as_json: options.AsJson = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep the table up to date, until Ctrl-C.")] = False,
    jump: Annotated[bool, typer.Option("--jump", help="Go to the tmux pane that has waited longest.")] = False,
) -> None:
    """List your live sessions on every host, those that wait for you first."""
    environment = Environment()
    if as_json and watch:
        raise UserError("--json prints once, so it does not go with --watch")
    if jump and (as_json or watch):
        raise UserError("--jump prints no list, so it does not go with --json or --watch")
    if jump:
        _jump_to_waiting(environment)
    elif as_json:
        print(json.dumps([session.data for _, session in _live_sessions(environment)], indent=2))
    elif not watch:
        screen = console()
        if not screen.is_terminal:
            screen.width = _UNLIMITED_CELLS
        screen.print(_overview(environment, screen.width))
    else:
        with suppress(KeyboardInterrupt), Live(console=console(), auto_refresh=False) as live:
            while True:
                live.update(_overview(environment, live.console.width), refresh=True)
                time.sleep(_WATCH_SECONDS)


def _live_sessions(environment: Environment) -> list[tuple[Record, Tree]]:
    """Return each live session's record, and its description as `--json` prints it."""
    records = live_records(environment)
    now = environment.clock()
    described = describe_sessions(environment, records, now, _WAIT_SECONDS)
    labels = Labels(environment, records, now, _WAIT_SECONDS)
    return [(records[path], Tree(labels.added_to(path, session))) for path, session in described.items()]


def _jump_to_waiting(environment: Environment) -> None:
    """Go to the pane of the session that has waited longest, or else say where that session is."""
    live = _live_sessions(environment)
    waiting = [(record, session) for record, session in live if session.flag("needs_approval")]
    if not waiting:
        unknown = [each for _, each in live if not each.has("needs_approval") and each.text("state") != "idle"]
        message = "No session is waiting."
        if unknown:
            message = f"No session is known to wait, but {counted(len(unknown), 'session')} cannot tell."
        if not show_in_status_bar(environment, message):
            say(message)
        return
    record, session = waiting[0]
    try:
        jump_to_pane(environment, record.get("tmux_server"), session.text("pane"), may_attach=is_interactive())
    except JumpError as error:
        # When a key ran this command, tmux shows its standard output and drops its errors.
        say(f"{_whereabouts(session)} is waiting, but {error}")
        raise typer.Exit(1) from None


def _whereabouts(session: Tree) -> str:
    """Return a session's label with all that helps to find it: "refund bug (Claude Code, shop, process 4821)"."""
    label = session.text("label") or "a session"
    pane = session.text("pane")
    process_id = session.count("pid")
    details = [
        host_title(session),
        session.text("dir"),
        pane and tmux.pane_name(pane),
        process_id and f"process {process_id}",
    ]
    return f"{label} ({', '.join(detail for detail in details if detail and detail != label)})"


def _overview(environment: Environment, width: int) -> RenderableType:
    """Return the table of sessions, with each account's quota and today's total cost under it."""
    live = _live_sessions(environment)
    parts = [sessions_table([session for _, session in live], width) if live else styled_text("No session is live.")]
    if accounts := quota_by_account(environment, [record for record, _ in live], environment.clock()):
        parts += ["", quota_table(accounts)]
    return Group(*parts, "", styled_text(*_todays_cost(environment)))


def _todays_cost(environment: Environment) -> list[Part]:
    """Return the sentence that gives what all hosts have spent today."""
    today = day_of(environment.clock())
    try:
        by_host = Ledger(environment).spent_on(today)
    except LedgerError as error:
        return [f"Today's cost is unknown: {error}"]
    total = format_amounts(sum_over_hosts(by_host))
    return ["Today: ", (total, "bold")] if total else ["No cost has been recorded today."]
