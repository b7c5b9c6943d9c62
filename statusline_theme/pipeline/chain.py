"""The status line that the user had before, whose rows go under ours."""

from __future__ import annotations

import time

from statusline_theme.sources.jobs import Job, consult, variables_digest
from statusline_theme.system import WINDOWS, environment, files, getenv, programs

_WAIT_SECONDS, _BACKGROUND_SECONDS, _OLDEST_SECONDS = 1.0, 10, 120
# Set for the chained command, in case that one calls us in turn.
_INSIDE = "STATUSLINE_THEME_CHAINED"


def chained_rows(command_file: str, session: object, payload: bytes, wait: float) -> tuple[list[str], str | None]:
    """Its rows, and why it failed if it did. A slow one is not waited for: its rows show a render late."""
    command = (files.read(command_file, 1 << 20, private=True) or b"").decode(errors="replace")
    if not command or not files.is_absolute(command_file) or getenv(_INSIDE):
        return [], None
    key = ("chain", command, session, variables_digest())
    job = Job(key, f"{__name__}:output_of", (command, payload), _BACKGROUND_SECONDS, _OLDEST_SECONDS, None, time.time())
    last = job.last_entry()
    slow = last and last["ended"] - last["started"] > _WAIT_SECONDS
    answer = consult(job, 0 if slow else min(wait, _WAIT_SECONDS), live=True, keep_terminal=True)
    output = (answer.value or "").rstrip("\r\n") if not answer.error and answer.age < _OLDEST_SECONDS else ""
    return output.replace("\r\n", "\n").split("\n") if output else [], answer.error


def output_of(seconds: float, command: str, payload: bytes) -> str:
    words: list[str] | str = ["bash", "-c", command] if WINDOWS and getenv("MSYSTEM") else command
    output = programs.run(words, seconds, env=environment() | {_INSIDE: "1"}, stdin=payload, spare_children=True)
    return output[:65536].decode(errors="replace")
