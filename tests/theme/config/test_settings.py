"""The user's config, and what a line says when it is wrong."""

import pytest
from helpers import cells, cli, config, needs_posix_files, render, row, use_templates, user_theme, write

PAYLOAD = {"model": {"display_name": "Opus"}, "cwd": "/nowhere/项目"}
LINE = "Opus · 项目"


@pytest.mark.parametrize(
    ("env", "settings", "ink"),
    [
        ({}, {}, 208),
        ({"COLORTERM": "truecolor"}, {}, (255, 136, 0)),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, {}, None),
        ({"NO_COLOR": ""}, {}, 208),
        ({"COLORTERM": "truecolor"}, {"color": 256}, 208),
    ],
)
def test_colour_depth(env, settings, ink):
    use_templates("{{ 'a' | style('#ff8800') }}")
    config(settings)
    assert cells(cli("render", stdin={}, env=env).stdout.strip())[0].ink == ink


def test_links_can_be_turned_off():
    use_templates("{{ 'a' | link('https://example.com/') }}")
    assert "example.com" in cli("render", stdin={}).stdout
    config({"links": False})
    assert cli("render", stdin={}).stdout == "a\n"


def test_flags_beat_the_hosts_table_which_beats_the_config():
    for name in ("one", "two", "three"):
        user_theme(name, row(a=name))
    config({"theme": "one", "host": {"copilot": {"theme": "two"}}})
    assert render({}) == "one"
    assert render({}, "--host", "copilot") == "two"
    assert render({}, "--host", "copilot", "--theme", "three") == "three"


def test_reserve_and_ambiguous_width():
    user_theme("default", {"line": {"1": {"right": ["{{ '█' }}"]}}})
    config({"reserve": 20, "ambiguous_width": 2})
    assert render({}, env={"COLUMNS": "30"}) == "    █"


def test_nothing_is_loaded_from_the_project_folder(home):
    for name in ("default.toml", "config.toml", "themes/default.toml", "x/statusline-theme/config.toml"):
        write(home / name, "broken")
    assert render(PAYLOAD | {"cwd": str(home)}, env={"XDG_CONFIG_HOME": "x"}) == "Opus · home"


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("look = plain", "config.toml:1: not valid TOML"),
        pytest.param(
            '\ntheme = "Minimall"',
            "config.toml:2: unknown theme 'Minimall'; did you mean 'minimal'?",
            marks=needs_posix_files,
        ),
        ('\ntheme = "minmal"', "config.toml:2: unknown theme 'minmal'; did you mean 'minimal'?"),
        ('palette = "nrod"', "config.toml:1: unknown palette 'nrod'; did you mean 'nord'?"),
        ('thme = "minimal"', "config.toml:1: unknown key 'thme'; did you mean 'theme'?"),
    ],
)
def test_a_broken_config_is_named_and_left_alone(text, notice):
    path = config(text)
    assert render(PAYLOAD).startswith(f"{LINE}\n{notice}")
    assert path.read_text(encoding="utf-8") == text


def test_a_wrong_name_counts_only_where_it_would_apply():
    config({"host": {"copilot": {"theme": "gone"}}})
    assert render(PAYLOAD) == render(PAYLOAD, "--host", "copilot", "--theme", "default") == LINE
    assert "unknown theme 'gone'" in render(PAYLOAD, "--host", "copilot")
    assert "unknown theme 'gone'" in cli("preview", "--host", "copilot", status=1).stderr


def test_a_slip_in_the_palettes_name_keeps_the_theme():
    config({"theme": "retro", "palette": "nrod"})
    assert "OPUS" in render(PAYLOAD)
    assert "config.toml:2:11" in cli("check", status=1).stdout
