"""Several sessions on one machine, each calling its line as its host would."""

import json
import subprocess
import sys
from pathlib import Path

from machine import START

from helpers.files import write
from statusline_theme import hosts
from statusline_theme.sources.sessions.ledger.file import Ledger, day_of, sum_over_hosts

LEDGER = "~/.local/state/statusline-theme/ledger.jsonl"
RESETS_AT = START + 9000


class Pane:
    """One run of a host. `process` is the id that the host names, and `lasted` the duration that it restores."""

    def __init__(self, machine, session="s", process=None, host="claude", lasted=0, folder="orbit", **variables):
        self.machine, self.host, self.folder = machine, hosts.named(host), folder
        self.session, self.started = session, machine.now - lasted
        self.variables = variables | ({self.host.process_variable: str(process)} if process else {})
        self.more = {}

    def payload(self, usd=None, quota=None, resets_at=RESETS_AT, **more):
        cost = {"total_duration_ms": (self.machine.now - self.started) * 1000, "total_cost_usd": usd}
        window = {"five_hour": {"used_percentage": quota, "resets_at": resets_at}}
        sent = {"session_id": self.session, "cwd": f"/nowhere/{self.folder}", "cost": cost, "rate_limits": window}
        if self.host.name == "kimi":
            sent["sessionId"] = self.session
        return sent | self.more | more | {"cost": cost | more.get("cost", {})}

    def call(self, usd=None, quota=None, *, after=1, flags=(), **more):
        self.machine.now += after
        theirs = self.machine.with_variables(self.variables)
        return theirs.call(self.payload(usd, quota, **more), "--host", self.host.name, *flags, after=0)

    def set_status(self, status, **more):
        """As Claude Code does."""
        path = self.host.state_file(self.machine.with_variables(self.variables))
        write(path, {"sessionId": self.session, "status": status, **more})
        return path


class Processes:
    """Stand-ins for hosts, which do nothing until they are ended."""

    def __init__(self):
        self._started = {}

    def start(self):
        process = subprocess.Popen([sys.executable, "-I", "-S", "-c", "input()"], stdin=subprocess.PIPE)
        self._started[process.pid] = process
        return process.pid

    def end(self, *numbers):
        for number in numbers or [*self._started]:
            with self._started.pop(number) as process:
                process.kill()


def spent(machine, days_before=0):
    return sum_over_hosts(Ledger(machine).spent_on(day_of(machine.now, days_before)))


def ledger_lines():
    return [json.loads(line) for line in Path(LEDGER).expanduser().read_text(encoding="utf-8").splitlines()]
