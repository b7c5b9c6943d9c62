"""`[[alert]]` from the user's config: a program that runs once each time a condition becomes true."""

from statusline_theme.engine import Result
from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.sources.activity.claude_state import read_state
from statusline_theme.sources.base import Query, is_read
from statusline_theme.sources.sessions.quota.accounts import Accounts
from statusline_theme.sources.sessions.quota.readings import SAME_RESET_SECONDS, readings_in
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock
from statusline_theme.system.programs import ProgramError, Run, as_key, in_users_shell
from statusline_theme.system.store import Key
from statusline_theme.theme.config.model import Alert

# What made a shared alert true: each known field that it read, with the times at which that field's windows reset.
Grounds = dict[str, list[float | None]]
# An alert's last change: its grounds, or None if it became false; the time; and the session that saw it.
Change = tuple[Grounds | None, float, Key]
# By an alert's id.
Changes = dict[tuple[str, ...], Change]

WAIT_FIELDS = ("session.needs_approval", "session.waiting_for")
# A user who answers sooner than this was looking at the session anyway.
_SHORTEST_WAIT_SECONDS = 2
_TIMEOUT_SECONDS = 10
# No render takes longer, so a change that seems later still is one from before the clock was put back.
_LONGEST_RENDER_SECONDS = 10


def reads_wait(alert: Alert) -> bool:
    """Whether the alert reads if the session is waiting for the user."""
    return any(is_read(name, alert["reads"]) for name in WAIT_FIELDS)


def sound_alerts(result: Result) -> float | None:
    """Start the program of each alert that has become true.

    If the session has only just begun to wait, return the seconds after which the wait will count.
    """
    query = result.query
    environment = query.environment
    alerts = result.settings.config["alerts"]
    if not alerts or query.session.is_behind:
        return None
    fields = query.fields
    seconds_left = _seconds_until_wait_counts(query)
    if seconds_left:
        fields = Fields(fields.data | {"session": {**fields.table("session")}})
        fields.update({"session.needs_approval": False, "session.waiting_for": None})
    account = Accounts(environment, query.host, query.now).number_of(readings_in(query.fields))
    keys: dict[str, Key] = {
        "session": ("sounded", *query.session.key),
        "account": ("sounded", query.host.name, query.host.profile_folder(environment), account),
        "user": ("sounded",),
    }
    true_now = [alert["id"] for alert in result.true_alerts(fields)]
    for scope, key in keys.items():
        in_scope = [alert for alert in alerts if alert["scope"] == scope]
        if in_scope:
            for alert in _newly_true(query, key, in_scope, true_now):
                environment.in_background(_run, environment, alert["run"])
    return seconds_left


def _seconds_until_wait_counts(query: Query) -> float | None:
    """Return how much longer a wait that has just begun must last before it sounds, or None in any other case."""
    state_file = query.host.state_file(query.environment)
    if not state_file or not query.fields.flag("session.needs_approval"):
        return None
    waiting_since = read_state(state_file, query.fields.text("session.id")).waiting_since
    waited = query.environment.clock() - (waiting_since or 0)
    return _SHORTEST_WAIT_SECONDS - waited if 0 <= waited < _SHORTEST_WAIT_SECONDS else None


def _newly_true(query: Query, key: Key, alerts: list[Alert], true_now: list[tuple[str, ...]]) -> list[Alert]:
    """Record the alerts' changes, and return those that have become true. Only one of several calls gets each."""
    environment = query.environment
    store = environment.sessions if alerts[0]["scope"] == "session" else environment.state
    if not _changes(query, alerts, true_now, store.load(key) or {}):
        return []
    try:
        with Lock(environment.cache, key) as lock:
            if not lock.acquire():
                return []
            before: Changes = store.load(key) or {}
            changes = _changes(query, alerts, true_now, before)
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
    times = [time for times in grounds.values() for time in times]
    return bool(times) and all(time is not None and time <= now for time in times)


def _sees_the_same(query: Query, alert: Alert, grounds: Grounds, witness: Key) -> bool:
    """Whether this session knows the same fields and windows as the one that saw the alert become true.

    A session that has not been sent the quota yet, or is on another bucket, cannot say that it has fallen.
    """
    own = _grounds(query, alert)
    for name, times in grounds.items():
        if name not in own and not (times and _have_reset({name: times}, query.now)):
            return False
        for time in times:
            if time is None and witness != query.session.key:  # A window without a reset time is not shared.
                return False
            if time and time > query.now and not any(abs(time - (t or 0)) <= SAME_RESET_SECONDS for t in own[name]):
                return False
    return True


def _run(environment: Environment, run: Run) -> None:
    """Run an alert's program, and keep for `doctor` whether it failed."""
    command = in_users_shell(run, environment.variables)
    try:
        environment.run(command, _TIMEOUT_SECONDS, folder=environment.home, spare_children=True)
    except ProgramError as error:
        environment.cache.save(("alerted", *as_key(run)), str(error))
    else:
        environment.cache.save(("alerted", *as_key(run)), None)


def last_error(environment: Environment, run: Run) -> str | None:
    """Return why the alert's program failed when it last ran, if it did."""
    error: str | None = environment.cache.load(("alerted", *as_key(run)))
    return error
