"""What counts towards today's cost."""

import json
import time
from pathlib import Path

import pytest
from helpers import WINDOWS, draw, row, use_templates
from helpers.sessions import Pane, ledger_lines, spent
from machine import START, Machine

from statusline_theme.system import processes as system_processes

MIDNIGHT = START - START % 86400 + 86400


@pytest.fixture
def machine():
    use_templates("{{ today.usd | money }}")
    return Machine()


@pytest.mark.parametrize("names_process", [True, False])
def test_a_recorded_day_of_resuming_forking_and_clearing(machine, names_process):
    got, wanted = {}, {}
    for call in map(json.loads, Path(__file__).with_name("claude-day.jsonl").read_text("utf-8").splitlines()):
        machine.now = call["now"]
        machine.variables["CLAUDE_PID"] = call["process"] * names_process
        machine.call(call["payload"], "--host", "claude", after=0)
        if step := call.get("step"):
            got[step], wanted[step] = spent(machine)["usd"], call["spent"]
    assert got == pytest.approx(wanted, abs=1e-6)
    assert len(got) == 15


def test_a_call_shows_its_own_rise_and_every_other_sessions(machine):
    one, two = Pane(machine, "a", 1001), Pane(machine, "b", 1002)
    assert [one.call(5), one.call(6), two.call(0), two.call(2), one.call(6)] == [f"${n}.00" for n in (0, 1, 1, 3, 3)]


def test_it_is_recorded_while_no_theme_reads_it():
    pane = Pane(machine := Machine())
    pane.call(0), pane.call(4)
    use_templates("{{ today.usd | money }}")
    assert (pane.call(4), spent(machine)) == ("$4.00", {"usd": 4})


@pytest.mark.parametrize("flags", [["--read-only"], ["--surface", "title"], ["--surface", "subagents"]])
def test_only_a_hosts_call_of_the_line_is_recorded(machine, flags):
    pane = Pane(machine)
    pane.call(0), pane.call(4, flags=flags)
    assert spent(machine) == {}


@pytest.mark.skipif(WINDOWS, reason="needs named time zones")
def test_a_session_splits_at_local_midnight(machine, monkeypatch):
    monkeypatch.setenv("TZ", "EST5")
    time.tzset()
    machine.now = MIDNIGHT - 60
    pane = Pane(machine)
    pane.call(0), pane.call(1)
    assert pane.call(3, after=120) == "$3.00"
    assert [pane.call(3, after=5 * 3600), pane.call(7)] == ["$0.00", "$4.00"]
    assert spent(machine, 1) == {"usd": 3}


@pytest.mark.skipif(WINDOWS, reason="needs named time zones")
def test_the_history_has_fourteen_days_across_a_change_of_the_clocks(machine, monkeypatch):
    monkeypatch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
    time.tzset()
    use_templates("{{ today.history | map('int') | join(' ') }}")
    machine.now = time.mktime((2027, 3, 5, 0, 30, 0, 0, 0, -1))
    pane, total = Pane(machine), 0
    pane.call(0)
    for day in range(5, 21):
        machine.now = time.mktime((2027, 3, day, 0, 31, 0, 0, 0, -1))
        shown = pane.call(total := total + day * (day != 10))
    assert shown == "7 8 9 0 11 12 13 14 15 16 17 18 19 20"


def copilot(pane, credits, requests=0, **options):
    return pane.call(ai_used={"total_nano_aiu": credits * 1e9}, cost={"total_premium_requests": requests}, **options)


def test_units_are_never_added_together(machine):
    use_templates("{{ today.usd }}", "{{ today.credits }}", "{{ today.premium_requests }}")
    claude, other = Pane(machine), Pane(machine, "c", 1002, "copilot")
    assert copilot(other, 0) == "0.0 0.0"
    claude.call(0), claude.call(1.5)
    assert copilot(other, 20, 3) == "1.5 20.0 3"


def test_a_host_that_reports_no_cost_is_not_shown_zero(machine):
    pane = Pane(machine)
    pane.call(0)
    assert Pane(machine, host="qwen").call() == ""
    pane.call(2)
    assert Pane(machine, host="qwen").call() == "$2.00"


def test_copilots_restored_totals_are_no_rise(machine):
    first = Pane(machine, "s", 1001, "copilot")
    copilot(first, 0), copilot(first, 5, after=60)
    resumed = Pane(machine, "s", 1002, "copilot")
    copilot(resumed, 0, after=0.2)
    resumed.started = first.started
    copilot(resumed, 5, after=0.2), copilot(resumed, 6)
    assert spent(machine) == {"credits": 6}


@pytest.mark.parametrize("process", [1001, None])
def test_a_call_that_was_overtaken_doubles_nothing(machine, process):
    pane = Pane(machine, process=process)
    pane.call(0), pane.call(2, after=0.5), pane.call(1, after=-0.2), pane.call(3)
    assert spent(machine) == {"usd": 3}


@pytest.mark.parametrize(
    "lateness", [[0, 3, 0, 3, 0, 3, 0], [0, 0, 3, 3, 0, 0, 0], [3, 3, 0, 3, 0, 7, 0], [0, 9, 4, 0, 9, 4, 0]], ids=str
)
@pytest.mark.parametrize("repeats", [1, 2])
def test_calls_that_start_late_where_no_process_is_named_count_once(machine, lateness, repeats):
    pane = Pane(machine)
    for usd, seconds in enumerate(lateness):
        for late in [seconds, 0][:repeats]:
            machine.now += 10
            machine.call(pane.payload(usd), "--host", "claude", after=late)
    assert spent(machine) == {"usd": 6}


def test_a_late_call_as_a_new_session_starts_counts_once(machine):
    pane = Pane(machine)
    pane.call(0, after=0.1)
    for usd, late in [(0, 3), (1, 0), (2, 3), (3, 0)]:
        machine.now += 0.2
        machine.call(pane.payload(usd), "--host", "claude", after=late)
    assert spent(machine) == {"usd": 3}


def test_a_second_terminal_that_opens_seconds_after_the_first_is_no_late_call(machine):
    one = Pane(machine, lasted=600)
    one.call(5, after=0.1)
    machine.now += 4
    two = Pane(machine, lasted=600)
    two.call(5, after=0.2)
    one.call(6, after=10), two.call(6), one.call(7), two.call(8)
    assert spent(machine) == {"usd": 5}


def test_a_session_without_a_duration_that_comes_back_lower_after_a_crash_counts_on(machine, processes, monkeypatch):
    pane = Pane(machine, host="antigravity")
    for totals in ([0, 5], [2, 3]):
        number = processes.start()
        monkeypatch.setattr(system_processes, "caller", lambda *_, n=number: system_processes.with_id(str(n)))
        for usd in totals:
            pane.call(cost={"total_usd": usd, "total_duration_ms": None})
        processes.end(number)
    assert spent(machine) == {"usd": 6}


def test_a_total_that_falls_in_a_running_process_counts_on_from_there(machine):
    pane = Pane(machine, process=1001)
    pane.call(0), pane.call(5), pane.call(2), pane.call(3)
    assert spent(machine) == {"usd": 6}


def test_a_resumed_session_without_a_process_gets_its_baseline_before_it_rises(machine):
    first = Pane(machine)
    first.call(0), first.call(2)
    machine.now += 600
    again = Pane(machine, lasted=2)
    again.call(2), again.call(3)
    assert spent(machine) == {"usd": 3}


def test_coming_back_to_a_session_that_went_on_elsewhere(machine, processes):
    here, elsewhere = processes.start(), processes.start()
    first = Pane(machine, "s", here)
    first.call(0), first.call(1), Pane(machine, "cleared", here).call(0)
    second = Pane(machine, "s", elsewhere, lasted=2)
    second.call(1), second.call(3, after=60)
    machine.now += 30
    back = Pane(machine, "s", here, lasted=63)
    back.call(3), back.call(4)
    assert spent(machine) == {"usd": 4}


def test_two_terminals_that_cannot_be_told_apart_double_nothing(machine):
    pane = Pane(machine, host="antigravity")
    for usd in (1, 5, 1, 5, 1, 6, 1, 6):
        pane.call(cost={"total_usd": usd, "total_duration_ms": None})
    assert spent(machine) == {"usd": 5}


def test_a_host_that_sends_no_cost_before_its_first_reply(machine):
    new, resumed = Pane(machine, "new"), Pane(machine, "resumed")
    new.call(), new.call(2)
    resumed.call(context_window={"used_percentage": 9}), resumed.call(40)
    assert spent(machine) == {"usd": 2}


def test_groks_timer_repeats_an_old_duration(machine):
    pane = Pane(machine, host="grok")
    for turn, usd in enumerate([None, *range(1, 9)]):
        payload = pane.payload(usd)
        for number in range(turn % 4 + 2):
            machine.call(payload | {"session_name": str(number // 3)}, "--host", "grok", after=7 if number else turn)
    assert spent(machine) == {"usd": 8}
    assert len(ledger_lines()) == 1 + 8


def test_groks_first_reply_counts_once_though_its_record_was_not_saved(machine, monkeypatch):
    pane = Pane(machine, host="grok")
    pane.call()
    monkeypatch.setattr(machine.live, "save", lambda *_: False)
    pane.call(2), pane.call(2)
    assert spent(machine) == {"usd": 2}


@pytest.mark.parametrize("first", [0, None])
def test_groks_cost_starts_again_on_resume(machine, first):
    pane = Pane(machine, host="grok")
    pane.call(first), pane.call(2, after=60)
    machine.now += 600
    resumed = Pane(machine, host="grok")
    resumed.call(first, context_window={"used_percentage": 9}, cost={"total_api_duration_ms": 0})
    resumed.call(0.5), resumed.call(3)
    assert spent(machine) == {"usd": 5}


def test_one_session_in_two_terminals_of_grok(machine, monkeypatch):
    one, two = Pane(machine, host="grok"), Pane(machine, host="grok", lasted=-5)
    for pane, usd in [(one, 0), (one, 5), (two, 0), (two, 1), (one, 5), (one, 6), (two, 1), (two, 3)]:
        monkeypatch.setattr(system_processes, "caller", lambda _, pane=pane: ("", 1, str(id(pane))))
        monkeypatch.setattr(system_processes, "is_running_here", lambda *_: True)
        pane.call(usd, after=10)
    assert spent(machine) == {"usd": 9}


@pytest.mark.parametrize("process", [1001, None])
@pytest.mark.parametrize("duration_steps_too", [True, False])
def test_a_clock_that_steps_back_loses_and_doubles_nothing(machine, process, duration_steps_too):
    pane = Pane(machine, process=process, lasted=7200)
    pane.call(0), pane.call(1)
    for step, usd in ((-3600, 2), (5, 3)):
        pane.started += min(step, 0) * (not duration_steps_too)
        pane.call(usd, after=step)
    assert spent(machine) == {"usd": 3}


@pytest.mark.parametrize(
    ("fields", "width", "shown"),
    [
        ({"today": {"usd": 18.5}, "cost": {"usd": 1}}, 80, "today $18.50"),
        ({"today": {"usd": 0}, "cost": {"usd": 0}}, 80, "today $0.00"),
        ({"today": {"usd": 2, "credits": 41.5, "premium_requests": 0}}, 80, "today $2.00, 41.50 credits"),
        ({"today": {"usd": 2, "credits": 41.4, "premium_requests": 0}}, 14, "today 41 cr"),
        ({"today": {"credits": 0, "premium_requests": 1}}, 80, "today 1 request"),
        ({"today": {"credits": 0, "premium_requests": 0}}, 80, "today 0.00 credits"),
        ({"cost": {"usd": 1}}, 80, ""),
    ],
)
def test_the_stock_segment(fields, width, shown):
    assert draw(row("today"), fields, width) == shown
