"""The residents that a test has started, and a stand-in for a host that calls the installed command."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from helpers.commands import eventually, installed_command
from helpers.marks import WINDOWS
from statusline_theme.serve import records
from statusline_theme.system.environment import Environment

RUNTIME_VARIABLE = "TEMP" if WINDOWS else "XDG_RUNTIME_DIR"
SHELL_ROUTE = "python" if WINDOWS else "shell"
# For each line of JSON that it reads, it runs a command, and writes what that printed as a line of JSON.
_HOST = """
import json, os, subprocess, sys
for line in sys.stdin:
    words, payload, variables = json.loads(line)
    done = subprocess.run(
        words, shell=isinstance(words, str), input=payload.encode(), stdout=subprocess.PIPE, timeout=60,
        env=os.environ | {"CLAUDE_PID": str(os.getpid())} | variables,
    )
    print(json.dumps(done.stdout.decode()), flush=True)
"""


def runtime_folder():
    return Path(os.environ[RUNTIME_VARIABLE])


def resident_folders():
    return sorted(runtime_folder().glob("statusline-theme-*-*"))


def _gate_ids(folder):
    """A resident that is ending removes its folder at any moment."""
    with suppress(FileNotFoundError):
        return [int(gate.suffix[1:]) for gate in folder.glob("gate.*")]
    return []


def residents():
    """The processes that work in a resident's folder or, on Windows, in the one above it."""
    places = [runtime_folder()] if WINDOWS else resident_folders()
    ids = psutil.pids() if WINDOWS else [number for place in places for number in _gate_ids(place)]
    found = []
    for number in set(ids):
        with suppress(psutil.Error):
            if Path((process := psutil.Process(number)).cwd()) in places:
                found.append(process)
    return found


def the_resident():
    (resident,) = eventually(residents)
    return resident


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def end_residents():
    for resident in residents():
        with suppress(psutil.Error):
            resident.kill()


def last_route(host="claude"):
    return records.last_display(Environment(), host)["route"]


class StandInHost:
    """A process of its own, so that it can end. `name` only makes its command line differ from another's."""

    def __init__(self, name="host"):
        python = getattr(sys, "_base_executable", sys.executable)
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([python, "-I", "-c", _HOST, name], stdin=pipe, stdout=pipe, encoding="utf-8")

    def run(self, command, payload, **variables):
        """A string is a line for the system's shell."""
        text = payload if isinstance(payload, str) else json.dumps(payload)
        print(json.dumps([command, text, variables]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def call(self, payload, host="claude", flags="", **variables):
        line = f"{installed_command(host)} --color none {flags}"
        return self.run(line, payload, **variables).removesuffix("\n")

    def end(self):
        with self.process:
            self.process.kill()


def named(name):
    return {"session_id": "s", "session_name": name}


def warm_up(host, name="claude", route=SHELL_ROUTE):
    eventually(lambda: host.call(named("warm"), name) == "warm" and last_route(name) == route, 30)


def assert_all_is_gone(resident):
    eventually(lambda: has_ended(resident) and not resident_folders(), 20)
