"""Tries the shell client on this machine, with this process in the place of a host.

The client relies on how the system's shell and FIFOs behave. Where the trial fails, hosts get the Python client.
"""

import functools
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from statusline_theme.install import launcher, launcher_files
from statusline_theme.serve import client
from statusline_theme.serve.listener import remove_if_abandoned
from statusline_theme.serve.request import TRIAL_VARIABLE
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import default_file

_CALL_SECONDS = 10
# The backslash, the percent sign and these bytes above 127 are what a shell is most likely to spoil.
_MODEL = "trial \\n %s 项Łň"
_PAYLOAD = '{"model": {"display_name": "trial \\\\n %s 项Łň"}}\n'.encode()
_FLAGS = ["render", "--host", "claude", "--read-only", "--theme", default_file(), "--color", "256", "--width", "80"]


@functools.cache
def shell_client_works(environment: Environment) -> bool:
    """Whether a resident answers through the shell client, and a call whose resident is killed still gets its row."""
    if sys.platform == "win32":
        return False
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return _Trial(environment, Path(scratch)).passes()
    except (OSError, subprocess.SubprocessError):
        return False


class _Trial:
    """It has a launcher of its own, so that no host meets its resident."""

    def __init__(self, environment: Environment, state: Path) -> None:
        self._state = state
        self._variables = environment.safe_variables()
        self._folder = Path(f"{client.folder_prefix(str(state / launcher_files.SCRIPT_NAME))}{os.getpid()}")
        launcher_files.write_python_client(state)
        launcher_files.write_shell_client(environment, state, is_usable=True)

    def passes(self) -> bool:
        """Run the trial's three checks, clean up, and return whether all passed."""
        try:
            return self._starts_resident() and self._answers_without_python() and self._survives_a_kill()
        finally:
            self._kill_resident()
            _wait_until(self._remove_folder)

    def _starts_resident(self) -> bool:
        """Make a first call, and return whether it started a resident."""
        with self._call(with_resident=True) as first:
            first.communicate(timeout=_CALL_SECONDS)
        return self._resident_id() is not None

    def _answers_without_python(self) -> bool:
        """Whether the resident answers two calls at once through the shell client alone."""
        (self._state / "python").unlink()
        with self._call(with_resident=True) as one, self._call(with_resident=True) as other:
            return _printed_the_row(one) and _printed_the_row(other)

    def _survives_a_kill(self) -> bool:
        """Kill the resident during a call, and return whether the call still printed its row."""
        if sys.platform == "win32":
            return False
        launcher_files.link(self._state / "python", launcher_files.base_python())
        # The resident waits a while for a connection that sends nothing, so the shell's call has to wait too.
        with socket.socket(socket.AF_UNIX) as silent:
            silent.connect(str(self._folder / client.ADDRESS))
            with self._call(with_resident=False) as waiting:
                _wait_until(lambda: (self._folder / str(waiting.pid)).exists() or waiting.poll() is not None)
                time.sleep(0.02)
                self._kill_resident()
                return _printed_the_row(waiting)

    @contextmanager
    def _call(self, with_resident: bool) -> Iterator["subprocess.Popen[bytes]"]:
        """Start a call of the shell client. Only a call `with_resident` may start a resident."""
        with tempfile.TemporaryFile() as payload:
            payload.write(_PAYLOAD)
            payload.seek(0)
            with subprocess.Popen(
                launcher.shell_client_command(self._state, _FLAGS, home=None),
                shell=True,
                stdin=payload,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=self._variables | {TRIAL_VARIABLE: "1" if with_resident else ""},
            ) as process:
                try:
                    yield process
                finally:
                    process.kill()

    def _resident_id(self) -> int | None:
        """Return the resident's process id from its gate's name, or None if there is no gate."""
        gate = next(self._folder.glob(f"{client.GATE_PREFIX}*"), None)
        return int(gate.suffix.removeprefix(".")) if gate else None

    def _kill_resident(self) -> None:
        """Kill the trial's resident, if it still runs."""
        resident_id = self._resident_id()
        if resident_id and not self._remove_folder() and sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.kill(resident_id, signal.SIGKILL)

    def _remove_folder(self) -> bool:
        """Try to remove the resident's folder, and return whether it is gone. It stays while the resident runs."""
        remove_if_abandoned(self._folder)
        return not self._folder.exists()


def _printed_the_row(call: "subprocess.Popen[bytes]") -> bool:
    """Wait for a call to end, and return whether it printed a whole row with the sample's model."""
    output = call.communicate(timeout=_CALL_SECONDS)[0]
    return _MODEL.encode() in output and output.endswith(b"\n")


def _wait_until(condition: Callable[[], bool]) -> None:
    """Wait until the condition holds, for one second at most."""
    give_up = time.monotonic() + 1
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.005)
