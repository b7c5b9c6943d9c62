"""Puts the account's newest figures in place of a session's own."""

from statusline_theme.hosts.fields.derive import remaining, tightest_quota
from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.sources.base import Query, Source
from statusline_theme.sources.sessions.quota.accounts import Accounts
from statusline_theme.sources.sessions.quota.readings import Reading, are_among, is_higher, readings_in, same_window
from statusline_theme.sources.this_session import live_key
from statusline_theme.values import Facts, Value


class Quota(Source):
    summary = "The newest reading that any session of the same account has"
    stands_in_for = ("quota.five_hour", "quota.week", "quota.spend", "quota.tightest", "quota.all")

    def gather(self, query: Query) -> Facts:
        sent = readings_in(query.fields)
        if not sent:
            return {}
        known = Accounts(query.environment, query.host, query.now).newest_readings(sent)
        for own in sent:
            newest = same_window(known, own)
            # Without a reset time, nothing says that two sessions mean the same window.
            if not own[1] or not newest or newest[2] == own[2]:
                continue
            # A higher one that has been shared has since been reset. Otherwise it is news that is not yet stored.
            if not is_higher(own, newest) or _has_shared(query, sent):
                _show(query.fields, own, newest[2])
        return {"quota.tightest": tightest_quota(query.fields)}


def _has_shared(query: Query, sent: list[Reading]) -> bool:
    record = query.environment.live.load(live_key(query.environment, query.host, query.fields))
    return record is not None and are_among(sent, record["readings"])


def _show(fields: Fields, own: Reading, figures: dict[str, float]) -> None:
    """Put the figures into the window, and into the copy of it that a host may have made for `five_hour` or `week`."""
    every = fields.items("quota.all")
    named = fields.table("quota").values()
    windows = [window for window in every if Tree(window).get("label") == own[0]]
    for window in map(Tree, [*windows, *[each for each in named if each not in every]]):
        if window.get("resets_at") == own[1] and all(window.get(name) == n for name, n in own[2].items()):
            changes: dict[str, Value] = {name: figures[name] for name in own[2] if name in figures}
            if "percent" in changes:
                changes["remaining"] = remaining(figures["percent"])
                if isinstance(pace := window.get("pace"), (int, float)):
                    changes["pace"] = pace + figures["percent"] - own[2]["percent"]
            window.data.update(changes)


SOURCE = Quota()
