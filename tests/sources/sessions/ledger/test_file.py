"""The ledger is the user's data: it survives whatever happens to a render, and stays bounded."""

import errno
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import ROOT, cli, eventually, needs_posix_files, render, use_templates, write
from helpers.sessions import LEDGER, Pane, ledger_lines, spent
from machine import START, Machine

from statusline_theme.sources.sessions.ledger import runs, upkeep
from statusline_theme.sources.sessions.ledger.file import LOCK, Ledger, day_of
from statusline_theme.sources.sessions.ledger.upkeep import compact_ledger, days_in
from statusline_theme.system.environment import Environment

DAY = 86400


@pytest.fixture
def machine():
    use_templates("{{ today.usd | money }}")
    return Machine()


@pytest.fixture
def ledger():
    return Path(LEDGER).expanduser()


# Fifty sessions, each in a process of its own, that start together and rise by a cent twenty times.
CROWD = """
import json, os
from statusline_theme.serve.call import answer_call
from statusline_theme.system.environment import Environment

gate, opener = os.pipe()
for number in range(50):
    if not os.fork():
        os.close(opener), os.read(gate, 1)
        environment = Environment().with_variables({"CLAUDE_PID": str(os.getpid())})
        for cents in [0, 0, *range(1, 21), 20]:  # with a refresh each end, in case a busy machine cuts a call short
            sent = json.dumps({"session_id": str(number), "cost": {"total_cost_usd": cents / 100}}).encode()
            answer_call(["--now", "%d"], sent, environment, "one-off")
        os._exit(0)
os.close(opener)
assert not any(os.wait()[1] for _ in range(50))
"""


@needs_posix_files
def test_fifty_sessions_at_once(machine):
    render({})
    subprocess.run([sys.executable, "-c", CROWD % START], check=True, capture_output=True)
    eventually(lambda: spent(machine) == {"usd": 10}, 20)


@pytest.mark.parametrize("written", [0, 1, 30, 70, -1, None])
def test_a_render_killed_in_mid_write_loses_and_doubles_nothing(machine, monkeypatch, written):
    def die(descriptor, data):
        os.write(descriptor, data[:written])
        raise KeyboardInterrupt

    one, two = Pane(machine, "a", 1001), Pane(machine, "b", 1002)
    one.call(0), two.call(0), one.call(1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(runs.files, "write_all", die)
        one.call(3)
    two.call(10)
    assert [one.call(3), one.call(4)] == ["$13.00", "$14.00"]


def fill_the_disk(patch):
    """A file cannot grow, though what it has can be written over."""
    write_bytes = os.write

    def within_its_size(descriptor, data):
        if descriptor > 2 and os.lseek(descriptor, 0, 1) + len(data) > os.fstat(descriptor).st_size:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(descriptor, data)

    patch.setattr(os, "write", within_its_size)


def test_on_a_full_disk_there_is_room_for_a_while_and_then_the_rest_is_made_up_for(machine, monkeypatch):
    old = Pane(machine, "old", 1001)
    old.call(0)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        new = Pane(machine, "new", 1002)
        assert [new.call(0), new.call(2), old.call(1)] == ["$0.00", "$2.00", "$3.00"]
        shown = [old.call(usd) for usd in range(2, 300)]
        assert shown[100] == "$104.00"
        assert shown[-1] == "", "a total that is known to be too low"
    assert old.call(299) == "$301.00"


@contextmanager
def lock_held_elsewhere():
    holder = "from statusline_theme.system.lock import Lock; from statusline_theme.system.environment import *; "
    holder += f"Lock(Environment().state, {LOCK}).acquire(); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", holder], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield
        process.kill()


def test_a_lock_that_is_held_leaves_the_rise_to_the_background(machine):
    render({"session_id": "s", "cost": {"total_cost_usd": 0}})
    with lock_held_elsewhere():
        assert render({"session_id": "s", "cost": {"total_cost_usd": 2}}) == "$0.00"
        assert spent(machine) == {}
    eventually(lambda: spent(machine) == {"usd": 2}, 20)


def test_it_keeps_thirteen_months_and_stays_small(machine, ledger):
    pane = Pane(machine)
    for day in range(420):
        pane.call(day, after=DAY)
    days = days_in(Ledger(machine))
    assert (len(days), max(days), min(days)) == (397, day_of(machine.now), day_of(machine.now, 396))
    for usd in range(420, 800):
        pane.call(usd)
    assert (spent(machine), len(days_in(Ledger(machine)))) == ({"usd": 381}, 397)
    assert ledger.stat().st_size < 110_000
    assert min(line["shares_of"] for line in ledger_lines() if "shares_of" in line) == min(days)


def test_old_runs_go_and_the_newest_stay(machine):
    lines = [{"format": 1}, *[{"run": f"r{number % 1500}", "first": 1, "totals": {}} for number in range(1600)]]
    write(LEDGER, "\n".join(map(json.dumps, lines)))
    assert compact_ledger(machine)
    assert [line["run"] for line in ledger_lines()[1:]] == [f"r{number % 1500}" for number in range(600, 1600)]


def test_a_day_with_the_clock_years_ahead_wipes_nothing_out(machine):
    pane = Pane(machine, process=1001)
    for usd, after in enumerate([0, DAY, DAY, DAY, 3000 * DAY, -3000 * DAY]):
        pane.call(usd, after=after)
    assert [spent(machine, before) for before in (2, 1, 0)] == [{"usd": 1}, {"usd": 1}, {"usd": 2}]


def test_it_holds_the_projects_name_but_no_path_title_or_id(machine, ledger):
    pane = Pane(machine, "secret-id", folder="secret-folder/code/shop", CLAUDE_CONFIG_DIR="/secret-profile")
    for usd in (0, 1):
        pane.call(usd, session_name="secret prompt")
    assert spent(machine) == {"usd": 1}
    assert b'/code/shop"' in ledger.read_bytes()
    assert b"secret" not in ledger.read_bytes()
    assert os.name == "nt" or ledger.stat().st_mode & 0o777 == 0o600


@needs_posix_files
def test_a_link_in_its_place_is_named_and_stops_nothing_else(machine, ledger, home):
    pane = Pane(machine)
    pane.call(0), pane.call(1), ledger.symlink_to(ledger.rename(home / "synced"))
    assert pane.call(5) == ""
    assert "ledger.jsonl is a link" in cli("doctor", status=1).stdout


def test_a_later_format_is_left_alone(machine, ledger):
    content = f'{{"format":3}}\n{{"day":"{day_of(START)}","spent":{{"claude":{{"usd":5}}}}}}'
    write(LEDGER, content)
    pane = Pane(machine)
    assert [pane.call(0), pane.call(1), ledger.read_text("utf-8")] == ["", "", content]
    assert "takes a newer statusline-theme" in cli("spending", "--clear", "--yes", status=1).stderr
    assert "no cost is recorded" in cli("doctor", status=1).stdout
    assert ledger.read_text("utf-8") == content


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.rstrip().replace(b":", b": ") + b"\n",
        lambda data: data.replace(b"\n", b"\n\x00\xff\n", 3),
    ],
)
def test_a_ledger_of_format_1_opens_whole(machine, ledger, saved):
    ledger.parent.mkdir(parents=True)
    shutil.copy(ROOT / "tests/fixtures/ledger-1.jsonl", ledger)
    ledger.write_bytes(saved(ledger.read_bytes()))
    pane = Pane(machine, "s", 1001)
    assert [pane.call(4.5, after=60), pane.call(5)] == ["$1.50", "$2.00"]
    assert compact_ledger(Environment())
    assert days_in(Ledger(machine)) == {
        day_of(START, 1): {"claude": {"usd": 3}, "copilot": {"credits": 12.5, "premium_requests": 2}},
        day_of(START): {"claude": {"usd": 2}},
    }


def test_tidying_waits_for_whoever_is_adding(machine, ledger, monkeypatch):
    Pane(machine).call(0)
    before = ledger.stat().st_ino
    monkeypatch.setattr(upkeep, "_LOCK_SECONDS", 0.05)
    with lock_held_elsewhere():
        assert (compact_ledger(machine), ledger.stat().st_ino) == (False, before)
    assert compact_ledger(machine)
