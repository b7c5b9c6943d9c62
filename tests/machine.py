"""An Environment whose clock and programs a test controls, so that nothing has to sleep."""

import json

from statusline_theme.serve.call import answer_call
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError

START = 1798725600


class Machine(Environment):
    """Background work is done at once, though its result comes only to those who would have waited for it."""

    def __init__(self):
        super().__init__()
        self.now = START
        # By the first word of a command: what it prints, or None if it fails.
        self.outputs = {}
        self.runs = []

    def clock(self):
        return self.now

    def run(self, command, seconds, **_):
        words = command.split() if isinstance(command, str) else command
        self.runs.append(" ".join(words))
        if (output := self.outputs.get(words[0], "")) is None:
            raise ProgramError(f"{words[0]} failed")
        return output.encode()

    def in_background(self, work, *arguments, wait=0, keep_terminal=False):
        result = work(*arguments)
        return result if wait > 0 else None

    def call(self, payload, *flags, after=1, color="none"):
        """What a host is shown, `after` that many seconds."""
        self.now += after
        sent = json.dumps(payload).encode()
        words = [*flags, *["--color", color] * bool(color)]
        return answer_call(words, sent, self, "one-off").output.decode().removesuffix("\n")
