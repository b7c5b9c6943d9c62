"""When a quota will run out."""

import pytest
from helpers import row, use_templates, user_theme
from helpers.sessions import Pane
from machine import START, Machine

HOUR = 3600


@pytest.fixture
def machine():
    use_templates("{{ quota.forecast.label }} {{ quota.forecast.runs_out_in | duration }}")
    return Machine()


@pytest.mark.parametrize(
    ("percent", "hours_gone", "shown"),
    [(50, 1, "5h 1h00m"), (80, 2, "5h 30m"), (24, 1, ""), (10, 3, ""), (30, 0.2, ""), (100, 2, ""), (0, 2, "")],
)
def test_a_window_that_is_well_ahead_of_an_even_pace_runs_out(machine, percent, hours_gone, shown):
    assert Pane(machine).call(1, percent, resets_at=START + (5 - hours_gone) * HOUR, after=0) == shown


def test_the_forecast_is_the_window_that_runs_out_first(machine):
    five_hour = {"used_percentage": 50, "resets_at": START + 4 * HOUR}
    week = {"used_percentage": 99, "resets_at": START + 118.5 * HOUR}
    assert Pane(machine).call(1, after=0, rate_limits={"five_hour": five_hour, "seven_day": week}) == "7d 30m"


def test_an_idle_session_forecasts_from_the_accounts_newest_reading(machine):
    idle, busy = Pane(machine, "idle", 1001), Pane(machine, "busy", 1002)
    assert idle.call(1, 10, resets_at=START + 3 * HOUR, after=0) == ""
    busy.call(1, 80, resets_at=START + 3 * HOUR, after=0)
    assert idle.call(1, 10, resets_at=START + 3 * HOUR, after=0) == "5h 30m"


@pytest.mark.parametrize(
    ("percent", "width", "shown"),
    [(50, 80, "5h out in ~1h00m, 7d out in ~30m"), (50, 20, "7d out in ~30m"), (10, 80, "7d out in ~30m")],
)
def test_the_stock_segment(percent, width, shown):
    user_theme("default", row("forecast"))
    five_hour = {"used_percentage": percent, "resets_at": START + 4 * HOUR}
    week = {"used_percentage": 99, "resets_at": START + 118.5 * HOUR}
    limits = {"five_hour": five_hour, "seven_day": week}
    assert Pane(Machine()).call(1, after=0, flags=["--width", str(width)], rate_limits=limits) == shown
