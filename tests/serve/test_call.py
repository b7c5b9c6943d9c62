"""`render` as a host calls it: it exits 0 and shows something useful whatever it gets."""

import json

import pytest
import wcwidth
from helpers import NOW, captured, cells, cli, render, sample, user_theme

from statusline_theme import hosts

PAYLOAD = {"model": {"display_name": "Opus"}, "cwd": "/nowhere/项目"}
LINE = "Opus · 项目"


def test_the_default_theme():
    line = render(captured("claude-2.1.358-haiku-half-full"), env={"COLUMNS": "64"})
    assert line == "Haiku 4.5 · demo            █████░░░░░ 50% 100k/200k · $0.02"


@pytest.mark.parametrize("host", hosts.names())
def test_every_host_gets_a_coloured_fitted_line(host):
    line = cli("render", "--width", 60, "--now", NOW, stdin=sample(host)).stdout.removesuffix("\n")
    assert len(cells(line)) == 60
    assert len({cell.ink for cell in cells(line)}) > 3


def test_an_empty_payload_still_shows_something():
    assert render({}) == "claude"


@pytest.mark.parametrize("columns", ["", "0", "-1", "abc", "²"])
def test_a_senseless_width_is_unknown(columns):
    assert render(PAYLOAD | {"cost": {"total_cost_usd": 1}}, env={"COLUMNS": columns}) == f"{LINE} · $1.00"


def test_a_theme_of_its_own_name_extends_the_bundled_one():
    user_theme("default", 'extends = "default"\nhide = ["dir"]')
    assert render(PAYLOAD) == "Opus"


def test_a_broken_theme_gives_the_default_and_its_cause():
    path = user_theme("default", '[line.1]\nleft = ["modle"]')
    assert render(PAYLOAD) == f"{LINE}\ndefault.toml:2: unknown segment 'modle'; did you mean 'model'?"
    assert f"{path.as_posix()}:2:9: error" in cli("render", stdin=PAYLOAD).stderr
    assert max(map(wcwidth.width, render(PAYLOAD, "--width", 20).split("\n"))) == 20


@pytest.mark.parametrize("words", [["--width", "wide"], ["--host", "nope"], ["--frobnicate"], ["--theme"]])
def test_a_bad_flag_is_named_under_the_line(words):
    line, notice = render(PAYLOAD, *words).split("\n")
    assert line == LINE
    assert words[0] in notice


def test_subagent_rows():
    payload = captured("claude-2.1.358-subagent-rows")
    payload["tasks"] += [{"id": "nothing to show"}, {"label": "no id"}]
    (answer,) = map(json.loads, render(payload).split("\n"))
    assert answer["id"] == payload["tasks"][0]["id"]
    assert answer["content"].startswith("general-purpose · Review the parser  ")
    assert wcwidth.width(answer["content"]) == payload["columns"]


def test_the_title_has_no_escape_codes():
    assert cli("render", "--surface", "title", stdin=sample("antigravity")).stdout == "working · Fix the parser · 31%\n"


def test_inspect(home):
    fields = json.loads(cli("inspect", "--json", stdin=PAYLOAD).stdout)
    assert (fields["dir"]["name"], "context" in fields) == ("项目", False)
    assert "not valid JSON" in cli("inspect", stdin=b"{", status=1).stderr
