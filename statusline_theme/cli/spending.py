"""The `spending` command, which charts the cost ledger by day, host, project or model."""

import json
from itertools import accumulate, cycle, pairwise
from typing import Annotated

import typer
from rich.text import Text

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.amounts import format_amount
from statusline_theme.cli.console import confirmed, counted, say, terminal_width
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import Part, styled_text
from statusline_theme.sources.sessions.ledger.contents import Contents
from statusline_theme.sources.sessions.ledger.file import UNITS, Amounts, Ledger, day_of
from statusline_theme.sources.sessions.ledger.groups import GROUPINGS, UNKNOWN, spent_by
from statusline_theme.sources.sessions.ledger.upkeep import KEPT_DAYS, compact_ledger
from statusline_theme.system.environment import Environment

_TITLES = {"usd": "Dollars", "credits": "AI credits", "premium_requests": "Premium requests"}
# Each host's part of a bar has its own fill, so that it can be told without colour too.
_FILLS = (("█", "cyan"), ("▒", "magenta"), ("░", "yellow"), ("▓", "green"))
_NARROWEST_BAR = 4
_WIDEST_BAR = 40
_DATE_AND_GAP_CELLS = 14
_GAP_CELLS = 4
_NARROWEST_NAME = 10

# What was spent, by day and then by host.
Spending = dict[str, dict[str, Amounts]]


def command(
    days: Annotated[int, typer.Option(metavar="N", min=1, help="How many days, with today.")] = 14,
    by: Annotated[str | None, options.choice_option("grouping", GROUPINGS, "What to add up by", "--by")] = None,
    as_json: options.AsJson = False,
    clear: Annotated[bool, typer.Option("--clear", help="Delete what is recorded.")] = False,
    yes: options.Yes = False,
) -> None:
    """Show what the hosts have reported spending, by day, host, project or model."""
    environment = Environment()
    needs_shares = by in ("project", "model")
    ledger = Ledger(environment, whole=needs_shares)
    contents = Contents(ledger)
    recorded = contents.days
    if clear:
        _clear_ledger(environment, ledger, len(recorded), yes)
        return
    days = min(days, KEPT_DAYS)
    spent = _last_days(recorded, days, environment.clock())
    groups = spent_by(by, contents, spent) if by else {}
    if as_json:
        if by:
            rows = [{by: name, **amounts} for name, amounts in groups.items()]
        else:
            rows = [{"day": day, "host": host, **amounts} for day in spent for host, amounts in spent[day].items()]
        print(json.dumps(rows, indent=2))
        return
    units = [unit for unit in UNITS if _hosts_spending(spent, unit)]
    for unit in units:
        if by in (None, "day"):
            _show_days(spent, unit)
        else:
            say((f"{_TITLES[unit]} by {by}", "bold underline"), f" since {min(spent)}")
            _show_groups(groups, unit, are_hosts=by == "host")
    if not units:
        say(f"No cost was recorded in the last {days} days." if recorded else "No cost has been recorded yet.")
    if by == "model" and groups:
        say(("A rise in a session's cost, subagents included, counts for the model that it had then.", "dim"))
    if needs_shares and UNKNOWN in groups:
        say((f'"{UNKNOWN}" is cost that version 0.2.0 recorded, or for which the host named no {by}.', "dim"))
    say(("As the hosts reported it to the status line, so without headless runs.", "dim"))


def _last_days(recorded: Spending, count: int, now: float) -> Spending:
    """Return the spending of the last days, oldest first. Those before the first record are unknown, and left out."""
    if not recorded:
        return {}
    first_day = min(recorded)
    days = [day_of(now, days_ago) for days_ago in reversed(range(count))]
    return {day: recorded.get(day, {}) for day in days if day >= first_day}


def _hosts_spending(spent: Spending, unit: str) -> list[str]:
    """Return the names of the hosts that have reported a cost in this unit."""
    names: set[str] = set()
    for by_host in spent.values():
        names.update(host for host, amounts in by_host.items() if unit in amounts)
    return sorted(names)


def _show_days(spent: Spending, unit: str) -> None:
    """Print a bar for each day's costs in one unit, and then the total and each host's share of it."""
    host_names = _hosts_spending(spent, unit)
    fills = [fill for _, fill in zip(host_names, cycle(_FILLS))]
    # Each day has one amount for each of the hosts, in their order.
    days = {day: [by_host.get(host, {}).get(unit, 0) for host in host_names] for day, by_host in spent.items()}
    day_totals = [sum(amounts) for amounts in days.values()]
    total = format_amount(sum(day_totals), unit)
    cells = _bar_cells(terminal_width() - len(total) - _DATE_AND_GAP_CELLS)
    highest = max(day_totals) or 1

    say((_TITLES[unit], "bold underline"))
    for day, amounts in days.items():
        # The running totals are rounded, not the parts, so that the parts add up to the bar's true length.
        ends = [round(cells * amount / highest) for amount in accumulate(amounts, initial=0)]
        bar: list[Part] = ["  "] if ends[-1] else []
        for (character, color), (start, end) in zip(fills, pairwise(ends), strict=True):
            bar.append((character * (end - start), color))
        if any(amounts):
            say(f"{day}  ", format_amount(sum(amounts), unit).rjust(len(total)), *bar)
        else:
            say(f"{day}  ", ("-".rjust(len(total)), "dim"))
    say((f"{'Total':<10}  {total}", "bold"))
    for index, name in enumerate(host_names):
        share = format_amount(sum(amounts[index] for amounts in days.values()), unit)
        say(f"{'':<10}  {share.rjust(len(total))}  ", fills[index], " ", _host_title(name))
    say()


def _show_groups(groups: dict[str, Amounts], unit: str, are_hosts: bool) -> None:
    """Print a bar for each group's cost in one unit, the dearest first, and then the total."""
    amounts = {name: spent[unit] for name, spent in groups.items() if unit in spent}
    titles = {name: styled_text(_host_title(name) if are_hosts else name) for name in amounts}
    total = format_amount(sum(amounts.values()), unit)
    figures = {name: format_amount(amount, unit) for name, amount in amounts.items()}
    figure_cells = max(map(len, [total, *figures.values()]))
    room = terminal_width() - figure_cells - _GAP_CELLS
    longest_title = max(title.cell_len for title in [Text("Total"), *titles.values()])
    title_cells = min(longest_title, max(room * 2 // 3, _NARROWEST_NAME))
    cells = _bar_cells(room - title_cells)
    highest = max(amounts.values(), default=1)
    character, color = _FILLS[0]
    for name in sorted(amounts, key=lambda name: -amounts[name]):
        titles[name].truncate(title_cells, overflow="ellipsis", pad=True)
        bar = character * round(cells * amounts[name] / highest)
        say(titles[name], "  ", figures[name].rjust(figure_cells), (bar and f"  {bar}", color))
    say((f"{'Total':<{title_cells}}  {total:>{figure_cells}}", "bold"))
    say()


def _bar_cells(room: int) -> int:
    """Return the length of the longest bar, given the cells that are left for it."""
    return min(max(room, _NARROWEST_BAR), _WIDEST_BAR)


def _host_title(name: str) -> str:
    """Return a host's title, or its name if this version does not know it."""
    return hosts.named(name).title if name in hosts.names() else name


def _clear_ledger(environment: Environment, ledger: Ledger, recorded_days: int, yes: bool) -> None:
    """Delete all recorded spending, if the user agrees."""
    if not recorded_days:
        say("No cost has been recorded, so there is nothing to clear.")
        return
    if not confirmed(f"Delete the spending of {counted(recorded_days, 'day')} from {ledger.path}?", yes):
        raise UserError("nothing was changed")
    if not compact_ledger(environment, keep_days=False):
        raise UserError(f"{ledger.path} cannot be written")
    say("The ledger is empty. Open sessions count on from here.")
