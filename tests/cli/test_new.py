"""`new` writes a theme that works."""

from pathlib import Path

import pytest
from helpers import cli, config, render, sample, write

from statusline_theme.system import package


@pytest.mark.parametrize("words", [[], ["--from", "dashboard"]])
def test_new_writes_a_working_start(home, words):
    cli("new", "mine", *words)
    text = (home / ".config/statusline-theme/themes/mine.toml").read_text(encoding="utf-8")
    schema = Path(package.bundled("schema"), "theme.json")
    assert schema.is_file() and text.startswith(f"#:schema {schema.as_uri()}\n")
    assert cli("check", "mine").stdout == "No problems.\n"
    assert "Opus" in render(sample("claude"), "--theme", "mine")
    assert "already exists" in cli("new", "mine", status=1).stderr


@pytest.mark.parametrize("words", [[], ["--from", "powerline"], ["--from", "./here.toml"]])
def test_a_new_theme_keeps_the_chosen_palette_and_look(words):
    write("here.toml", 'extends = "powerline"')
    config({"theme": "powerline", "palette": "dracula", "look": "capsule"})
    cli("new", "mine", *words)
    cli("use", "mine")
    output = cli("explain", "--scenario", "busy").stdout
    assert "palette   dracula" in output and "look      capsule" in output


@pytest.mark.parametrize("name", ["../x", "base", "a/b"])
def test_new_refuses_a_name(name):
    assert name in cli("new", name, status=1).stderr
