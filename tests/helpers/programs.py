"""Stand-ins for the programs that we run."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from helpers.commands import shell_line
from helpers.files import write
from helpers.marks import WINDOWS


def _runs_on_windows(pid):
    import _winapi

    try:
        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    except OSError:
        return False
    try:
        return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
    finally:
        _winapi.CloseHandle(process)


@dataclass
class Programs:
    folder: Path

    def add(self, name, script):
        """A stand-in written for sh. Each run is logged, with its arguments."""
        if WINDOWS:
            return pytest.skip("Windows has no sh") if script else self.add_python(name, "")
        path = write(self.folder / name, f'#!/bin/sh\necho "$$ $*" >> "{self.folder}/{name}.log"\n{script}\n')
        path.chmod(0o755)
        return path

    def add_python(self, name, source):
        """The same in Python, for every system. `os`, `sys` and `time` are imported."""
        log = f"open({str(self.folder / name) + '.log'!a}, 'a', encoding='utf-8')"
        head = f"import os, sys, time\nwith {log} as log: print(os.getpid(), ' '.join(sys.argv[1:]), file=log)\n"
        line = shell_line([sys.executable, write(self.folder / f"{name}.source", head + source)])
        if WINDOWS:
            return write(self.folder / f"{name}.cmd", f"@{line} %*\r\n")
        path = write(self.folder / name, f'#!/bin/sh\nexec {line} "$@"\n')
        path.chmod(0o755)
        return path

    def _log(self, name):
        log = self.folder / f"{name}.log"
        return log.read_text(encoding="utf-8").splitlines() if log.exists() else []

    def calls(self, name):
        return [line.partition(" ")[2] for line in self._log(name)]

    def running(self, name):
        """The ids of its processes that are still there."""
        started = [line.split()[0] for line in self._log(name)]
        if WINDOWS:
            return [pid for pid in map(int, started) if _runs_on_windows(pid)]
        listing = subprocess.run(["ps", "-A", "-o", "pid=,stat="], capture_output=True, text=True).stdout
        return [int(pid) for pid, state in map(str.split, listing.splitlines()) if pid in started and state[0] != "Z"]
