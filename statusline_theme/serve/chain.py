"""The status line that the user had before, whose rows go under ours."""

import os

from statusline_theme.system import files, jobs
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import in_users_shell

_WAIT_SECONDS = 1.0
_TIMEOUT_SECONDS = 10
_OLDEST_SECONDS = 120
# This variable is set for the chained command, in case that one calls us in turn.
_INSIDE = "STATUSLINE_THEME_CHAINED"


def chained_rows(
    environment: Environment, command_file: str, session: str | None, payload: bytes, wait: float
) -> tuple[list[str], str | None]:
    """Run the chained command. Return its rows, and why it failed if it did. A slow one's rows show a render late."""
    command = (files.read(command_file, 1 << 20, private=True) or b"").decode(errors="replace")
    if not command or not files.is_absolute(command_file) or environment.variable(_INSIDE):
        return [], None
    key = ("chained", command, session, environment.variables_digest())
    now = environment.clock()
    job = jobs.Job(key, timeout=_TIMEOUT_SECONDS, lifetime=_OLDEST_SECONDS, not_before=now, needs_terminal=True)
    wait = min(max(wait, 0), _WAIT_SECONDS)
    output, outcome = jobs.ask(environment, job, _output_of, command, payload, wait=wait, live=True)
    text = (output or "").rstrip("\r\n")
    if not text or outcome.error or outcome.age >= _OLDEST_SECONDS:
        return [], outcome.error
    return text.replace("\r\n", "\n").split("\n"), None


def _output_of(environment: Environment, seconds: float, command: str, payload: bytes) -> str:
    """Run the command as the host would have, with the payload as its input."""
    words = in_users_shell(command, environment.variables)
    variables = environment.variables | {_INSIDE: "1"}
    folder = environment.folder if os.path.isdir(environment.folder) else None
    output = environment.run(words, seconds, variables=variables, folder=folder, stdin=payload, spare_children=True)
    return output[:65536].decode(errors="replace")
