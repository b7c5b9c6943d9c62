"""Textual takes longer to import than many renders."""

import re
import sys

import pytest
from helpers import cli, sample


def imported(*words, **options):
    errors = cli(*words, command=[sys.executable, "-X", "importtime"], **options).stderr
    return set(re.findall(r"^import time:.*\| +([\w.]+)$", errors, re.M))


def test_the_probe_sees_textual():
    assert "textual" in imported("-c", "import statusline_theme.editor.app")


@pytest.mark.parametrize("words", [["render"], ["render", "--help"], ["--help"]])
def test_neither_a_render_that_compiles_its_theme_nor_the_help_imports_it(words):
    modules = imported("-m", "statusline_theme", *words, stdin=sample("claude"), once=True)
    assert "statusline_theme.launch" in modules
    assert "textual" not in modules
