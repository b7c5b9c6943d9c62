"""What an alert does when it sounds: it runs its program, or shows its message as a notification."""

from statusline_theme.engine import Result
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.sources.this_session import record_key
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError, in_users_shell
from statusline_theme.system.store import Key
from statusline_theme.theme.config.model import Alert

MESSAGE_VARIABLE = "STATUSLINE_MESSAGE"
_TIMEOUT_SECONDS = 10


def sound(result: Result, alert: Alert) -> None:
    """Sound an alert that has become true for this result, and keep for `doctor` whether that failed."""
    environment = result.query.environment
    message = result.message_of(alert)
    try:
        if alert["run"]:
            run_program(environment, alert, message)
        else:
            _notify(result, message)
    except ProgramError as error:
        environment.cache.save(_outcome_key(alert), str(error))
    else:
        environment.cache.save(_outcome_key(alert), None)


def run_program(environment: Environment, alert: Alert, message: str) -> None:
    """Run an alert's program with the message in its variable. Raise ProgramError if it fails."""
    assert alert["run"]
    command = in_users_shell(alert["run"], environment.variables)
    variables = environment.safe_variables() | {MESSAGE_VARIABLE: message}
    environment.run(command, _TIMEOUT_SECONDS, variables=variables, folder=environment.home, spare_children=True)


def _notify(result: Result, message: str) -> None:
    """Show a notification for the result's session. Raise ProgramError if there is no way to."""
    # This runs in a background process, and the resident need not hold the notifiers.
    from statusline_theme.serve.notifiers import notify
    from statusline_theme.serve.notifiers.notification import Notification

    environment = result.query.environment
    record: Record | None = environment.live.load(record_key(environment, result.host, result.fields))
    process = record["process"] if record else None
    delivery = notify(environment, Notification(result.host.title, message, process[1] if process else None))
    if not delivery.way:
        raise ProgramError(f"its notification was not shown ({'; '.join(delivery.failures)})")


def last_error(environment: Environment, alert: Alert) -> str | None:
    """Return why the alert failed when it last sounded, if it did."""
    error: str | None = environment.cache.load(_outcome_key(alert))
    return error


def _outcome_key(alert: Alert) -> Key:
    """Return the key under which the cache has the alert's last error."""
    return "alerted", *alert["id"]
