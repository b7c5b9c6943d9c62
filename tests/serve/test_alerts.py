"""Whose alerts sound, and when."""

import pytest
from helpers import config
from helpers.sessions import RESETS_AT, Pane
from machine import Machine


@pytest.fixture
def machine():
    config({"alert": [{"when": "context.percent >= 75", "run": ["notify"]}]})
    return Machine()


def full(session, percent=80):
    return {"session_id": session, "context_window": {"used_percentage": percent}}


def test_each_session_has_its_own_alerts(machine):
    counts = []
    for payload in (full("a"), full("b"), full("c", 10), full("a"), full("b")):
        machine.call(payload)
        counts.append(len(machine.runs))
    assert counts == [1, 2, 2, 2, 2]


def test_a_read_only_render_neither_sounds_an_alert_nor_uses_it_up(machine):
    machine.call(full("a"), "--read-only")
    assert machine.runs == []
    machine.call(full("a"))
    assert machine.runs == ["notify"]


def test_an_alert_may_read_a_source_that_the_theme_does_not():
    config({"alert": [{"when": "rest.worked >= 300", "run": ["notify"]}]})
    machine = Machine()
    for turn, expected in enumerate([[], [], ["notify"]]):
        machine.call({"session_id": "s", "cost": {"total_api_duration_ms": turn}}, after=200)
        assert machine.runs == expected


def panes_with_alert(when):
    config({"alert": [{"when": when, "run": ["notify"]}]})
    machine = Machine()
    return machine, [Pane(machine, str(number), 1001 + number) for number in range(4)]


def test_an_alert_on_the_quota_sounds_once_for_each_account(home):
    machine, panes = panes_with_alert("quota.five_hour.percent >= 80")
    for turn, percent in enumerate((70, 85, 85, 90)):
        for pane in panes:
            pane.call(turn, percent)
        Pane(machine, f"before its first reply {turn}", 2000 + turn).call(0)
    assert machine.runs == ["notify"]
    Pane(machine, "work", 3000, CLAUDE_CONFIG_DIR=str(home / "work")).call(1, 85)
    assert machine.runs == ["notify"] * 2


@pytest.mark.parametrize("between", [None, 10])
def test_it_sounds_again_in_the_next_window(between):
    machine, (one, two, *_) = panes_with_alert("quota.tightest.percent >= 80")
    one.call(1, 85)
    machine.now = RESETS_AT
    for turn, percent in enumerate([between, 85, 86]):
        two.call(turn, percent, resets_at=RESETS_AT + 18000), one.call(1, 85)
    assert machine.runs == ["notify"] * 2


def test_it_sounds_again_if_nothing_called_between_the_windows():
    machine, (one, *_) = panes_with_alert("quota.five_hour.percent >= 80")
    one.call(1, 85), one.call(2, 85, resets_at=RESETS_AT + 18000, after=20000)
    assert machine.runs == ["notify"] * 2


def test_it_sounds_again_after_the_quota_has_fallen():
    machine, (one, two, *_) = panes_with_alert("quota.five_hour.percent >= 80")
    one.call(1, 85), two.call(1, 85), two.call(2, 5), one.call(1, 85)
    assert machine.runs == ["notify"]
    one.call(2, 81)
    assert machine.runs == ["notify"] * 2


@pytest.mark.parametrize("resets_at", [RESETS_AT + 3600, None])
def test_a_session_in_another_window_does_not_make_it_sound_again(resets_at):
    machine, (one, two, *_) = panes_with_alert("quota.five_hour.percent >= 80")
    for _ in range(3):
        one.call(1, 85, resets_at=resets_at), two.call(1, 10, resets_at=resets_at and RESETS_AT)
    assert machine.runs == ["notify"]


def test_a_call_that_began_before_the_alert_sounded_does_not_undo_it():
    machine, (one, two, *_) = panes_with_alert("today.usd >= 5 and now > 0")
    one.call(0), one.call(6)
    two.call(0, after=-0.5, flags=["--now", "5"])
    one.call(6)
    assert machine.runs == ["notify"]


def test_an_alert_on_today_sounds_once_a_day_over_all_hosts():
    machine, panes = panes_with_alert("today.usd >= 5")
    panes.append(Pane(machine, host="grok"))
    for day in range(2):
        for turn in range(3):
            for pane in panes:
                pane.call(2 * day + turn)
        assert machine.runs == ["notify"] * (day + 1)
        machine.now += 86400


def test_one_that_also_reads_the_sessions_own_facts_sounds_in_each():
    machine, panes = panes_with_alert("quota.five_hour.percent >= 80 and cost.usd > 0")
    for pane in panes * 2:
        pane.call(1, 85)
    assert machine.runs == ["notify"] * 4
