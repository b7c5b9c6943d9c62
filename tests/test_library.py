"""`render_line`, as docs/library.md describes it."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import NOW, ROOT, cli, config, row, sample, snapshot, user_theme, write

import statusline_theme
from statusline_theme import PayloadError, ThemeError, render_line


def test_the_example_in_the_docs_prints_what_they_say():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    source, printed = re.findall(r"^```\w+\n(.*?)^```", page, re.M | re.S)
    assert cli(command=[sys.executable, "-X", "utf8", "-c", source]).stdout == printed


@pytest.mark.parametrize("form", [dict, json.dumps, lambda payload: json.dumps(payload).encode()])
def test_it_gives_the_rows_of_the_command(form):
    choices = {"theme": "dashboard", "palette": "nord", "glyphs": "ascii", "look": "blocks", "color": "256"}
    choices |= {"host": "copilot", "width": 70, "now": NOW}
    flags = [f"--{name}={value}" for name, value in choices.items()]
    printed = cli("render", "--read-only", *flags, stdin=sample("copilot")).stdout
    assert render_line(form(sample("copilot")), **choices) == printed.splitlines() != []


def test_it_follows_the_config_and_an_edit_to_the_theme():
    config({"theme": "mine", "color": "none"})
    for text in ("one", "three"):
        user_theme("mine", row(a=text))
        assert render_line({}) == [text]


def test_a_theme_may_be_a_path(home):
    assert render_line({}, theme=write(home / "a.toml", row(a="from a file")), color="none") == ["from a file"]


def test_it_writes_no_file(home, repo):
    config({"alert": [{"when": "true", "run": ["touch", "sounded"]}]})
    before = snapshot(home)
    payload = sample("claude") | {"workspace": {"current_dir": str(repo.path)}}
    assert "main" in render_line(payload, theme="dashboard", width=200, color="none")[0]
    assert snapshot(home) == before


def test_it_works_outside_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(render_line, {"model": "Opus"}, color="none").result() == ["Opus"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('line.1.left = ["modle"]', r"mine\.toml:1.*modle"),
        ("line.1.left = [\"{{ 'x' * raw.times }}\"]", r"mine\.toml: a value would be larger"),
    ],
)
def test_a_bad_theme_raises(text, message):
    user_theme("mine", text)
    with pytest.raises(ThemeError, match=message):
        render_line({"times": 10**6}, theme="mine")


def test_a_missing_theme_raises():
    with pytest.raises(ThemeError, match="no-such"):
        render_line({}, theme="no-such")


def test_a_bad_payload_or_choice_raises():
    with pytest.raises(PayloadError, match="not a JSON object"):
        render_line("[1]")
    with pytest.raises(ValueError, match="host must be one of antigravity"):
        render_line({}, host="clade")


def test_no_other_name_is_offered():
    with pytest.raises(AttributeError):
        statusline_theme.render  # noqa: B018
