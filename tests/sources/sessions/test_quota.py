"""Every session of an account shows the same quota."""

import json

import pytest
from helpers import NOW, cli, config, use_templates
from helpers.sessions import RESETS_AT, Pane
from machine import Machine


@pytest.fixture
def machine():
    use_templates("{{ quota.five_hour.percent | pct }}")
    return Machine()


@pytest.fixture
def idle(machine):
    pane = Pane(machine, "idle", 1001)
    pane.call(1, 20)
    return pane


@pytest.fixture
def busy(machine, idle):
    pane = Pane(machine, "busy", 1002)
    pane.call(1, 30), pane.call(2, 64)
    return pane


def test_an_idle_session_shows_the_busy_ones_reading(idle, busy):
    assert [idle.call(1, 20), busy.call(2, 64)] == ["64%", "64%"]


def test_a_lower_reading_that_comes_with_a_reply_stays_though_another_repeats_the_old_one(idle, busy):
    assert [idle.call(2, 5), busy.call(2, 64), busy.call(2, 64, vim={"mode": "INSERT"})] == ["5%"] * 3
    assert [busy.call(3, 6), idle.call(2, 5)] == ["6%", "6%"]


def test_an_edit_is_no_reply(idle, busy):
    assert idle.call(1, 20, cost={"total_lines_added": 4}) == "64%"


def test_nor_is_a_rewind(idle, busy):
    assert idle.call(1, 20, context_window={"current_usage": {"input_tokens": 5}}) == "64%"


def test_clear_does_not_bring_back_a_reading_from_before_a_reset(machine, processes):
    one, two = Pane(machine, "a", processes.start()), Pane(machine, "b", processes.start())
    two.call(1, 90), one.call(0, 90), one.call(2, 5)
    assert [Pane(machine, "cleared", **two.variables).call(0, 90), one.call(2, 5)] == ["5%", "5%"]


def test_a_new_sessions_first_reading_counts_only_if_it_is_higher(machine, idle, busy):
    assert Pane(machine, "resumed", 1003).call(9, 10) == "64%"
    Pane(machine, "new", 1004).call(0, 70)
    assert busy.call(2, 64) == "70%"


def test_no_session_borrows_a_window_that_it_was_not_sent(machine, idle, busy):
    assert Pane(machine, "new", 1003).call(0) == ""
    assert idle.call(1, 20, resets_at=RESETS_AT + 3600) == "20%"
    assert idle.call(1, 20, resets_at=RESETS_AT + 60) == "64%"
    busy.call(3, 64, resets_at=None)
    assert idle.call(1, 20, resets_at=None) == "20%"
    busy.call(4, 65, resets_at=None)
    assert idle.call(1, 20, resets_at=None) == "20%"


def test_one_session_in_two_terminals_that_name_no_process_does_not_swing(machine):
    ahead, behind = Pane(machine), Pane(machine)
    behind.call(1, 20), ahead.call(2, 64)
    assert [behind.call(1, 20), ahead.call(2, 64), behind.call(1, 20)] == ["64%"] * 3


def test_each_profile_has_its_own(machine, busy, home):
    assert Pane(machine, "work", 1003, CLAUDE_CONFIG_DIR=str(home / "work")).call(1, 20) == "20%"
    assert Pane(machine, "usual", 1004, CLAUDE_CONFIG_DIR=f"{home}/.claude/").call(1, 20) == "64%"


def test_all_that_follows_from_the_percent_follows_the_newest(idle, busy):
    figures = ("remaining", "pace | round", "label")
    use_templates(*[f"{{{{ quota.tightest.{name} }}}}" for name in figures], "{{ quota.all[0].percent }}")
    limits = {
        "five_hour": {"used_percentage": 20, "resets_at": RESETS_AT},
        "seven_day": {"used_percentage": 40, "resets_at": RESETS_AT},
    }
    assert idle.call(1, rate_limits=limits) == "36 14.0 5h 64"


def test_antigravity_shares_each_bucket_by_itself(machine):
    def shown(session, model, gemini, others):
        left = {"gemini-5h": gemini, "3p-5h": others}
        quota = {
            name: {"remaining_fraction": n, "reset_in_seconds": RESETS_AT - machine.now} for name, n in left.items()
        }
        return machine.call({"conversation_id": session, "model": {"id": model}, "quota": quota})

    shown("a", "gemini", 0.5, 0.9)
    assert [shown("b", "gemini", 0.8, 0.95), shown("c", "claude", 0.8, 0.95)] == ["50%", "10%"]


@pytest.mark.parametrize(("sent", "shown"), [(20, 64), (80, 80)])
def test_inspect_shows_what_the_line_would(machine, busy, sent, shown):
    done = cli("inspect", "--json", f"--now={NOW}", stdin=Pane(machine, "unseen").payload(1, sent))
    assert json.loads(done.stdout)["quota"]["five_hour"]["percent"] == shown


def in_account(pane, five_hour, week, week_ends_in):
    limits = {
        "five_hour": {"used_percentage": five_hour, "resets_at": RESETS_AT},
        "seven_day": {"used_percentage": week, "resets_at": RESETS_AT + week_ends_in},
    }
    return pane.call(1, rate_limits=limits)


def test_two_accounts_in_one_folder_do_not_share_five_hours_that_end_together(machine):
    first, second, third = (Pane(machine, name, 1001 + number) for number, name in enumerate("abc"))
    shown = [in_account(second, 10, 5, 200_000), in_account(first, 80, 70, 400_000), in_account(second, 10, 5, 200_000)]
    assert shown == ["10%", "80%", "10%"]
    in_account(third, 15, 6, 200_000)
    assert [in_account(second, 10, 5, 200_000), in_account(first, 80, 70, 400_000)] == ["15%", "80%"]


def test_a_window_that_is_still_unused_does_not_tell_accounts_apart(machine):
    in_account(Pane(machine, "busy", 1001), 64, 0, 400_000)
    assert in_account(Pane(machine, "idle", 1002), 20, 0, 200_000) == "64%"


def test_each_account_in_one_folder_sounds_an_alert_once():
    config({"alert": [{"when": "quota.five_hour.percent >= 80", "run": ["notify"]}]})
    machine = Machine()
    full, empty = Pane(machine, "a", 1001), Pane(machine, "b", 1002)
    for _ in range(3):
        in_account(full, 85, 70, 400_000), in_account(empty, 10, 5, 200_000)
    assert machine.runs == ["notify"]
    in_account(empty, 81, 9, 200_000)
    assert machine.runs == ["notify"] * 2
