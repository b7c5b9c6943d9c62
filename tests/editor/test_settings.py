"""A segment's settings."""

import pytest
from helpers import row, user_theme
from textual import events


@pytest.fixture
def editing(open_editor):
    """The editor on a theme of one segment."""

    def editing(segment, **own):
        user_theme("mine", row(segment, **own))
        return open_editor("mine")

    return editing


def test_colour_background_and_emphasis_each_keep_the_others(editing):
    screen = editing("model").press("c").type("#ff8800").press("enter b").type("surface").press("enter")
    screen.press("f").type("italic").press("enter f").type("bold").press("enter")
    assert screen.theme["segment"] == {"model": {"style": "italic #ff8800 on surface"}}


def test_the_inherited_value_leaves_the_file(editing):
    screen = editing("model", model={"style": "bold red", "priority": 5}).press("c").type("accent").press("enter")
    assert screen.theme["segment"] == {"model": {"priority": 5}}
    assert "segment" not in screen.setting("Reset").theme


def test_the_colour_of_a_gauge_is_that_of_its_lowest_threshold(editing):
    screen = editing("context").press("c").type("warn")
    assert "another threshold already has the colour warn" in screen.text
    screen.press("ctrl+u").type("blue").press("enter")
    assert screen.theme["segment"]["context"] == {"thresholds": {"blue": 0, "warn": 60, "danger": 85}}


def test_thresholds_are_moved_refused_and_removed(editing):
    screen = editing("context").press("t 8 5")
    assert "are both 85" in screen.press("enter").text
    assert "type a number" in screen.type("x").text
    screen.press("ctrl+u").type("70%").press("up enter down d")
    assert screen.theme["segment"]["context"] == {"thresholds": {"warn": 75, "danger": False}}


def test_a_segment_without_thresholds_gets_them_on_its_number(editing):
    screen = editing("cost").press("t enter a enter").type("1.5").press("enter")
    assert screen.theme["segment"]["cost"] == {"value": "cost.usd", "thresholds": {"warn": 1.5}}


def test_a_new_number_keeps_the_thresholds_that_applied(editing):
    screen = editing("context", context={"thresholds": {"warn": 50}}).setting("Number").press("ctrl+u")
    screen.type("context.remaining").press("enter")
    assert screen.theme["segment"]["context"]["thresholds"] == {"ok": 0, "warn": 50, "danger": 85}


def test_an_icon_is_chosen_pasted_or_taken_away(editing):
    screen = editing("model").press("i").type("star").press("enter")
    assert screen.line == ["✻ Opus 4.6"]
    assert screen.press("i").send(events.Paste("λ")).press("enter").line == ["λ Opus 4.6"]
    assert screen.press("i").type("none").press("enter").theme["segment"] == {"model": {"icon": False}}


def test_priority_decides_what_is_dropped(open_editor):
    user_theme("mine", row("model", "session"))
    screen = open_editor("mine").press("- " * 7)
    assert screen.line == ["Opus 4.6"]
    assert screen.press("p 1 enter").line[0].startswith("Fix the")


def test_when_it_shows_adds_to_a_stock_condition(editing):
    screen = editing("agents").press("w").type("not on claude").press("enter")
    assert screen.theme["segment"]["agents"] == {"when": "(agents.running) and (host.name != 'claude')"}
    assert "Hidden: it shows only when" in screen.text
    assert "segment" not in screen.press("w").type("usual").press("enter").theme


def test_every_offered_condition_compiles(editing):
    screen = editing("context").press("w")
    assert len(items := screen.editor.page.menu.items) > 8
    assert [screen.press("down").editor.page.error for _ in items] == [""] * len(items)


def test_a_template_is_completed_and_its_errors_show_as_it_is_typed(editing):
    screen = editing("a", a="x").press("e enter ctrl+u").type("{{ week.perc")
    assert "quota.week.percent" in screen.text
    screen.press("tab").type(" | pc")
    assert "A percentage" in screen.row_with("│  pct")
    assert "unknown filter 'pcx'; did you mean 'pct'?" in screen.type("x }}").press("enter").text
    assert screen.theme["segment"]["a"] == {"text": "x"}
    screen.press("left left left backspace enter")
    assert screen.line == ["27%"]
    assert "It gives  27%" in screen.text
    assert screen.press("enter").theme["segment"]["a"] == {"text": "{{ quota.week.percent | pct }}"}


@pytest.mark.parametrize("typed", ["con", "{{ model.name }} con", "{{ 'con", "{{ model.name i", "{{ model.name"])
def test_nothing_is_offered_where_no_name_belongs(editing, typed):
    assert not editing("a", a="x").press("e enter ctrl+u").type(typed).editor.page.menu.items


def test_forms_are_added_reordered_and_removed(editing):
    screen = editing("a", a="long").press("e a ctrl+u").type("s").press("enter down shift+up")
    assert screen.theme["segment"]["a"] == {"text": ["s", "long"]}
    assert "one form at least" in screen.press("d d").text
    assert screen.line == ["long"]


def test_a_template_in_a_row_becomes_a_segment_only_when_it_needs_keys(editing):
    screen = editing("{{ dir.name }}").press("e enter").type("!").press("enter escape")
    assert screen.theme["line"]["1"]["left"] == ["{{ dir.name }}!"]
    screen.press("p 7 enter")
    assert screen.theme["line"]["1"]["left"] == ["dir_name"]
    assert screen.theme["segment"] == {"dir_name": {"text": "{{ dir.name }}!", "priority": 7}}


def test_a_rule_and_the_bars_constants(editing):
    screen = editing("context").setting("Bar width").press("4 enter").setting("Bar style").type("dots").press("enter")
    assert screen.line[0].startswith("●●○○ 42%")
    screen.setting("Rules").press("a").type("git.dirty").press("enter").type("danger").press("enter")
    assert screen.theme["segment"]["context"] == {"rules": [{"when": "git.dirty", "style": "danger"}]}
