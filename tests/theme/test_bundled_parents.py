"""A theme that extends a bundled one of version 0.1.0 still compiles, and means what it did."""

import tomllib
from functools import cache

import pytest
from helpers import ROOT, cells, compiled, draw, drawing, sound

from statusline_theme import engine
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.system.environment import Environment

RELEASED = tomllib.loads((ROOT / "tests/fixtures/format-1/bundled-themes.toml").read_text(encoding="utf-8"))
each_parent = pytest.mark.parametrize("name", RELEASED["theme"])


@cache
def busy():
    return engine.render(scenario_named("busy").request(), Environment()).fields.data


def names_in(entries):
    return [name for entry in entries for name in (entry if isinstance(entry, list) else [entry])]


@each_parent
def test_its_rows_hold_what_they_held(name):
    """A new row would merge with the child's, and a stock segment that the child adds itself would show twice."""
    before, now = RELEASED["theme"][name]["line"], compiled({"extends": name}).valid_theme.tree.plain()["line"]
    assert now.keys() == before.keys()
    for number, row in before.items():
        for side, released in row.items():
            entries = names_in(now[number].get(side, []))
            assert [entry for entry in entries if entry in released or entry in RELEASED["stock"]] == released


@each_parent
def test_its_names_stand_for_the_same(name):
    """A child's thresholds move the parent's steps only if it names no other."""
    before, now = RELEASED["theme"][name], compiled({"extends": name}).valid_theme.tree.plain()
    for table in ("vars", "colors"):
        assert now.get(table, {}).keys() >= set(before.get(table, []))
    for segment, measures in before.get("measures", {}).items():
        assert [now["segment"][segment]["value"], *sorted(now["segment"][segment].get("thresholds", {}))] == measures


@pytest.mark.parametrize("name", ["spend", "dashboard", "tiles", "agents", "quiet"])
@pytest.mark.parametrize("segment", ["today", "others"])
def test_a_childs_own_segment_of_a_newer_name_shows_once(name, segment):
    child = {"extends": name, "line": {"1": {"left": [segment, "..."]}}, "segment": {segment: {"text": "mine"}}}
    assert [draw(child, busy(), width).count("mine") for width in (100, 200)] == [1, 1]


@pytest.mark.parametrize("name", ["default", "dashboard"])
def test_the_variables_still_shape_the_context_bar(name):
    theme = {"extends": name, "vars": {"bar_width": 7, "bar_style": "dots"}}
    assert " ●●●○○○○ 42% 84k/200k" in draw(theme, busy(), 160)


@pytest.mark.parametrize(
    ("name", "segment", "figure"),
    [
        ("dashboard", "context", "42%"),
        ("dashboard", "five_hour", "34%"),
        ("cockpit", "windows", "34%"),
        ("quota", "windows", "34%"),
        ("cache", "hits", "93%"),
        ("review", "pr", "#128"),
        ("spend", "cost", "$1.84"),
        ("agents", "who", "Fix the parser"),
    ],
)
def test_a_childs_style_still_colours_the_figure(name, segment, figure):
    child = sound({"extends": name, "segment": {segment: {"style": "#123456", "thresholds": False, "rules": False}}})
    screen = [cell for line in drawing(child, busy(), 200).encoded(False) for cell in cells(line)]
    start = "".join(cell.text or " " for cell in screen).index(figure)
    assert {cell.ink for cell in screen[start : start + len(figure)]} == {(0x12, 0x34, 0x56)}
