"""Programs that never answer do not hold up the line."""

import os
import signal
import statistics
import time
from contextlib import suppress

from helpers import config, render, row, user_theme


def test_the_line_stays_quick_and_right_while_everything_hangs(repo, programs):
    for name in ("git", "gh", "slow"):
        programs.add(name, "exec sleep 10")
    config({"allow": {"gh": True}, "command": {"slow": {"run": ["slow"]}}})
    user_theme("default", row("git", "changes", "pr", "rest", "runway", "{{ command.slow }}"))
    seconds = []
    try:
        for number in range(100):
            started = time.monotonic()
            assert render(repo.payload(number)) == "main?"
            seconds.append(time.monotonic() - started)
            assert number % 10 or all(len(programs.running(name)) <= 1 for name in ("git", "gh", "slow"))
        assert statistics.median(seconds) < 1
        assert all(1 <= len(programs.calls(name)) <= 3 + sum(seconds) // 10 for name in ("git", "gh", "slow"))
    finally:
        for pid in [pid for name in ("git", "gh", "slow") for pid in programs.running(name)]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)
