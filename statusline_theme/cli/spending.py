"""`spending`: the ledger, by day and host."""

import json
from itertools import accumulate, cycle, pairwise
from typing import Annotated

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.amounts import in_unit
from statusline_theme.cli.console import Part, confirmed, say, terminal_width
from statusline_theme.errors import UserError
from statusline_theme.sources.sessions.ledger.file import UNITS, Amounts, Ledger, day_of
from statusline_theme.sources.sessions.ledger.upkeep import KEPT_DAYS, days_in, tidy
from statusline_theme.system.environment import Environment

_TITLES = {"usd": "Dollars", "credits": "AI credits", "premium_requests": "Premium requests"}
# Each host's part of a bar has its own fill, so that it can be told without colour too.
_FILLS = (("█", "cyan"), ("▒", "magenta"), ("░", "yellow"), ("▓", "green"))
_WIDEST_BAR = 40


def command(
    days: Annotated[int, typer.Option(metavar="N", min=1, help="How many days, with today.")] = 14,
    as_json: options.AsJson = False,
    clear: Annotated[bool, typer.Option("--clear", help="Delete what is recorded.")] = False,
    yes: options.Yes = False,
) -> None:
    """Show what the hosts have reported spending, by day and host."""
    environment = Environment()
    ledger = Ledger(environment)
    recorded, now = days_in(ledger), environment.clock()
    if clear:
        _clear(environment, ledger, len(recorded), yes)
        return
    # Nothing is known of the days before the first that was recorded.
    every = [day_of(now, before) for before in reversed(range(min(days, KEPT_DAYS)))]
    spent = {day: recorded.get(day, {}) for day in every if recorded and day >= min(recorded)}
    if as_json:
        rows = [{"day": day, "host": host, **amounts} for day in spent for host, amounts in spent[day].items()]
        print(json.dumps(rows, indent=2))
        return
    units = [unit for unit in UNITS if any(unit in amounts for day in spent.values() for amounts in day.values())]
    for unit in units:
        _show(unit, spent)
    if not units:
        say(f"No cost was recorded in the last {len(every)} days." if recorded else "No cost has been recorded yet.")
    say(("As the hosts reported it to the status line, so without headless runs.", "dim"))


def _show(unit: str, spent: dict[str, dict[str, Amounts]]) -> None:
    names = sorted({host for day in spent.values() for host, amounts in day.items() if unit in amounts})
    parts = {day: [by_host.get(host, {}).get(unit, 0) for host in names] for day, by_host in spent.items()}
    total = in_unit(sum(map(sum, parts.values())), unit)
    cells = min(max(terminal_width() - len(total) - 14, 4), _WIDEST_BAR)
    most, fills = max(map(sum, parts.values())) or 1, cycle(_FILLS)
    fill_of = {name: next(fills) for name in names}
    say((_TITLES[unit], "bold underline"))
    for day, amounts in parts.items():
        ends = [round(cells * amount / most) for amount in accumulate(amounts, initial=0)]
        bar: list[Part] = [
            (fill * (end - start), color)
            for (fill, color), (start, end) in zip(fill_of.values(), pairwise(ends), strict=True)
        ]
        figure = in_unit(sum(amounts), unit) if any(amounts) else "-"
        say(f"{day}  ", (figure.rjust(len(total)), "" if any(amounts) else "dim"), "  " * bool(ends[-1]), *bar)
    say((f"{'Total':<10}  {total}", "bold"))
    for number, (name, (fill, color)) in enumerate(fill_of.items()):
        amount = in_unit(sum(amounts[number] for amounts in parts.values()), unit).rjust(len(total))
        say(f"{'':<10}  {amount}  ", (fill, color), " ", hosts.named(name).title if name in hosts.names() else name)
    say()


def _clear(environment: Environment, ledger: Ledger, count: int, yes: bool) -> None:
    if not count:
        say("No cost has been recorded, so there is nothing to clear.")
        return
    if not confirmed(f"Delete the spending of {count} day{'s' * (count > 1)} from {ledger.path}?", yes):
        raise UserError("nothing was changed")
    if not tidy(environment, keep_days=False):
        raise UserError(f"{ledger.path} cannot be written")
    say("The ledger is empty. Open sessions count on from here.")
