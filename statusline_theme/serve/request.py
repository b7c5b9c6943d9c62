"""A call as it reaches the resident, from either client."""

import marshal
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

from statusline_theme.serve.client import ANSWERED

# `install` sets this variable to get a resident for its trial, whatever the flags and the config say.
TRIAL_VARIABLE = "STATUSLINE_THEME_TRIAL"
# The variables that hosts change from one call to the next. None is a secret, so the shell client passes them.
PASSED_VARIABLES = ("COLUMNS", "CLAUDE_CODE_SESSION_ID", "QWEN_CODE_SESSION_ID")
# The way in which a call was answered: by a resident through one of the two clients, by a resident that is the host's
# child, or by a process of its own.
Route = Literal["shell", "python", "pipe", "one-off"]


@dataclass(frozen=True)
class Request:
    route: Route
    # The words after `render`.
    words: list[str]
    payload: bytes
    # The client's variables, working folder and parent process.
    variables: dict[str, str]
    folder: str
    parent_id: int

    @classmethod
    def from_python_client(cls, message: bytes) -> Self:
        """Decode the message that the Python client sent into a request."""
        words, payload, raw_variables, folder, parent_id = marshal.loads(message)
        variables = {os.fsdecode(name): os.fsdecode(value) for name, value in raw_variables.items()}
        return cls("python", words, payload, variables, folder, parent_id)


# Gives the rows for a request, or None to leave the call to its client.
Answerer = Callable[[Request], bytes | None]


def as_answer(rows: bytes | None) -> bytes:
    """Encode a call's answer as the bytes that its client is sent."""
    return b"" if rows is None else ANSWERED + rows
