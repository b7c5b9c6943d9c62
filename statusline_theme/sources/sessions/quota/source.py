"""Puts the account's newest figures in place of a session's own."""

from statusline_theme.hosts.fields.derive import remaining, tightest_quota
from statusline_theme.hosts.fields.field import Field
from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.sources.base import Query, Source
from statusline_theme.sources.sessions.quota.accounts import Accounts
from statusline_theme.sources.sessions.quota.forecast import add_forecasts
from statusline_theme.sources.sessions.quota.readings import Reading, are_among, is_higher, readings_in, same_window
from statusline_theme.sources.this_session import record_key
from statusline_theme.values import Facts, Value


class Quota(Source):
    """Replaces the quota figures in a session's payload with the newest that its account has, and forecasts."""

    summary = "The newest reading that any session of the same account has"
    fields = {
        "quota.forecast": Field("table", "The window that will [run out](sessions.md#the-forecast) first", "window"),
        "window.runs_out_in": Field("seconds", "Time until it is used up, if that will be well before it resets"),
    }
    stands_in_for = ("quota.five_hour", "quota.week", "quota.spend", "quota.tightest", "quota.all")

    def gather(self, query: Query) -> Facts:
        """Update the payload's quota windows from other sessions' newer readings, and return what follows."""
        sent = readings_in(query.fields)
        if not sent:
            return {}
        known = Accounts(query.environment, query.host, query.now).newest_readings(sent)
        for own in sent:
            newest = same_window(known, own)
            # Without a reset time, nothing says that two sessions mean the same window.
            if not own[1] or not newest or newest[2] == own[2]:
                continue
            # If our reading is higher and was shared, the quota has been reset since. If not shared, it is the newest.
            if not is_higher(own, newest) or _has_shared(query, sent):
                _replace_figures(query.fields, own, newest[2])
        return {"quota.tightest": tightest_quota(query.fields), "quota.forecast": add_forecasts(query.fields)}

    def sample(self, query: Query) -> Facts:
        """Return the forecast for a sample's own quota."""
        return {"quota.forecast": add_forecasts(query.fields)}


def _has_shared(query: Query, sent: list[Reading]) -> bool:
    """Whether the session has already shared these readings with the others."""
    record = query.environment.live.load(record_key(query.environment, query.host, query.fields))
    return record is not None and are_among(sent, record["readings"])


def _replace_figures(fields: Fields, own: Reading, figures: dict[str, float]) -> None:
    """Put the figures into the window, and into the copy of it that a host may have made for `five_hour` or `week`."""
    label, resets_at, own_figures = own
    every = fields.items("quota.all")
    windows = [window for window in every if Tree(window).get("label") == label]
    copies = [window for window in fields.table("quota").values() if window not in every]
    for window in map(Tree, [*windows, *copies]):
        if window.get("resets_at") != resets_at:
            continue
        if any(window.get(name) != figure for name, figure in own_figures.items()):
            continue
        changes: dict[str, Value] = {name: figures[name] for name in own_figures if name in figures}
        if "percent" in changes:
            changes["remaining"] = remaining(figures["percent"])
            pace = window.get("pace")
            if isinstance(pace, (int, float)):
                changes["pace"] = pace + figures["percent"] - own_figures["percent"]
        window.data.update(changes)


SOURCE = Quota()
