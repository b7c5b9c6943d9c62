"""Adds up what was spent by day, host, project or model."""

from collections import Counter
from collections.abc import Iterable

from statusline_theme.sources.sessions.ledger.contents import Contents
from statusline_theme.sources.sessions.ledger.file import UNITS, Amounts, add_amounts, sum_over_hosts

GROUPINGS = ("day", "host", "project", "model")
UNKNOWN = "unknown"
# Anything less is left over from subtracting floats.
_SMALLEST_AMOUNT = 1e-6


def spent_by(grouping: str, contents: Contents, days: Iterable[str]) -> dict[str, Amounts]:
    """Return what was spent on these days, by the name of each group that has spent anything.

    Days keep their order, and other groups have the dearest first.
    """
    groups: dict[str, Amounts] = {}
    for day in days:
        for name, amounts in _parts_of_day(grouping, contents, day):
            spent = {unit: amount for unit, amount in amounts.items() if amount >= _SMALLEST_AMOUNT}
            if spent:
                add_amounts(groups.setdefault(name or UNKNOWN, {}), spent)
    if grouping != "day":
        groups = dict(sorted(groups.items(), key=lambda group: [-group[1].get(unit, 0) for unit in UNITS]))
    return _with_short_names(groups) if grouping == "project" else groups


def _parts_of_day(grouping: str, contents: Contents, day: str) -> Iterable[tuple[str | None, Amounts]]:
    """Return a day's cost in parts, each with the name of its group."""
    by_host = contents.days.get(day, {})
    if grouping == "day":
        return [(day, sum_over_hosts(by_host))]
    if grouping == "host":
        return by_host.items()
    shares = contents.shares_on(day)
    return [(project if grouping == "project" else model, amounts) for (_, project, model), amounts in shares]


def _with_short_names(projects: dict[str, Amounts]) -> dict[str, Amounts]:
    """Shorten each project's name to the fewest of its last parts that tell it from the others."""
    uses = Counter(ending for project in projects for ending in _endings(project))
    shortened = {}
    for project, amounts in projects.items():
        unique = [ending for ending in _endings(project) if uses[ending] == 1]
        shortened[unique[0] if unique else project] = amounts
    return shortened


def _endings(project: str) -> list[str]:
    """Return the last part of a project's name, then its last two parts, and so on."""
    parts = project.split("/")
    endings = ["/".join(parts[start:]) for start in reversed(range(len(parts)))]
    return [ending for ending in endings if ending]
