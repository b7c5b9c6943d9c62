"""The status line that the user had before, whose rows go under ours."""

from statusline_theme.system import files, jobs
from statusline_theme.system.environment import Environment

_TIMEOUT_SECONDS = 10
_OLDEST_SECONDS = 120


def chained_rows(
    environment: Environment, command_file: str, session: str | None, payload: bytes, wait: float
) -> tuple[list[str], str | None]:
    """Run the chained command. Return its rows, and why it failed if it did. A slow one's rows show a render late."""
    # Every call loads this module, but few have a chained line.
    from statusline_theme.sources.kept_scripts import INSIDE_VARIABLE, WAIT_SECONDS, run_as_host

    command = (files.read(command_file, 1 << 20, private=True) or b"").decode(errors="replace")
    if not command or not files.is_absolute(command_file) or environment.variable(INSIDE_VARIABLE):
        return [], None
    key = ("chained", command, session, environment.variables_digest())
    now = environment.clock()
    job = jobs.Job(key, timeout=_TIMEOUT_SECONDS, lifetime=_OLDEST_SECONDS, not_before=now, needs_terminal=True)
    wait = min(max(wait, 0), WAIT_SECONDS)
    output, outcome = jobs.ask(
        environment, job, run_as_host, command, payload, environment.folder, wait=wait, live=True
    )
    text = (output or "").rstrip("\r\n")
    if not text or outcome.error or outcome.age >= _OLDEST_SECONDS:
        return [], outcome.error
    return text.replace("\r\n", "\n").split("\n"), None
