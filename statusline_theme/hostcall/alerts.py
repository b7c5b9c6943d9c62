"""`[[alert]]` from the user's config: a program that runs once each time a condition becomes true."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.engine import Result
    from statusline_theme.system.environment import Environment

_TIMEOUT_SECONDS = 10


def sound(result: Result, environment: Environment) -> None:
    session, sessions = result.query.session, environment.sessions
    if session.is_behind:
        return
    true_now, key = {alert["id"]: alert["run"] for alert in result.true_alerts()}, ("alerts", *session.key)
    if set(true_now) == (sessions.load(key) or set()):
        return
    from statusline_theme.system.lock import Lock

    try:
        with Lock(environment.cache, key) as lock:
            if not lock.acquire():
                return
            true_before = sessions.load(key) or set()
            # An alert that cannot be recorded would sound on every render.
            if not sessions.save(key, set(true_now)):
                return
    except OSError:
        return
    for alert_id, words in true_now.items():
        if alert_id not in true_before:
            environment.in_background(_run, environment, words)


def _run(environment: Environment, words: list[str]) -> None:
    from statusline_theme.system.programs import ProgramError

    try:
        environment.run(words, _TIMEOUT_SECONDS, folder=environment.home, spare_children=True)
    except ProgramError as error:
        environment.cache.save(("alerted", *words), str(error))
    else:
        environment.cache.save(("alerted", *words), None)


def last_error(environment: Environment, words: list[str]) -> str | None:
    """Why the alert's program failed when it last ran."""
    error: str | None = environment.cache.load(("alerted", *words))
    return error
