"""The status line that the user had before, whose rows go under ours."""

import os

from statusline_theme.system import WINDOWS, files, jobs
from statusline_theme.system.environment import Environment

_WAIT_SECONDS, _TIMEOUT_SECONDS, _OLDEST_SECONDS = 1.0, 10, 120
# Set for the chained command, in case that one calls us in turn.
_INSIDE = "STATUSLINE_THEME_CHAINED"


def chained_rows(
    environment: Environment, command_file: str, session: str | None, payload: bytes, wait: float
) -> tuple[list[str], str | None]:
    """Its rows, and why it failed if it did. A slow one is not waited for: its rows show a render late."""
    command = (files.read(command_file, 1 << 20, private=True) or b"").decode(errors="replace")
    if not command or not files.is_absolute(command_file) or environment.variable(_INSIDE):
        return [], None
    key, now = ("chained", command, session, environment.variables_digest()), environment.clock()
    job = jobs.Job(key, timeout=_TIMEOUT_SECONDS, lifetime=_OLDEST_SECONDS, not_before=now, needs_terminal=True)
    wait = min(max(wait, 0), _WAIT_SECONDS)
    output, outcome = jobs.ask(environment, job, _output_of, command, payload, wait=wait, live=True)
    text = output.rstrip("\r\n") if output and not outcome.error and outcome.age < _OLDEST_SECONDS else ""
    return text.replace("\r\n", "\n").split("\n") if text else [], outcome.error


def _output_of(environment: Environment, seconds: float, command: str, payload: bytes) -> str:
    words: list[str] | str = ["bash", "-c", command] if WINDOWS and environment.variable("MSYSTEM") else command
    variables = environment.variables | {_INSIDE: "1"}
    folder = environment.folder if os.path.isdir(environment.folder) else None
    output = environment.run(words, seconds, variables=variables, folder=folder, stdin=payload, spare_children=True)
    return output[:65536].decode(errors="replace")
