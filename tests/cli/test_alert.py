"""The `alert` command, and what `check` says of alerts."""

import json
import sys
import tomllib

import pytest
from helpers import cli, config, install

from statusline_theme.customize.alerts import READY_ALERTS

OWN = '[[alert]]\nwhen = "session.needs_approval"\nrun = ["true"]\n'


@pytest.mark.parametrize(
    "text",
    [
        "",
        'theme = "minimal"\n# the end\n',
        f'{OWN}\n# for work\n[host.copilot]\ntheme = "minimal"\n',
        f"\ufeff{OWN}".replace("\n", "\r\n"),
        'alert = [{ when = "cost.usd > 1", run = ["true"] }]\n',
    ],
)
def test_add_remove_and_undo_keep_the_rest_of_the_file(run, text):
    path = config("")
    path.write_bytes(text.encode())
    before = tomllib.loads(text.removeprefix("\ufeff"))
    run("alert", "add", *READY_ALERTS)
    added = path.read_bytes()
    tables = [*before.get("alert", []), *(ready.table for ready in READY_ALERTS.values())]
    assert tomllib.loads(added.decode("utf-8-sig")) == before | {"alert": tables}
    assert added.count(b"\r\n") == (added.count(b"\n") if "\r" in text else 0)
    assert "No problems" in run("check")
    assert "on already" in run("alert", "add", "waiting")
    run("alert", "remove", *READY_ALERTS)
    assert tomllib.loads(path.read_text("utf-8-sig")) == before
    assert path.read_bytes() == text.encode() or text.startswith("alert =")
    assert "alert remove waiting" in run("undo")
    assert path.read_bytes() == added
    run("undo")
    assert path.read_bytes() == text.encode()


def test_an_edited_ready_alert_keeps_its_name_and_its_comment(run):
    path = config(OWN)
    run("alert", "add", "context")
    path.write_text(path.read_text().replace('>= 80"', '>= 70"  # sooner'))
    assert run("alert", "list").split("\n")[:3] == [
        '1   your own  runs ["true"] when session.needs_approval',
        "2   context   notifies when context.percent >= 70",
        "off waiting   would notify when a session needs your approval or answer",
    ]
    assert "off already" in run("alert", "remove", "waiting")
    run("alert", "remove", "context", "1")
    assert tomllib.loads(path.read_text()) == {}
    assert "# sooner" in path.read_text()


@pytest.mark.parametrize(
    ("text", "words", "error"),
    [
        ("", ["add", "wating"], "waiting"),
        (OWN, ["remove", "2"], "there is no alert"),
        (OWN, ["test", "0"], "there is no alert"),
        ('[alert]\nwhen = "1"\n', ["add", "waiting"], "[[alert]]"),
        ('[[alert]]\nwhen = "1"\n', ["test", "1"], "has an error"),
    ],
)
def test_a_mistake_changes_nothing(run, text, words, error):
    path = config(text)
    assert error in run("alert", *words, status=1)
    assert path.read_text() == text


def test_add_says_where_an_alert_cannot_sound_and_keeps_the_usual_refresh(run, home):
    for host in ("claude", "copilot", "codex", "qwen"):
        cli("install", "--host", host, "--yes")
    output = run("alert", "add", "waiting", "finished")
    assert output.count("note:") == 2
    assert "Codex CLI does not tell when a session needs" in output
    assert "Qwen Code now refreshes the line every 2 seconds" in output
    assert output.count("now refreshes") == 1


def test_add_says_that_claude_code_needs_the_resident(run):
    install()
    config("resident = false\n")
    assert "take `resident = false` out" in run("alert", "add", "waiting")


def test_test_runs_a_program_with_the_message(run, home):
    note = "import os; open('got', 'w').write(os.environ['STATUSLINE_MESSAGE'])"
    config({"alert": [ready.table | {"run": [sys.executable, "-c", note]} for ready in READY_ALERTS.values()]})
    for number, words in enumerate(["needs approval", "has finished, after 3m", "of its context", "quota is used"], 1):
        assert words in run("alert", "test", number)
        assert words in (home / "got").read_text()


def test_test_says_why_there_is_no_way():
    done = cli("alert", "test", "waiting", status=1, env={"SSH_CONNECTION": "somewhere"})
    assert done.stdout.count("note: not through") == 3


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ({"run": "echo {{ message }}"}, "STATUSLINE_MESSAGE"),
        ({"run": ["no-such-pager", "{{session.name}}"]}, "STATUSLINE_MESSAGE"),
        ({"run": "echo %STATUSLINE_MESSAGE%"}, "cmd.exe would run"),
        ({"message": "{{ session.nmae }}"}, "session.name"),
        ({"message": " "}, "does nothing"),
    ],
)
def test_check(run, table, problem):
    config({"alert": [{"when": "cost.usd > 1", **table}]})
    assert problem in str(json.loads(run("check", "--json", status="message" in table)))
