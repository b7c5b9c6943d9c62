"""`sessions`: a table of the live sessions, with today's total under it."""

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
from statusline_theme.cli.amounts import written
from statusline_theme.cli.console import Part, console, text_of
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.sessions.ledger.file import UNITS, Ledger, LedgerError, day_of, summed
from statusline_theme.sources.sessions.others.records import live_records
from statusline_theme.sources.sessions.others.states import described
from statusline_theme.system.environment import Environment
from statusline_theme.template.filters.numbers import format_duration
from statusline_theme.values import Value

_LOG_SECONDS = 2
_WATCH_SECONDS = 1


def command(
    as_json: options.AsJson = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep the table up to date, until Ctrl-C.")] = False,
) -> None:
    """List your live sessions on every host, those that wait for you first."""
    environment = Environment()
    if as_json and watch:
        raise UserError("--json prints once, so it does not go with --watch")
    if as_json:
        print(json.dumps(_sessions(environment), indent=2))
    elif not watch:
        console().print(_screen(environment))
    else:
        with suppress(KeyboardInterrupt), Live(console=console(), auto_refresh=False) as live:
            while True:
                live.update(_screen(environment), refresh=True)
                time.sleep(_WATCH_SECONDS)


def _sessions(environment: Environment) -> list[dict[str, Value]]:
    return described(environment, live_records(environment), environment.clock(), _LOG_SECONDS)


def _screen(environment: Environment) -> RenderableType:
    rows = [_cells(Tree(session)) for session in _sessions(environment)]
    table = Table(box=None, pad_edge=False, header_style="dim")
    titles = [title for title in (rows[0] if rows else ()) if any(text_of(row[title]) for row in rows)]
    for title in titles:
        # In a narrow terminal the name gives way.
        table.add_column(title, justify="right" if title in ("Context", "Cost") else "left", no_wrap=title != "Name")
    for row in rows:
        table.add_row(*[text_of(row[title]) for title in titles])
    return Group(table if rows else text_of("No session is live."), "", text_of(*_today(environment)))


def _cells(session: Tree) -> dict[str, Part]:
    profile, percent = session.text("profile"), session.number("percent")
    cost = {unit: amount for unit in UNITS if (amount := session.number(unit)) is not None}
    return {
        "Host": hosts.named(session.text("host") or "").title + (f" ({profile})" if profile else ""),
        "Folder": (session.text("dir") or "", "bold"),
        "Name": session.text("name") or "",
        "State": _state(session),
        "Context": "" if percent is None else f"{int(percent + 0.5)}%",
        "Cost": written({unit: amount for unit, amount in cost.items() if amount or unit == "usd"}),
    }


def _state(session: Tree) -> Part:
    if session.flag("needs_approval"):
        need = "waiting for an answer" if session.text("waiting_for") == "answer" else "needs approval"
        return f"{need}, {format_duration(session.number('waited') or 0)}", "bold yellow"
    state = session.text("state") or "unknown"
    return state.replace("_", " "), "dim" if state in ("idle", "unknown") else "red" if state == "error" else "green"


def _today(environment: Environment) -> list[Part]:
    try:
        total = written(summed(Ledger(environment).spent_on(day_of(environment.clock()))))
    except LedgerError as error:
        return [f"Today's cost is unknown: {error}"]
    return ["Today: ", (total, "bold")] if total else ["No cost has been recorded today."]
