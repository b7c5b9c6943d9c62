"""A compiled theme is kept for as long as the files that it came from stay the same."""

import os
import sys

import pytest
from helpers import ROOT, WINDOWS, cli, config, render, row, run_installed, sample, snapshot, user_theme, write

PAYLOAD = {"model": {"display_name": "Opus"}, "cwd": "/nowhere/项目👩🏽‍💻"}


def test_the_cache_follows_every_file_that_a_theme_came_from():
    user_theme("child", 'extends = "minimal"')
    config({"theme": "child"})
    assert render(PAYLOAD).startswith("Opus")
    # An edit may keep the size and the date. On Windows, `stat` has no other time that would show it.
    for text, date in (("one", 2), ("two", 1 if WINDOWS else 2)):
        shadow = user_theme("minimal", row(a=text))
        os.utime(shadow, (date, date))
        assert render(PAYLOAD) == text
    shadow.unlink()
    assert render(PAYLOAD).startswith("Opus")


def test_the_cache_follows_a_shadowed_palette():
    config({"palette": "nord", "color": "truecolor"})
    assert "1;2;3" not in cli("render", stdin=PAYLOAD).stdout
    write("~/.config/statusline-theme/palettes/nord.toml", 'colors.accent = "#010203"')
    assert "1;2;3" in cli("render", stdin=PAYLOAD).stdout


def compiled_themes(home):
    return {path: seen for path, seen in snapshot(home).items() if path.name.startswith("theme-")}


def test_kimi_uses_the_theme_that_was_compiled_at_install(home):
    cli("install", "--host", "kimi", "--yes")
    before = compiled_themes(home)
    assert "internal error" not in run_installed("kimi", stdin=sample("kimi")).stdout
    assert compiled_themes(home) == before != {}


@pytest.mark.parametrize(
    "change",
    [f"sys.path.insert(0, {f'{ROOT}/tests/..'!a})", "sys.version = sys.version.replace('(', '(x', 1)"],
    ids=["path", "python"],
)
def test_the_cache_serves_any_spelling_of_the_package_and_any_python(home, change):
    render({})
    before = compiled_themes(home)
    render(
        {}, command=[sys.executable, "-c", f"import sys; {change}; from statusline_theme.launch import main; main()"]
    )
    assert compiled_themes(home) == before != {}
