"""Colours and attributes, cell by cell."""

import pytest
from helpers import cells, painted, row, runs
from helpers.screen import BLUE, BOLD, GREEN, RED, UNDERLINE, YELLOW


def test_styles_layer_from_segment_to_span():
    theme = row(a={"text": "a{{ 'b' | style('not bold underline red') }}", "style": "bold ok"}, b="c")
    assert runs(painted(theme), "ink", "attributes") == [
        ("a", GREEN, {BOLD}),
        ("b", RED, {UNDERLINE}),
        (" · c", None, set()),
    ]


@pytest.mark.parametrize(
    ("depth", "ink"), [("truecolor", (255, 136, 0)), ("256", 208), ("16", RED), ("colorless", None)]
)
def test_colour_depth(depth, ink):
    line = painted(row(a={"text": "a", "style": "bold #FF8800"}), color=depth)
    assert runs(line, "ink", "attributes") == [("a", ink, {BOLD})]


@pytest.mark.parametrize(("percent", "ink"), [(0, GREEN), (59.4, GREEN), (59.5, YELLOW), (84.4, YELLOW), (130, RED)])
def test_thresholds_compare_the_figure_that_is_shown(percent, ink):
    assert {cell.ink for cell in cells(painted(row("context"), {"context": {"percent": percent}}))} == {ink}


def test_other_values_are_not_rounded():
    theme = row(a={"value": "cost.usd", "text": "{{ level }}", "thresholds": {"ok": 0, "danger": 1}})
    assert runs(painted(theme, {"cost": {"usd": 0.9}}), "ink") == [("ok", GREEN)]


def test_the_first_true_rule_goes_on_top():
    rules = [{"when": "false", "style": "red"}, {"when": "value", "style": "blue"}, {"when": "true", "style": "red"}]
    theme = row(a={"value": "1", "text": "a", "style": "bold", "thresholds": {"ok": 0}, "rules": rules})
    assert runs(painted(theme), "ink", "attributes") == [("a", BLUE, {BOLD})]


def test_a_style_survives_text_filters():
    theme = row("{{ ('ab' | style('red') ~ 'cdef') | upper | shorten(4) | pad(5, 'right') }}")
    assert runs(painted(theme), "ink") == [(" ", None), ("AB", RED), ("C…", None)]


def test_a_gradient_ramps_between_its_stops():
    line = painted(row("{{ 'abc' | gradient('#000000', '#c86400') }}"))
    assert [cell.ink for cell in cells(line)] == [(0, 0, 0), (100, 50, 0), (200, 100, 0)]


@pytest.mark.parametrize(
    "template",
    [
        "'x' | style('orange' ~ 1)",
        "'x' | style(words=raw.color)",
        "'x' | gradient(raw.color, raw.color)",
        "['x'] | map('style', 'bold orange1') | first",
        "['x'] | map(raw.filter, 'orange1') | first",
    ],
)
def test_a_colours_name_works_wherever_it_comes_from(template):
    line = painted(row(f"{{{{ {template} }}}}"), {"raw": {"color": "orange1", "filter": "style"}}, color="256")
    assert runs(line, "ink") == [("x", 214)]


def test_in_the_plain_look_lost_text_is_lifted_but_caps_and_fills_are_not():
    text = "a{{ '▐' | style('panel') }}{{ 'b' | style('panel on #000000') }}{{ 'c' | style('reverse') }}"
    theme = row(a={"text": text, "style": "panel"}) | {"colors": {"background": "#101010", "panel": "#202020"}}
    assert runs(painted(theme), "ink") == [("a", (132, 132, 132)), ("▐bc", (32, 32, 32))]


@pytest.mark.parametrize("style", ["ok", "#202020", "rgb(32,32,32)"])
def test_a_role_or_a_literal_is_never_lifted(style):
    theme = row(a={"text": "a", "style": style}) | {"colors": {"background": "#101010", "ok": "#202020"}}
    assert runs(painted(theme), "ink") == [("a", (32, 32, 32))]
