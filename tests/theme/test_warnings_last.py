"""What no bundled theme may drop: a host's warning about permissions, and a context in danger."""

import re
from functools import cache

import pytest
from helpers import cells, compiled, draw, drawing, errors, fields_of, row, sample, sound

from statusline_theme import engine, hosts
from statusline_theme.drawing import LOOKS
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES

NAMES = [name for name in THEMES.bundled_names() if name != "base"]
WIDTHS = (*range(20, 64, 5), 72, 100, 140, None)
PERMISSIVE = [
    ("kimi", {"permissionMode": "auto"}, "Never Ask"),
    ("kimi", {"permissionMode": "auto", "planMode": True}, "Never Ask"),
    ("kimi", {"permissionMode": "yolo"}, "Ask When Needed"),
    ("cursor", {"autorun": True}, "Auto-run"),
    ("copilot", {"allow_all_enabled": True}, "Allow All"),
    ("antigravity", {"cycle_mode": "auto"}, "Auto mode"),
]
each_theme = pytest.mark.parametrize("name", NAMES)


@cache
def theme(name):
    return sound({"extends": name})


@cache
def nearly_full(host):
    return engine.render(scenario_named("nearly-full", host).request(), Environment()).fields.data


def text_of(data, fields, width, host):
    return "\n".join(drawing(data, fields, width, host=host).plain())


@each_theme
@pytest.mark.parametrize("look", LOOKS)
def test_a_permission_warning_shows_once_at_any_width(name, look):
    for host, changes, warning in PERMISSIVE:
        fields = nearly_full(host) | {"session": fields_of(sample(host, **changes))["session"]}
        for width in WIDTHS:
            text = text_of(theme(name) | {"look": look}, fields, width, host)
            assert text.lower().count(warning.lower()) == 1, (host, width, text)


@each_theme
def test_a_permission_warning_is_not_drawn_as_calm(name):
    data = theme(name) | {"look": "plain"}
    data["colors"] = data["colors"] | {"warn": (200, 120, 0)}
    (line,) = drawing(data, fields_of(sample("kimi", permissionMode="auto")), 120, host="kimi").encoded(False)
    screen = cells(line)
    start = "".join(cell.text or " " for cell in screen).lower().index("never ask")
    assert screen[start].ink == (200, 120, 0)


@each_theme
def test_plan_mode_shows_where_our_row_replaces_the_hosts_badge(name):
    fields = fields_of(sample("kimi", permissionMode="manual", planMode=True))
    assert "plan" in text_of(theme(name), fields, 120, "kimi").lower()


@pytest.mark.parametrize(
    ("host", "changes"),
    [("kimi", {"permissionMode": "manual"}), ("cursor", {"autorun": False}), ("copilot", {"allow_all_enabled": False})],
)
def test_a_host_that_asks_first_has_no_warning(host, changes):
    assert draw(row("permissions"), fields_of(sample(host, **changes))) == ""


@each_theme
@pytest.mark.parametrize("look", LOOKS)
def test_a_context_in_danger_shows_at_any_width(name, look):
    for host in hosts.names():
        fields = nearly_full(host)
        assert fields["context"]["percent"] >= 85
        # `retro` gives the free tokens where it has the room.
        figure = rf"{round(fields['context']['percent'])}%|K FREE"
        for width in WIDTHS:
            text = text_of(theme(name) | {"look": look}, fields, width, host)
            assert re.search(figure, text), (host, width, text)


@pytest.mark.parametrize("name", ["default", "powerline", "hud", "cockpit", "sentence", "retro", "dense"])
def test_a_quota_in_danger_outlasts_the_folder_and_the_branch(name):
    fields = engine.render(scenario_named("quota-exhausted", "claude").request(), Environment()).fields.data
    for width in WIDTHS[1:]:
        assert re.search(r"(?i)5h", text_of(theme(name), fields, width, "claude")), width


@pytest.mark.parametrize("name", ["agents", "quiet", "vim"])
def test_a_context_in_danger_does_not_push_out_a_wait_for_approval(name):
    fields = nearly_full("claude") | {"session": {"needs_approval": True}}
    assert "approv" in text_of(theme(name), fields, 16, "claude").lower()


def test_a_subagents_context_in_danger_outlasts_its_label():
    task = {"id": "a", "name": "general-purpose", "label": "Review the whole parser", "percent": 91, "tokens": 182000}
    (line,) = drawing(theme("default"), {"agents": {"all": [task]}}, 34, surface="subagents").plain()
    assert "91%" in line


def urgent_row(condition):
    return row(high={"text": ["important", "imp"], "priority": 90}, low={"text": ["trouble", "!"], "urgent": condition})


@pytest.mark.parametrize(
    ("condition", "width", "shown"),
    [("1 > 2", 5, "imp"), ("2 > 1", 5, "!"), ("2 > 1", 13, "important · !")],
)
def test_an_urgent_segment_is_kept_first_and_lengthened_in_its_turn(condition, width, shown):
    assert draw(urgent_row(condition), width=width) == shown


def test_a_child_can_take_the_urgency_or_the_value_away():
    fields = {"model": {"name": "Opus 4.6", "short": "Opus 4.6"}, "context": {"percent": 91}}
    assert draw(row("model", "context"), fields, 10) == "████░ 91%"
    assert draw(row("model", "context", context={"urgent": False}), fields, 10) == "Opus 4.6"
    assert errors(row("context", context={"value": False, "thresholds": False, "text": "x"})) == []


def test_a_line_with_only_the_warning_left_counts_as_blank():
    assert compiled({"extends": "minimal", "hide": ["model", "dir", "context"]}).valid_theme.is_blank
