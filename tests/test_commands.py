"""list, use, preview, new and explain"""

import json
import tomllib
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest
from helpers import NOW, cli, config, render, row, sample, user_theme, write

from statusline_theme.preview.scenarios import scenarios


def test_list():
    user_theme("mine", row(a="hello") | {"description": "[bold]Mine\x1b[31m"})
    user_theme("broken", "x")
    output = cli("list").stdout
    assert all(
        text in output for text in ("[bold]Mine[31m\n  hello", "broken.toml:1", "gruvbox-dark", "slant", "emoji")
    )
    names = [theme["name"] for theme in json.loads(cli("list", "--json").stdout)]
    assert {"default", "mine"} <= set(names) and not {"base", "nord"} & set(names)


def test_use_changes_only_the_choice():
    path = config('# mine\r\npalette = "nord"\r\nglyphs = "ascii" # my font\r\n\r\n[allow]\r\ngh = true\r\n')
    cli("use", "minimal", "--look", "blocks")
    text = path.read_bytes().decode()
    assert tomllib.loads(text) == {"theme": "minimal", "look": "blocks", "glyphs": "ascii", "allow": {"gh": True}}
    assert "# mine\r\n" in text and "# my font\r\n" in text


def test_use_can_change_the_palette_alone():
    path = config({"theme": "vim", "look": "blocks"})
    cli("use", "--palette", "nord")
    assert tomllib.loads(path.read_text()) == {"theme": "vim", "look": "blocks", "palette": "nord"}


def test_a_hosts_preview_has_its_theme_and_stand_ins_for_grants():
    user_theme("mine", row("{{ env.A }} {{ command.b }}"))
    config({"host": {"copilot": {"theme": "mine"}}, "allow": {"env": ["A"]}, "command": {"b": {"run": ["b"]}}})
    assert "\n<A> <b>\n" in cli("preview", "--scenario", "copilot").stdout


def test_use_takes_a_path_and_a_host():
    write("here.toml", row(a="here"))
    cli("use", "here.toml", "--host", "copilot")
    assert [render({}, "--host", host, cwd="/") for host in ("copilot", "claude")] == ["here", "claude"]


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("", ["Minimal"], "did you mean 'minimal'"),
        ("", ["minimal", "--palette", "nrod"], "did you mean 'nord'"),
        ("", ["minimal", "--look", "Plain"], "did you mean 'plain'"),
        ("", ["base"], "no rows"),
        ("theme = oops", ["minimal"], "config.toml"),
    ],
)
def test_use_refuses_and_changes_nothing(text, words, cause):
    path = config(text)
    assert cause in cli("use", *words, status=1).stderr
    assert path.read_text() == text


def test_preview_needs_no_input():
    output = cli("preview").stdout
    assert all(f"{name}, 100 cells" in output for name in scenarios())
    assert "busy, 20 cells" in output


def test_a_picture_keeps_text_as_text():
    cli("preview", write("a.toml", row(a="<script>&")), "--svg", "out.svg")
    assert "".join(ElementTree.parse("out.svg").getroot().itertext()).strip() == "<script>&"


@pytest.mark.parametrize("words", [[], ["--from", "dashboard"]])
def test_new_writes_a_working_start(home, words):
    cli("new", "mine", *words)
    text = (home / ".config/statusline-theme/themes/mine.toml").read_text()
    assert Path(unquote(urlsplit(text.split("\n")[0].removeprefix("#:schema ")).path)).is_file()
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


def test_use_previews_what_that_host_will_show():
    user_theme("mine", row("{{ host.name }}"))
    config({"look": "capsule"})
    assert cli("use", "mine", "--host", "copilot").stdout.startswith("▐copilot▌\n")
    assert render({}, "--host", "copilot") == "▐copilot▌"


@pytest.mark.parametrize(
    ("words", "name"), [(["gallery", "--out", "."], "index.html"), (["preview", "--svg", "a.svg"], "a.svg")]
)
def test_a_file_that_is_not_ours_is_kept(words, name):
    path = write(name, "<svg >mine")
    assert f"{name} already exists" in cli(*words, status=1).stderr
    assert path.read_text() == "<svg >mine"


def test_our_own_picture_is_replaced():
    for text in ("first", "second"):
        cli("preview", write("a.toml", row(a=text)), "--svg", "out.svg")
    assert "second" in Path("out.svg").read_text()


def test_explain_names_the_grant_for_a_fifth_address():
    user_theme("mine", row(*[f"{{{{ 1 | link('https://{name}.example') }}}}" for name in "abcde"]))
    output = cli("explain", "mine", "--scenario", "busy").stdout
    assert '[allow] links = ["e.example"]' in output and '["d.example"]' not in output


@pytest.mark.parametrize("name", ["../x", "base", "a/b"])
def test_new_refuses_a_name(name):
    assert name in cli("new", name, status=1).stderr


def test_explain():
    path = user_theme(
        "mine",
        """palette = "nord"
hide = ["dir"]
line.1.left = ["model", "dir", "context", "pr", "clock", "sandbox", "tokens", "ticket"]
segment.context.thresholds = { warn = 40 }
segment.ticket = { text = "T", link = "https://a.example/{{ dir.name }}", rules = [{ when = "true", style = "ok" }] }
""",
    )
    config({"palette": "dracula"})
    output = cli("explain", "mine", "--width", 26, "--now", NOW, stdin=sample("claude")).stdout
    for text in (
        f"dracula (config.toml:1 overrides nord from {path}:1)",
        "context.percent = 42",
        "5 of 5",
        f"warn, from 40 ({path}:4)",
        "true → ok",
        "clock  dropped: at priority 10",
        "sandbox  hidden: `when` is false",
        "tokens  hidden: every form would print something absent",
        f"dir  hidden by `hide` ({path}:2)",
        '[allow] links = ["a.example"]',
    ):
        assert text in output
