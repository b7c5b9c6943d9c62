"""`render` as a host calls it: it exits 0 and shows something useful whatever it gets."""

import json
import subprocess
import time

import pytest
import wcwidth
from helpers import (
    COMMAND,
    NOW,
    captured,
    cells,
    cli,
    config,
    needs_posix_files,
    render,
    row,
    sample,
    use_templates,
    user_theme,
    write,
)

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


@pytest.mark.parametrize(
    ("stdin", "cause"),
    [
        (b"", "no payload"),
        (b"{", "not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (b"[1]", "not a JSON object"),
        pytest.param(b'{"a":' * 100 + b"1" + b"}" * 100, "nested more than 64", id="deep"),
        pytest.param(b"[" * 1_000_000, "nested more than 64", id="endless"),
        pytest.param(b'{"a":"' + b"x" * 5_000_000 + b'"}', "larger than 4 MiB", id="large"),
    ],
)
def test_an_unusable_payload_gets_a_notice(stdin, cause):
    assert cause in render(stdin)


def test_an_empty_payload_still_shows_something():
    assert render({}) == "claude"


@pytest.mark.parametrize("env", [{"PYTHONIOENCODING": "cp1252"}, {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0"}])
def test_encodings_and_a_byte_order_mark_change_nothing(env):
    assert render(json.dumps(PAYLOAD, ensure_ascii=False).encode("utf-8-sig"), env=env) == LINE


def started():
    render(PAYLOAD)
    return subprocess.Popen(
        [*COMMAND, "render", "--color=none"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    )


def test_it_does_not_wait_for_stdin_to_close():
    with started() as process:
        process.stdin.write(json.dumps(PAYLOAD).encode())
        process.wait(1.4)
        assert process.stdout.read().decode() == f"{LINE}\n"


def test_a_silent_host_gets_a_notice():
    with started() as process:
        process.wait(3)
        assert b"no payload" in process.stdout.read()


def test_a_payload_in_two_parts():
    with started() as process:
        first, brace, rest = json.dumps(PAYLOAD).encode().partition(b"}")
        process.stdin.write(first + brace)
        time.sleep(0.6)
        process.stdin.write(rest)
        assert process.stdout.read().decode() == f"{LINE}\n"


@pytest.mark.parametrize("columns", ["", "0", "-1", "abc", "²"])
def test_a_senseless_width_is_unknown(columns):
    assert render(PAYLOAD | {"cost": {"total_cost_usd": 1}}, env={"COLUMNS": columns}) == f"{LINE} · $1.00"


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


def test_a_theme_of_its_own_name_extends_the_bundled_one():
    user_theme("default", 'extends = "default"\nhide = ["dir"]')
    assert render(PAYLOAD) == "Opus"


def test_nothing_is_loaded_from_the_project_folder(home):
    for name in ("default.toml", "config.toml", "themes/default.toml", "x/statusline-theme/config.toml"):
        write(home / name, "broken")
    assert render(PAYLOAD | {"cwd": str(home)}, env={"XDG_CONFIG_HOME": "x"}) == "Opus · home"


def test_a_broken_theme_gives_the_default_and_its_cause():
    path = user_theme("default", '[line.1]\nleft = ["modle"]')
    assert render(PAYLOAD) == f"{LINE}\ndefault.toml:2: unknown segment 'modle'; did you mean 'model'?"
    assert f"{path.as_posix()}:2:9: error" in cli("render", stdin=PAYLOAD).stderr
    assert max(map(wcwidth.width, render(PAYLOAD, "--width", 20).split("\n"))) == 20


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("look = plain", "config.toml:1: not valid TOML"),
        pytest.param(
            '\ntheme = "Minimal"',
            "config.toml:2: unknown theme 'Minimal'; did you mean 'minimal'?",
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
    assert path.read_text() == text


def test_a_wrong_name_counts_only_where_it_would_apply():
    config({"host": {"copilot": {"theme": "gone"}}})
    assert render(PAYLOAD) == render(PAYLOAD, "--host", "copilot", "--theme", "default") == LINE
    assert "unknown theme 'gone'" in render(PAYLOAD, "--host", "copilot")
    assert "unknown theme 'gone'" in cli("preview", "--host", "copilot", status=1).stderr


def test_a_slip_in_the_palettes_name_keeps_the_theme():
    config({"theme": "retro", "palette": "nrod"})
    assert "OPUS" in render(PAYLOAD)
    assert "config.toml:2:11" in cli("check", status=1).stdout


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
