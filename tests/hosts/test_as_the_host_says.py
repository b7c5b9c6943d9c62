"""Payloads and surroundings in which the line once said something else than the host would."""

import sys

import pytest
from helpers import cells, check_fields, cli, draw, fields_of, sample, use_templates

from statusline_theme import hosts
from statusline_theme.system.environment import Environment


@pytest.mark.parametrize("name", ["cache", "cockpit", "dense", "tiles"])
def test_a_provider_without_caching_has_no_cache_figures(name):
    cache = {"caching_observed": False, "warm": False, "hit_ratio": 0, "misses": 0, "requests": 4}
    fields = fields_of(sample("claude", prompt_cache=cache, cost={}, rate_limits={}))
    assert "cache" not in fields
    line = draw({"extends": name}, fields, 200)
    assert "0%" not in line and "cold" not in line


def test_a_cache_that_has_expired_is_still_cold():
    cache = {"caching_observed": True, "warm": False, "hit_ratio": 0}
    check_fields(sample("claude", prompt_cache=cache), cache__warm=False, cache__hit_percent=0)


@pytest.mark.parametrize(
    ("label", "summary", "name", "effort"),
    [
        ("GPT-5.6 Sol 272K Medium", "272K Medium", "GPT-5.6 Sol", "medium"),
        ("GPT-5.6 Sol 272K Extra High", "272K Extra High", "GPT-5.6 Sol", "xhigh"),
        ("GPT-5.6 Sol 1M Extra High Fast", "(1M, Extra High, Fast)", "GPT-5.6 Sol", "xhigh"),
        ("GPT-5.6 Sol", "Extra High", "GPT-5.6 Sol", "xhigh"),
        ("Kimi K3 Max", "Max", "Kimi K3", "max"),
        ("GPT-5.1 Codex Max High", "High", "GPT-5.1 Codex Max", "high"),
        ("Claude 4 Opus (Thinking)", "(Thinking) High", "Claude 4 Opus", "high"),
        ("Composer 2 Turbo", "Turbo", "Composer 2 Turbo", None),
        ("Max", "Max", "Max", "max"),
    ],
)
def test_cursors_parameters_are_not_said_twice(label, summary, name, effort):
    payload = sample("cursor", model={"display_name": label, "param_summary": summary})
    check_fields(payload, model__name=name, model__effort=effort, model__label=label)


def test_cursors_default_line():
    model = {"display_name": "GPT-5.6 Sol 272K Medium", "param_summary": "272K Medium", "max_mode": True}
    fields = fields_of(sample("cursor", model=model, autorun=False))
    assert draw({"extends": "default"}, fields).startswith("GPT-5.6 Sol medium · orbit")
    assert fields["model"]["max_mode"] is True


@pytest.mark.parametrize("label", ["gpt-5 (Extra High)", "gpt-5 · extra-high"])
def test_extra_high_in_another_hosts_label(label):
    check_fields({"model": {"display_name": label}}, "copilot", model__name="gpt-5", model__effort="xhigh")


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_cursor_follows_the_xdg_folder_on_every_system(platform, home, monkeypatch):
    environment = Environment().with_variables({"XDG_CONFIG_HOME": f"{home}/xdg"})
    monkeypatch.setattr(sys, "platform", platform)
    assert hosts.named("cursor").settings_file(environment) == f"{home}/xdg/cursor/cli-config.json"


NORD_BLUE, NEAREST_OF_256 = (136, 192, 208), 110


@pytest.mark.parametrize(
    ("words", "variables", "ink"),
    [
        (["--host=claude"], {}, NEAREST_OF_256),
        (["--host=claude", "--color=truecolor"], {}, NEAREST_OF_256),
        (["--host=claude"], {"TMUX": ""}, NORD_BLUE),
        (["--host=claude"], {"CLAUDE_CODE_TMUX_TRUECOLOR": "1"}, NORD_BLUE),
        (["--host=claude"], {"NO_COLOR": "1"}, None),
        (["--host=kimi"], {}, NORD_BLUE),
    ],
)
def test_claude_code_in_tmux_gets_colours_that_it_passes_on(words, variables, ink):
    use_templates("{{ 'a' | style('#88c0d0') }}")
    in_tmux = {"COLORTERM": "truecolor", "TMUX": "socket,1,0"}
    assert cells(cli("render", *words, stdin={}, env=in_tmux | variables).stdout.strip())[0].ink == ink


def test_tmuxs_own_bar_keeps_true_colour():
    use_templates("{{ 'a' | style('#88c0d0') }}")
    assert "#88c0d0" in cli("render", "--host=claude", "--format=tmux", stdin={}, env={"TMUX": "socket,1,0"}).stdout
