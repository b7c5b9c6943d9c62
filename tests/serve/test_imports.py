"""The libraries of the compiler, the commands and the editor take longer to import than many renders."""

import re
import sys

import pytest
from helpers import cli, config, render, sample


def imported(*words, **options):
    errors = cli(*words, command=[sys.executable, "-X", "importtime"], **options).stderr
    return set(re.findall(r"^import time:.*\| +([\w.]+)$", errors, re.M))


def test_the_probe_sees_textual():
    assert "textual" in imported("-c", "import statusline_theme.editor.app")


@pytest.mark.parametrize("words", [["render"], ["render", "--help"], ["--help"]])
def test_neither_a_render_that_compiles_its_theme_nor_the_help_imports_it(words):
    modules = imported("-m", "statusline_theme", *words, stdin=sample("claude"))
    assert "statusline_theme.launch" in modules
    assert "textual" not in modules


@pytest.mark.parametrize("theme", ["default", "hud", "tiles"])
def test_a_render_with_its_theme_compiled_imports_none_of_them(theme):
    config({"theme": theme, "profile": [{"when": "dir.name == 'x'", "look": "plain"}]})
    cli("alert", "add", "waiting", "finished")
    render(sample("claude"))
    modules = imported("-m", "statusline_theme", "render", stdin=sample("claude"))
    assert "wcwidth" in modules
    assert not modules & {
        "jinja2",
        "rich",
        "typer",
        "textual",
        "tomlkit",
        "jeepney",
        "statusline_theme.serve.notifiers",
    }
