"""The `preview` command, and the files that it and `gallery` write."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import cli, config, render, row, user_theme, write

from statusline_theme.preview.scenarios import scenarios


def test_a_hosts_preview_has_its_theme_and_stand_ins_for_grants():
    user_theme("mine", row("{{ env.A }} {{ command.b }}"))
    config({"host": {"copilot": {"theme": "mine"}}, "allow": {"env": ["A"]}, "command": {"b": {"run": ["b"]}}})
    assert "\n<A> <b>\n" in cli("preview", "--scenario", "copilot").stdout


def test_preview_needs_no_input():
    output = cli("preview").stdout
    assert all(f"{name}, 100 cells" in output for name in scenarios())
    assert "busy, 20 cells" in output


def test_host_and_scenario_are_separate_choices():
    theme = write("a.toml", row("{{ host.name }} {{ context.percent | int }}"))
    assert "\nkimi 91\n" in cli("preview", theme, "--host", "kimi", "--scenario", "nearly-full").stdout
    assert "claude" not in cli("preview", theme, "--host", "kimi").stdout


def test_a_played_session_is_a_picture_that_moves():
    theme = write("a.toml", row("{{ host.name }}:{{ context.percent | default(0) | int }}:"))
    cli("preview", theme, "--play", "--host", "copilot", "--svg", "out.svg")
    frames = [group for group in ElementTree.parse("out.svg").getroot() if "frame" in group.get("class", "")]
    shown = [re.search(r"copilot:(\d+):", "".join(frame.itertext()))[1] for frame in frames]
    assert (shown[0], shown[-1], len(set(shown))) == ("0", "99", len(frames))
    assert len({frame.get("style") for frame in frames}) == len(frames)


def test_a_picture_keeps_text_as_text():
    cli("preview", write("a.toml", row(a="<script>&")), "--svg", "out.svg")
    assert "".join(ElementTree.parse("out.svg").getroot().itertext()).strip() == "<script>&"


@pytest.mark.parametrize(
    ("words", "name"), [(["gallery", "--out", "."], "index.html"), (["preview", "--svg", "a.svg"], "a.svg")]
)
def test_a_file_that_is_not_ours_is_kept(words, name):
    path = write(name, "<svg >mine")
    assert f"{name} already exists" in cli(*words, status=1).stderr
    assert path.read_text(encoding="utf-8") == "<svg >mine"


def test_our_own_picture_is_replaced():
    for text in ("first", "second"):
        cli("preview", write("a.toml", row(a=text)), "--svg", "out.svg")
    assert "second" in Path("out.svg").read_text(encoding="utf-8")


def test_each_last_payload_is_previewed_in_the_theme_that_it_got():
    for name in ("usual", "hosts", "profiles"):
        user_theme(name, row(a=f"{name}: {{{{ host.name }}}}"))
    profile = {"when": "host.profile == '.work'", "theme": "profiles"}
    config({"theme": "usual", "host": {"copilot": {"theme": "hosts"}}, "profile": [profile]})
    for host in ("kimi", "copilot", "claude"):
        render(
            {"session_id": "s", "sessionId": "s"},
            "--host",
            host,
            env={"CLAUDE_CONFIG_DIR": str(Path(".work").absolute())},
        )
    lines = cli("preview", "--last", "--width", 40).stdout.split("\n")
    assert {"usual: kimi", "hosts: copilot", "profiles: claude"} <= set(lines)


def test_a_picture_keeps_a_run_of_spaces_and_every_line_through_text():
    cli("preview", write("a.toml", row(a={"text": "a b    c", "style": "strike underline"})), "--svg", "out.svg")
    texts = ElementTree.parse("out.svg").findall(".//{*}text")
    assert [(text.text, text.get("x"), text.get("textLength")) for text in texts] == [
        ("a b", "0", "30"),
        ("c", "70", "10"),
    ]
    assert texts[0].get("text-decoration") == "underline line-through"


def test_the_last_payload_is_previewed_with_this_machines_facts():
    config({"allow": {"env": ["A"]}})
    render({"session_id": "s", "session_name": "sent"}, "--host", "copilot")
    theme = write("a.toml", row("{{ session.name }} {{ env.A }}"))
    assert "\nsent real\n" in cli("preview", theme, "--last", "--width", 40, env={"A": "real"}).stdout
