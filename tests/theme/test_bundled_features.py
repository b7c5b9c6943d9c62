"""What each bundled theme is there to show."""

import re
from functools import cache

import pytest
from helpers import cells, drawing, sound

from statusline_theme import engine
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.system.environment import Environment


@cache
def theme(name):
    return sound({"extends": name})


@cache
def fields_in(scenario):
    return engine.render(scenario_named(scenario).request(), Environment()).fields.data


def rows(name, width, scenario="busy", **groups):
    """The theme's rows, with some of the scenario's fields changed."""
    fields = fields_in(scenario)
    changed = fields | {group: fields.get(group, {}) | change for group, change in groups.items()}
    return drawing(theme(name), changed, width, host=fields["host"]["name"]).plain()


LONG_NAMES = {"dir": {"name": "customer-billing-service"}, "git": {"branch": "feature/PAY-1234-retry-failed-charges"}}


@pytest.mark.parametrize("names", [{}, LONG_NAMES], ids=["short names", "long names"])
@pytest.mark.parametrize("scenario", ["busy", "nearly-full"])
def test_in_default_the_reset_outlasts_the_tokens(scenario, names):
    """A terminal of 80 columns leaves Claude Code's line 76 cells."""
    shown = {width: rows("default", width, scenario, **names)[0] for width in range(20, 181)}
    assert all(re.search(r"5h \d+% ↻2h14m", line) for width, line in shown.items() if width >= 76)
    assert all("↻2h14m" in line for line in shown.values() if "/200k" in line)
    assert "/200k" in shown[180] and "/200k" not in shown[80]


def test_without_a_quota_default_keeps_the_tokens_at_80_cells():
    fields = {group: value for group, value in fields_in("busy").items() if group != "quota"}
    assert "84k/200k" in drawing(theme("default"), fields, 80).plain()[0]


@pytest.mark.parametrize("name", ["dashboard", "hud", "quota"])
def test_other_themes_also_say_when_the_quota_resets(name):
    for width in range(76, 181):
        assert re.search("↻2h14m|resets 16:14", "".join(rows(name, width))), width


def test_accessible_says_when_the_quota_resets_beside_its_longest_warnings():
    assert "CRITICAL · 5h 78%, high, resets in 2h14m · cost $14.27" in rows("accessible", 76, "nearly-full")[-1]


def test_the_huds_diff_always_has_its_space():
    shown = [re.findall(r"\+42 ?-7", rows("hud", width)[0]) for width in range(40, 161)]
    assert {text for found in shown for text in found} == {"+42 -7"}


def five_hours(percent, hours_gone):
    window = {
        "label": "5h",
        "percent": percent,
        "pace": percent - 20 * hours_gone,
        "resets_in": 3600 * (5 - hours_gone),
    }
    return {"five_hour": window, "week": None}


@pytest.mark.parametrize(
    ("percent", "hours_gone", "shown"),
    [
        (20, 3, "5h ━━────┃──── 20% ↻2h00m"),
        (80, 2, "5h ━━━━┃━━━━── 80% ↻3h00m"),
        (50, 1, "5h ━━┃━━━───── 50% ↻4h00m"),
        (10, 0.125, "5h ┃━───────── 10% ↻4h52m"),
        (100, 4, "5h ━━━━━━━━┃━━ 100% ↻1h00m"),
    ],
)
def test_quota_marks_the_time_gone(percent, hours_gone, shown):
    assert rows("quota", 100, quota=five_hours(percent, hours_gone))[0].startswith(f"{shown}   ")


@pytest.mark.parametrize("width", [76, 100])
def test_quota_says_when_it_runs_out(width):
    assert "5h out in ~46m" in rows("quota", width, "nearly-full")[0]


def test_quota_has_no_tick_for_a_window_of_unknown_length():
    quota = {"five_hour": {"label": "5h", "percent": 30}, "week": None}
    assert rows("quota", 100, quota=quota)[0].startswith("5h ━━━─────── 30%   ")


@pytest.mark.parametrize(
    ("cache", "shown"),
    [
        ({"expires_in": 3000}, "●●●●● warm 50m"),
        ({"expires_in": 150}, "●●○○○ warm 2m"),
        ({"expires_in": 20}, "●○○○○ warm 20s"),
        ({"warm": False, "expires_in": None}, "○○○○○ cold"),
    ],
)
def test_the_caches_fuse_burns_down(cache, shown):
    assert shown in rows("cache", 140, cache=cache)[0]


@pytest.mark.parametrize(("added", "removed", "green"), [(214, 37, 4), (10, 0, 5), (0, 10, 0), (4, 6, 2)])
def test_reviews_diffstat_is_shared_between_added_and_removed(added, removed, green):
    fields = {"session": {"lines_added": added, "lines_removed": removed}}
    (line,) = drawing(theme("review"), fields, 80).encoded(False)
    assert [cell.ink for cell in cells(line) if cell.text == "■"] == [2] * green + [1] * (5 - green)


def test_each_session_flies_two_colours_of_its_own():
    def flag(session_id):
        (line,) = drawing(theme("agents"), {"session": {"id": session_id}}, 80).encoded(False)
        return tuple(cell.ink for cell in cells(line) if cell.text == "█")

    flags = {flag(f"3f1c9a52-7b0e-4d36-9a41-5c2e8d7f{number:04x}") for number in range(0, 0xFFFF, 251)}
    assert len(flags) == 30 and all(first != second for first, second in flags)
    assert len(flag("not hexadecimal")) == 2


@pytest.mark.parametrize("scenario", ["busy", "first-turn", "nearly-full", "qwen", "kimi"])
def test_the_cockpits_frame_is_whole_or_not_there(scenario):
    screens = ["".join(rows("cockpit", width, scenario, **LONG_NAMES)) for width in range(20, 121)]
    frames = {"".join(re.findall("[╭├╰]", screen)) for screen in screens}
    assert frames == ({""} if scenario in ("qwen", "kimi") else {"", "╭├╰"})


@pytest.mark.parametrize("name", ["accessible", "agents", "cockpit", "dashboard", "hud", "quiet", "tiles"])
def test_a_session_that_waits_for_you_is_named_even_at_80_columns(name):
    assert re.search("billing (waits|needs approval)", "".join(rows(name, 76, "nearly-full")))
    assert "billing" not in "".join(rows(name, 200))


@pytest.mark.parametrize(("name", "width"), [("spend", 40), ("tiles", 76), ("dashboard", 120), ("hud", 120)])
def test_todays_cost(name, width):
    assert "today $16.14" in "".join(rows(name, width))


def test_spend_charts_the_days_only_where_dollars_were_spent():
    assert "$16.14 ▁▅█" in rows("spend", 100, today={"history": [0, 5, 10]})[0]
    assert "▁" not in rows("spend", 100, today={"history": [0] * 14})[0]
    assert "▁" not in rows("spend", 200, "copilot", today={"history": [0, 5, 10]})[0]


def test_default_reads_neither_activity_nor_other_sessions():
    """Each of those makes every render slower."""
    reads = theme("default")["surfaces"]["line"]["reads"] - {"session.permission_warning", "session.planning"}
    groups = {field.partition(".")[0] for field in reads}
    assert groups - {"vars", "icons", "width"} == {"host", "model", "dir", "git", "context", "quota", "cost"}
