"""The quota of each account that has a live session, for the command `sessions`."""

from collections.abc import Iterable

from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.sources.sessions.others.queries import query_of
from statusline_theme.sources.sessions.quota.accounts import Accounts
from statusline_theme.sources.sessions.quota.readings import readings_in
from statusline_theme.sources.sessions.quota.source import SOURCE
from statusline_theme.system.environment import Environment


def quota_by_account(
    environment: Environment, records: Iterable[Record], now: float
) -> list[tuple[Record, list[Tree]]]:
    """Return a session of each account, with the account's windows as the sessions' own lines would show them."""
    accounts: dict[object, tuple[Record, dict[str | None, Tree]]] = {}
    for record in sorted(records, key=lambda record: -record["active_at"]):
        query = query_of(environment, record, now, wait=0)
        readings = readings_in(query.fields)
        if not readings:
            continue
        SOURCE.gather(query)
        number = Accounts(query.environment, query.host, now).number_of(readings)
        key = query.host.name, query.host.profile_folder(query.environment) or "", number
        _, windows = accounts.setdefault(key, (record, {}))
        for window in map(Tree, query.fields.items("quota.all")):
            windows.setdefault(window.text("label"), window)
    return [(record, [*windows.values()]) for record, windows in accounts.values()]
