"""Decides when an `[[alert]]` of the user's config sounds: once each time that its condition becomes true."""

import time

from statusline_theme.engine import Result
from statusline_theme.hosts.fields.payload import parse_payload
from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.serve import alert_actions
from statusline_theme.sources.base import Query, is_read
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.sources.sessions.others.records import live_records
from statusline_theme.sources.sessions.quota.accounts import Accounts
from statusline_theme.sources.sessions.quota.readings import SAME_RESET_SECONDS, readings_in
from statusline_theme.sources.this_session import record_key
from statusline_theme.system import files
from statusline_theme.system.lock import Lock
from statusline_theme.system.store import Key
from statusline_theme.theme.config.model import Alert, Scope

# What made a shared alert true: each known field that it read, with the times at which that field's windows reset.
Grounds = dict[str, list[float | None]]
# An alert's last change: its grounds, or None if it became false; the time; and the session that saw it.
Change = tuple[Grounds | None, float, Key]
# By an alert's id.
Changes = dict[tuple[str, ...], Change]

# A user who answers sooner than this was looking at the session anyway.
_SHORTEST_WAIT_SECONDS = 2
# A session that has made no call for this long may not make one until its user comes back.
_SILENT_SECONDS = 30
# No render takes longer, so a change that seems later still is one from before the clock was put back.
_LONGEST_RENDER_SECONDS = 10
# While a scope has no true alert, a resident reads its stored changes only this often.
_QUIET_SECONDS = 60
# For each such scope, the session that last read them, and when.
_quiet_scopes: dict[Scope, tuple[object, float]] = {}


def sound_alerts(result: Result) -> float | None:
    """Sound each alert that has become true, in a background process.

    If a wait has only just begun, return the seconds after which it will count. The alerts are due again then.
    """
    query = result.query
    alerts = result.settings.config["alerts"]
    if not alerts or query.session.is_behind:
        return None
    fields = query.fields
    seconds_left = _seconds_until_counting(fields.number("session.waited"))
    if seconds_left:
        fields = Fields(fields.data | {"session": {**fields.table("session")}})
        fields.update({"session.needs_approval": False, "session.waiting_for": None, "session.waited": None})
    true_alerts = result.true_alerts(fields)
    true_now = [alert["id"] for alert in true_alerts]
    on_others_waits = [alert for alert in true_alerts if alert["reads_others_waits"]]
    postponed: list[Alert] = []
    if on_others_waits and (others_seconds := _seconds_until_counting(_newest_wait(query))):
        postponed = on_others_waits
        seconds_left = seconds_left or others_seconds
    for scope in dict.fromkeys(alert["scope"] for alert in alerts):
        in_scope = [alert for alert in alerts if alert["scope"] == scope]
        if _is_still_quiet(query, scope, has_true_alert=any(alert["scope"] == scope for alert in true_alerts)):
            continue
        for alert in _newly_true(query, _key_of(query, scope), in_scope, true_now, postponed):
            query.environment.in_background(alert_actions.sound, result, alert)
    return seconds_left


def sound_alerts_later(result: Result, seconds: float) -> None:
    """Sleep, and then sound the alerts for the session's latest payload. This is for a call that has no resident."""
    time.sleep(seconds)
    environment = result.query.environment
    record: Record | None = environment.live.load(record_key(environment, result.host, result.fields))
    if record:
        sound_alerts(result.renewed_for_alerts(parse_payload(record["payload"])))


def _seconds_until_counting(waited: float | None) -> float | None:
    """Return how much longer a wait that has just begun must last before it sounds, or None in any other case."""
    if waited is None or waited >= _SHORTEST_WAIT_SECONDS:
        return None
    return _SHORTEST_WAIT_SECONDS - waited


def _newest_wait(query: Query) -> float | None:
    """Return the seconds that the latest wait of any live session has lasted, or None if none waits."""
    # This loads the readers of the hosts' logs, which most alerts do without.
    from statusline_theme.sources.sessions.others.states import describe_sessions

    environment = query.environment
    sessions = describe_sessions(environment, live_records(environment), query.now, query.seconds_left(1))
    waits = [Tree(session).number("waited") for session in sessions.values()]
    return min((waited for waited in waits if waited is not None), default=None)


def _is_still_quiet(query: Query, scope: Scope, has_true_alert: bool) -> bool:
    """Whether none of a scope's alerts is true, as at a recent call, so that its stored changes need not be read."""
    session = query.environment.state.folder, query.session.key
    last_session, read_at = _quiet_scopes.pop(scope, (None, 0.0))
    # What another session has made true for the user can be over, and begin again, within moments.
    if has_true_alert or scope == "user":
        return False
    is_recent = last_session == session and 0 <= query.asked_at - read_at < _QUIET_SECONDS
    _quiet_scopes[scope] = session, read_at if is_recent else query.asked_at
    return is_recent


def _key_of(query: Query, scope: Scope) -> Key:
    """Return the key under which the changes of one scope's alerts are stored."""
    if scope == "session":
        return "sounded", *query.session.key
    if scope == "user":
        return ("sounded",)
    account = Accounts(query.environment, query.host, query.now).number_of(readings_in(query.fields))
    return "sounded", query.host.name, query.host.profile_folder(query.environment), account


def _newly_true(
    query: Query, key: Key, alerts: list[Alert], true_now: list[tuple[str, ...]], postponed: list[Alert]
) -> list[Alert]:
    """Record the alerts' changes, and return those that have become true. Only one of several calls gets each."""
    due = [alert for alert in alerts if alert not in postponed]
    environment = query.environment
    store = environment.sessions if alerts[0]["scope"] == "session" else environment.state
    if not _changes(query, due, true_now, store.load(key) or {}):
        return []
    try:
        with Lock(environment.cache, key) as lock:
            if not lock.acquire():
                return []
            before: Changes = store.load(key) or {}
            changes = _changes(query, due, true_now, before)
            kept = {alert["id"]: before[alert["id"]] for alert in alerts if alert["id"] in before}
            # An alert that cannot be recorded would sound on every render.
            if not store.save(key, kept | changes):
                return []
    except OSError:
        return []
    return [alert for alert in alerts if alert["id"] in changes and alert["id"] in true_now]


def _changes(query: Query, alerts: list[Alert], true_now: list[tuple[str, ...]], before: Changes) -> Changes:
    """Return the alerts that have become true or false since their last recorded change."""
    changes: Changes = {}
    for alert in alerts:
        grounds, since, witness = before.get(alert["id"], (None, 0.0, ()))
        is_shared = alert["scope"] != "session"
        is_true = alert["id"] in true_now
        if is_shared and 0 < since - query.asked_at < _LONGEST_RENDER_SECONDS:
            continue  # Another session has seen later facts than this call did.
        if is_true and (grounds is None or _have_reset(grounds, query.now)):
            changes[alert["id"]] = _grounds(query, alert), query.environment.clock(), query.session.key
        elif not is_true and grounds is not None and (not is_shared or _sees_the_same(query, alert, grounds, witness)):
            changes[alert["id"]] = None, query.environment.clock(), query.session.key
    return changes


def _grounds(query: Query, alert: Alert) -> Grounds:
    """Return what a shared alert rests on in this session. A session's own alert needs no grounds."""
    if alert["scope"] == "session":
        return {}
    grounds: Grounds = {}
    for name in alert["reads"]:
        value = query.fields.get(name)
        if value is None:
            continue
        if name in ("quota", "quota.all", "quota.tightest"):
            windows = query.fields.items("quota.all")
        else:
            windows = [value] if name.startswith("quota.") else []
        grounds[name] = [Tree(window).number("resets_at") for window in windows]
    return grounds


def _have_reset(grounds: Grounds, now: float) -> bool:
    """Whether every quota window that made the alert true has ended."""
    resets = [reset for resets in grounds.values() for reset in resets]
    return bool(resets) and all(reset is not None and reset <= now for reset in resets)


def _sees_the_same(query: Query, alert: Alert, grounds: Grounds, witness: Key) -> bool:
    """Whether this session knows the same fields and windows as the one that saw the alert become true.

    A session that has not been sent the quota yet, or is on another bucket, cannot say that it has fallen. And each
    session has different `others`, since it is not among them itself.
    """
    if is_read("others", alert["reads"]):
        return witness == query.session.key or _stands_in_for(query, witness)
    own = _grounds(query, alert)
    for name, resets in grounds.items():
        if name not in own and not (resets and _have_reset({name: resets}, query.now)):
            return False
        for reset in resets:
            if reset is None and witness != query.session.key:  # A window without a reset time is not shared.
                return False
            if reset is None or reset <= query.now:
                continue
            if not any(abs(reset - (own_reset or 0)) <= SAME_RESET_SECONDS for own_reset in own[name]):
                return False
    return True


def _stands_in_for(query: Query, witness: Key) -> bool:
    """Whether this session may say that an alert on `others` is over, as the one that saw it begin no longer calls."""
    if query.fields.flag("session.needs_approval"):  # Its own wait may be what the other session saw.
        return False
    host_name, _, session_id, process_id = witness
    path = query.environment.live.path_of(("session", host_name, session_id, process_id))
    is_silent = query.asked_at - (files.modified_at(path) or 0) > _SILENT_SECONDS
    return is_silent or path not in live_records(query.environment)
