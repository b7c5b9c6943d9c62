"""The `sessions` command, which prints a table of the live sessions with today's total cost under it."""

import json
import time
from contextlib import suppress
from typing import Annotated

import typer
from rich.console import Group, RenderableType
from rich.live import Live
from rich.table import Table

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.amounts import format_amounts
from statusline_theme.cli.console import console
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.preview.styled_text import Part, styled_text
from statusline_theme.sources.sessions.ledger.file import UNITS, Ledger, LedgerError, day_of, sum_over_hosts
from statusline_theme.sources.sessions.others.records import live_records
from statusline_theme.sources.sessions.others.states import describe_sessions
from statusline_theme.system.environment import Environment
from statusline_theme.template.filters.numbers import format_duration
from statusline_theme.values import Value

_LOG_SECONDS = 2
_WATCH_SECONDS = 1
_STATE_STYLES = {"idle": "dim", "unknown": "dim", "error": "red"}


def command(
    as_json: options.AsJson = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep the table up to date, until Ctrl-C.")] = False,
) -> None:
    """List your live sessions on every host, those that wait for you first."""
    environment = Environment()
    if as_json and watch:
        raise UserError("--json prints once, so it does not go with --watch")
    if as_json:
        print(json.dumps(_live_sessions(environment), indent=2))
    elif not watch:
        console().print(_overview(environment))
    else:
        with suppress(KeyboardInterrupt), Live(console=console(), auto_refresh=False) as live:
            while True:
                live.update(_overview(environment), refresh=True)
                time.sleep(_WATCH_SECONDS)


def _live_sessions(environment: Environment) -> list[dict[str, Value]]:
    """Return each live session as `--json` prints it."""
    return describe_sessions(environment, live_records(environment), environment.clock(), _LOG_SECONDS)


def _overview(environment: Environment) -> RenderableType:
    """Return the table of sessions, with today's total cost under it."""
    rows = [_cells(Tree(session)) for session in _live_sessions(environment)]
    sessions = _table(rows) if rows else styled_text("No session is live.")
    return Group(sessions, "", styled_text(*_todays_cost(environment)))


def _table(rows: list[dict[str, Part]]) -> Table:
    """Return a table of these rows, without the columns that are empty in all of them."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    titles = [title for title in rows[0] if any(styled_text(row[title]) for row in rows)]
    for title in titles:
        # In a narrow terminal the name gives way.
        table.add_column(title, justify="right" if title in ("Context", "Cost") else "left", no_wrap=title != "Name")
    for row in rows:
        table.add_row(*[styled_text(row[title]) for title in titles])
    return table


def _cells(session: Tree) -> dict[str, Part]:
    """Return a session's row of the table, by the title of each column."""
    host = hosts.named(session.text("host") or "").title
    profile = session.text("profile")
    percent = session.number("percent")
    return {
        "Host": f"{host} ({profile})" if profile else host,
        "Folder": (session.text("dir") or "", "bold"),
        "Name": session.text("name") or "",
        "State": _state_cell(session),
        "Context": "" if percent is None else f"{int(percent + 0.5)}%",
        "Cost": _cost_cell(session),
    }


def _state_cell(session: Tree) -> Part:
    """Return the text and style for a session's state, with how long it has waited if it needs the user."""
    if session.flag("needs_approval"):
        need = "waiting for an answer" if session.text("waiting_for") == "answer" else "needs approval"
        waited = format_duration(session.number("waited") or 0)
        return f"{need}, {waited}", "bold yellow"
    state = session.text("state") or "unknown"
    return state.replace("_", " "), _STATE_STYLES.get(state, "green")


def _cost_cell(session: Tree) -> str:
    """Return a session's cost in each unit that is known. A cost of zero is shown only in dollars."""
    amounts = {}
    for unit in UNITS:
        amount = session.number(unit)
        if amount is not None and (amount or unit == "usd"):
            amounts[unit] = amount
    return format_amounts(amounts)


def _todays_cost(environment: Environment) -> list[Part]:
    """Return the sentence that gives what all hosts have spent today."""
    today = day_of(environment.clock())
    try:
        by_host = Ledger(environment).spent_on(today)
    except LedgerError as error:
        return [f"Today's cost is unknown: {error}"]
    total = format_amounts(sum_over_hosts(by_host))
    return ["Today: ", (total, "bold")] if total else ["No cost has been recorded today."]
