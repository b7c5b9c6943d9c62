"""A process that draws line after line reuses unchanged segments, and gives the same bytes as one that does not."""

import os
import time

import pytest
from helpers import ROOT, config, needs_posix_processes, row, use_templates, user_theme
from machine import Machine

from statusline_theme import engine
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.theme import evaluate

THEMES = sorted(path.stem for path in (ROOT / "themes").glob("*.toml") if path.stem != "base")


@pytest.mark.parametrize("theme", THEMES)
def test_every_bundled_theme_is_drawn_as_from_nothing(environment, theme):
    def rows(scenario, width, live):
        options = {"host": scenario.host, "now": scenario.now, "scenario": scenario.name, "width": width, "live": live}
        request = engine.Request(scenario.payload, choices={"theme": theme}, **options)
        return engine.render(request, environment).rows()

    series = [(scenario, width) for width in (50, 140, 80) for scenario in scenarios().values()]
    series += [(scenarios()["busy"], width) for width in (200, 30, 200)]
    assert [rows(*call, live=True) for call in series] == [rows(*call, live=False) for call in series]


def test_only_a_changed_segment_is_evaluated_again(monkeypatch):
    use_templates("{{ raw.a }}", "{{ raw.b.c }}")
    machine = Machine()
    assert machine.call({"a": 1, "b": {"c": 2}}) == "1 2"
    evaluated = []
    render_template = evaluate.render_template
    monkeypatch.setattr(evaluate, "render_template", lambda *given: evaluated.append(1) or render_template(*given))
    assert machine.call({"a": 1, "b": {"c": 3}}) == "1 3"
    assert len(evaluated) == 1


def test_equal_values_that_print_differently_are_told_apart():
    use_templates("{{ raw.a }}")
    machine = Machine()
    assert [machine.call({"a": value}) for value in (1, 1.0, True)] == ["1", "1.0", "True"]


def test_a_link_follows_the_repository():
    use_templates("{{ 'a' | link(raw.address) }}")
    machine = Machine()

    def is_linked(site):
        payload = {"address": "https://a.example/x", "workspace": {"repo": {"host": site, "owner": "o", "name": "n"}}}
        return "https://a.example/x" in machine.call(payload, color="256")

    assert [is_linked(site) for site in ("a.example", "b.example")] == [True, False]


def test_a_change_of_the_ambiguous_width_counts():
    use_templates("{{ '±±±±' }}")
    machine = Machine()
    assert machine.call({}, "--width", "4") == "±±±±"
    config({"ambiguous_width": 2})
    assert machine.call({}, "--width", "4") != "±±±±"


@needs_posix_processes
def test_a_change_of_the_time_zone_counts():
    use_templates("{{ 3600 | clock('%H') }}")
    machine = Machine()
    assert machine.call({}) == "01"
    os.environ["TZ"] = "EAST-2"
    time.tzset()
    assert machine.call({}) == "03"


def test_a_form_that_asks_for_too_much_is_reported_each_time():
    user_theme("default", row(a=["far too long for this row" * 9, "{{ 'x' * raw.times }}"]))
    machine = Machine()
    assert ["larger than" in machine.call({"times": 10**6}, "--width", "200") for _ in range(2)] == [True, True]
