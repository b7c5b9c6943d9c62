"""One quota for an account. A host repeats a session's last reading for ever, so each shows the newest of them all."""

from __future__ import annotations

from statusline_theme.fields.derive import remaining, tightest_quota
from statusline_theme.fields.readings import are_among, is_higher, readings_in, same_window
from statusline_theme.fields.tree import Tree
from statusline_theme.sources.base import Finding, Source
from statusline_theme.sources.others.records import own_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.readings import Reading
    from statusline_theme.fields.tree import Fields
    from statusline_theme.hosts.base import Host
    from statusline_theme.sources.base import Query
    from statusline_theme.system.environment import Environment
    from statusline_theme.values import Facts, Value

_MOST_READINGS = 32


class Quota(Source):
    summary = "The newest reading that any session of the same host and profile has"
    stands_in_for = ("quota.five_hour", "quota.week", "quota.spend", "quota.tightest", "quota.all")

    def gather(self, query: Query) -> Facts:
        fields, environment = query.fields, query.environment
        if not (sent := readings_in(fields)):
            return {}
        environment.catch_up()  # this call's own reading
        known = _known_readings(environment, query.host)
        for own in sent:
            # Without a reset time, nothing says that two sessions mean the same window.
            if not own[1] or not (newest := same_window(known, own)) or newest[2] == own[2]:
                continue
            # A higher one that has been shared has since been reset. Otherwise it is news that is not yet stored.
            if not is_higher(own, newest) or _has_shared(query, sent):
                _show(fields, own, newest[2])
        return {"quota.tightest": tightest_quota(fields)}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        return []


def _known_readings(environment: Environment, host: Host) -> list[Reading]:
    return environment.state.load(_key(environment, host)) or []


def share(environment: Environment, host: Host, sent: list[Reading], replied: bool, now: float) -> bool:
    """Call it with the lock held. Says whether no session of the account has a later reading of any window.

    A higher reading is newer. A lower one is newer only if the model has just `replied`, as after a plan is raised.
    """
    before = _known_readings(environment, host)
    known = [reading for reading in before if reading[1] > now]
    for own in sent:
        if not (other := same_window(known, own)):
            known.append(own)
        elif other[2] != own[2] and (replied or is_higher(own, other)):
            known[known.index(other)] = own
    if known != before and not environment.state.save(_key(environment, host), known[-_MOST_READINGS:]):
        raise OSError(f"{environment.state.folder} cannot be written")
    latest = {reading[0]: reading for reading in sorted(known, key=lambda reading: reading[1])}
    return replied or are_among([*latest.values()], sent)


def _key(environment: Environment, host: Host) -> tuple[str, ...]:
    return "quota", host.name, host.profile_folder(environment) or ""


def _has_shared(query: Query, sent: list[Reading]) -> bool:
    record = own_record(query.environment, query.host, query.fields)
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


SOURCE = Quota()
