"""Puts the account's newest figures in place of a session's own."""

from __future__ import annotations

from statusline_theme.fields.derive import remaining, tightest_quota
from statusline_theme.fields.tree import Tree
from statusline_theme.sources.quota.readings import are_among, is_higher, readings_in, same_window
from statusline_theme.sources.session import live_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.tree import Fields
    from statusline_theme.sources.base import Query
    from statusline_theme.sources.quota.readings import Reading
    from statusline_theme.values import Facts, Value


def newest_fields(query: Query, known: list[Reading]) -> Facts:
    sent = readings_in(query.fields)
    for own in sent:
        # Without a reset time, nothing says that two sessions mean the same window.
        if not own[1] or not (newest := same_window(known, own)) or newest[2] == own[2]:
            continue
        # A higher one that has been shared has since been reset. Otherwise it is news that is not yet stored.
        if not is_higher(own, newest) or _has_shared(query, sent):
            _show(query.fields, own, newest[2])
    if (tightest := tightest_quota(query.fields)) is not query.fields.get("quota.tightest"):
        query.expire()  # its countdown is not the one that the payload alone would give
    return {"quota.tightest": tightest}


def _has_shared(query: Query, sent: list[Reading]) -> bool:
    record = query.environment.live.load(live_key(query.environment, query.host, query.fields))
    return record is not None and are_among(sent, record["readings"])


def _show(fields: Fields, own: Reading, figures: dict[str, float]) -> None:
    """In the window itself, and in the copy of it that a host may have made for `five_hour` or `week`."""
    every, named = fields.items("quota.all"), fields.table("quota").values()
    windows = [window for window in every if Tree(window).get("label") == own[0]]
    for window in map(Tree, [*windows, *[each for each in named if each not in every]]):
        if window.get("resets_at") == own[1] and all(window.get(name) == n for name, n in own[2].items()):
            changes: dict[str, Value] = {name: figures[name] for name in own[2] if name in figures}
            if "percent" in changes:
                changes["remaining"] = remaining(figures["percent"])
                if isinstance(pace := window.get("pace"), (int, float)):
                    changes["pace"] = pace + figures["percent"] - own[2]["percent"]
            window.data.update(changes)
