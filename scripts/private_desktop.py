"""A real notification server on a D-Bus and a screen of its own, for the tests and the benchmarks."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import IO

MISSING_PROGRAMS = [name for name in ("dbus-daemon", "dunst", "Xvfb") if not shutil.which(name)]

_BUS_CONFIG = """<busconfig><type>session</type><listen>unix:path={folder}/bus</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""
_START_SECONDS = 30


class Desktop:
    """A bus that has no server until `start_server`. All that it starts ends with `stack`."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        # A socket's path must be short.
        self.folder = stack.enter_context(tempfile.TemporaryDirectory())
        config = Path(self.folder, "bus.conf")
        config.write_text(_BUS_CONFIG.format(folder=self.folder))
        self._variables = {"PATH": os.environ["PATH"], "HOME": self.folder, "LANG": "C.UTF-8"}
        self.address = self._start("dbus-daemon", f"--config-file={config}", "--print-address").readline().strip()
        self._variables["DBUS_SESSION_BUS_ADDRESS"] = self.address

    def start_server(self, markup: str = "full") -> None:
        """Start dunst, and wait until it answers. `markup` is its setting of that name."""
        display = self._start("Xvfb", "-displayfd", "1", "-nolisten", "tcp").readline().strip()
        self._variables["DISPLAY"] = f":{display}"
        config = Path(self.folder, "dunstrc")
        config.write_text(f'[global]\nmarkup = {markup}\nformat = "%b"\nstack_duplicates = no\n')
        self._start("dunst", "-config", str(config))
        give_up = time.monotonic() + _START_SECONDS
        while not self._control("count"):
            assert time.monotonic() < give_up, "dunst did not start"
            time.sleep(0.05)

    def shown(self) -> list[tuple[str, str]]:
        """Return the title and the body of each notification so far, as the server got them."""
        self._control("close-all")
        (history,) = json.loads(self._control("history"))["data"]
        return [(each["summary"]["data"], each["body"]["data"]) for each in reversed(history)]

    def _control(self, command: str) -> str:
        """Return what `dunstctl` prints, or nothing if it fails."""
        done = subprocess.run(["dunstctl", command], env=self._variables, capture_output=True, encoding="utf-8")
        return "" if done.returncode else done.stdout

    def _start(self, *words: str) -> IO[str]:
        """Start a program that stays, and return its output."""
        process = subprocess.Popen(
            words, env=self._variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self._stack.enter_context(process)
        self._stack.callback(process.terminate)
        assert process.stdout
        return process.stdout
