"""What the piped residents share: answering a call, when to draw again, and following an upgrade or `uninstall`."""

import gc
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from statusline_theme import hosts, limits
from statusline_theme.engine import Result
from statusline_theme.serve import plugin_files
from statusline_theme.serve.call import answer_call
from statusline_theme.serve.flags import Flags
from statusline_theme.sources.this_session import record_key
from statusline_theme.system import background, files, package, processes
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError

_TRIAL_SECONDS = 3


class PipedResident:
    """Draws the calls of the host that started this process. A session counts as open while `owner_id` runs."""

    def __init__(self, words: list[str], launcher: str, owner_id: int) -> None:
        host = Flags(words).host
        if not host:
            raise SystemExit("statusline-theme: --stay needs --host")
        self.host = host
        self._words = [*words, "--format", self.host.pipe_format]
        self._launcher = launcher
        self._owner = processes.with_id(str(owner_id))
        self._stamps = package.code_stamps() | {launcher: files.stamp(launcher)}
        self._line: Result | None = None
        self._alerts_due_in: float | None = None
        plugin_files.bring_up_to_date(Environment(), self.host)
        # The garbage collector need not look through the loaded modules.
        gc.freeze()

    def draw(self, payload: bytes, variables: dict[str, str]) -> list[str]:
        """Return the lines that a call prints, with these variables changed. After `uninstall` there are none."""
        background.reap_children()
        if not files.stamp(self._launcher):
            return []
        if sys.platform != "win32":
            time.tzset()  # The machine may have moved to another time zone.
        environment = Environment(resident_of=self._owner).with_variables(variables)
        answer = answer_call(self._words, payload, environment, "pipe")
        self._line = answer.line
        self._alerts_due_in = answer.alerts_due_in
        return answer.output.decode().split("\n")[:-1]

    def refresh_seconds(self) -> float:
        """Return how soon the last call should be drawn again, even if the host has nothing new."""
        line = self._line
        if not line:
            return limits.USUAL_REFRESH_SECONDS
        has_timer = line.query.wants("tools", "agents") and (
            line.fields.get("tools.running") or line.fields.count("agents.running")
        )
        seconds = limits.QUICK_REFRESH_SECONDS if has_timer else limits.USUAL_REFRESH_SECONDS
        return min(seconds, self._alerts_due_in or seconds)

    def record_file(self) -> str | None:
        """Return the path of the record of the session that was drawn last. Deleting it closes that session."""
        if not self._line:
            return None
        environment = self._line.query.environment
        return environment.live.path_of(record_key(environment, self.host, self._line.fields))

    def restart_if_upgraded(self) -> None:
        """Replace this process with the new version, on the same pipes, once that version works.

        The process must not simply end, since Codex CLI would not start it again. On Windows a process cannot be
        replaced, so the old version goes on until the host ends.
        """
        if sys.platform == "win32" or files.are_unchanged(self._stamps):
            return
        command = [str(Path(self._launcher).with_name("python")), "-I", "-S", self._launcher]
        sample = files.read(hosts.sample_file(self.host.name), limits.PAYLOAD_BYTES, follow=True)
        with suppress(OSError, ProgramError):
            trial = [*command, "render", "--read-only", "--host", self.host.name]
            # An upgrade that is still under way gives one of our notices in place of a line.
            if sample and b"statusline-theme: " not in Environment().run(trial, _TRIAL_SECONDS, stdin=sample):
                os.execv(command[0], [*command, *sys.argv[1:]])
