"""The `use` command."""

import tomllib

import pytest
from helpers import cli, config, render, row, user_theme, write


def test_use_changes_only_the_choice():
    path = config('# mine\r\npalette = "nord"\r\nglyphs = "ascii" # my font\r\n\r\n[allow]\r\ngh = true\r\n')
    cli("use", "minimal", "--look", "blocks")
    text = path.read_bytes().decode()
    assert tomllib.loads(text) == {"theme": "minimal", "look": "blocks", "glyphs": "ascii", "allow": {"gh": True}}
    assert "# mine\r\n" in text and "# my font\r\n" in text


def test_use_can_change_the_palette_alone():
    path = config({"theme": "vim", "look": "blocks"})
    cli("use", "--palette", "nord")
    assert tomllib.loads(path.read_text(encoding="utf-8")) == {"theme": "vim", "look": "blocks", "palette": "nord"}


def test_use_takes_a_path_and_a_host():
    write("here.toml", row(a="here"))
    cli("use", "here.toml", "--host", "copilot")
    assert [render({}, "--host", host, cwd="/") for host in ("copilot", "claude")] == ["here", "claude"]


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("", ["Minimall"], "did you mean 'minimal'"),
        ("", ["minimal", "--palette", "nrod"], "did you mean 'nord'"),
        ("", ["minimal", "--look", "Plain"], "did you mean 'plain'"),
        ("", ["base"], "no rows"),
        ("theme = oops", ["minimal"], "config.toml"),
    ],
)
def test_use_refuses_and_changes_nothing(text, words, cause):
    path = config(text)
    assert cause in cli("use", *words, status=1).stderr
    assert path.read_text(encoding="utf-8") == text


def test_use_previews_what_that_host_will_show():
    user_theme("mine", row("{{ host.name }}"))
    config({"look": "capsule"})
    assert cli("use", "mine", "--host", "copilot").stdout.startswith("▐copilot▌\n")
    assert render({}, "--host", "copilot") == "▐copilot▌"
