"""Looks whether another session has a different reading. Most renders find none, and load no more than this."""

from __future__ import annotations

from statusline_theme.fields.tree import Tree
from statusline_theme.sources.base import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.hosts.base import Host
    from statusline_theme.sources.base import Query
    from statusline_theme.sources.quota.readings import Reading
    from statusline_theme.system.environment import Environment
    from statusline_theme.values import Facts


class Quota(Source):
    summary = "The newest reading that any session of the same host and profile has"
    is_watched = True
    stands_in_for = ("quota.five_hour", "quota.week", "quota.spend", "quota.tightest", "quota.all")

    def gather(self, query: Query) -> Facts:
        if not (windows := [Tree(window).data for window in query.fields.items("quota.all")]):
            return {}
        query.environment.catch_up()  # this call's own reading
        known: list[Reading] = query.environment.state.load(account_key(query.environment, query.host)) or []
        for label, _, figures in known:
            for window in windows:
                if window["label"] == label and not figures.items() <= window.items():
                    from statusline_theme.sources.quota.newest import newest_fields

                    return newest_fields(query, known)
        return {}


def account_key(environment: Environment, host: Host) -> tuple[str, ...]:
    return "quota", host.name, host.profile_folder(environment) or ""


SOURCE = Quota()
