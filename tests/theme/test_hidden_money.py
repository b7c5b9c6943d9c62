"""`hide = ["cost"]` is what someone writes before sharing their screen."""

import re

import pytest
from helpers import cli, compiled, draw, render, sample, sound, user_theme

from statusline_theme import engine, hosts
from statusline_theme.customize.export import exported
from statusline_theme.preview.scenarios import played_session, scenarios
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES
from statusline_theme.theme.money import without_money

NAMES = [name for name in THEMES.bundled_names() if name != "base"]
# The bars are the chart of two weeks' spending.
MONEY = re.compile(r"\$|credit|\d cr\b|\d req|premium|today|[▁▂▃▄▅▆▇█]{10}[▁▂▃▄▅▆▇]")
FIELDS = {
    "model": {"name": "Opus", "short": "Opus"},
    "cost": {"usd": 1.5},
    "today": {"usd": 16.25},
    "quota": {"spend": {"label": "spend", "percent": 18, "used_usd": 92, "limit_usd": 500}},
}


def everything_shown(theme):
    """Its text in every scenario, on every surface of the scenario's host."""
    moments = [moment for host in hosts.names() for moment in played_session(host)[-2:]]
    rows = []
    for scenario in [*scenarios().values(), *moments]:
        for surface in scenario.host.slots:
            for width in (0, 50, 130):
                request = scenario.request(theme, width, surface=surface)
                rows += engine.render(request, Environment()).drawing().plain()
    return "\n".join(rows)


@pytest.mark.parametrize("name", NAMES)
def test_no_bundled_theme_shows_money(name):
    assert MONEY.findall(everything_shown(sound({"extends": name, "hide": ["cost"]}))) == []


def test_the_scenarios_do_hold_every_kind_of_money():
    found = set(MONEY.findall(everything_shown(sound({"extends": "spend"}))))
    assert found > {"$", "credit", "premium", "today"}
    assert any("▁" in text for text in found)


def test_a_subagents_cost_is_hidden_too():
    task = {"name": "Explore", "usd": 1}
    kept = without_money({"task": task, "agents": {"all": [task]}})
    assert [kept["task"], *kept["agents"]["all"]] == [{"name": "Explore"}] * 2


def test_a_spending_limit_keeps_its_percentage():
    assert "spend 18%" in draw({"extends": "tiles", "hide": ["cost"]}, FIELDS, 200)


def test_it_holds_after_the_rows_were_rearranged():
    theme = {"extends": "dashboard", "hide": ["cost"], "line": {"2": {"right": ["today", "lines"]}}}
    assert "$" not in draw(theme, FIELDS, 200)


def test_it_holds_in_an_exported_theme():
    theme = compiled({"extends": "spend", "hide": ["cost"]}).valid_theme
    assert MONEY.findall(everything_shown(sound(exported(Environment(), theme, {})))) == []


@pytest.mark.parametrize(("entry", "shown"), [("today", "today $16.25"), ("{{ cost.usd | money(1) }}", "$1.5")])
def test_what_you_put_in_place_of_the_cost_shows(entry, shown):
    theme = {"extends": "default", "hide": ["cost"], "line": {"1": {"right": ["...", entry]}}}
    assert draw(theme, FIELDS, 200).endswith(shown)


@pytest.mark.parametrize(
    ("text", "shows_money"),
    [
        ('extends = "dashboard"\nhide = ["cost"]\nlook = "wrong"', False),
        ('extends = "dashboard"\nhide = ["cost"', False),
        ('extends = "dashboard"\n# hide = ["cost"]\nlook = "wrong"', True),
    ],
)
def test_the_line_that_stands_in_for_a_broken_theme_hides_it_too(text, shows_money):
    user_theme("mine", text)
    line = render(sample("claude"), "--theme=mine", "--width=200")
    assert "mine.toml" in line
    assert ("$1.84" in line) == shows_money


def test_explain_says_why_todays_total_is_gone():
    user_theme("default", {"extends": "tiles", "hide": ["cost"]})
    assert "`hide` has cost, which hides all money" in cli("explain", "--scenario", "busy").stdout
