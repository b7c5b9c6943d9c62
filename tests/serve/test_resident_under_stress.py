"""Thousands of calls, several at once, while calls are cancelled and the resident is killed and stopped."""

import json
import os
import random
import shutil
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from helpers import install, installed_command, needs_sh, use_templates
from helpers.residents import resident_folders, residents

# STRESS_CALLS=12000 makes a longer run.
CALLS = int(os.environ.get("STRESS_CALLS", "1500"))
AT_ONCE = 3
HANG_SECONDS = 30


def call(words, number, cancel_after=None):
    """Return what it printed, or None if it was cancelled. Each payload has its own name and length."""
    payload = {"session_id": "s", "session_name": f"call {number}", "padding": "x" * (number * 37 % 9000)}
    pipe = subprocess.PIPE
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, process_group=0) as process:
        try:
            return process.communicate(json.dumps(payload).encode(), cancel_after or HANG_SECONDS)[0].decode()
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM if number % 2 else signal.SIGKILL)
            return None if cancel_after else "a hang"


@needs_sh
@pytest.mark.parametrize("shell", ["dash", "bash", "busybox", "the Python client"])
def test_no_call_hangs_or_gets_a_wrong_row(shell):
    host = "cursor" if " " in shell else "claude"
    program = shutil.which("sh" if " " in shell else shell) or pytest.skip(f"{shell} is not installed")
    use_templates("{{ session.name }}")
    install(host=host)
    words = [program, *["sh"] * (shell == "busybox"), "-c", f"{installed_command(host)} --color none"]
    chance = random.Random(shell)
    events = chance.choices(["call", "cancel", "stop", "kill"], [900, 80, 14, 6], k=CALLS // (4 if " " in shell else 1))
    delays = [chance.uniform(0.0005, 0.008) for _ in events]
    done = threading.Event()
    signalled = set()

    def play(number):
        if events[number] in ("stop", "kill"):
            time.sleep(delays[number])
            for resident in residents():
                with suppress(psutil.Error):
                    resident.send_signal(signal.SIGSTOP if events[number] == "stop" else signal.SIGKILL)
                    signalled.add(resident.pid)
        output = call(words, number, delays[number] if events[number] == "cancel" else None)
        return None if output in (None, f"call {number}\n") else (number, output)

    def refresh():
        """A call that is waiting when the resident stops goes on at the host's next call."""
        while not done.wait(1):
            call(words, -1)

    with ThreadPoolExecutor(AT_ONCE + 1) as pool:
        pool.submit(refresh)
        wrong = [outcome for outcome in pool.map(play, range(len(events))) if outcome]
        done.set()
    assert wrong == []
    assert len(signalled) > 1
    assert len(resident_folders()) == 1
