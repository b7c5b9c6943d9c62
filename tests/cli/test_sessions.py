"""`sessions` and `spending`."""

import json
import time

import pytest
from helpers import cli, install
from helpers.sessions import Pane, spent
from machine import Machine

from statusline_theme.sources.sessions.ledger.file import day_of


@pytest.fixture
def machine():
    machine = Machine()
    machine.now = time.time()
    return machine


def credits(amount):
    return {"ai_used": {"total_nano_aiu": amount * 1e9}, "cost": {"total_premium_requests": 0}}


def test_the_table_has_those_that_wait_first_and_today_under_it(machine, processes, home):
    assert cli("sessions").stdout == "No session is live.\n\nNo cost has been recorded today.\n"
    waiting = Pane(machine, "a", processes.start(), folder="[red]billing\x1b[2J", CLAUDE_CONFIG_DIR=str(home / "work"))
    busy = Pane(machine, "b", processes.start(), "copilot")
    waiting.call(1, after=0), waiting.call(3.5, after=0, context_window={"used_percentage": 41.5})
    waiting.set_status("waiting", waitingFor="permission prompt")
    busy.call(after=0, **credits(0)), busy.call(after=0.1, **credits(12))
    heading, first, second, _, today = [" ".join(row.split()) for row in cli("sessions").stdout.splitlines()]
    assert heading == "Host Folder State Context Cost"
    assert first.startswith("Claude Code (work) [red]billing[2J needs approval") and first.endswith("s 42% $3.50")
    assert (second, today) == ("Copilot CLI orbit unknown 12.00 credits", "Today: $2.50, 12.00 credits")
    listed = json.loads(cli("sessions", "--json").stdout)
    assert [(each["host"], each.get("needs_approval")) for each in listed] == [("claude", True), ("copilot", None)]


@pytest.mark.parametrize(
    ("status", "cell", "keys"),
    [("waiting", "waiting for an answer, ", ("waiting", "answer")), ("shell", "idle", ("idle", None))],
)
def test_a_question_and_a_background_shell(machine, processes, status, cell, keys):
    pane = Pane(machine, "a", processes.start())
    pane.call(after=0)
    pane.set_status(status, waitingFor="input needed")
    assert cell in cli("sessions").stdout
    (listed,) = json.loads(cli("sessions", "--json").stdout)
    assert (listed["state"], listed.get("waiting_for")) == keys


@pytest.fixture
def week(machine):
    machine.now -= 3 * 86400
    claude, grok, copilot = Pane(machine, "a", 1001), Pane(machine, host="grok"), Pane(machine, "c", 1002, "copilot")
    claude.call(0, after=0), grok.call(0, after=0), copilot.call(after=0, **credits(0))
    claude.call(10, after=0), claude.call(25, after=2 * 86400), grok.call(5, after=0)
    copilot.call(after=86400, **credits(7))
    return claude


def test_spending_is_by_day_and_host_with_each_unit_by_itself(machine, week):
    days = [day_of(machine.now, before) for before in (3, 2, 1, 0)]
    dollars, ai_credits, _ = cli("spending", env={"COLUMNS": "40"}).stdout.split("\n\n")
    assert dollars.splitlines() == [
        "Dollars",
        f"{days[0]}  $10.00  {'█' * 10}",
        f"{days[1]}       -",
        f"{days[2]}  $20.00  {'█' * 15}{'▒' * 5}",
        f"{days[3]}       -",
        "Total       $30.00",
        "            $25.00  █ Claude Code",
        "             $5.00  ▒ Grok Build",
    ]
    assert "Total       7.00 credits" in ai_credits
    assert json.loads(cli("spending", "--json", "--days", 2).stdout) == [
        {"day": days[2], "host": "claude", "usd": 15},
        {"day": days[2], "host": "grok", "usd": 5},
        {"day": days[3], "host": "copilot", "credits": 7},
    ]


def test_clearing_asks_and_open_sessions_count_on(machine, week):
    assert "pass --yes" in cli("spending", "--clear", status=1).stderr
    assert spent(machine) == {"credits": 7}
    cli("spending", "--clear", "--yes")
    assert cli("spending").stdout.startswith("No cost has been recorded yet.")
    week.call(26, after=0)
    assert spent(machine) == {"usd": 1}


def test_uninstall_keeps_the_ledger_alone_and_says_where(machine, week, home):
    install()
    ledger = home / ".local/state/statusline-theme/ledger.jsonl"
    assert "ledger" not in cli("uninstall", "--dry-run").stdout.replace(str(home), "")
    assert ledger.name in cli("uninstall", "--yes").stdout
    assert [*ledger.parent.iterdir()] == [ledger]
    assert spent(machine) == {"credits": 7}
