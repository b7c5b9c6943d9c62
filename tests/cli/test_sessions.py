"""`sessions` and `spending`."""

import json
import re
import time

import pytest
from helpers import cli, install
from helpers.sessions import Pane, spent
from machine import Machine
from rich.text import Text

from statusline_theme.sources.sessions.ledger.file import day_of


@pytest.fixture
def machine():
    machine = Machine()
    machine.now = time.time()
    return machine


def credits(amount):
    return {"ai_used": {"total_nano_aiu": amount * 1e9}, "cost": {"total_premium_requests": 0}}


def table(**env):
    return [" ".join(row.split()) for row in cli("sessions", env=env).stdout.splitlines()]


def test_the_table_has_those_that_wait_first_and_today_under_it(machine, processes, home):
    assert cli("sessions").stdout == "No session is live.\n\nNo cost has been recorded today.\n"
    waiting = Pane(machine, "a", processes.start(), folder="[red]billing\x1b[2J", CLAUDE_CONFIG_DIR=str(home / "work"))
    busy = Pane(machine, "b", processes.start(), "copilot")
    waiting.call(1, after=0), waiting.call(3.5, after=0, context_window={"used_percentage": 41.5})
    waiting.set_status("waiting", waitingFor="permission prompt")
    busy.call(after=0, **credits(0)), busy.call(after=0.1, **credits(12))
    heading, first, second, _, today = table()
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
def three(machine, processes, repo):
    """Three sessions in one repository. Return the ids of their processes."""
    ids = [processes.start() for _ in range(3)]
    for number, name in enumerate(["refund bug", "a name that goes on for rather long", None]):
        pane = Pane(machine, f"s{number}", ids[number], TMUX_PANE=f"%{number}", TMUX="/socket,7,0")
        more = {"model": {"display_name": "Opus 4.6"}, "context_window": {"used_percentage": 40}}
        pane.call(1, after=-1, cwd=str(repo.path), session_name=name, **more)
        pane.set_status("idle" if number else "waiting", waitingFor="permission prompt")
    return ids


def test_sessions_in_one_repository_are_told_apart(three, repo):
    repo.git("switch", "-c", "changed-since")
    heading, first, _, third, *_ = table()
    assert heading == "Host Folder Name Branch Model Pane State Context Cost"
    assert first.startswith("Claude Code repo refund bug changed-since Opus 4.6 %0 needs approval")
    assert third == "Claude Code repo changed-since Opus 4.6 %2 idle 40% $1.00"
    listed = json.loads(cli("sessions", "--json").stdout)
    keys = ("id", "pid", "pane", "branch", "model", "label")
    assert [listed[2][key] for key in keys] == ["s2", three[2], "%2", "changed-since", "Opus 4.6", "pane 2"]


@pytest.mark.parametrize(
    ("columns", "titles"),
    [
        (100, "Host Folder Name Branch Model Pane State Context Cost"),
        (80, "Folder Name Branch Model Pane State Cost"),
        (50, "Folder Name Pane State"),
    ],
)
def test_a_narrow_table_keeps_what_tells_sessions_apart(three, columns, titles):
    env = {"COLUMNS": str(columns), "FORCE_COLOR": "1", "TERM": "xterm"}
    rows = Text.from_ansi(cli("sessions", env=env).stdout).plain.splitlines()
    assert rows[0].split() == titles.split()
    assert max(map(len, rows)) <= columns
    assert re.search("refund bug .*%0 +needs approval, [0-9]", rows[1])


def test_the_process_is_shown_where_nothing_else_differs(machine, processes):
    ids = [processes.start(), processes.start()]
    for number in ids:
        Pane(machine, str(number), number).call(after=-1)
    assert table()[:3] == ["Host Folder PID State", *[f"Claude Code orbit {number} unknown" for number in ids]]


def test_each_account_has_its_quota_once_with_the_newest_reading_and_the_forecast(machine, processes, home):
    half_gone = machine.now + 9030
    Pane(machine, "newest", processes.start()).call(1, 80, resets_at=half_gone, after=-9)
    Pane(machine, "behind", processes.start()).call(1, 20, resets_at=half_gone, after=3)
    Pane(machine, "other account", processes.start()).call(1, 5, resets_at=half_gone + 3600, after=-5)
    work = Pane(machine, "work", processes.start(), CLAUDE_CONFIG_DIR=str(home / "work"))
    work.call(1, 30, resets_at=half_gone, after=-1)
    assert table()[6:-2] == [
        "Claude Code 5h 80% used out in ~37m, resets in 2h30m",
        "Claude Code 5h 5% used resets in 3h30m",
        "Claude Code (work) 5h 30% used resets in 2h30m",
    ]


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


@pytest.fixture
def projects(machine):
    for folder, model, usd in [("shop", "Opus", 6), ("[red]\x1b店", "Haiku", 3), ("shop", None, 1)]:
        pane = Pane(machine, str(usd), 1000 + usd, folder=folder)
        pane.call(0, after=0), pane.call(usd, after=0, model={"display_name": model})


def test_spending_by_project_has_bars_and_a_total(machine, projects):
    assert cli("spending", "--by", "project", env={"COLUMNS": "31"}).stdout.splitlines()[:4] == [
        f"Dollars by project since {day_of(machine.now)}",
        f"shop      $7.00  {'█' * 14}",
        f"[red]店   $3.00  {'█' * 6}",
        "Total    $10.00",
    ]


def test_spending_by_model_says_how_it_is_counted(projects):
    shown = cli("spending", "--by", "model").stdout
    assert [row.split()[:2] for row in shown.splitlines()[1:5]] == [
        ["Opus", "$6.00"],
        ["Haiku", "$3.00"],
        ["unknown", "$1.00"],
        ["Total", "$10.00"],
    ]
    assert "counts for the model that it had then" in shown


def test_each_grouping_has_its_key_and_the_units_in_json(machine, week):
    def rows(grouping):
        return json.loads(cli("spending", "--json", "--days", 2, "--by", grouping).stdout)

    assert rows("day") == [{"day": day_of(machine.now, 1), "usd": 20}, {"day": day_of(machine.now), "credits": 7}]
    assert rows("host") == [
        {"host": "claude", "usd": 15},
        {"host": "grok", "usd": 5},
        {"host": "copilot", "credits": 7},
    ]
    assert rows("project") == [{"project": "orbit", "usd": 20, "credits": 7}]
    assert rows("model") == [{"model": "unknown", "usd": 20, "credits": 7}]
    by_host = cli("spending", "--by", "host").stdout
    assert re.search(r"Claude Code +\$25.00.*AI credits by host.*Copilot CLI +7.00 credits", by_host, re.S)
    assert "project" in cli("spending", "--by", "projects", status=1).stderr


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
